"""The steps of a picture. A probe's rounds follow each other, and one more step shows what came of them."""

from collections.abc import Sequence
from typing import NamedTuple

from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Trace


class Moment(NamedTuple):
    """Where one probe is."""

    search: ProbeResult  # the round that it is in, or else the probe itself
    step: int  # of that search
    is_moving: bool  # or else it has not begun, or waits for the others

    @property
    def node(self) -> int:
        return self.search.path[self.step]


class Timeline:
    def __init__(self, trace: Trace, probes: Sequence[ProbeResult]) -> None:
        self.probes, self._steps = probes, trace.model.steps
        self.rounds = max((len(probe.rounds) for probe in probes), default=0)
        self.last = self.rounds * self._steps + 1 if self.rounds else self._steps

    def at(self, number: int) -> list[Moment]:
        return [self.moment(probe, number) for probe in self.probes]

    def moment(self, probe: ProbeResult, number: int) -> Moment:
        if not probe.rounds or number == self.last:
            return Moment(probe, min(number, self._steps), 0 < number <= self._steps)
        done = min(max(number - 1, 0) // self._steps, len(probe.rounds) - 1)
        step = number - done * self._steps
        return Moment(probe.rounds[done], min(step, self._steps), 0 < step <= self._steps)

    def finished(self, probe: ProbeResult, number: int) -> tuple[ProbeResult, ...]:
        """The rounds that are over."""
        return probe.rounds[: number // self._steps]

    def moves(self, probe: ProbeResult, number: int) -> list[tuple[int, int, int]]:
        """Each step so far, with the nodes that it led from and to."""
        moments = ((each, self.moment(probe, each)) for each in range(1, number + 1))
        return [(each, now.search.path[now.step - 1], now.node) for each, now in moments if now.is_moving]
