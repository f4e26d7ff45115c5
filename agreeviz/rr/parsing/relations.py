"""Grammatical relations for an SP parse, which has only categories and heads."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from agreeviz.rr.census import Census
from agreeviz.rr.phrases import PRD, SLOT, Label, Phrase
from agreeviz.rr.rules import Design, Splits, symbol

_UNSEEN = 1e-6  # anything can fill a slot, so that every phrase gets some labelling
_TRUST = 0.9  # in a label's splits, as against its category alone


class _Labelling(NamedTuple):
    p: float
    relations: tuple[str, ...]


class _Relations:
    """In each phrase, the order of relations that the treebank makes likeliest for those children."""

    def __init__(self, census: Census, splits: Splits) -> None:
        self._splits = splits - {"parent"}  # a parse's labels are right only in these
        self._orders = Counter[tuple[str, tuple[str, ...]]]()  # by the mother's category
        self._fillers = Counter[tuple[str, str, str]]()  # by that, the relation and the filler's symbol
        self._categories = Counter[tuple[str, str, str]]()
        self._totals = Counter[tuple[str, str]]()
        for local, count in census.locals.items():
            mother = local.label.category
            self._orders[mother, tuple(relation for relation, _ in local.children if relation)] += count
            for relation, label in local.children:
                self._fillers[mother, relation, symbol(label, "", self._splits)] += count
                self._categories[mother, relation, label.category] += count
                self._totals[mother, relation] += count
        self._beginnings = {
            (mother, order[:length]) for mother, order in self._orders for length in range(len(order) + 1)
        }
        self._names = sorted({relation for _, relation in self._totals} - {PRD} | {SLOT})

    def given_to(self, phrase: Phrase) -> Phrase:
        if not phrase.children:
            return phrase
        children = zip(phrase.children, self._best(phrase), strict=True)
        return phrase._replace(
            children=tuple(self.given_to(child)._replace(relation=relation) for child, relation in children)
        )

    def _p(self, mother: str, relation: str, label: Label) -> float:
        if relation == PRD:
            return 1
        seen = _TRUST * self._fillers[mother, relation, symbol(label, "", self._splits)]
        seen += (1 - _TRUST) * self._categories[mother, relation, label.category]
        return seen / max(self._totals[mother, relation], 1) + (_UNSEEN if relation == SLOT else 0)

    def _best(self, phrase: Phrase) -> tuple[str, ...]:
        """Viterbi, from left to right, keeping the best labelling for each order of relations so far."""
        mother = phrase.label.category
        best: dict[tuple[str, ...], _Labelling] = {(): _Labelling(1, ())}
        for child in phrase.children:
            earlier, best = best, {}
            for order, (p, relations) in earlier.items():
                for relation in [PRD] if child.relation == PRD else self._names:
                    longer = (*order, relation) if relation else order
                    found = _Labelling(p * self._p(mother, relation, child.label), (*relations, relation))
                    if longer == (PRD,) or (mother, longer) in self._beginnings:
                        best[longer] = max(found, best.get(longer, found))
        whole = (
            _Labelling(p * self._orders[mother, order], relations) for order, (p, relations) in best.items()
        )
        return max(whole).relations


_relations = lru_cache(maxsize=4)(_Relations)


def with_relations(tree: Phrase, design: Design, census: Census) -> Phrase:
    """Of a parse by the grammar of that design and census. An RR parse has its own."""
    return _relations(census, design.splits).given_to(tree) if design.kind == "sp" else tree
