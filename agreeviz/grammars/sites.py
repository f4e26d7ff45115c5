"""Each word that could agree, with the nominals that a probe on it could meet. The learner sees only this."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from agreeviz.glosses.understanding import gloss_of
from agreeviz.syntax import features
from agreeviz.syntax.analysing import analyse_with
from agreeviz.syntax.features import Features
from agreeviz.syntax.profile import FORMAT, Profile
from agreeviz.syntax.structure import UNMARKED_CASES, Clause, Role, Syntax
from agreeviz.trees.labels import VERBAL
from agreeviz.trees.sentence import Sentence, Word, parse_pairs

FINITE, PARTICIPLE, OTHER_VERB = "finite verb", "participle", "other verb"
PERFECT = "perfect participle"  # it has “have” or an object, and no “be”
VERBS = (FINITE, PARTICIPLE, PERFECT, OTHER_VERB)
MODIFIER, COMPLEMENTIZER, ADPOSITION = "modifier", "complementizer", "adposition"
_BEARERS = {"ADJ": MODIFIER, "DET": MODIFIER, "SCONJ": COMPLEMENTIZER, "ADP": ADPOSITION}
_ROLES = {"subject": Role.SUBJECT, "object": Role.OBJECT, "indirect object": Role.INDIRECT_OBJECT}
_LOWER = {"infinitive": Role.OPEN_COMPLEMENT, "clause": Role.CLAUSAL_COMPLEMENT}
_GLOSSES = {
    "be": re.compile(r"\b(be|been|is|are|am|was|were|cop)\b", re.IGNORECASE),
    "have": re.compile(r"\b(have|has|had)\b", re.IGNORECASE),
}
_AS_IN_A_GRAMMAR = Profile(format=FORMAT, name="", default={"Number": "Sing"}, other_adposition="Obl")


class Noun(NamedTuple):
    case: str | None
    traits: frozenset[str]  # in the words of a grammar's filters and stops, with what stands in its way
    conjuncts: tuple[Features, ...]  # the features of each, or of the one noun
    closest: int = 0  # the conjunct that is closest to the probe
    is_silent: bool = False  # then it has whatever is not known of it


class Site(NamedTuple):
    word: Word
    bearer: str
    nouns: Mapping[str, Noun]  # by place: subject, object, noun, infinitive subject and so on
    be: tuple[str, ...] = ()  # the forms of that auxiliary in its clause
    have: tuple[str, ...] = ()
    order: tuple[str, ...] = ()  # of the verb, and its subject and object if they are spoken


def sites_of(sentence: Sentence) -> list[Site]:
    syntax = analyse_with(sentence, _AS_IN_A_GRAMMAR)
    sites = []
    for word in sentence:
        if word.upos in VERBAL and word.misc_value("Probe") != "No":
            sites.append(_verb(syntax, word))
        elif word.upos in _BEARERS and not syntax.is_nominal(word):
            sites.append(Site(word, _BEARERS[word.upos], dict(_beside(syntax, word))))
    return sites


def _verb(syntax: Syntax, word: Word) -> Site:
    clause = syntax.clause_of(word)
    be, have = (
        tuple(each.form for each in clause.helpers if _GLOSSES[verb].search(gloss_of(each)))
        for verb in ("be", "have")
    )
    bearer = FINITE if features.has_finite_form(word.features) else OTHER_VERB
    nouns = dict(_arguments(syntax, clause, word))
    if word.features.get("VerbForm") == "Part":
        bearer = (
            PERFECT if word == clause.predicate and (have or "object" in nouns) and not be else PARTICIPLE
        )
    has_subject = clause.filling(Role.SUBJECT, Role.EXPLETIVE)
    if not (has_subject or features.is_infinitive(word)):
        shown = features.shown_by(word, None, (None,))
        nouns["subject"] = Noun(
            None,
            frozenset({*_of_features(shown), "pronoun", "preceding", "unwritten"}),
            ({},),
            is_silent=True,
        )
    spoken = {
        place: each.id
        for place in ("subject", "object")
        for each in clause.filling(_ROLES[place])
        if not each.is_silent
    } | {"verb": word.id}
    return Site(word, bearer, nouns, be, have, tuple(sorted(spoken, key=spoken.__getitem__)))


def _beside(syntax: Syntax, word: Word) -> Iterator[tuple[str, Noun]]:
    parent = syntax.parent(word)
    if word.upos == "SCONJ":
        yield from _arguments(syntax, syntax.clause_of(parent), word) if parent else ()
    elif parent and syntax.is_noun(parent) and (word.upos == "ADP" or syntax.modified_noun(word)):
        yield "noun", _noun(syntax, parent, word)
    else:
        yield from _arguments(syntax, syntax.clause_of(word), word)


def _arguments(syntax: Syntax, clause: Clause, probe: Word) -> Iterator[tuple[str, Noun]]:
    for place, role in _ROLES.items():
        if word := next(filter(syntax.is_nominal, clause.filling(role)), None):
            yield place, _noun(syntax, word, probe, *_in_its_way(syntax, clause, role))
    for kind, role in _LOWER.items():
        for complement in clause.filling(role)[:1]:
            lower = syntax.clause_of(complement)
            blocked = _in_its_way(syntax, clause, role)
            if blocked and clause.filling(Role.EXPLETIVE):
                blocked.append("behind a Dative")
            if lower.complementizers:
                blocked.append("behind a complementizer")
            for place, inner in _ROLES.items():
                if word := next(filter(syntax.is_nominal, lower.filling(inner)), None):
                    yield f"{kind} {place}", _noun(syntax, word, probe, *blocked)


def _in_its_way(syntax: Syntax, clause: Clause, role: Role) -> list[str]:
    higher = clause.filling(*(each for each in _ROLES.values() if each < role))
    return ["under a Dative"] if any(syntax.case(word) == "Dat" for word in higher) else []


def _noun(syntax: Syntax, word: Word, probe: Word, *more: str) -> Noun:
    coordination = syntax.coordinations.get(word.id)
    words = coordination.conjuncts if coordination else (word,)
    conjuncts = tuple(_features(syntax, each) for each in words)
    clause = syntax.clause_around(word)
    has = {
        "plural": coordination,
        "pronoun": word.upos == "PRON",
        "clitic": syntax.is_clitic(word),
        "preceding": word.is_silent or word.id < word.head,
        "subject first": syntax.role(word) is Role.SUBJECT
        and clause
        and all(word.id < verb.id for verb in clause.verbs),
        "unmarked": syntax.case(word) in UNMARKED_CASES,
        "shows its Case": "Case" in word.features,
    }
    traits = {*_of_features(conjuncts[0]), *(name for name, holds in has.items() if holds), *more}
    closest = min(range(len(words)), key=lambda place: abs(words[place].id - probe.id))
    return Noun(syntax.case(word), frozenset(traits), conjuncts, closest, word.is_silent)


def _features(syntax: Syntax, word: Word) -> dict[str, str]:
    known = {**features.IMPLIED, **word.features, **parse_pairs(syntax.inherited(word))}
    known["Definite"] = "Def" if syntax.is_definite(word) else "Ind"
    if features.is_honorific(word):
        known["Number"] = "Plur,Sing"
    return known | {"Case": case} if (case := syntax.case(word)) else known


def _of_features(known: Features) -> list[str]:
    traits = {"1": ["participant", "speaker"], "2": ["participant", "addressee"]}.get(
        known.get("Person", ""), ["third person"]
    )
    is_plural = features.compare("Number", known.get("Number"), "Sing") is features.Match.CLASHES
    return [*traits, "plural"] if is_plural else traits
