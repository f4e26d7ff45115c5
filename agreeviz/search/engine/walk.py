"""The part of each tree that each probe can reach, laid out so that all probes search at once.

A *state* is a probe attending to a node, and a *move* is an edge of the graph taken between two states
of one probe. States and moves are ordered by distance from the probe, so step t needs only a prefix
of each: that, and never building a node × node matrix, is what makes a treebank fast.
"""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from agreeviz.search.encode.graph import Graph
from agreeviz.search.encode.lanes import conjunct_rule
from agreeviz.search.encode.stops import stop_keys
from agreeviz.search.weights import WeightKey


@dataclass(frozen=True, eq=False)
class Walk:
    graph: Graph
    steps: int

    # With P probes, state p is probe p at the default node and state P + p is probe p where it starts.
    probe: Tensor  # [states]
    node: Tensor  # [states]
    states_by: list[int]  # [steps + 1]: how many states can hold attention after each step
    counts_as: Tensor | None  # [states]: itself, or the default if it is not past its probe's gate

    # Torch reads fastest by 32-bit indices, and adds fastest by 64-bit ones.
    source: Tensor  # [moves] into states
    target: Tensor  # [moves] into states
    edge: Tensor  # [moves] into the graph's logits
    moves_by: list[int]  # [steps + 1]: how many moves each step can use

    # The valuation as a sparse matrix from states to a flattened [probes, values].
    offer_state: Tensor
    offer_slot: Tensor
    offer_share: Tensor
    # The offers of conjoined goals are scaled by sigmoid(sign × weight).
    mixed_offer: Tensor  # [mixed] into offers
    mixed_key: Tensor  # [mixed] into the graph's keys
    mixed_sign: Tensor

    @property
    def probes(self) -> int:
        return len(self.graph.probe_node)


def reach(graph: Graph, steps: int) -> Walk:
    """Breadth-first from every probe. In a tree, each neighbour but the one we came from is new."""
    count = len(graph.probe_node)
    each, origin = torch.arange(count), graph.probe_origin
    probes, nodes = [each, each], [origin, graph.probe_start]
    sources, targets, edges = [each], [each], [graph.first_edge[origin]]
    states_by, moves_by = [2 * count], [count]
    past_gate = [each >= 0, graph.probe_start == graph.probe_gate]
    came_from_node = came_from_state = torch.full((count,), -1)

    for _ in range(steps):
        frontier, known = nodes[-1], states_by[-1]
        degree = graph.first_edge[frontier + 1] - graph.first_edge[frontier]
        leaving = torch.repeat_interleave(degree)  # for each move, its place in the frontier
        edge = (
            torch.arange(len(leaving)) + (graph.first_edge[frontier] - (degree.cumsum(0) - degree))[leaving]
        )
        probe, here, there = probes[-1][leaving], frontier[leaving], graph.target[edge]
        source = known - len(frontier) + leaving

        target = torch.where(there == came_from_node[leaving], came_from_state[leaving], -1)
        target = torch.where(there == here, source, target)
        target = torch.where(there == origin[probe], probe, target)
        new = (target < 0).nonzero()[:, 0]
        target[new] = known + torch.arange(len(new))

        probes.append(probe[new])
        nodes.append(there[new])
        past_gate.append(past_gate[-1][leaving[new]] | (there[new] == graph.probe_gate[probe[new]]))
        came_from_node, came_from_state = here[new], source[new]
        sources.append(source)
        targets.append(target)
        edges.append(edge)
        states_by.append(known + len(new))
        moves_by.append(moves_by[-1] + len(edge))

    probe, node, source, counted = (torch.cat(parts) for parts in (probes, nodes, sources, past_gate))
    return Walk(
        graph=graph,
        steps=steps,
        probe=probe,
        node=node,
        states_by=states_by,
        counts_as=None if counted.all() else torch.where(counted, torch.arange(len(node)), probe),
        source=source.int(),
        target=torch.cat(targets),
        edge=(torch.cat(edges) + graph.probe_lane[probe[source]] * len(graph.source)).int(),
        moves_by=moves_by,
        **_offers(graph, probe, node),
    )


def _offers(graph: Graph, probe: Tensor, node: Tensor) -> dict[str, Any]:
    """The fields of a Walk that hold its valuation."""
    state, kind, name, sign = offering(graph, probe, node)
    row, value = (graph.kind_offers > 0)[kind].nonzero().T.contiguous()
    mixed = sign[row].nonzero()[:, 0]
    return {
        "offer_state": state[row].int(),
        "offer_slot": probe[state[row]] * len(graph.values) + value,
        "offer_share": graph.kind_offers[kind[row], value],
        "mixed_offer": mixed,
        "mixed_key": name[row[mixed]],
        "mixed_sign": sign[row[mixed]],
    }


def keys_in_reach(walk: Walk) -> set[WeightKey]:
    graph = walk.graph
    moves = {name for index in graph.edge_sum[walk.edge].unique().tolist() for name, _ in graph.sums[index]}
    lanes = [graph.lanes[lane] for lane in graph.probe_lane.unique().tolist()]
    moves |= {key for lane in lanes for keys in stop_keys(lane, graph.encoding).values() for key in keys}
    return moves | {graph.keys[index] for index in walk.mixed_key.tolist()}


def offering(graph: Graph, probe: Tensor, node: Tensor) -> Tensor:
    """[4, rows]: a state, a kind whose features it offers, and the weight and sign that scale them, if any."""
    rows = torch.stack([torch.arange(len(node)), graph.node_kind[node], *[torch.zeros_like(node)] * 2])
    if not graph.conjoined:
        return rows
    conjoined = torch.isin(node, torch.tensor(list(graph.conjoined)))
    kinds, numbers = graph.node_kind.numpy(), {name: index for index, name in enumerate(graph.keys)}
    whose = probe[conjoined]
    columns = (
        rows[0, conjoined],
        node[conjoined],
        graph.probe_origin[whose],
        graph.probe_node[whose],
        graph.probe_lane[whose],
    )
    mixed = []
    for state, whole, origin, word, lane in torch.stack(columns, 1).tolist():
        goal, resolved = graph.conjoined[whole]
        (way, *_), weight = conjunct_rule(graph.lanes[lane], goal.weight, graph.encoding)
        taken = int(kinds[origin + goal.taken(way, word - origin)])
        if resolved and way in ("resolved", "closest"):
            mixed += [(state, resolved, numbers[weight], 1), (state, taken, numbers[weight], -1)]
        else:
            mixed.append((state, taken, 0, 0))
    return torch.cat([rows[:, ~conjoined], torch.tensor(mixed, dtype=torch.int64).view(-1, 4).T], 1)
