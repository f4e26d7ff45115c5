"""A treebank's finite clauses with what their verbs show, and the default that the impersonal ones give."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from agreeviz.search.model.model import Encoding
from agreeviz.search.verdicts.silent import as_one_verb, markers_shown
from agreeviz.syntax.features import UNMARKED, Features, Match, features_that
from agreeviz.syntax.structure import Clause, Role, Syntax
from agreeviz.trees.labels import Layer
from agreeviz.trees.sentence import Word

_LEAST_IMPERSONAL = 2
_OBLIQUE = ("Gen", "Par", "Dat", "Erg")


class Marked(NamedTuple):
    """One agreement marker of one clause."""

    syntax: Syntax
    clause: Clause
    verb: Word  # with its auxiliaries' features
    layer: Layer
    shows: Features


def marked_clauses(trees: Sequence[Syntax], encoding: Encoding) -> Iterator[Marked]:
    for syntax in trees:
        for (clause, layer), shows in markers_shown(syntax, encoding).items():
            if shows and any(map(syntax.is_finite, clause.verbs)):
                yield Marked(syntax, clause, as_one_verb(clause), layer, shows)


def _is_impersonal(marked: Marked) -> bool:
    """Its subject is a clause, or has a Case that hides it from the verb, or it has none, as in “it was cold”."""
    syntax, clause = marked.syntax, marked.clause
    if not (subjects := clause.filling(Role.SUBJECT)):
        has_dummy = any(word.deprel == "expl:impers" for word in clause.filling(Role.EXPLETIVE))
        return has_dummy or clause.predicate.upos == "ADV"
    if subjects[0].relation == "csubj":
        return True
    is_hidden = syntax.case(subjects[0]) in _OBLIQUE and not clause.filling(Role.OBJECT, Role.HOST)
    return is_hidden and bool(features_that(Match.CLASHES, marked.shows, subjects[0].features))


def learn_default(clauses: Sequence[Marked], commonest: Mapping[str, str]) -> dict[str, str]:
    """Third person singular, and otherwise what impersonal clauses show or, with too few, the commonest value."""
    third_singular = [
        marked for marked in clauses if not features_that(Match.CLASHES, marked.shows, UNMARKED)
    ]
    impersonal = list(filter(_is_impersonal, third_singular))
    default = {}
    for feature, usual in commonest.items():
        values = _values(impersonal, feature)
        if values.total() < _LEAST_IMPERSONAL:
            values = _values(third_singular, feature)
        default[feature] = UNMARKED.get(feature) or (values.most_common(1)[0][0] if values else usual)
    return default


def _values(clauses: Sequence[Marked], feature: str) -> Counter[str]:
    shown = (marked.shows.get(feature) for marked in clauses)
    return Counter(value for value in shown if value and "," not in value)


def learn_mixed_gender(clauses: Sequence[Marked]) -> dict[str, str]:
    """That of a plural verb whose conjoined subjects differ in Gender, or else that of most plural verbs."""
    mixed, plural = Counter[str](), Counter[str]()
    for syntax, clause, _, _, shows in clauses:
        if shows.get("Number") != "Plur" or "," in shows.get("Gender", ","):
            continue
        plural[shows["Gender"]] += 1
        for subject in clause.filling(Role.SUBJECT):
            whole = syntax.coordinations.get(subject.id)
            if whole and len({word.features.get("Gender") for word in whole.conjuncts} - {None}) > 1:
                mixed[shows["Gender"]] += 1
    counts = mixed if mixed.total() >= _LEAST_IMPERSONAL else plural
    return {"Gender": counts.most_common(1)[0][0]} if counts else {}
