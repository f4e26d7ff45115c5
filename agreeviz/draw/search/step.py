"""What a search has done by one step, in terms that any kind of figure can draw."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Trace
from agreeviz.search.verdicts.verdict import check_probes
from agreeviz.search.wording.explain import percent

LEAST_SHARE = 0.01


class Note(NamedTuple):
    """What a finished search has to say of some words."""

    nodes: list[int]
    label: str
    is_obstacle: bool = False


def notes_on(trace: Trace, probes: Sequence[ProbeResult], step: int) -> list[Note]:
    if step < trace.model.steps or not trace.model.theory.root:
        return []
    notes = []
    for mix in [mix for probe in probes if (mix := trace.mix(probe))][-1:]:
        resolved = Note(mix.conjuncts, f"resolved {percent(mix.share)}")
        notes.append(
            resolved
            if mix.share >= 0.5
            else Note([mix.closest], f"closest conjunct {percent(1 - mix.share)}")
        )
    obstacles = {found.word: "intervenes" for probe in probes if (found := trace.intervener(probe))}
    if trace.model.theory.constraints:
        findings = (check.finding for check in check_probes(trace))
        obstacles |= dict(finding.marks for finding in findings if finding and finding.marks)
    return notes + [Note([node], label, True) for node, label in obstacles.items()]


class Step:
    def __init__(self, trace: Trace, probes: Sequence[ProbeResult], number: int) -> None:
        self.probes, self.number = probes, number
        self.goals = {probe.goal for probe in probes} if number == trace.model.steps else set()
        self._notes = notes_on(trace, probes, number)
        self._moves: dict[tuple[int, int], set[tuple[int, str]]] = defaultdict(set)
        for probe in probes:
            for step, move in enumerate(pairwise(probe.path[: number + 1]), 1):
                self._moves[move].add((step, probe.lane.label))

    def strongest(self, node: int) -> float:
        return max((probe.attention[self.number, node] for probe in self.probes), default=0)

    def shares(self, node: int) -> list[str]:
        """Each probe's attention on a node, as in “erg goal, 98%”."""
        shares = []
        for probe in self.probes:
            if (share := probe.attention[self.number, node]) >= LEAST_SHARE:
                goal = "goal," if self.goals and probe.goal == node else ""
                shares.append(" ".join(filter(None, [probe.lane.label, goal, percent(share)])))
        return shares

    def note(self, node: int) -> str:
        return ", ".join(note.label for note in self._notes if node in note.nodes)

    def moved(self, source: int, target: int) -> bool:
        return (source, target) in self._moves

    def crossings(self, one: int, other: int) -> str:
        """The steps at which a path takes this edge, either way."""
        taken = self._moves.get((one, other), set()) | self._moves.get((other, one), set())
        return ", ".join(f"{step} {layer}".strip() for step, layer in sorted(taken)[:4])
