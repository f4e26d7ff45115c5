"""Proposing the inside of noun phrases: modifiers, conjuncts, adpositions and possessors."""

from collections.abc import Sequence

from agreeviz.glosses.draft import Draft
from agreeviz.glosses.understanding import gloss_of
from agreeviz.trees.labels import NOMINAL, VERBAL
from agreeviz.trees.sentence import EMPTY

_MANY = ("many", "several", "few", "both")
_MODIFIERS = {"DET": "det", "NUM": "nummod", "ADJ": "amod"}


def noun_phrases(draft: Draft, span: Sequence[int], predicate: int | None) -> None:
    """`predicate` is an adjective that must be left for the clause."""
    _modifiers(draft, span, predicate)
    _conjuncts(draft, span)
    _adpositions(draft, span)
    _possessors(draft, span)
    _conjuncts(draft, span)  # those that each have their own marker


def _is_modifier(draft: Draft, at: int) -> bool:
    if at in draft.clauses:
        return False
    return draft.tag(at) in _MODIFIERS or (draft.tag(at) == "PRON" and bool(draft.feature(at, "Poss")))


def _modifiers(draft: Draft, span: Sequence[int], predicate: int | None) -> None:
    for at in draft.loose(span, "ADV"):
        if draft.stem(at) == "very" and draft.tag(head := draft.beside(span, at, 1)) in ("ADJ", "ADV"):
            draft.attach(at, head or 0, "advmod")
    for at in draft.loose(span, "PRON"):
        following = draft.beside(span, at, 1)
        if gloss_of(draft.words[at]).lower() == "her" and draft.tag(following) in ("NOUN", "ADJ"):
            draft.words[at] = draft.words[at]._replace(feats="Number[psor]=Sing|Person[psor]=3|Poss=Yes")
    # Bantu modifiers follow their noun.
    sides = (-1, 1) if draft.conventions.classes else (1, -1)
    for at in draft.loose(span):
        if not _is_modifier(draft, at) or at == predicate:
            continue
        rest = [other for other in span if other == predicate or not _is_modifier(draft, other)]
        nouns = [draft.noun_beside(rest, at, side) for side in sides]
        fitting = [noun for noun in nouns if noun and _can_modify(draft, at, noun)]
        if fitting:
            draft.attach(at, fitting[0], _MODIFIERS.get(draft.tag(at), "nmod:poss"))
            _take_features(draft, fitting[0], at)
        elif draft.tag(at) in ("DET", "NUM"):
            draft.retag(at, "PRON")


def _take_features(draft: Draft, noun: int, modifier: int) -> None:
    """German and Basque show Case and Number on a modifier. After “three”, a noun's Number is anyone's guess."""
    if draft.tag(modifier) == "PRON":
        return
    if (case := draft.feature(modifier, "Case")) and not draft.feature(noun, "Case"):
        draft.give(noun, Case=case)
    if (
        draft.is_glossed
        and not draft.glosses[noun].values("Number")
        and draft.feature(noun, "Number") == "Sing"
    ):
        if number := draft.feature(modifier, "Number"):
            draft.give(noun, Number=number)
        elif (draft.tag(modifier) == "NUM" and draft.stem(modifier) not in ("one", "1")) or draft.stem(
            modifier
        ) in _MANY:
            draft.give(noun, Number="")


def _can_modify(draft: Draft, modifier: int, noun: int) -> bool:
    """In “that.ERG book.ABS”, the demonstrative is an argument of its own."""
    ours, theirs = draft.feature(modifier, "Case"), draft.feature(noun, "Case")
    is_article = draft.stem(modifier) in ("the", "a", "an") or draft.feature(modifier, "Definite")
    if draft.tag(noun) == "PRON":
        return draft.tag(modifier) == "NUM" or draft.stem(modifier) in ("all", "both")
    if is_article or draft.tag(modifier) == "ADJ":
        return True  # or a wrong Case would be repaired into an argument of its own
    if draft.tag(modifier) == "DET" and ours and not theirs and modifier < noun:
        return ours in ("Obl", "Nom", "Abs")
    return not ours or not theirs or ours in (theirs, "Obl")


