"""The weights nearest to the present ones that give a user's judgements.

It minimises the squared change subject to each stated goal holding most of its probe's attention, by
solving the linearised problem again and again. That is a local search: a failure is no proof.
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
from agreeviz.search.engine import batched
from agreeviz.search.engine.walk import Walk, reach
from agreeviz.search.model.model import Model
from agreeviz.search.weights import GROUPS, WeightKey, governing_key, weight_of
from agreeviz.trees.labels import Layer
from agreeviz.trees.sentence import Sentence

MOST_JUDGEMENTS = 12
SHARE = 0.75  # of the attention, which a stated goal should get
_ROUNDS, _STARTS = 40, 3
_LONGEST_STEP = 3.0
_MOST_FORCE = 300.0  # bounds the pull of judgements that cannot all be met
_NOTICEABLE = 0.05


class StatedGoal(NamedTuple):
    sentence: Sentence
    probe: int
    goal: int
    layer: Layer = None


@dataclass(frozen=True)
class Fit:
    weights: dict[WeightKey, float] | None  # those that had to change, or None if no weights were found
    out_of_reach: list[int] = field(default_factory=list)  # judgements, by their place in the list
    in_conflict: list[int] = field(default_factory=list)  # without any one of these, the others can be met


class _Problem:
    def __init__(self, judgements: Sequence[StatedGoal], model: Model, groups: Collection[str]) -> None:
        graph = encode([judgement.sentence for judgement in judgements], model.encoding)
        layers = [graph.encoding.layers[layer] for layer in graph.probe_layer.tolist()]
        words = (graph.probe_node - graph.probe_origin).tolist()
        places = list(zip(graph.probe_sentence.tolist(), words, layers, strict=True))
        graph = graph.only(
            [places.index((index, judged.probe, judged.layer)) for index, judged in enumerate(judgements)]
        )
        self.walk = reach(graph, model.steps)
        # A greedy search gives no margin to work on, so the soft one leads the way.
        soft = graph.encoding._replace(theory=model.theory.switched(search="soft"))
        self._soft = replace(self.walk, graph=replace(graph, encoding=soft))
        self.wanted = graph.probe_origin + torch.tensor([judgement.goal for judgement in judgements])
        names = {governing_key(name, model.weights) for name in graph.keys}
        self.names = sorted(
            name for name in names if name.group in groups and (name in model.weights or not name.is_joint)
        )
        self._start, self._moved = graph.vector(model.weights), directions(graph, model, self.names)
        own = self.walk.probe[:, None] == torch.arange(len(judgements))
        self.at_goal = own & (self.walk.node[:, None] == self.wanted)  # [states, judgements]
        self._elsewhere = own & ~self.at_goal

    def _attention(self, walk: Walk, changes: Tensor) -> Tensor:
        return batched.attend(walk, self._start[:, None] + self._moved @ changes)

    def met(self, change: Tensor) -> Tensor:
        return batched.goals(self.walk, self._attention(self.walk, change[:, None]))[:, 0] == self.wanted

    def _margins(self, change: Tensor) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """How far each goal's log odds exceed those wanted, and the Jacobian: one column of the batch each."""
        changes = change[:, None].repeat(1, len(self.wanted)).requires_grad_()
        attention = self._attention(self._soft, changes)
        on_goal, elsewhere = ((attention * part).sum(0) + 1e-300 for part in (self.at_goal, self._elsewhere))
        margins = on_goal.log() - elsewhere.log() - math.log(SHARE / (1 - SHARE))
        return margins.detach().numpy(), torch.autograd.grad(margins.sum(), changes)[0].T.nan_to_num().numpy()

    def solve(self, among: list[int]) -> Tensor | None:
        unchanged = torch.zeros(len(self.names), dtype=REAL)
        if self.met(unchanged)[among].all():
            return unchanged
        for start in range(_STARTS if self.names else 0):
            noise = torch.randn(len(self.names), dtype=REAL, generator=torch.Generator().manual_seed(start))
            change, best = 2 * start * noise, None
            for turn in range(_ROUNDS):
                margins, jacobian = (part[among] for part in self._margins(change))
                if margins.min() > -0.05 and (best is None or change.norm() < best.norm()):
                    best = change
                step = torch.from_numpy(_nearest(jacobian, jacobian @ change.numpy() - margins)) - change
                if (length := float(step.abs().max())) < 1e-3:
                    break
                change = change + step * min(1, _LONGEST_STEP / length) * (1 if turn < _ROUNDS / 2 else 0.3)
            best = change if best is None else best
            for tidy in ((best * (best.abs() >= _NOTICEABLE)).round(decimals=2), best):
                if self.met(tidy)[among].all():
                    return tidy
        return None


def _nearest(rows: NDArray[np.float64], bounds: NDArray[np.float64]) -> NDArray[np.float64]:
    """The shortest x with rows @ x ≥ bounds. The dual of that is a least-squares problem with bounds."""
    from scipy.optimize import lsq_linear  # here, as it takes half a second to import

    root = np.linalg.cholesky(rows @ rows.T + 1e-9 * np.eye(len(rows)))
    forces = lsq_linear(root.T, np.linalg.solve(root, bounds), bounds=(0, _MOST_FORCE), method="bvls").x
    return np.asarray(rows.T @ forces)


def fit(judgements: Sequence[StatedGoal], model: Model, groups: Collection[str] = GROUPS) -> Fit:
    """Only weights in `groups` change. Each judgement's probe must be one under this model."""
    problem, everyone = _Problem(judgements, model, groups), list(range(len(judgements)))
    if unreachable := (~problem.at_goal.any(0)).nonzero()[:, 0].tolist():
        return Fit(None, out_of_reach=unreachable)
    if (change := problem.solve(everyone)) is not None:
        changed = {
            name: amount for name, amount in zip(problem.names, change.tolist(), strict=True) if amount
        }
        new = {name: round(weight_of(name, model.weights) + amount, 4) for name, amount in changed.items()}
        return Fit({name: max(-MAX_WEIGHT, min(value, MAX_WEIGHT)) for name, value in new.items()})
    conflict = everyone
    for index in everyone:
        rest = [other for other in conflict if other != index]
        if rest and problem.solve(rest) is None:
            conflict = rest
    return Fit(None, in_conflict=conflict)
