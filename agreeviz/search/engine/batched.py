"""The whole model, for all probes at once: where attention ends, and the features that it gives.

Every function takes optional trailing batch dimensions, written `...`: a weight matrix of shape
[keys, settings] runs all the settings at once.
"""

import torch
from torch import Tensor

from agreeviz.search.encode.graph import Graph
from agreeviz.search.engine import moving, rounds
from agreeviz.search.engine.walk import Walk
from agreeviz.search.segments import TIE, along, sum_by


def attend(walk: Walk, weights: Tensor) -> Tensor:
    """[keys, ...] → [states, ...]: the attention after the last step."""
    if walk.graph.stops:
        return moving.settled(walk, rounds.shown(walk, list(rounds.each_round(walk, weights))))
    return moving.last_attention(walk, moving.transitions(walk.graph, weights))


def valuation(walk: Walk, attention: Tensor, weights: Tensor) -> Tensor:
    """[states, ...] → [probes, values, ...]: Y = P E, the attention that each feature value gets."""
    values = len(walk.graph.values)
    offered = attention.index_select(0, walk.offer_state).mul_(along(walk.offer_share, attention))
    if len(walk.mixed_offer):
        mix = (weights.index_select(0, walk.mixed_key) * along(walk.mixed_sign, weights)).sigmoid()
        offered = offered * torch.ones_like(offered).index_copy(0, walk.mixed_offer, mix)
    valued = sum_by(walk.offer_slot, offered, walk.probes * values)
    valued = valued.view(walk.probes, values, *offered.shape[1:])
    return _with_one_marker(walk, attention, valued) if walk.graph.yielding else valued


def _with_one_marker(walk: Walk, attention: Tensor, valued: Tensor) -> Tensor:
    """Where one probe yields to another, both predict what the marker shows."""
    default = along(walk.graph.kind_offers[0], valued[0])
    first, second = torch.tensor(walk.graph.yielding).T
    failed = attention[first].unsqueeze(1)  # the first states are the probes' at the default
    both = valued[first] + failed * (valued[second] - default)
    return valued.index_copy(0, first, both).index_copy(0, second, both)


def search(walk: Walk, weights: Tensor) -> Tensor:
    """[keys, ...] → [probes, values, ...]: the whole model."""
    return valuation(walk, attend(walk, weights), weights)


def predictions(graph: Graph, valued: Tensor) -> Tensor:
    """[probes, values, ...] → [probes, features, ...]: indices into `graph.values`.

    The value with the most attention, or the default if there is none or a tie.
    """
    chosen = []
    for feature in graph.encoding.features:
        columns = graph.columns(feature)
        most, best = valued[:, columns].max(1)
        tied = (valued[:, columns] >= most.unsqueeze(1) * (1 - TIE)).sum(1) > 1
        chosen.append(columns.start + best.masked_fill(tied, 0))
    return torch.stack(chosen, 1)
