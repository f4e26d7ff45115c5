"""Visible trees as one flat list of moves. Nothing here ever holds an answer."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from agreeviz.search.theories.switch import ConjoinedGoal, Effects, Parasite
from agreeviz.search.visible import Move, Node, VisibleTree

Integers = NDArray[np.int64]


class Edges(NamedTuple):
    """Sorted by the node that they leave. Many share a logit: the same move, to the same kind of node."""

    source: Integers
    target: Integers
    logit: Integers  # into `logits`
    logits: list[tuple[Move | None, int]]  # None is the default node's move to itself


class Forest:
    """Trees side by side. Each has a default node and then its words, so word i is node `origin + i`."""

    def __init__(self) -> None:
        self.origins, self._nodes = list[int](), list[Node]()
        self.parasites: dict[int, Parasite] = {}
        self.coordinations: dict[int, ConjoinedGoal] = {}  # these keep their word IDs
        self._heads, self._relations = list[int](), list[str]()
        self._no_up, self._no_down = list[int](), list[int]()
        self._more: dict[int, tuple[Move, Move]] = {}  # up and down, where a switch adds weights

    def __len__(self) -> int:
        return len(self._nodes)

    def add(self, tree: VisibleTree, effects: Effects) -> None:
        origin = len(self)
        self.origins.append(origin)
        self._nodes += tree.nodes
        self._heads += [0, *[word.head for word in tree.sentence.words]]
        self._relations += ["", *[word.deprel for word in tree.sentence.words]]
        self._no_up += [origin + word for word in effects.no_up | effects.barriers]
        self._no_down += [origin + word for word in effects.no_down | effects.barriers]
        for word in effects.up_weights.keys() | effects.down_weights.keys():
            relation = tree.sentence[word].deprel
            self._more[origin + word] = (
                Move("up", relation, effects.up_weights[word]),
                Move("down", relation, effects.down_weights[word]),
            )
        for word, (host, gate) in effects.parasites.items():
            self.parasites[origin + word] = Parasite(origin + host, origin + gate)
        for coordination in effects.conjoined_goals:
            self.coordinations[origin + coordination.whole] = coordination

    @cached_property
    def kinds(self) -> tuple[list[Node], Integers]:
        """The distinct nodes, which the viewer gives as one object each, and every node's number among them."""
        identities = list(map(id, self._nodes))
        distinct = dict(zip(identities, self._nodes, strict=True))
        numbers = dict(zip(distinct, range(len(distinct)), strict=True))
        return list(distinct.values()), np.fromiter(map(numbers.__getitem__, identities), np.int64)

    def edges(self, extended: bool) -> Edges:
        """In an extended model, the move to the default depends on the word that it leaves."""
        (_, kind), node = self.kinds, np.arange(len(self))
        origin = np.repeat(self.origins, np.diff([*self.origins, len(node)]))
        head, is_word = origin + self._heads, node != origin
        names = {name: number for number, name in enumerate(dict.fromkeys(self._relations))}
        relation = np.array([names[name] for name in self._relations])
        moves = [None, Move("self"), Move("default")]
        moves += [move for name in names for move in (Move("up", name), Move("down", name))]
        pairs = {pair: number for number, pair in enumerate(dict.fromkeys(self._more.values()), len(names))}
        relation[list(self._more)] = [pairs[pair] for pair in self._more.values()]
        moves += [move for pair in pairs for move in pair]

        def by_node(stay: ArrayLike, to_default: ArrayLike, up: ArrayLike, down: ArrayLike) -> Integers:
            """Each node has four places in the table, of which `exists` picks those in use."""
            return np.stack(np.broadcast_arrays(stay, to_default, up, down, node)[:4], 1).ravel()

        def unless(closed: Iterable[int]) -> NDArray[np.bool_]:
            return np.asarray((head != origin) & ~np.isin(node, list(closed)))

        exists = by_node(True, is_word, unless(self._no_up), unless(self._no_down)).astype(bool)
        source, target = by_node(node, node, node, head)[exists], by_node(node, origin, head, node)[exists]
        move = by_node(np.where(is_word, 1, 0), 2, 3 + 2 * relation, 4 + 2 * relation)[exists]
        concerned = by_node(kind, kind if extended else 0, kind[head], kind)[exists]
        kinds = int(kind.max()) + 1
        distinct, logit = np.unique(move * kinds + concerned, return_inverse=True)
        order = source.argsort(kind="stable")
        logits = [(moves[code // kinds], code % kinds) for code in distinct.tolist()]
        return Edges(source[order], target[order], logit[order], logits)
