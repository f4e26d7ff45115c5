"""The equations of paper.py on edge lists, differentiable and for all probes at once: one walk.

Every function but `best_paths` takes optional trailing batch dimensions, written `...`: a weight
matrix of shape [keys, settings] runs all the settings at once.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

import torch
from torch import Tensor

from agreeviz.search.encode.graph import Graph
from agreeviz.search.engine.walk import Walk
from agreeviz.search.segments import TIE, along, reduce_by, sum_by

_SAFE_SPREAD = 200  # e to the minus this, and its square in a gradient, are still normal numbers


def soft_transitions(graph: Graph, weights: Tensor) -> Tensor:
    """[keys, ...] → [logits, ...]: the matrix A, a softmax over the moves that leave each node."""
    choices, choice = len(graph.node_kind) * len(graph.lanes), graph.edge_choice
    terms = weights.index_select(0, graph.term_key) * along(graph.term_share, weights)
    sums = sum_by(graph.term_sum, terms, len(graph.sums))
    lowest, highest = sums.detach().aminmax()
    if highest - lowest < _SAFE_SPREAD:  # as usual: then only the few distinct logits need exponentiating
        odds = (sums - highest).exp().index_select(0, graph.edge_sum)
    else:
        logits = sums.index_select(0, graph.edge_sum)
        best = reduce_by(choice, logits.detach(), choices, "amax", -torch.inf)
        odds = (logits - best.index_select(0, choice)).exp()
    return odds / sum_by(choice, odds, choices).index_select(0, choice)


def decided(graph: Graph, shares: Tensor, choice: Tensor) -> Tensor:
    """As the theory's switches have them. Moves with the same number in `choice` compete."""
    for switch, value in graph.encoding.theory.active():
        if switch.on_transitions:
            shares = switch.on_transitions(value, shares, choice)
    return shares


def transitions(graph: Graph, weights: Tensor) -> Tensor:
    return decided(graph, soft_transitions(graph, weights), graph.edge_choice)


def attention_by_step(walk: Walk, transition: Tensor) -> Iterator[Tensor]:
    """P(0), P(1) = P(0) A, and so on: one [walk.states_by[t], ...] for each step t."""
    attention = transition.new_zeros((walk.states_by[0], *transition.shape[1:]))
    attention[walk.probes :] = 1
    yield attention
    share = transition.index_select(0, walk.edge)
    for states, moves in zip(walk.states_by[1:], walk.moves_by[1:], strict=True):
        flow = attention.index_select(0, walk.source[:moves]).mul_(share[:moves])
        attention = sum_by(walk.target[:moves], flow, states)
        yield attention


def settled(walk: Walk, attention: Tensor) -> Tensor:
    """A parasite keeps what its host's search carried through it. The rest goes to the default."""
    return attention if walk.counts_as is None else sum_by(walk.counts_as, attention, len(attention))


def last_attention(walk: Walk, transition: Tensor) -> Tensor:
    return settled(walk, deque(attention_by_step(walk, transition), maxlen=1)[0])


def goals(walk: Walk, attention: Tensor) -> Tensor:
    """[states, ...] → [probes, ...]: the node with the most attention; in a tie, the earliest."""
    most = reduce_by(walk.probe, attention, walk.probes, "amax", 0)
    leads = attention >= most.index_select(0, walk.probe) * (1 - TIE)
    beyond = len(walk.graph.node_kind)
    return reduce_by(
        walk.probe, torch.where(leads, along(walk.node, attention), beyond), walk.probes, "amin", beyond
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
    log_shares = transition.log().index_select(0, walk.edge)
    previous = []
    for states, moves in zip(walk.states_by[1:], walk.moves_by[1:], strict=True):
        source, target = walk.source[:moves], walk.target[:moves]
        offers = score.index_select(0, source) + log_shares[:moves]
        score = reduce_by(target, offers, states, "amax", -torch.inf)
        # Among equally likely paths, take the one that arrives first and then stays.
        rank = torch.where(source == target, states, source)
        best = reduce_by(
            target, torch.where(offers >= (score - TIE).index_select(0, target), rank, -1), states, "amax", -1
        )
        previous.append(torch.where(best == states, torch.arange(states), best))

    at_goal = (walk.node == goal[walk.probe]).nonzero()[:, 0]
    path = [torch.empty_like(goal).index_put_((walk.probe[at_goal],), at_goal)]
    for step in reversed(previous):
        path.append(step[path[-1]])
    return walk.node[torch.stack(path[::-1], 1)]
