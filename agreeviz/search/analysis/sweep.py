"""Many settings of the weights as one Torch batch: tipping points, and the smallest changes that flip a goal."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from agreeviz.search.encode.graph import REAL, Graph
from agreeviz.search.engine import batched, moving
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Trace
from agreeviz.search.engine.walk import Walk, reach
from agreeviz.search.model.model import Model
from agreeviz.search.weights import WeightKey, governing_key, weight_of
from agreeviz.search.wording.explain import node_name, number, role
from agreeviz.search.wording.weight_names import plain_name

FURTHEST = 30.0  # the largest change that is tried
_POINTS = 241
_ZOOM = 33
_WORTH_DRAWING = 0.1


def directions(graph: Graph, model: Model, names: Sequence[WeightKey]) -> Tensor:
    """[graph names, names]: 1 where a weight of the graph moves with one of `names`."""
    listed = model.weights | dict.fromkeys(names, 0.0)
    columns, moved = defaultdict(list), np.zeros((len(graph.keys), len(names)))
    for column, name in enumerate(names):
        columns[name].append(column)
    for row, own in enumerate(graph.keys):
        moved[row, columns[governing_key(own, listed)]] = 1
    return torch.from_numpy(moved)


class Crossing(NamedTuple):
    weight: WeightKey
    value: float
    change: float  # from the weight's present value
    goal: int  # on the far side

    def in_words(self, trace: Trace) -> str:
        goal = (
            f"the {role(trace, self.goal)} {node_name(trace.sentence, self.goal)}"
            if self.goal
            else "the default"
        )
        verb = "passes" if self.change > 0 else "falls below"
        name = plain_name(self.weight, trace.model.grammar)
        name = name if name[0].isupper() else f"the weight “{name}”"
        return f"Agreement moves to {goal} when {name} {verb} {number(self.value, 1)}."


class Sweep(NamedTuple):
    values: list[float]
    attention: dict[int, list[float]]  # for each node that ever holds much
    crossings: list[Crossing]


def steering_weights(trace: Trace, probe: ProbeResult) -> set[WeightKey]:
    """Those that may change this probe's goal: not another layer's, nor what the goal then offers."""
    prefixes = probe.lane.prefixes
    return {key for key in trace.weights_that_matter() if key.layer in prefixes and key.kind != "resolve"}


def _alone(trace: Trace, probe: ProbeResult) -> Walk:
    return reach(trace.encoded.walk.graph.only([trace.probes.index(probe)]), trace.model.steps)


def _goals(walk: Walk, model: Model, moved: Tensor, changes: Tensor) -> Tensor:
    """[graph names, rows], [rows, points] → [rows, points]: the goal as each row's weight changes."""
    weights = walk.graph.vector(model.weights)[:, None, None] + moved[:, :, None] * changes
    return moving.goals(walk, batched.attend(walk, weights))[0] - walk.graph.probe_origin[0]


def _refined(
    walk: Walk, model: Model, names: Sequence[WeightKey], near: Tensor, far: Tensor
) -> list[Crossing]:
    """Where between the changes `near` and `far` of each weight the goal first differs."""
    if not names:
        return []
    changes = near[:, None] + (far - near)[:, None] * torch.linspace(0, 1, _ZOOM, dtype=REAL)
    goals = _goals(walk, model, directions(walk.graph, model, names), changes)
    first = (goals != goals[:, :1]).int().argmax(1, keepdim=True)
    found = zip(
        names, changes.gather(1, first)[:, 0].tolist(), goals.gather(1, first)[:, 0].tolist(), strict=True
    )
    return [
        Crossing(name, weight_of(name, model.weights) + change, change, goal) for name, change, goal in found
    ]


def sweep(trace: Trace, probe: ProbeResult, name: WeightKey) -> Sweep:
    """The probe's final attention as one weight runs over its range."""
    walk, model = _alone(trace, probe), trace.model
    now = weight_of(name, model.weights)
    span = torch.linspace(min(-FURTHEST, now - 5), max(FURTHEST, now + 5), _POINTS, dtype=REAL)
    changes = torch.cat([span - now, torch.zeros(1)]).unique()
    attention = batched.attend(
        walk, walk.graph.vector(model.weights)[:, None] + directions(walk.graph, model, [name]) * changes
    )
    nodes = (walk.node - walk.graph.probe_origin[0]).tolist()
    curves = {
        node: row.tolist() for node, row in zip(nodes, attention, strict=True) if row.max() >= _WORTH_DRAWING
    }
    at = moving.goals(walk, attention)[0].diff().nonzero()[:, 0]
    low, high = changes[at], changes[at + 1]
    near, far = torch.where(low >= 0, low, high), torch.where(low >= 0, high, low)
    return Sweep((now + changes).tolist(), curves, _refined(walk, model, [name] * len(at), near, far))


def smallest_flips(trace: Trace, probe: ProbeResult) -> list[Crossing]:
    """For each weight that can do it alone, the least change that gives the probe another goal."""
    walk, model = _alone(trace, probe), trace.model
    names = sorted(steering_weights(trace, probe)) * 2
    signs = torch.tensor([1.0, -1.0], dtype=REAL).repeat_interleave(len(names) // 2)
    changes = signs[:, None] * FURTHEST * torch.linspace(0, 1, 41, dtype=REAL) ** 1.5
    moved = directions(walk.graph, model, names[: len(names) // 2]).repeat(1, 2)
    differs = _goals(walk, model, moved, changes) != probe.goal
    rows = differs.any(1).nonzero()[:, 0]
    first = differs.int().argmax(1)[rows]
    flips = _refined(
        walk, model, [names[row] for row in rows], changes[rows, first - 1], changes[rows, first]
    )
    nearest: dict[WeightKey, Crossing] = {}
    for flip in sorted(flips, key=lambda flip: round(abs(flip.change), 6)):
        nearest.setdefault(flip.weight, flip)
    return list(nearest.values())
