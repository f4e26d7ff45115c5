"""Any PCFG, binarized and indexed for the chart parser."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from agreeviz.rr.layers import Node
from agreeviz.rr.parsing import chart
from agreeviz.rr.parsing.neighbours import Neighbours

NO_BEAM = 1e30
Rules = Mapping[tuple[str, tuple[str, ...]], float]  # the probability of each left and right side


def binarized(rules: Rules) -> Iterator[tuple[str, tuple[str, ...], float]]:
    """A → B C D becomes A → ⟦B C⟧ D with the rule's probability and ⟦B C⟧ → B C with 1, so no derivation's changes.

    Rules that begin alike share their prefixes. A prefix's name has a tab in it, as no other symbol's can.
    """
    prefixes = set()
    for (parent, children), p in rules.items():
        left = children[0]
        for child in children[1:-1]:
            if (prefix := f"{left}\t{child}") not in prefixes:
                prefixes.add(prefix)
                yield prefix, (left, child), 1.0
            left = prefix
        yield parent, (left, children[-1]) if children[1:] else children, p


class Pcfg:
    def __init__(self, rules: Rules, tags: Sequence[str], root: str) -> None:
        self.tags = {tag: place for place, tag in enumerate(tags)}
        numbers = {root: 0}

        def number(symbol: str) -> int:
            return numbers.setdefault(symbol, len(numbers))

        self._tag_symbols = np.array([number(tag) for tag in tags], np.int32)
        made = list(binarized(rules))
        table = np.array(
            [(number(a), number(rhs[0]), number(rhs[1]) if rhs[1:] else -1) for a, rhs, _ in made], np.int32
        )
        scores = np.log([p for *_, p in made]).astype(np.float32)
        self._symbols = list(numbers)

        def index(binary: bool, column: int) -> chart.Index:
            chosen = np.flatnonzero((table[:, 2] >= 0) == binary)
            chosen = chosen[table[chosen, column].argsort(kind="stable")]
            first = np.searchsorted(table[chosen, column], np.arange(len(numbers) + 1)).astype(np.int32)
            return chart.Index(first, table[chosen, 0], table[chosen, 1], table[chosen, 2], scores[chosen])

        self._rules = index(True, 2), index(True, 0), index(False, 1), index(False, 0)
        self._neighbours = Neighbours(table, np.exp(scores), self._tag_symbols, len(numbers))

    def best(self, words: Sequence[Mapping[str, float]], beam: float = NO_BEAM) -> tuple[float, Node | None]:
        """The log probability and tree of the best derivation. Each word is its tags, with P(word | tag)."""
        lexical = np.full((len(words), len(self.tags)), chart.NEVER)
        for at, tags in enumerate(words):
            for tag, p in tags.items():
                if tag in self.tags:
                    lexical[at, self.tags[tag]] = math.log(p)
        starting, ending = chart.around(self._neighbours.before, self._neighbours.after, lexical)
        score, nodes = chart.best_derivation(
            self._rules, self._tag_symbols, 0, lexical, starting, ending, beam
        )
        built: list[tuple[Node, ...]] = []
        for symbol, start, _, count in nodes[::-1].tolist():
            children = tuple(node for _ in range(count) for node in built.pop())
            name = self._symbols[symbol]
            built.append(children if "\t" in name else (Node(name, start, children),))
        return score, built[0][0] if built else None
