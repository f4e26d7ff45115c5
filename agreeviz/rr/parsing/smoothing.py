"""Witten-Bell smoothing, for parsing. The tables keep relative frequencies.

Every phase is interpolated with the same phase in a coarser context: without the mother's splits, and then without
the neighbour. Written out, that would be ten times the rules. So an outcome that its context has seen gets its
interpolated probability, and any other is reached through one rule that leads to the coarser context.
"""

from collections import Counter
from functools import cache
from itertools import pairwise

from agreeviz.rr.census import Census
from agreeviz.rr.parsing.pcfg import Rules
from agreeviz.rr.rules import Design, Rule, rules_of


def smoothed_rules(census: Census, design: Design) -> Rules:
    contexts = list(dict.fromkeys([design, design._replace(splits=frozenset())]))
    contexts += [Design(design.kind, frozenset(), 0)] if design.markov else []
    counts, coarser = Counter[Rule](), dict[Rule, Rule]()
    for local, count in census.locals.items():
        versions = [rules_of(local, design), *(rules_of(local, design, context) for context in contexts[1:])]
        for chain in zip(*versions, strict=True):
            for rule in dict.fromkeys(chain):
                counts[rule] += count
            if chain[0] not in coarser:
                coarser.update(pairwise(dict.fromkeys(chain)))
    tokens, types = Counter[str](), Counter[str]()
    for rule, count in counts.items():
        tokens[rule.given] += count
        types[rule.given] += 1

    def left_over(given: str) -> float:
        return types[given] / (tokens[given] + types[given])

    @cache
    def p(rule: Rule) -> float:
        own, rest = counts[rule] / tokens[rule.given], left_over(rule.given)
        return (1 - rest) * own + rest * p(coarser[rule]) if rule in coarser else own

    rules = {(rule.given, rule.outcome): p(rule) for rule in counts}
    return rules | {(fine.given, (coarse.given,)): left_over(fine.given) for fine, coarse in coarser.items()}
