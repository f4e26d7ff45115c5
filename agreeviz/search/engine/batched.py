"""The differentiable search of Zhou and Wilson, sections 4.2 and 4.3.

Every function but `best_paths` takes optional trailing batch dimensions, written `...`: a weight
matrix of shape [names, settings] runs all the settings at once.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

import torch
from torch import Tensor

from agreeviz.search.encode.graph import Graph
from agreeviz.search.engine.walk import Walk

# Shares this close are tied: sums taken in different orders differ in their last digits.
_TIE = 1e-12


def _sum_by(index: Tensor, values: Tensor, size: int) -> Tensor:
    return values.new_zeros((size, *values.shape[1:])).index_add_(0, index, values)


def _reduce_by(index: Tensor, values: Tensor, size: int, how: str, empty: float) -> Tensor:
    start = values.new_full((size, *values.shape[1:]), empty)
    return start.scatter_reduce_(0, _like(index, values).expand_as(values), values, how)


def _like(vector: Tensor, batch: Tensor) -> Tensor:
    return vector.view(-1, *[1] * (batch.dim() - 1))


def logits(graph: Graph, weights: Tensor) -> Tensor:
    """[names, ...] → [logits, ...]: for the move i → j, f(j) plus the weight of the move itself."""
    terms = weights.index_select(0, graph.term_name) * _like(graph.term_share, weights)
    return _sum_by(graph.term_sum, terms, len(graph.sums)).index_select(0, graph.edge_sum)


def transitions(graph: Graph, weights: Tensor) -> Tensor:
    """[names, ...] → [logits, ...]: the matrix A, a softmax over the moves that leave each node.

    Only edges have a logit, so one that happens to be zero is not masked as it is in the paper.
    """
    choices, choice = len(graph.node_kind) * len(graph.encoding.layers), graph.edge_choice
    scores = logits(graph, weights)
    highest = _reduce_by(choice, scores.detach(), choices, "amax", -torch.inf)
    odds = (scores - highest.index_select(0, choice)).exp()
    soft = odds / _sum_by(choice, odds, choices).index_select(0, choice)
    if graph.encoding.theory.search == "soft":
        return soft
    # Greedy: all goes to the best move, the first of equals. The gradient is still the soft one's.
    place = _like(torch.arange(len(choice)), odds)
    best = _reduce_by(choice, torch.where(odds >= 1 - _TIE, place, len(choice)), choices, "amin", len(choice))
    return (best.index_select(0, choice) == place) + (soft - soft.detach())


def attention_by_step(walk: Walk, transition: Tensor) -> Iterator[Tensor]:
    """P(0), P(1) = P(0) A, and so on: one [walk.states_by[t], ...] for each step t."""
    attention = transition.new_zeros((walk.states_by[0], *transition.shape[1:]))
    attention[walk.probes :] = 1
    yield attention
    for states, moves in zip(walk.states_by[1:], walk.moves_by[1:], strict=True):
        flow = attention.index_select(0, walk.source[:moves]) * transition.index_select(0, walk.edge[:moves])
        attention = _sum_by(walk.target[:moves], flow, states)
        yield attention


def settled(walk: Walk, attention: Tensor) -> Tensor:
    """A parasite keeps what its host's search carried through it. The rest goes to the default."""
    return attention if walk.counts_as is None else _sum_by(walk.counts_as, attention, len(attention))


def last_attention(walk: Walk, transition: Tensor) -> Tensor:
    return settled(walk, deque(attention_by_step(walk, transition), maxlen=1)[0])


def attend(walk: Walk, weights: Tensor) -> Tensor:
    """[names, ...] → [states, ...]: the attention after the last step."""
    return last_attention(walk, transitions(walk.graph, weights))


def valuation(walk: Walk, attention: Tensor, weights: Tensor) -> Tensor:
    """[states, ...] → [probes, values, ...]: Y = P E, the attention that each feature value gets."""
    values = len(walk.graph.values)
    offered = attention.index_select(0, walk.offer_state) * _like(walk.offer_share, attention)
    if len(walk.mixed_offer):
        mix = (weights.index_select(0, walk.mixed_name) * _like(walk.mixed_sign, weights)).sigmoid()
        offered = offered * torch.ones_like(offered).index_copy(0, walk.mixed_offer, mix)
    return _sum_by(walk.offer_slot, offered, walk.probes * values).view(
        walk.probes, values, *offered.shape[1:]
    )


def search(walk: Walk, weights: Tensor) -> Tensor:
    """[names, ...] → [probes, values, ...]: the whole model."""
    return valuation(walk, attend(walk, weights), weights)


def predictions(graph: Graph, valued: Tensor) -> Tensor:
    """[probes, values, ...] → [probes, features, ...]: indices into `graph.values`.

    The value with the most attention, or the default if there is none or a tie.
    """
    chosen = []
    for feature in graph.encoding.features:
        columns = graph.columns(feature)
        most, best = valued[:, columns].max(1)
        tied = (valued[:, columns] >= most.unsqueeze(1) * (1 - _TIE)).sum(1) > 1
        chosen.append(columns.start + best.masked_fill(tied, 0))
    return torch.stack(chosen, 1)


def goals(walk: Walk, attention: Tensor) -> Tensor:
    """[states, ...] → [probes, ...]: the node with the most attention; in a tie, the earliest."""
    most = _reduce_by(walk.probe, attention, walk.probes, "amax", 0)
    leads = attention >= most.index_select(0, walk.probe) * (1 - _TIE)
    beyond = len(walk.graph.node_kind)
    return _reduce_by(
        walk.probe, torch.where(leads, _like(walk.node, attention), beyond), walk.probes, "amin", beyond
    )


def best_paths(walk: Walk, transition: Tensor, goal: Tensor) -> Tensor:
    """[logits], [probes] → [probes, steps + 1]: the nodes of the likeliest moves to each goal (Viterbi).

    A parasite that was left with the default gets the path by which its host passed it by.
    """
    if walk.counts_as is not None:
        graph, hosts = walk.graph, replace(walk, counts_as=None)
        passed_by = (graph.probe_start != graph.probe_node) & (goal == graph.probe_origin)
        goal = torch.where(passed_by, goals(hosts, last_attention(hosts, transition)), goal)
    score = transition.new_zeros(walk.states_by[0])
    score[: walk.probes] = -torch.inf
    log_transition = transition.log()
    previous = []
    for states, moves in zip(walk.states_by[1:], walk.moves_by[1:], strict=True):
        source, target = walk.source[:moves], walk.target[:moves]
        offers = score[source] + log_transition[walk.edge[:moves]]
        score = _reduce_by(target, offers, states, "amax", -torch.inf)
        # Among equally likely paths, take the one that arrives first and then stays.
        rank = torch.where(source == target, states, source)
        best = _reduce_by(target, torch.where(offers >= score[target] - _TIE, rank, -1), states, "amax", -1)
        previous.append(torch.where(best == states, torch.arange(states), best))

    at_goal = (walk.node == goal[walk.probe]).nonzero()[:, 0]
    path = [torch.empty_like(goal).index_put_((walk.probe[at_goal],), at_goal)]
    for step in reversed(previous):
        path.append(step[path[-1]])
    return walk.node[torch.stack(path[::-1], 1)]
