"""A tree from Case, markers, order, brackets and the translation. What it cannot tell, it leaves unattached.

It never asks which noun a verb's features match: that would repair every starred example into a good one.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile

from agreeviz.glosses.abbreviations import Conventions
from agreeviz.glosses.draft import Draft
from agreeviz.glosses.phrases import noun_phrases
from agreeviz.glosses.roles import attach_arguments
from agreeviz.glosses.understanding import gloss_of
from agreeviz.trees.labels import NOMINAL, VERBAL
from agreeviz.trees.sentence import EMPTY, UNREAD, Sentence, Word

OPENS, CLOSES = "Opens", "Closes"  # in MISC: how many of the source's brackets
_LONGEST = 80  # words; no textbook example is longer
_TAKE_CLAUSES = ("know", "think", "say", "believe", "see", "hear", "want", "forget", "remember", "understand")
_RAISING = ("seem", "appear", "happen")
_NONFINITE = {"Inf": "xcomp", "Ger": "xcomp", "Conv": "advcl", "Vnoun": "ccomp"}
_SMALL_WORDS = {
    "ADV": "advmod",
    "PART": "advmod",
    "SCONJ": "mark",
    "CCONJ": "cc",
    "INTJ": "discourse",
    "PUNCT": "punct",
}


def propose(sentence: Sentence, conventions: Conventions, translation: str | None = None) -> Sentence:
    """`translation` stands in for the sentence's own."""
    if len(sentence) > _LONGEST:
        return sentence
    draft = Draft(sentence, conventions, sentence.translation or translation or "")
    span = list(draft.words)
    for inner in _bracketed(sentence):
        _constituent(draft, inner, span)
    if inner := _complement_before_its_verb(draft, span):
        _constituent(draft, inner, span)
    if inner := _clause_under_seem(draft, span):
        _constituent(draft, inner, span)
    if root := _clauses(draft, span):
        draft.attach(root, 0, "root")
    for at in span:
        bare = (
            not draft.feature(at, "Case")
            and not draft.feature(at, "Poss")
            and not draft.dependents(at, "case")
        )
        if (
            draft.tag(at) in NOMINAL
            and bare
            and not draft.is_expletive(at)
            and draft.words[at].relation != "nmod"
        ):
            draft.give(at, Case=conventions.unmarked)
    words = tuple(draft.words.values())
    arcs_added = any(old.deprel != new.deprel for old, new in zip(sentence, words, strict=True))
    proposed = replace(sentence, words=words)
    return proposed.with_meta(tree="proposed") if arcs_added else proposed


def brackets_of(word: Word, side: str) -> int:
    count = word.misc_value(side) or ""
    return int(count) if count in tuple("123456789") else 0


def _bracketed(sentence: Sentence) -> list[list[int]]:
    """The innermost first."""
    spans, opened = [], list[int]()
    for word in sentence:
        opens, closes = brackets_of(word, OPENS), brackets_of(word, CLOSES)
        opened += [word.id] * opens
        spans += [list(range(opened.pop(), word.id + 1)) for _ in range(min(closes, len(opened)))]
    return [span for span in spans if len(span) < len(sentence)]


def _complement_before_its_verb(draft: Draft, span: list[int]) -> list[int]:
    """In “mother boy bread ate knows”, where the translation opens with the first noun and the last verb."""
    verbs, nouns = _verbs(draft, span), draft.loose(span, *NOMINAL)
    if len(verbs) != 2 or verbs[1] != span[-1] or draft.lemma(verbs[1]) not in _TAKE_CLAUSES or not nouns:
        return []
    between = span[span.index(verbs[0]) + 1 : -1]
    first, verb = draft.place(nouns[0]), draft.translation.place(draft.stem(verbs[1]))
    if first is None or verb != first + 1 or any(draft.tag(at) not in ("SCONJ", "AUX") for at in between):
        return []
    return span[span.index(nouns[0]) + 1 + (draft.tag(nouns[0] + 1) == "ADP") : -1]


