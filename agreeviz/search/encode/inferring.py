"""What a linguist knows of a goal, whether or not its FEATS say so."""

from agreeviz.trees.labels import AGREEMENT_FEATURES, NOMINAL
from agreeviz.trees.phrase_labels import bar_base
from agreeviz.trees.projections import NOMINAL_BASES
from agreeviz.trees.sentence import EMPTY, Sentence, Word, format_pairs

IMPLIED = {"Person": "3"}  # of any nominal that does not say otherwise
_ARGUMENTS = ("nsubj", "obj", "iobj")
_NO_ARGUMENTS = ("flat", "fixed", "goeswith", "appos", "det", "nummod", "amod", "clf", "xcomp")
_STAND_INS = ("DET", "NUM", "ADJ", "SYM", "X")  # as in “many came”


def nominals(sentence: Sentence, for_verbs: bool) -> set[int]:
    """The nodes that can be goals. A surname is only part of one, and a noun with a copula is a predicate.

    An adjective, though, agrees with any noun.
    """
    if sentence.bracketed:
        return {word.id for word in sentence if word.upos in NOMINAL or bar_base(word.xpos) in NOMINAL_BASES}
    if not for_verbs:
        return {word.id for word in sentence if word.upos in NOMINAL}
    found = {word.id for word in sentence if _heads_a_noun_phrase(sentence, word)}
    if with_copula := {word.head for word in sentence if word.deprel == "cop"}:
        found -= {word.head for word in sentence if word.head in with_copula and word.relation == "nsubj"}
    return found


def _heads_a_noun_phrase(sentence: Sentence, word: Word) -> bool:
    if word.upos not in NOMINAL:
        return word.upos in _STAND_INS and word.relation in _ARGUMENTS
    if word.relation == "compound" and word.head:
        return sentence[word.head].upos not in NOMINAL  # a light verb's host
    return word.relation not in _NO_ARGUMENTS


def borrowed(sentence: Sentence, word: Word) -> str:
    """As FEATS: a relative pronoun has its antecedent's features, and “this” those of its predicate noun."""
    if word.upos != "PRON" or not word.head or sentence.bracketed:
        return EMPTY
    head = sentence[word.head]
    if antecedent := _antecedent(sentence, word):
        return format_pairs(
            {name: antecedent.features[name] for name in AGREEMENT_FEATURES if name in antecedent.features}
        )
    if word.relation == "nsubj" and head.upos in ("NOUN", "PROPN"):
        lacking = [
            name for name in ("Gender", "Number") if name in head.features and name not in word.features
        ]
        return format_pairs({name: head.features[name] for name in lacking})
    return EMPTY


def _antecedent(sentence: Sentence, word: Word) -> Word | None:
    kinds = word.features.get("PronType")
    if not ("Rel" in kinds if kinds else word.features.keys().isdisjoint(AGREEMENT_FEATURES)):
        return None
    clause = sentence[word.head]
    while clause.relation in ("xcomp", "ccomp", "conj") and clause.head:
        clause = sentence[clause.head]
    return sentence[clause.head] if clause.relation == "acl" and clause.head else None
