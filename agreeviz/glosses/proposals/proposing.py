"""A tree from the translation, Case, brackets and order, with its likely rivals and its silent arguments.

It never asks which noun a verb's features match: that would repair every starred example into a good one.
"""

from dataclasses import replace

from agreeviz.glosses.abbreviations import Conventions
from agreeviz.glosses.proposals import clauses, english, phrases, projecting
from agreeviz.glosses.proposals.clauses import predicate_of
from agreeviz.glosses.proposals.draft import Draft
from agreeviz.glosses.proposals.rivals import Arc, with_rivals
from agreeviz.glosses.proposals.roles import likely_arcs
from agreeviz.trees.labels import NOMINAL, VERBAL
from agreeviz.trees.sentence import EMPTY, UNREAD, Sentence, Word

_LONGEST = 80  # words; no textbook example is longer
_SMALL_WORDS = {"ADV": "advmod", "PART": "advmod", "INTJ": "discourse", "PUNCT": "punct", "ADJ": "xcomp"}


def propose(sentence: Sentence, conventions: Conventions, translation: str | None = None) -> Sentence:
    """`translation` stands in for the sentence's own."""
    if len(sentence) > _LONGEST:
        return sentence
    draft = Draft(sentence, conventions, sentence.translation or translation or "")
    projecting.align_stems(draft)
    clauses.retag(draft)
    clauses.find_predicates(draft)
    phrases.attach_modifiers(draft)
    projecting.align_nominals(draft)
    for step in (phrases.conjoin, phrases.attach_adpositions, phrases.attach_possessors, phrases.conjoin):
        step(draft)  # conjuncts may share a marker, or each have their own
    rivals = _clauses(draft) if draft.predicates else []
    if not draft.predicates and len(tops := draft.loose()) == 1:
        draft.attach(tops[0], 0, "root")
    for at, word in draft.words.items():
        is_argument = word.upos in NOMINAL and word.relation not in ("nmod", "expl") and not word.is_silent
        if is_argument and draft.is_bare(at) and not (draft.feature(at, "Case") or draft.feature(at, "Poss")):
            draft.give(at, Case=conventions.unmarked)
    proposed = replace(sentence, words=tuple(draft.words.values()))
    arcs_added = [word.deprel for word in proposed] != [word.deprel for word in sentence]
    return with_rivals(proposed.with_meta(tree="proposed"), rivals) if arcs_added else proposed


def _clauses(draft: Draft) -> list[tuple[Arc, ...]]:
    """Attaches all that it can, and returns the other likely arcs of the nouns."""
    main = clauses.join_clauses(draft)
    root = draft.words[main].head or main  # a noun, if its relative clause is the only one
    _small_words(draft)
    nouns = draft.loose(*NOMINAL) if draft.is_glossed else draft.loose(*NOMINAL, EMPTY)
    dropped = projecting.dropped_pronouns(draft) if draft.is_glossed and not draft.loose(EMPTY) else {}
    best, *rivals = likely_arcs(draft, [at for at in nouns if at != root], dropped)
    for at, head, relation in (*best, Arc(root, 0, "root")):
        draft.attach(at, head, relation)
        draft.give(at, "NOUN" if draft.tag(at) == EMPTY else "")
    for (_, verb, relation), pronoun in dropped.items():
        has_subject = draft.dependents(verb, "expl", "csubj") or draft.verb_form(verb) in ("Inf", "Conv")
        if not (draft.dependents(verb, relation) or (relation == "nsubj" and has_subject)):
            _add_silent(draft, verb, relation, pronoun.form)
    for at in (at for at in draft.loose("ADP") if draft.feature(at, "Person")):
        told = draft.told.tree[draft.told.of[at].head].form if draft.told.relation(at) == "case" else ""
        draft.attach(at, _add_silent(draft, predicate_of(draft, at, 0), "obl", told), "case")
    return rivals


def _add_silent(draft: Draft, head: int, relation: str, pronoun: str) -> int:
    at, known = len(draft.words) + 1, english.pronoun_features(pronoun)
    draft.words[at] = Word(at, "pro", head=head, deprel=relation).with_misc(Gloss="(silent)", Silent="Yes")
    draft.give(at, "PRON", Number=known.get("Number", ""), Person=known.get("Person", ""))
    return at


def _small_words(draft: Draft) -> None:
    for at in draft.loose():
        head, tag = predicate_of(draft, at, 0), draft.tag(at)
        # A particle that is not understood may be the Case marker of a bare noun beside it.
        may_mark = any(draft.tag(n) in NOMINAL and not draft.feature(n, "Case") for n in (at - 1, at + 1))
        if draft.feature(at, "PronType") == "Exp":
            draft.attach(at, predicate_of(draft, at, 1), "expl")
        elif draft.stem(at) == "to" and draft.tag(at + 1) in VERBAL and not may_mark:
            draft.attach(at, predicate_of(draft, at, 1), "mark")
        elif tag == "ADJ" and english.lemmas(draft.stem(head)).get("VERB") in ("do", "make"):
            draft.attach(at, head, "compound")
        elif tag == "ADP" and not (may_mark or draft.feature(at, "Person")):
            draft.attach(at, head, "advmod")
        elif tag in _SMALL_WORDS and not (tag == "PART" and may_mark and draft.words[at].misc_value(UNREAD)):
            draft.attach(at, head, _SMALL_WORDS[tag])
