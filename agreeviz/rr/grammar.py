"""A grammar by relative frequency, and the derivation of a tree under it.

>>> grammar = Grammar(census, Design("rr", frozenset({"def", "acc"})))
>>> [(step.rule, step.p) for step in grammar.derivation(tree, forms)]
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from agreeviz.rr.census import Census, Place
from agreeviz.rr.lexicon import Lexicon
from agreeviz.rr.phrases import Phrase
from agreeviz.rr.rules import Design, Local, Rule, locals_of, rules_of, symbol

SPELL_OUT = "spell-out"


class Step(NamedTuple):
    rule: Rule
    p: float | None  # 0 for a parameter never seen; None for spell-out where the grammar has no words
    word: int  # the head word of the phrase that it generates


class Grammar:
    def __init__(self, census: Census, design: Design) -> None:
        self.census, self.design = census, design
        self.counts = Counter[Rule]()
        self._sources: defaultdict[Rule, list[Local]] = defaultdict(list)
        counts, sources = self.counts, self._sources
        for local, count in census.locals.items():
            for rule in rules_of(local, design):
                counts[rule] = counts.get(rule, 0) + count
                sources[rule].append(local)
        self.totals = Counter[str]()
        for rule, count in counts.items():
            self.totals[rule.given] += count

    @property
    def size(self) -> int:
        """Its parameters, leaving out spell-out."""
        return sum(rule.phase != "head" for rule in self.counts)

    @cached_property
    def spell_out(self) -> Counter[Rule]:
        found = Counter[Rule]()
        for (label, form), count in self.census.words.items():
            found[Rule(SPELL_OUT, symbol(label, "", self.design.splits), (form,))] += count
        return found

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon({(rule.given, rule.outcome[0]): count for rule, count in self.spell_out.items()})

    def p(self, rule: Rule) -> float:
        return self.counts[rule] / self.totals[rule.given] if rule in self.counts else 0.0

    def places(self, rule: Rule) -> list[Place]:
        """Where the treebank uses a parameter, if it is at hand."""
        if rule.phase == SPELL_OUT:
            same = (key for key in self.census.words if key[1] == rule.outcome[0])
            lists = [
                self.census.places[key]
                for key in same
                if symbol(key[0], "", self.design.splits) == rule.given
            ]
        else:
            lists = [self.census.places.get(local, []) for local in self._sources.get(rule, [])]
        return sorted(place for places in lists for place in places)

    def derivation(self, root: Phrase, forms: Sequence[str]) -> list[Step]:
        steps = [
            Step(rule, self.p(rule), phrase.word)
            for phrase, local in locals_of(root)
            for rule in rules_of(local, self.design)
        ]
        for leaf in root.leaves():
            tag, form = symbol(leaf.label, "", self.design.splits), forms[leaf.word - 1]
            p = self.lexicon.tags(form).get(tag, 0.0) if self.census.words else None
            steps.append(Step(Rule(SPELL_OUT, tag, (form,)), p, leaf.word))
        return steps


def log_probability(steps: Sequence[Step]) -> float:
    return sum(math.log(step.p) if step.p else -math.inf for step in steps if step.p is not None)
