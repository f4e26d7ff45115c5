"""Proposing the inside of noun phrases: modifiers, conjuncts, adpositions and possessors."""

from agreeviz.glosses.proposals.draft import Draft
from agreeviz.glosses.understanding import gloss_of
from agreeviz.trees.labels import NOMINAL, VERBAL
from agreeviz.trees.sentence import EMPTY

_MODIFIERS = {"DET": "det", "NUM": "nummod", "ADJ": "amod"}
_MANY = ("many", "several", "few", "both", "all")


def attach_modifiers(draft: Draft) -> None:
    sides = (-1, 1) if draft.conventions.classes else (1, -1)  # Bantu modifiers follow their noun
    for at in draft.loose():
        is_told = not draft.told.tree or any(
            w.form == "her" and w.relation == "nmod" for w in draft.told.tree
        )
        if gloss_of(draft.words[at]) == "her" and draft.tag(at + 1) in ("NOUN", "ADJ") and is_told:
            draft.words[at] = draft.words[at]._replace(feats="Number[psor]=Sing|Person[psor]=3|Poss=Yes")
        if draft.stem(at) in ("very", "much") and draft.tag(at + 1) in ("ADJ", "ADV"):
            draft.attach(at, at + 1, "advmod")
        elif draft.tag(at) in _MODIFIERS or (draft.tag(at) == "PRON" and draft.feature(at, "Poss")):
            near = (draft.beside(at, side, *_MODIFIERS) for side in sides)
            nouns = [noun for noun in near if _can_modify(draft, at, noun)]
            if nouns and draft.told.relation(at) not in ("xcomp", "nsubj", "obj"):
                _modify(draft, at, draft.told.head(at) if draft.told.head(at) in nouns else nouns[0])
            elif draft.tag(at) in ("DET", "NUM"):
                draft.give(at, "PRON")


def _can_modify(draft: Draft, modifier: int, noun: int) -> bool:
    """In “that.ERG book.ABS”, the demonstrative is an argument. An article's wrong Case is not repaired so."""
    if draft.tag(noun) not in ("NOUN", "PROPN"):
        return draft.tag(noun) == "PRON" and (draft.tag(modifier) == "NUM" or draft.stem(modifier) in _MANY)
    ours, theirs = draft.feature(modifier, "Case"), draft.feature(noun, "Case")
    is_article = draft.stem(modifier) in ("the", "a", "an") or draft.feature(modifier, "Definite")
    if is_article or draft.tag(modifier) != "DET" or noun == draft.told.head(modifier):
        return True
    return ours in ("", "Obl", theirs) or (not theirs and (modifier > noun or ours in ("Nom", "Abs")))


def _modify(draft: Draft, modifier: int, noun: int) -> None:
    """German and Basque show Case and Number on a modifier. After “three”, a noun's Number is anyone's guess."""
    draft.attach(modifier, noun, _MODIFIERS.get(draft.tag(modifier), "nmod:poss"))
    stem, number = draft.stem(modifier), draft.feature(modifier, "Number")
    counts = stem in _MANY or (draft.tag(modifier) == "NUM" and stem not in ("one", "1"))
    is_assumed = draft.is_glossed and not draft.glosses[noun].values("Number")
    if draft.tag(modifier) != "PRON":
        draft.give(noun, Case=draft.words[noun].features.get("Case", draft.feature(modifier, "Case")))
        if is_assumed and draft.feature(noun, "Number") == "Sing" and (number or counts):
            draft.give(noun, Number=number)


def conjoin(draft: Draft) -> None:
    told = draft.told
    for at in draft.loose(*NOMINAL):
        link = draft.beside(at, -1)
        first = link if draft.tag(link) in NOMINAL else draft.beside(link, -1)
        is_told = any(told.relation(a) == "conj" and told.head(a) == b for a, b in ((at, first), (first, at)))
        opens_clause = told.relation(at) == "nsubj" and told.relation(first) not in ("", "conj", "nsubj")
        is_linked = is_told or (draft.tag(link) == "CCONJ" and draft.stem(link) != "but" and not opens_clause)
        each_has_and = first and all("and" in draft.glosses[each].stems for each in (first, at))
        if draft.tag(first) in NOMINAL and link not in draft.predicates and (is_linked or each_has_and):
            draft.attach(at, first, "conj")
            if link != first:
                draft.attach(link, at, "cc")
            if not draft.feature(first, "Case"):  # a suffix on the last conjunct marks the whole phrase
                _mark(draft, first, draft.feature(at, "Case"))


def _mark(draft: Draft, noun: int, case: str) -> None:
    if case:
        draft.give(noun, Case=case)
        draft.words[noun] = draft.words[noun].with_misc(Case=None if case == "Abs" else case)


def attach_adpositions(draft: Draft) -> None:
    """They are on the side where all of them can be, unless the translation, an article or the verb's place tells."""

    def host(at: int, side: int) -> int:
        other = draft.beside(at, side, "ADP")
        is_infinitive = other and draft.feature(other, "VerbForm") in ("Inf", "Ger", "Vnoun")
        return other if draft.tag(other) in (*NOMINAL, EMPTY) or is_infinitive else 0

    markers = draft.loose("ADP")
    can_follow, can_precede = (all(host(at, side) for at in markers) for side in (-1, 1))
    for at in markers:
        before, after, named = host(at, -1), host(at, 1), draft.told.head(at)
        noun = before if can_follow or not after else after
        if before and after and draft.feature(before, "Case") == "Obl" and draft.is_bare(after):
            noun = before  # it governs that form
        elif named and named in (before, after):
            noun = named
        elif draft.feature(at, "Person"):  # one that agrees may have a silent object
            noun = 0 if at in draft.told.of else host(at, -1 if draft.is_verb_final else 1)
        elif before and after and can_follow == can_precede:
            has_article = "the" in draft.glosses[at].stems or draft.words[at + 1].relation in ("det", "nmod")
            if not draft.is_verb_final or (draft.glosses[at].stem and has_article):
                noun = after
            elif draft.glosses[at].stem and not draft.told.tree:
                noun = 0  # “Keys to cabinets work” ends in its verb too
        if noun:
            draft.attach(at, noun, "mark" if draft.tag(noun) in VERBAL else "case")
            draft.give(noun, "NOUN" if draft.tag(noun) == EMPTY else "")
            _mark(draft, noun, "" if draft.tag(noun) in VERBAL else draft.feature(at, "Case"))


def attach_possessors(draft: Draft) -> None:
    for at in draft.loose(*NOMINAL)[::-1]:
        markers, told, case = draft.dependents(at, "case"), draft.told.relation(at), draft.feature(at, "Case")
        prepositional = any(marker < at for marker in markers)
        sides = (1, -1) if draft.is_verb_final and not prepositional else (-1, 1)
        nouns = [noun for side in sides if draft.tag(noun := draft.beside(at, side)) in ("NOUN", "PROPN")]
        is_genitive = case == "Gen" or "of" in map(draft.stem, markers)
        is_before_verb = prepositional and not case and draft.tag(draft.beside(at, 1)) in VERBAL
        is_part = told in ("nmod", "compound", "flat", "appos") and case not in ("Erg", "Acc")
        if is_part and draft.told.head(at) in nouns:
            draft.attach(at, draft.told.head(at), told if draft.is_bare(at) else "nmod")
        elif nouns and (is_genitive or is_before_verb) and told not in ("nsubj", "obj", "iobj", "obl"):
            draft.attach(at, nouns[0], "nmod")
