"""Where verbs do not have their goal's features: a short list of rules, each of which pays for itself.

A rule names at most one thing about the verb and one about the goal. It earns a point for each clash that it
explains, and loses some for each verb that agrees all the same, and for its own length. The best is taken first.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from agreeviz.search.learn.profiles.adpositions import lexeme
from agreeviz.search.learn.profiles.found import Found
from agreeviz.syntax.features import PARTICIPANTS, Features, Match, compare, with_implied_person
from agreeviz.syntax.profile import Exemption, Seen, normal_form
from agreeviz.trees.labels import AGREEMENT_FEATURES, Layer, unlayered

# What a verb that agrees costs a rule. Those that hold in two thirds of their cases come first, so that a narrow rule,
# such as one for participles after “haber”, is not swallowed by a loose one for all participles.
_STRICTLY, _LOOSELY, _LOOSELY_IN_DOUBT = 2.0, 0.45, 0.35
_FOR_A_RULE, _FOR_A_TRAIT = 2.0, 0.6
_ROLES_OF_VERBS = ("aux", "cop", "acl", "amod", "xcomp")
_ALWAYS, _LEAST_FOR_ALWAYS = 0.95, 10
_OF_VERBS = ("VerbForm", "Mood", "Voice", "Tense", "Aspect", "Polarity", "Polite")
_GO_WITHOUT_SAYING = ("Fin", "Ind", "Act", "Pos")  # so a glossed example would not fit a rule that named them
_OF_GOALS = (*AGREEMENT_FEATURES, "Animacy", "PronType", "Polite", "Definite", "Abbr")


class _Trait(NamedTuple):
    kind: str  # a field of a Pattern, or "dependent", "dependent form" or "after"
    value: str = ""


class _Rule(NamedTuple):
    verb: _Trait
    goal: _Trait
    value: str | None


_ANY, _AFTER = _Trait(""), _Trait("after")
Cases = int  # a set of probes, with one bit for each


def _of_verb(found: Found, feature: str) -> Iterator[_Trait]:
    verb = found.verb
    yield _ANY
    for word in found.syntax.children(verb):
        if word.relation in ("aux", "expl"):
            yield from (_Trait("dependent form", lexeme(word)), _Trait("dependent", word.deprel))
    for name in _OF_VERBS:
        if name in verb.features and verb.features[name] not in _GO_WITHOUT_SAYING:
            yield _Trait("feats", f"{name}={verb.features[name]}")
    if feature != "Person" and verb.features.get("Person") == "3":
        yield _Trait("feats", "Person=3")
    if verb.relation in _ROLES_OF_VERBS:
        yield _Trait("relation", verb.relation)
    yield from (_Trait("form", lexeme(verb)), _Trait("spelling", normal_form(verb.form)))


def _of_goal(found: Found, feature: str) -> Iterator[_Trait]:
    yield _ANY
    if not (goal := found.goal):
        return
    yield from (_Trait("upos", goal.upos), _Trait("form", lexeme(goal)))
    if goal.deprel != "nsubj":
        yield _Trait("relation", goal.deprel)
    if goal.id > found.verb.id:
        yield _AFTER
    if case := found.syntax.case(goal):
        yield _Trait("case", case)
    for name, value in with_implied_person(goal).features.items():
        if unlayered(name) == name != feature and name in _OF_GOALS:
            yield _Trait("feats", f"{name}={value}")
    for word in found.syntax.children(goal):
        if word.relation in ("nummod", "conj") or word.deprel.startswith("det:"):
            yield _Trait("dependent", word.deprel)
        if word.relation in ("det", "nummod"):
            yield _Trait("dependent form", lexeme(word))


class _Table:
    """The probes that show one feature in one layer, and whose goal has it."""

    def __init__(self, rows: Sequence[Found], feature: str) -> None:
        self.verbs, self.goals = defaultdict[_Trait, Cases](int), defaultdict[_Trait, Cases](int)
        self.showing, self._getting = defaultdict[str, Cases](int), defaultdict[str, Cases](int)
        self.feature, self.clashing, self._proposed = feature, 0, Counter[_Rule]()
        for number, found in enumerate(rows):
            bit, shown = 1 << number, found.shows[feature]
            verb, goal = ([*dict.fromkeys(traits(found, feature))] for traits in (_of_verb, _of_goal))
            for sets, keys in ((self.verbs, verb), (self.goals, goal)):
                for key in keys:
                    sets[key] |= bit
            self.showing[shown] |= bit
            self._getting[found.gets[feature]] |= bit
            if compare(feature, shown, found.gets[feature]) is Match.CLASHES:
                self.clashing |= bit
                self._proposed.update(_Rule(*pair, shown) for pair in product(verb, goal))

    def candidates(self) -> list[_Rule]:
        return [rule for rule in self._proposed if "," not in rule.verb.value + rule.goal.value]

    def _lacking(self, value: str) -> Cases:
        """Those whose goal could not give this value."""
        getting = self._getting.items()
        return sum(cases for got, cases in getting if compare(self.feature, value, got) is Match.CLASHES)

    def covered(self, rule: _Rule) -> tuple[Cases, Cases]:
        """The clashes that it explains, and all the cases that bear on it."""
        cases = self.verbs[rule.verb] & self.goals[rule.goal]
        if rule.value is None:
            return cases & self.clashing, cases
        cases &= self._lacking(rule.value)
        return cases & self.showing[rule.value], cases


def _chosen(table: _Table, rules: list[_Rule], left: Cases, cost: float) -> Iterator[tuple[_Rule, Cases]]:
    """Each with the clashes that are still unexplained after it."""
    worth = {}
    for rule in rules:
        explained, cases = table.covered(rule)
        length = _FOR_A_RULE + _FOR_A_TRAIT * ((rule.verb != _ANY) + (rule.goal != _ANY))
        worth[rule] = explained, length + cost * (cases & ~table.clashing).bit_count()
    while True:
        gains = {rule: (explained & left).bit_count() - price for rule, (explained, price) in worth.items()}
        if not (worth := {rule: worth[rule] for rule, gain in gains.items() if gain > 0}):
            return
        best = max(worth, key=gains.__getitem__)
        left &= ~worth[best][0]
        yield best, left


def _pattern(trait: _Trait) -> dict[str, Any]:
    if trait in (_ANY, _AFTER):
        return {}
    if trait.kind == "dependent":
        return {"dependent": {"relation": [trait.value]}}
    if trait.kind == "dependent form":
        return {"dependent": {"form": [trait.value]}}
    if trait.kind == "feats":
        return {"feats": trait.value}
    return {"form" if trait.kind == "spelling" else trait.kind: [trait.value]}


def _exemption(rule: _Rule, table: _Table, layer: Layer) -> Exemption:
    seen = Seen(*(cases.bit_count() for cases in table.covered(rule)))
    fields = {
        "feature": table.feature,
        "layer": layer,
        "value": rule.value,
        "always": rule.value and seen.times >= _LEAST_FOR_ALWAYS and seen.share >= _ALWAYS,
        "verb": _pattern(rule.verb),
        "goal": _pattern(rule.goal),
        "goal_follows": rule.goal == _AFTER,
        "seen": seen,
    }
    return Exemption.model_validate({name: value for name, value in fields.items() if value})


def _may_be_grammar(rule: _Rule, default: str) -> bool:
    """Keeping the default may. Another value needs a reason in the goal, as a collective noun is for a plural.

    One spelling with the wrong features is only a habit of the annotation, and so is a person out of nowhere.
    """
    if rule.verb.kind == "spelling" or "," in str(rule.value) or rule.value in PARTICIPANTS:
        return False
    if rule.verb.kind == rule.goal.kind == "form":
        return False
    has_reason = rule.goal.kind in ("feats", "form", "dependent form") and rule.verb.kind in ("", "feats")
    return rule.value == default or has_reason


def learn_exemptions(probes: Sequence[Found], default: Features) -> tuple[Exemption, ...]:
    """What verbs show instead or, failing that, where clashes are too common to rule out."""
    groups = defaultdict[tuple[Layer, str], list[Found]](list)
    for found in probes:
        for feature in found.shows.keys() & found.gets.keys():
            groups[found.layer, feature].append(found)
    exemptions = []
    for (layer, feature), rows in sorted(groups.items(), key=lambda item: str(item[0])):
        table = _Table(rows, feature)
        candidates, left = table.candidates(), table.clashing
        regular = [rule for rule in candidates if _may_be_grammar(rule, default[feature])]
        in_doubt = list(dict.fromkeys(rule._replace(value=None) for rule in candidates))
        habits = [rule for rule in in_doubt if rule.verb.kind == "spelling" and rule.goal == _ANY]
        rounds = (
            *((rules, _STRICTLY) for rules in (habits, regular, in_doubt)),
            (regular, _LOOSELY),
            (in_doubt, _LOOSELY_IN_DOUBT),
        )
        for rules, cost in rounds:
            for rule, still_left in _chosen(table, rules, left, cost):
                exemptions.append(_exemption(rule, table, layer))
                left = still_left
    return tuple(exemptions)
