"""The best tree for a table of scores, by the algorithm of Chu, Liu and Edmonds."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agreeviz.trees.sentence import find_cycle

Scores = NDArray[np.float64]
Nodes = NDArray[np.intp]


class _Contraction(NamedTuple):
    """A cycle made into one node, which comes after the nodes outside it."""

    heads: Nodes
    outside: Nodes
    entries: Nodes  # for each node outside, the word in the cycle that it would best head
    exits: Nodes  # and its own best head in the cycle


def best_heads(scores: Scores) -> list[int]:
    """`scores[i, j]` is for word `j` as the head of word `i + 1`. Just one word gets the root, 0."""
    table = np.vstack([np.zeros(len(scores) + 1), scores])
    table[1:, 0] -= np.ptp(scores) * len(table) + 1  # so dear that no tree buys two
    np.fill_diagonal(table[1:, 1:], -np.inf)
    contractions = []
    heads = table.argmax(axis=1)
    while cycle := find_cycle(heads[1:].tolist()):
        table, contraction = _contracted(table, heads, np.array(cycle))
        contractions.append(contraction)
        heads = table.argmax(axis=1)
    for contraction in reversed(contractions):
        heads = _expanded(heads, contraction)
    return [int(head) for head in heads[1:]]


def _contracted(table: Scores, heads: Nodes, cycle: Nodes) -> tuple[Scores, _Contraction]:
    outside = np.delete(np.arange(len(table)), cycle)
    entering = table[np.ix_(cycle, outside)] - table[cycle, heads[cycle]][:, None]
    leaving = table[np.ix_(outside, cycle)]
    smaller = np.full((len(outside) + 1, len(outside) + 1), -np.inf)
    smaller[:-1, :-1] = table[np.ix_(outside, outside)]
    smaller[-1, :-1], smaller[:-1, -1] = entering.max(axis=0), leaving.max(axis=1)
    return smaller, _Contraction(
        heads, outside, cycle[entering.argmax(axis=0)], cycle[leaving.argmax(axis=1)]
    )


def _expanded(smaller: Nodes, contraction: _Contraction) -> Nodes:
    heads, outside = contraction.heads.copy(), contraction.outside
    for place, head in enumerate(smaller[:-1]):
        heads[outside[place]] = outside[head] if head < len(outside) else contraction.exits[place]
    heads[contraction.entries[smaller[-1]]] = outside[smaller[-1]]
    return heads
