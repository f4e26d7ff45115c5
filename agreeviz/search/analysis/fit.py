"""The weights nearest to the present ones that give a user's judgements.

A good example needs one analysis in which every probe ends on a goal that it agrees with, or on the goal that
the example names. A starred one needs a probe that clashes in every analysis. The fit minimises the squared
change subject to that, by solving the linearised problem again and again.
That is a local search: a failure is no proof.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from agreeviz.errors import MAX_WEIGHT
from agreeviz.search.analysis.sweep import directions
from agreeviz.search.encode.graph import REAL, encode
from agreeviz.search.engine import batched, moving
from agreeviz.search.engine.results import find_goals, run
from agreeviz.search.engine.trace import Trace
from agreeviz.search.engine.walk import Walk, reach
from agreeviz.search.model.model import Model
from agreeviz.search.segments import along, sum_by
from agreeviz.search.verdicts.analyses import analyses, most_analyses
from agreeviz.search.verdicts.batch import judge_all
from agreeviz.search.verdicts.goals import goals_that_fit
from agreeviz.search.verdicts.obstacles import obstacle_to
from agreeviz.search.weights import GROUPS, WeightKey, governing_key, weight_of
from agreeviz.trees.sentence import Sentence

SHARE = 0.75  # of the attention, which the wanted goals should get
_ROUNDS, _STARTS = 40, 3
_LONGEST_STEP = 3.0
_MOST_FORCE = 300.0  # bounds the pull of judgements that cannot all be met
_NOTICEABLE = 0.05
_MOST_AT_ONCE = 16  # examples that pull in one round, or among which a conflict is narrowed down


@dataclass(frozen=True)
class Fit:
    """Examples go by their place in the list."""

    weights: dict[WeightKey, float] | None  # those that had to change, or None if no weights were found
    beyond: list[int] = field(default_factory=list)  # no weights can give these, so they were set aside
    in_conflict: list[int] = field(default_factory=list)  # these pull against each other


class _Demand(NamedTuple):
    starred: bool
    analyses: list[list[int]]  # for each, its probes by their number in the walk


def _analyses_of(sentences: Sequence[Sentence], model: Model) -> dict[int, list[Sentence]]:
    """By the place of each good or starred example. One that the model cannot judge has none."""
    places = [place for place, each in enumerate(sentences) if each.starred or not each.judgement]
    found = {}
    for place, result in zip(places, find_goals((sentences[at] for at in places), model), strict=True):
        sentence = sentences[place]
        permitted = () if obstacle_to(Trace(result)) else analyses(sentence, model.encoding)
        found[place] = [each.sentence for each in permitted[: most_analyses(sentence)]]
    return found


def _by_probe(walk: Walk, shares: Tensor) -> Tensor:
    return sum_by(walk.probe, shares, walk.probes)


class _Problem:
    def __init__(self, sentences: Sequence[Sentence], model: Model, groups: Collection[str]) -> None:
        own = _analyses_of(sentences, model)
        graph = encode([tree for trees in own.values() for tree in trees] or sentences[:1], model.encoding)
        self.walk = reach(graph, model.steps)
        # A greedy search gives no margin to work on, so the soft one leads the way.
        soft = graph.encoding._replace(theory=model.theory.switched(search="soft"))
        self._soft = replace(self.walk, graph=replace(graph, encoding=soft))
        names = {governing_key(name, model.weights) for name in graph.keys}
        self.names = sorted(name for name in names if name.group in groups and model.shows(name))
        self._start, self._moved = graph.vector(model.weights), directions(graph, model, self.names)

        results, self._goals = iter(run(self.walk, model)), list[Collection[int]]()
        demands = {
            place: _Demand(sentences[place].starred, [self._add_goals(Trace(next(results))) for _ in trees])
            for place, trees in own.items()
        }
        self._wanted = self._wanted_in(self.walk, range(self.walk.probes))
        reachable = _by_probe(self.walk, self._wanted.to(REAL)).tolist()
        self.demands = {at: each for at, each in demands.items() if self._decisive(each, reachable)[0] > 0}
        # Licensing, say, may give one of the others as it is.
        others = [place for place in demands if place not in self.demands]
        verdicts = judge_all((sentences[place] for place in others), model)
        self.beyond = [place for place, verdict in zip(others, verdicts, strict=True) if not verdict.fits]

    def _add_goals(self, trace: Trace) -> list[int]:
        """Returns the numbers of those of its probes that have a say."""
        first, wanted = len(self._goals), goals_that_fit(trace)
        self._goals += [each or () for each in wanted]
        return [number for number, each in enumerate(wanted, first) if each is not None]

    def _wanted_in(self, walk: Walk, probes: Sequence[int]) -> Tensor:
        """[states]. `probes` has the number of each of this walk's probes in the whole one."""
        words = (walk.node - walk.graph.probe_origin[walk.probe]).tolist()
        goals, pairs = self._goals, zip(walk.probe.tolist(), words, strict=True)
        return torch.tensor(
            [bool(goals) and word in goals[probes[at]] for at, word in pairs], dtype=torch.bool
        )

    @staticmethod
    def _decisive(demand: _Demand, values: list[float]) -> tuple[float, int]:
        """The probe on which an example hangs, and its value."""
        over_probes, over_analyses = (max, min) if demand.starred else (min, max)
        weakest = [
            over_probes(((values[at], at) for at in probes), default=(-math.inf, 0))
            for probes in demand.analyses
        ]
        return over_analyses(weakest, default=(-math.inf, 0))

    def _attention(self, walk: Walk, changes: Tensor) -> Tensor:
        return batched.attend(walk, along(self._start, changes) + self._moved @ changes)

    def _odds(self, walk: Walk, wanted: Tensor, changes: Tensor) -> Tensor:
        """[probes, ...]: how far the log odds of each probe's wanted goals exceed those asked for."""
        attention = self._attention(walk, changes)
        on_goal, elsewhere = (
            _by_probe(walk, attention * along(part, attention)) + 1e-300 for part in (wanted, ~wanted)
        )
        return on_goal.log() - elsewhere.log() - math.log(SHARE / (1 - SHARE))

    def unmet(self, change: Tensor, among: list[int]) -> list[int]:
        goals = moving.goals(self.walk, self._attention(self.walk, change))
        found = _by_probe(
            self.walk, (self._wanted & (self.walk.node == goals[self.walk.probe])).to(REAL)
        ).tolist()
        return [place for place in among if not self._decisive(self.demands[place], found)[0] > 0]

    def _margins(self, change: Tensor, among: list[int]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Those of the examples that are furthest behind, and their Jacobian: one column of the batch each."""
        odds = self._odds(self._soft, self._wanted, change).tolist()
        # Examples of the same shape have the same margin, and one of them is enough.
        decisive = {
            round(value, 9): at
            for value, at in (self._decisive(self.demands[place], odds) for place in among)
        }
        probes = [decisive[value] for value in sorted(decisive)[:_MOST_AT_ONCE]]
        changes = change[:, None].repeat(1, len(probes)).requires_grad_()
        few = reach(self._soft.graph.only(probes).trimmed(), self.walk.steps)
        margins = self._odds(few, self._wanted_in(few, probes), changes).diagonal()
        return margins.detach().numpy(), torch.autograd.grad(margins.sum(), changes)[0].T.nan_to_num().numpy()

    def solve(self, among: list[int]) -> tuple[Tensor, list[int]]:
        """The best change that was found, and the examples that it still misses."""
        unchanged = torch.zeros(len(self.names), dtype=REAL)
        found = unchanged, self.unmet(unchanged, among)
        for start in range(_STARTS if self.names and found[1] else 0):
            noise = torch.randn(len(self.names), dtype=REAL, generator=torch.Generator().manual_seed(start))
            change, best = 2 * start * noise, None
            for turn in range(_ROUNDS):
                margins, jacobian = self._margins(change, among)
                if margins.min() > -0.05 and (best is None or change.norm() < best.norm()):
                    best = change
                step = torch.from_numpy(_nearest(jacobian, jacobian @ change.numpy() - margins)) - change
                if (length := float(step.abs().max())) < 1e-3:
                    break
                change = change + step * min(1, _LONGEST_STEP / length) * (1 if turn < _ROUNDS / 2 else 0.3)
            best = change if best is None else best
            for tidy in ((best * (best.abs() >= _NOTICEABLE)).round(decimals=2), best):
                if not (missed := self.unmet(tidy, among)):
                    return tidy, []
                found = min(found, (tidy, missed), key=lambda each: len(each[1]))
        return found


def _nearest(rows: NDArray[np.float64], bounds: NDArray[np.float64]) -> NDArray[np.float64]:
    """The shortest x with rows @ x ≥ bounds. The dual of that is a least-squares problem with bounds."""
    from scipy.optimize import lsq_linear  # here, as it takes half a second to import

    root = np.linalg.cholesky(rows @ rows.T + 1e-9 * np.eye(len(rows)))
    forces = lsq_linear(root.T, np.linalg.solve(root, bounds), bounds=(0, _MOST_FORCE), method="bvls").x
    return np.asarray(rows.T @ forces)


def fit(sentences: Sequence[Sentence], model: Model, groups: Collection[str] = GROUPS) -> Fit:
    """Only weights in `groups` change."""
    problem = _Problem(sentences, model, groups)
    conflict = list(problem.demands)
    change, missed = problem.solve(conflict)
    if not missed:
        changed = {
            name: amount for name, amount in zip(problem.names, change.tolist(), strict=True) if amount
        }
        new = {name: round(weight_of(name, model.weights) + amount, 4) for name, amount in changed.items()}
        return Fit(
            {name: max(-MAX_WEIGHT, min(value, MAX_WEIGHT)) for name, value in new.items()}, problem.beyond
        )
    if len(conflict) > _MOST_AT_ONCE:
        return Fit(None, problem.beyond, missed)
    for place in list(conflict):
        rest = [other for other in conflict if other != place]
        if rest and problem.solve(rest)[1]:
            conflict = rest
    return Fit(None, problem.beyond, conflict)