def _conjuncts(draft: Draft, span: Sequence[int]) -> None:
    def conjoin(first: int, second: int) -> None:
        draft.attach(second, first, "conj")
        # A suffix on the last conjunct marks the whole phrase.
        if (case := draft.feature(second, "Case")) and not draft.feature(first, "Case"):
            draft.give(first, Case=case)
            draft.words[first] = draft.words[first].with_misc(Case=draft.words[second].misc_value("Case"))

    for at in draft.loose(span, "CCONJ"):
        first, second = draft.noun_beside(span, at, -1), draft.noun_beside(span, at, 1)
        if first and second:
            draft.attach(at, second, "cc")
            conjoin(first, second)
    for at in draft.loose(span, *NOMINAL):
        first = draft.noun_beside(span, at, -1)
        if first and all("and" in draft.glosses[each].stems for each in (first, at)):
            conjoin(first, at)


def _adpositions(draft: Draft, span: Sequence[int]) -> None:
    """They follow their nouns if all of them can, and if all can also precede, where the verb comes last."""
    markers = draft.loose(span, "ADP")
    rest = [at for at in span if at not in markers]

    def host(at: int, side: int) -> int | None:
        other = draft.beside(rest, at, side)
        is_infinitive = other and draft.feature(other, "VerbForm") in ("Inf", "Ger", "Vnoun")
        return other if draft.tag(other) in (*NOMINAL, EMPTY) or is_infinitive else None

    can_follow, can_precede = (all(host(at, side) for at in markers) for side in (-1, 1))
    if markers and can_follow and can_precede:
        # “The key to the cabinets works” ends in its verb too.
        at = markers[0]
        nouns = {noun: draft.stem(noun) for side in (-1, 1) if (noun := host(at, side))}
        told = draft.translation.object_of(draft.stem(at), nouns) if draft.glosses[at].stem else None
        if told or not draft.glosses[at].stem:
            can_follow = told < at if told else draft.is_verb_final(span)
        elif (
            "the" in (*draft.glosses[at].stems, *draft.glosses[at + 1].stems)
            or draft.words[at + 1].relation in ("det", "nmod")
            or not draft.is_verb_final(span)
        ):
            can_follow = False
        else:
            return
    side = -1 if can_follow else 1
    for at in markers:
        _mark(draft, at, host(at, side) or host(at, -side))


def _mark(draft: Draft, marker: int, noun: int | None) -> None:
    if not noun:
        return
    draft.attach(marker, noun, "mark" if draft.tag(noun) == "VERB" else "case")
    if draft.tag(noun) == EMPTY:
        draft.retag(noun, "NOUN")
    if (case := draft.feature(marker, "Case")) and draft.tag(noun) != "VERB":
        draft.give(noun, Case=case)
        draft.words[noun] = draft.words[noun].with_misc(Case=None if case == "Abs" else case)


def _possessors(draft: Draft, span: Sequence[int]) -> None:
    for at in draft.loose(span, *NOMINAL)[::-1]:
        markers = draft.dependents(at, "case")
        prepositional = any(marker < at for marker in markers)
        if draft.feature(at, "Case") == "Gen" or any(draft.stem(marker) == "of" for marker in markers):
            sides = (1, -1) if draft.is_verb_final(span) and not prepositional else (-1, 1)
            if head := next(filter(None, (draft.noun_beside(span, at, side) for side in sides)), None):
                draft.attach(at, head, "nmod")
        elif prepositional and (head := draft.noun_beside(span, at, -1)) and draft.tag(head) == "NOUN":
            verb = draft.beside(span, at, 1)
            if draft.tag(verb) in VERBAL and not draft.feature(at, "Case"):
                draft.attach(at, head, "nmod")  # between a subject and its verb
