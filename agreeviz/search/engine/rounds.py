"""The equations of search/rounds.py on edge lists, differentiable and for all probes at once."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import torch
from torch import Tensor

from agreeviz.search.engine import moving
from agreeviz.search.engine.walk import Walk
from agreeviz.search.grammar import SHOWINGS
from agreeviz.search.segments import along, sum_by

STOPPING = 0.5  # the chance from which a probe is said to stop
_LEAST = 1e-150  # of a move to the default, so that a node whose every other move is closed still has one


class Round(NamedTuple):
    walk: Walk  # with an edge of its own for each move
    shares: Tensor  # [moves, ...]
    by_step: list[Tensor]  # the attention, each [states, ...]
    goal: Tensor  # [probes, ...] into nodes
    is_goal: Tensor  # [states, ...]: a nominal that was met
    stops: Tensor  # [states, ...]: the chance that the node there stops its probe

    @property
    def attention(self) -> Tensor:
        return self.by_step[-1]


def each_round(walk: Walk, weights: Tensor) -> Iterator[Round]:
    graph, stops = walk.graph, walk.graph.stops
    assert stops
    lane, traits = graph.probe_lane[walk.probe], stops.traits[walk.node]
    nominal, traits = along(traits[:, 0], weights), traits.view(*traits.shape, *[1] * (weights.dim() - 1))
    stop, narrow = (torch.tensordot(table, weights, 1)[lane] for table in (stops.stop, stops.narrow))
    stopping = torch.where(along(stops.goes_on[lane], weights), (traits * stop).sum(1).sigmoid(), 1)

    own_edges = replace(walk, edge=torch.arange(len(walk.edge)), counts_as=None)
    soft = moving.soft_transitions(graph, weights).index_select(0, walk.edge)
    soft = soft + _LEAST * along((walk.target < walk.probes).to(soft.dtype), soft)
    is_open, met, source = torch.ones_like(stopping), torch.zeros_like(narrow), walk.source.long()
    for number in range(1, stops.rounds + 1):
        gate = is_open * (-nominal * ((1 - traits) * met * narrow).sum(1)).clamp(max=300).exp()
        odds = soft * gate.index_select(0, walk.target)
        shares = odds / sum_by(source, odds, len(walk.node)).index_select(0, source)
        shares = moving.decided(graph, shares, source)
        by_step = list(moving.attention_by_step(own_edges, shares))
        goal = moving.goals(walk, by_step[-1])
        is_goal = nominal * (along(walk.node, goal) == goal[walk.probe])
        yield Round(own_edges, shares, by_step, goal, is_goal, stopping)
        if number == stops.rounds:
            break
        is_open = is_open * (1 - is_goal)
        met = torch.maximum(met, sum_by(walk.probe, traits * is_goal.unsqueeze(1), walk.probes)[walk.probe])


class Meetings(NamedTuple):
    met: Tensor  # [probes, rounds] word IDs, or 0
    stopped_by: Tensor  # [probes] likewise


def meetings(walk: Walk, weights: Tensor) -> Meetings:
    """For one setting of the weights. A probe that stops at anything has none."""
    graph = walk.graph
    assert graph.stops
    going, met, stopped_by = graph.stops.goes_on[graph.probe_lane], [], torch.zeros_like(graph.probe_node)
    for each in each_round(walk, weights):
        going = going & (sum_by(walk.probe, each.is_goal, walk.probes) > 0)
        met.append(going * (each.goal - graph.probe_origin))
        stops = sum_by(walk.probe, each.is_goal * each.stops, walk.probes) >= STOPPING
        going, stopped_by = going & ~stops, stopped_by + stops * met[-1]
    return Meetings(torch.stack(met, 1), stopped_by)


def shown(walk: Walk, rounds: list[Round]) -> Tensor:
    """[states, ...]: how much each probe shows of each node."""
    stops, like = walk.graph.stops, rounds[0].attention
    assert stops
    nominal, policy = along(stops.traits[walk.node, 0], like), stops.shows[walk.graph.probe_lane[walk.probe]]
    keeps_first, takes_default = (along(policy == SHOWINGS.index(way), like) for way in ("first", "default"))
    default = along(torch.arange(len(walk.node)) < walk.probes, like)

    def total(shares: Tensor) -> Tensor:
        return sum_by(walk.probe, shares, walk.probes)[walk.probe]

    first, *later = rounds
    passed = first.attention * nominal * (1 - first.stops)
    result, held = first.attention - passed, torch.where(takes_default, default * total(passed), passed)
    for each in later:
        going, found = total(held), each.attention * nominal
        passed = found * (1 - each.stops)
        result = result + going * found * each.stops + held * total(each.attention - found)
        held = torch.where(keeps_first | takes_default, held * total(passed), going * passed)
    return result + held