def _clause_under_seem(draft: Draft, span: list[int]) -> list[int]:
    """An infinitive keeps its own subject where the main clause has an expletive or a Dative."""
    verbs = _verbs(draft, span)
    if len(verbs) != 1 or draft.lemma(verbs[0]) not in _RAISING:
        return []
    before, after = span[: span.index(verbs[0])], span[span.index(verbs[0]) + 1 :]
    has_subject = any(
        draft.is_bare(at) and not draft.is_expletive(at) for at in draft.loose(before, *NOMINAL)
    )
    if has_subject or not any(draft.feature(at, "VerbForm") == "Inf" for at in after):
        return []
    return list(dropwhile(lambda at: draft.feature(at, "Case") == "Dat", after))


def _constituent(draft: Draft, inner: list[int], whole: list[int]) -> None:
    outside = [at for at in draft.loose(whole, *VERBAL) if at not in inner]
    if not draft.loose(inner, *VERBAL):
        noun_phrases(draft, inner, None)
    elif draft.loose(outside, "VERB") or (outside and draft.loose(inner, "AUX")):
        relative = _is_relative(draft, inner[0], whole)
        if head := _clauses(draft, inner, embedded=True):
            draft.clauses.add(head)
            if relative and (noun := draft.noun_beside(whole, inner[0], -1)):
                draft.attach(head, noun, "acl:relcl")


def _is_relative(draft: Draft, at: int, span: Sequence[int]) -> bool:
    """Whether a relative clause starts here. If so, its first word is made a relative pronoun."""
    is_marker = draft.feature(at, "PronType") == "Rel" or draft.glosses[at].stem in (
        "that",
        "which",
        "who",
        "whom",
    )
    if not (
        is_marker and draft.tag(at) != "VERB" and at - 1 in span and draft.tag(at - 1) in ("NOUN", "PROPN")
    ):
        return False
    draft.retag(at, "PRON")
    draft.give(at, PronType="Rel")
    return True


def _opens_a_last_relative(draft: Draft, at: int, span: list[int]) -> bool:
    """In a noun phrase that stands alone. In “boy that book read”, though, “that” is a demonstrative."""
    before_name = at + 1 in span and (draft.tag(at + 1) in ("PROPN", "PRON") or draft.stem(at + 1) == "the")
    one_verb = len(draft.loose(span, "VERB")) == 1
    return (
        one_verb and (before_name or draft.feature(at, "PronType") == "Rel") and _is_relative(draft, at, span)
    )


def _verbs(draft: Draft, span: Sequence[int]) -> list[int]:
    """Those that may head a clause of their own."""
    return [
        at for at in draft.loose(span, "VERB") if at not in draft.clauses and not _is_nonfinite(draft, at)
    ]


def _is_nonfinite(draft: Draft, at: int) -> bool:
    return draft.feature(at, "VerbForm") in _NONFINITE


def _clauses(draft: Draft, span: list[int], embedded: bool = False) -> int | None:
    """The head of the main clause. A subordinator or a coordinator between two verbs starts another clause."""
    for at in draft.loose(span):
        before, after = span[: span.index(at)], span[span.index(at) :]
        verbs = draft.loose(after, *VERBAL)
        if not draft.loose(before, *VERBAL):
            closed = len(verbs) == 2 and verbs[1] == verbs[0] + 1 and {*map(draft.tag, verbs)} == {"VERB"}
            if (
                closed
                and _is_relative(draft, at, span)
                and (head := _clause(draft, after[: after.index(verbs[1])]))
            ) or (_opens_a_last_relative(draft, at, span) and (head := _clause(draft, after, embedded=True))):
                draft.attach(head, at - 1, "acl:relcl")
            continue
        follows_verb = draft.tag(at - 1) in VERBAL
        is_that = draft.glosses[at].stems == ["that"] and follows_verb and len(_verbs(draft, span)) > 1
        conjoins = draft.tag(at) == "CCONJ" and (
            follows_verb or draft.tag(at + 1 if after[1:] else None) in VERBAL
        )
        if verbs and (draft.tag(at) == "SCONJ" or is_that or conjoins):
            if is_that:
                draft.retag(at, "SCONJ")
            relation = (
                "conj"
                if conjoins
                else "ccomp"
                if draft.glosses[at].stem in ("that", "whether", "")
                else "advcl"
            )
            first, second = _clause(draft, before, embedded), _clauses(draft, after, True)
            if first and second:
                draft.attach(second, first, relation)
            return first
    return _clause(draft, span, embedded)


