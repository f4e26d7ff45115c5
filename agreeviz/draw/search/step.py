"""What a search has done by one step, in terms that any kind of figure can draw."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from agreeviz.draw.search.timeline import Timeline
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Trace
from agreeviz.search.verdicts.verdict import check_probes
from agreeviz.search.wording.explain import node_name, percent, rounds

LEAST_SHARE = 0.01


class Note(NamedTuple):
    """What a finished search has to say of some words."""

    nodes: list[int]
    label: str
    kind: Literal["conjunct", "obstacle", "passed", "satisfying"] = "conjunct"


def notes_on(trace: Trace, timeline: Timeline, step: int) -> list[Note]:
    notes = [
        _on_a_round(number, made)
        for probe in timeline.probes
        for number, made in enumerate(timeline.finished(probe, step), 1)
        if made.goal
    ]
    if step == timeline.last and trace.model.theory.root:
        notes += _at_the_end(trace, timeline.probes)
    return notes


def goals_of(probes: Sequence[ProbeResult]) -> set[int]:
    """A probe that copies nothing has no one goal among those that it met."""
    return {probe.goal for probe in probes if probe.agrees_in or not probe.rounds}


def _on_a_round(number: int, made: ProbeResult) -> Note:
    if made.is_satisfied:
        return Note([made.goal], f"{number}. met, stops it", "satisfying")
    return Note([made.goal], f"{number}. met, passed", "passed")


@lru_cache(maxsize=8)  # a picture asks for its marks, and again for its caption
def unlicensed(trace: Trace) -> dict[int, str]:
    """The words that a constraint finds fault with, each with what it says."""
    if not trace.model.theory.constraints:
        return {}
    findings = (check.finding for check in check_probes(trace))
    return dict(finding.marks for finding in findings if finding and finding.marks)


def outcome_of_rounds(trace: Trace, probes: Sequence[ProbeResult]) -> str:
    """Empty unless one of them can meet several goals."""
    if not (said := [rounds(trace, probe) for probe in probes if probe.rounds]):
        return ""
    said += [f"{node_name(trace.sentence, node)} is {label}." for node, label in unlicensed(trace).items()]
    return " ".join(said)


def _at_the_end(trace: Trace, probes: Sequence[ProbeResult]) -> list[Note]:
    notes = []
    for probe, mix in [(probe, mix) for probe in probes if (mix := trace.mix(probe))][-1:]:
        if trace.model.grammar:
            mix = next((each.instead for each in check_probes(trace) if each.probe is probe), None) or mix
        resolved = Note(mix.conjuncts, f"resolved {percent(mix.share)}")
        taken = "first" if mix.way == "highest" else "closest"
        if mix.share >= 0.5:
            notes.append(resolved)
        elif mix.closest:  # or else it takes the default
            notes.append(Note([mix.closest], f"{taken} conjunct {percent(1 - mix.share)}"))
    obstacles = {found.word: "intervenes" for probe in probes if (found := trace.intervener(probe))}
    return notes + [
        Note([node], label, "obstacle") for node, label in (obstacles | unlicensed(trace)).items()
    ]


class Step:
    def __init__(self, trace: Trace, probes: Sequence[ProbeResult], number: int | None = None) -> None:
        """Without `number`, the last."""
        timeline = Timeline(trace, probes)
        number = timeline.last if number is None else number
        self.probes, self._moments = probes, timeline.at(number)
        self.goals = goals_of(probes) if number == timeline.last else set()
        self._notes = notes_on(trace, timeline, number)
        self._moves: dict[tuple[int, int], set[tuple[int, str]]] = defaultdict(set)
        for probe in probes:
            for step, source, target in timeline.moves(probe, number):
                self._moves[source, target].add((step, probe.lane.label))

    def strongest(self, node: int) -> float:
        return max((search.attention[step, node] for search, step, _ in self._moments), default=0)

    def shares(self, node: int) -> list[str]:
        """Each probe's attention on a node, as in “erg goal, 98%”."""
        shares = []
        for search, step, _ in self._moments:
            if (share := search.attention[step, node]) >= LEAST_SHARE:
                goal = "goal," if node in self.goals and search.goal == node else ""
                shares.append(" ".join(filter(None, [search.lane.label, goal, percent(share)])))
        return shares

    def note(self, node: int) -> str:
        return ", ".join(note.label for note in self._notes if node in note.nodes)

    def moved(self, source: int, target: int) -> bool:
        return (source, target) in self._moves

    def crossings(self, one: int, other: int) -> str:
        """The steps at which a path takes this edge, either way."""
        taken = self._moves.get((one, other), set()) | self._moves.get((other, one), set())
        return ", ".join(f"{step} {layer}".strip() for step, layer in sorted(taken)[:4])
