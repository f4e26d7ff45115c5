"""A parse as a dependency tree."""

from collections.abc import Sequence

from agreeviz.editing.edits import UNSPECIFIED
from agreeviz.rr.parsing.parser import Token
from agreeviz.rr.phrases import Phrase
from agreeviz.rr.rules import CLAUSAL
from agreeviz.trees.labels import NOMINAL, VERBAL
from agreeviz.trees.phrase_labels import word_tags
from agreeviz.trees.sentence import EMPTY, FROM_THE_PARSER, Sentence, Word, format_pairs

_RELATIONS = {"OBJ": "obj", "I-COM": "xcomp", "CNJ": "conj"}
_BY_TAG = {
    "ADP": "case", "DET": "det", "ADJ": "amod", "NUM": "nummod", "ADV": "advmod", "PART": "advmod", "PUNCT": "punct",
    "CCONJ": "cc", "SCONJ": "mark", "AUX": "aux", "INTJ": "discourse",
}  # fmt: skip
_IN_TAG = {"def": {"Definite": "Def"}, "cons": {"Definite": "Cons"}, "inf": {"VerbForm": "Inf"}}


def typed_words(tokens: Sequence[Token], tree: Phrase) -> Sentence:
    """With the parser's tags, and no feature that the user did not type."""
    words = []
    for token, leaf in zip(tokens, tree.leaves(), strict=True):
        base, _, mark = leaf.label.category.partition("-")
        features = dict(_IN_TAG.get(mark, {}))
        if tag := token.tag:
            typed = {
                "Gender": tag.gender,
                "Case": tag.case or ("Acc" if tag.accusative else ""),
                "Definite": "Def" if tag.definite else "",
            }
            features |= {name: value for name, value in typed.items() if value}
        words.append(Word(leaf.word, token.form, upos=word_tags(base)[0], feats=format_pairs(features)))
    return Sentence(tuple(words))


def to_dependencies(tree: Phrase, source: Sentence) -> Sentence:
    """The words of `source`, with all their features, attached as the parse has them."""
    words = [word._replace(head=0, deprel="root", deps=EMPTY) for word in source.tokens]
    for phrase in (phrase for top in tree.children for phrase in top.walk()):
        for child in phrase.children:
            if child.word != phrase.word:
                relation = _relation(child, words[child.word - 1], words[phrase.word - 1])
                words[child.word - 1] = words[child.word - 1]._replace(head=phrase.word, deprel=relation)
    return Sentence(tuple(words)).with_meta(
        text=source.text, text_en=source.translation, source=FROM_THE_PARSER, tree="proposed"
    )


def _relation(phrase: Phrase, word: Word, head: Word) -> str:
    """A parse names only the arguments. The rest is told from the two parts of speech."""
    category, on_a_verb = phrase.label.category, head.upos in VERBAL
    is_clause = word.upos == "VERB" or (bool(phrase.children) and category.startswith(CLAUSAL))
    if phrase.relation == "SBJ":
        return "csubj" if is_clause else "nsubj"
    if phrase.relation == "COM":
        return "ccomp" if is_clause else "obl" if category == "PP" else "iobj"
    if phrase.relation:
        return _RELATIONS.get(phrase.relation, UNSPECIFIED)
    if is_clause:
        return "acl" if head.upos in NOMINAL else "advcl"
    if word.upos in NOMINAL or category == "PP":
        if head.upos not in (*NOMINAL, "NUM"):
            return "obl"
        if category != "PP" and head.features.get("Definite") == "Cons":
            return "compound"
        return "flat" if category != "PP" and word.upos == "PROPN" else "nmod"
    if word.upos == ("ADP" if on_a_verb else "AUX"):
        return "mark" if on_a_verb else "cop"
    return _BY_TAG.get(word.upos, UNSPECIFIED)
