"""The part of each tree that each probe can reach, laid out so that all probes search at once.

A *state* is a probe attending to a node, and a *move* is an edge of the graph taken between two states
of one probe. States and moves are ordered by distance from the probe, so step t needs only a prefix
of each: that, and never building a node × node matrix, is what makes a treebank fast.
"""

from dataclasses import dataclass

import torch
from torch import Tensor

from agreeviz.search.graph import Graph


@dataclass(frozen=True, eq=False)
class Walk:
    graph: Graph
    steps: int

    # With P probes, state p is probe p at the default node and state P + p is probe p at its own word.
    probe: Tensor  # [states]
    node: Tensor  # [states]
    states_by: list[int]  # [steps + 1]: how many states can hold attention after each step

    source: Tensor  # [moves] into states
    target: Tensor  # [moves] into states
    edge: Tensor  # [moves] into the graph's edges
    moves_by: list[int]  # [steps + 1]: how many moves each step can use

    # The valuation as a sparse matrix from states to a flattened [probes, values].
    offer_state: Tensor
    offer_slot: Tensor
    offer_share: Tensor

    @property
    def probes(self) -> int:
        return len(self.graph.probe_node)


def reach(graph: Graph, steps: int) -> Walk:
    """Breadth-first from every probe. In a tree, each neighbour but the one we came from is new."""
    count = len(graph.probe_node)
    each, origin = torch.arange(count), graph.probe_origin
    probes, nodes = [each, each], [origin, graph.probe_node]
    sources, targets, edges = [each], [each], [graph.first_edge[origin]]
    states_by, moves_by = [2 * count], [count]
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
        came_from_node, came_from_state = here[new], source[new]
        sources.append(source)
        targets.append(target)
        edges.append(edge)
        states_by.append(known + len(new))
        moves_by.append(moves_by[-1] + len(edge))

    probe, node = torch.cat(probes), torch.cat(nodes)
    kind = graph.node_kind[node]
    offer_state, offer_value = (graph.kind_offers > 0)[kind].nonzero().T.contiguous()
    return Walk(
        graph=graph,
        steps=steps,
        probe=probe,
        node=node,
        states_by=states_by,
        source=torch.cat(sources),
        target=torch.cat(targets),
        edge=torch.cat(edges),
        moves_by=moves_by,
        offer_state=offer_state,
        offer_slot=probe[offer_state] * len(graph.values) + offer_value,
        offer_share=graph.kind_offers[kind[offer_state], offer_value],
    )
