"""What a search has done by one step, in terms that any kind of figure can draw."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Trace
from agreeviz.search.wording.explain import percent

LEAST_SHARE = 0.01


class Conjuncts(NamedTuple):
    """The words that a conjoined goal speaks for, and how."""

    nodes: list[int]
    label: str


def conjuncts_of(trace: Trace, probes: Sequence[ProbeResult], step: int) -> Conjuncts | None:
    mixes = [mix for probe in probes if step == trace.model.steps and (mix := trace.mix(probe))]
    if not mixes:
        return None
    mix = mixes[-1]
    if mix.share >= 0.5:
        return Conjuncts(mix.conjuncts, f"resolved {percent(mix.share)}")
    return Conjuncts([mix.closest], f"closest conjunct {percent(1 - mix.share)}")


class Step:
    def __init__(self, trace: Trace, probes: Sequence[ProbeResult], number: int) -> None:
        self.probes, self.number = probes, number
        self.goals = {probe.goal for probe in probes} if number == trace.model.steps else set()
        self._conjuncts = conjuncts_of(trace, probes, number)
        self._moves: dict[tuple[int, int], set[tuple[int, str]]] = defaultdict(set)
        for probe in probes:
            for step, move in enumerate(pairwise(probe.path[: number + 1]), 1):
                self._moves[move].add((step, probe.layer or ""))

    def strongest(self, node: int) -> float:
        return max((probe.attention[self.number, node] for probe in self.probes), default=0)

    def shares(self, node: int) -> list[str]:
        """Each probe's attention on a node, as in “erg goal, 98%”."""
        shares = []
        for probe in self.probes:
            if (share := probe.attention[self.number, node]) >= LEAST_SHARE:
                goal = "goal," if self.goals and probe.goal == node else ""
                shares.append(" ".join(filter(None, [probe.layer, goal, percent(share)])))
        return shares

    def conjunct(self, node: int) -> str:
        return self._conjuncts.label if self._conjuncts and node in self._conjuncts.nodes else ""

    def moved(self, source: int, target: int) -> bool:
        return (source, target) in self._moves

    def crossings(self, one: int, other: int) -> str:
        """The steps at which a path takes this edge, either way."""
        taken = self._moves.get((one, other), set()) | self._moves.get((other, one), set())
        return ", ".join(f"{step} {layer}".strip() for step, layer in sorted(taken)[:4])