def _clause(draft: Draft, span: list[int], embedded: bool = False) -> int | None:
    """One predicate, with at most one infinitive under it."""
    verbs = _verbs(draft, span)
    for at in verbs:
        # A bare root before an inflected verb, as in Hindi khaa liyaa ‘eat took’.
        if at + 1 in verbs and gloss_of(draft.words[at]) == draft.lemma(at):
            draft.attach(at, at + 1, "compound")
    verbs, helpers = _verbs(draft, span), [at for at in draft.loose(span, "AUX") if at not in draft.clauses]
    nonfinite = [at for at in draft.loose(span, "VERB") if at not in verbs and at not in draft.clauses]
    if not verbs and nonfinite:
        verbs = [nonfinite.pop()]
    predicate = None if verbs else _predicate_adjective(draft, span, bool(helpers))
    noun_phrases(draft, span, predicate)
    if (
        len(verbs) > 1
        or len(nonfinite) > 1
        or any(draft.feature(at, "VerbForm") == "Conv" for at in nonfinite)
    ):
        return None
    head = verbs[0] if verbs else predicate or _predicate_noun(draft, span, helpers)
    if not head:
        return None
    for at in helpers:
        draft.attach(at, head, "aux" if draft.tag(head) in VERBAL or at != helpers[0] else "cop")
    for at in [*nonfinite, *(at for at in draft.loose(span) if at in draft.clauses and at != head)]:
        forms = [draft.feature(each, "VerbForm") or "" for each in (at, *draft.dependents(at, "cop"))]
        is_raised_from = "Inf" in forms and draft.lemma(head) in _RAISING
        relation = _NONFINITE.get(forms[-1], "ccomp")
        draft.attach(at, head, "ccomp" if draft.dependents(at, "nsubj") and not is_raised_from else relation)
    for at in filter(draft.is_expletive, draft.loose(span)):
        draft.attach(at, head, "expl")
    attach_arguments(draft, span, head, next(iter(nonfinite), None), embedded)
    for at in draft.loose(span):
        # A particle that is not understood may be the Case marker of the noun beside it.
        if draft.words[at].misc_value(UNREAD) and any(
            draft.tag(n) in NOMINAL for n in (at - 1, at + 1) if n in span
        ):
            continue
        if at == head:
            continue
        if draft.stem(at) == "to" and at + 1 in span:
            draft.attach(at, at + 1, "mark")
        elif draft.tag(at) == "ADJ":
            draft.attach(at, head, "compound" if draft.lemma(head) in ("do", "make") else "xcomp")
        elif draft.tag(at) in _SMALL_WORDS:
            draft.attach(at, head, _SMALL_WORDS[draft.tag(at)])
    draft.given_up |= set(draft.loose(span)) - {head}
    return head


def _predicate_adjective(draft: Draft, span: list[int], has_copula: bool) -> int | None:
    last = [
        at for at in draft.loose(span, "ADJ") if draft.tag(draft.beside(span, at, 1)) not in ("NOUN", "ADJ")
    ]
    told = {"is", "are", "am", "was", "were"} & {*draft.translation.words}
    return last[-1] if last and (has_copula or told) else None


def _predicate_noun(draft: Draft, span: list[int], helpers: list[int]) -> int | None:
    """With one noun phrase, “be” is the verb. With none, a fragment has a head only if it is one phrase."""
    nouns = draft.loose(span, *NOMINAL)
    if not helpers:
        rest = [at for at in draft.loose(span) if draft.tag(at) not in _SMALL_WORDS]
        return rest[0] if len(rest) == 1 and (draft.tag(rest[0]) != EMPTY or len(span) == 1) else None
    bare = [at for at in nouns if draft.is_bare(at) and not draft.is_expletive(at)]
    if len(bare) < 2:
        return next((at for at in helpers if draft.lemma(at) == "be"), helpers[0])
    places = {at: draft.place(at) for at in bare}
    if None in places.values():
        return bare[-1]
    return max(bare, key=lambda at: places[at] or 0)
