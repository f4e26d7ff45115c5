"""Which arguments may be silent, and the relation and Case that a silent one has."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from agreeviz.search.learn.profiles.clauses import Marked
from agreeviz.syntax.dependencies import RELATION_OF_ROLE
from agreeviz.syntax.features import IMPLIED, PARTICIPANTS, UNMARKED, Match, features_that
from agreeviz.syntax.profile import Pattern, Seen, Silent
from agreeviz.syntax.structure import Link, Role
from agreeviz.syntax.textbook import ROLE_OF_LAYER
from agreeviz.trees.labels import Layer, layer_of, layered
from agreeviz.trees.sentence import Word

_OFTEN = 0.12  # below this, silence is taken for ellipsis, diary style or a slip in the tree
_NOW_AND_THEN = 0.06
_LEAST_SEEN = 8
_MOSTLY = 0.7
_SPLITS = ("Aspect", "Tense", "Mood")  # what a subject's Case may depend on
_OWN_SUBJECT = (Link.MAIN, Link.COMPLEMENT, Link.ADVERBIAL)
_ANY_VERB, _IMPERATIVE = Pattern(), Pattern(feats="Mood=Imp")


class _Place(NamedTuple):
    relation: str
    case: str | None


def learn_silent(clauses: Sequence[Marked]) -> tuple[Silent, ...]:
    by_layer = defaultdict[Layer, list[Marked]](list)
    for marked in clauses:
        by_layer[marked.layer].append(marked)
    return tuple(entry for layer, own in by_layer.items() for entry in _entries(layer, own))


def _entries(layer: Layer, clauses: list[Marked]) -> Iterator[Silent]:
    """The most specific first, since the first that fits counts."""
    plain = [each for each in clauses if not any(_contexts(each))]
    usual = _usual_place(layer, plain if len(plain) >= _LEAST_SEEN else clauses)

    def entry(place: _Place, verb: Pattern = _ANY_VERB, **more: object) -> Silent:
        fields = {"relation": place.relation, "case": place.case, "layer": layer or "", "verb": verb}
        given = {name: value for name, value in fields.items() if value and value != _ANY_VERB}
        return Silent.model_validate(given | more)

    counted = [each for each in clauses if each.clause.link in _OWN_SUBJECT and not _is_imperative(each)]
    # A third person singular verb with no subject may be impersonal, so it shows nothing.
    telling = [each for each in counted if features_that(Match.CLASHES, each.shows, UNMARKED)]
    participants = _silent([each for each in telling if each.shows.get("Person") in PARTICIPANTS], usual)
    others = _silent(
        [each for each in telling if each.shows.get("Person") not in PARTICIPANTS] or counted, usual
    )
    if participants.times < _LEAST_SEEN:  # too few to count apart
        others = _silent(telling or counted, usual)
    # News seldom drops a third person, even in Greek.
    if others.share >= (_NOW_AND_THEN if participants.share >= _MOSTLY else _OFTEN):
        yield from (entry(place, verb) for verb, place in _other_places(layer, clauses, usual))
        yield entry(usual, seen=_silent(counted, usual))
        return
    if usual.relation == "nsubj":
        yield entry(usual, _IMPERATIVE)
    if participants.share >= _OFTEN and participants.times >= _LEAST_SEEN:
        yield entry(usual, Pattern(feats=f"{layered('Person', layer)}=1,2"), seen=participants)
        yield entry(usual, seen=others, rare=True)
    else:
        yield entry(usual, seen=_silent(telling or counted, usual), rare=True)


def _is_imperative(marked: Marked) -> bool:
    return marked.verb.features.get("Mood") == "Imp"


def _silent(clauses: list[Marked], place: _Place) -> Seen:
    def is_spoken(marked: Marked) -> bool:
        if place.relation == "nsubj":
            return bool(marked.clause.filling(Role.SUBJECT))
        return any(word.relation == place.relation for _, word in marked.clause.arguments)

    return Seen(len(clauses) - sum(map(is_spoken, clauses)), len(clauses))


def _arguments(marked: Marked) -> Iterator[Word]:
    return filter(marked.syntax.is_noun, marked.clause.filling(*RELATION_OF_ROLE))


def _usual_place(layer: Layer, clauses: list[Marked]) -> _Place:
    """A plain marker is taken for the subject's, and a layer that is named after a role for that role's."""
    if not layer or layer in ROLE_OF_LAYER:
        relation = RELATION_OF_ROLE[ROLE_OF_LAYER.get(layer or "", Role.SUBJECT)]
    else:
        relation = _best_fitting(clauses)
    cases = _cases(clauses, relation)
    return _Place(relation, cases.most_common(1)[0][0] if cases else None)


def _best_fitting(clauses: list[Marked]) -> str:
    """Most arguments are third person singular, so a fit in those features counts for little."""
    fit = dict.fromkeys(RELATION_OF_ROLE.values(), 0.0)
    for marked in clauses:
        for word in _arguments(marked):
            if word.relation not in fit:
                continue
            if features_that(Match.CLASHES, marked.shows, {**IMPLIED, **word.features}):
                fit[word.relation] -= 1
            else:
                fit[word.relation] += 1 if features_that(Match.CLASHES, marked.shows, UNMARKED) else 0.2
    return max(fit, key=fit.__getitem__)


def _cases(clauses: list[Marked], relation: str) -> Counter[str | None]:
    arguments = ((each.syntax, word) for each in clauses for word in _arguments(each))
    return Counter(syntax.case(word) for syntax, word in arguments if word.relation == relation)


def _other_places(layer: Layer, clauses: list[Marked], usual: _Place) -> Iterator[tuple[Pattern, _Place]]:
    """Where the marker stands for another argument, as [abs] does beside [erg], or the subject's Case is split."""
    groups = defaultdict[Pattern, list[Marked]](list)
    for marked in clauses:
        for context in _contexts(marked):
            groups[context].append(marked)
    covered: set[int] = set()
    for context, group in sorted(groups.items(), key=lambda item: -len(item[1])):
        place = _usual_place(layer, rest := [each for each in group if id(each) not in covered])
        cases = _cases(rest, place.relation)
        if place != usual and cases[place.case] >= max(_LEAST_SEEN, _MOSTLY * cases.total()):
            covered |= set(map(id, rest))
            yield context, place


def _contexts(marked: Marked) -> Iterator[Pattern]:
    features = marked.verb.features
    for name in features:
        if name.startswith("Person[") and layer_of(name) != marked.layer:
            yield _pattern(f"{name}=1,2,3", False)
    if marked.clause.filling(Role.OBJECT):
        yield _pattern("_", True)
        yield from (_pattern(f"{name}={features[name]}", True) for name in _SPLITS if name in features)


@cache
def _pattern(feats: str, has_object: bool) -> Pattern:
    return Pattern(feats=feats, dependent=Pattern(relation=("obj",)) if has_object else None)
