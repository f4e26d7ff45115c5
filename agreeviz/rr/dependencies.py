"""A parse as a dependency tree."""

from collections.abc import Sequence

from agreeviz.rr.parser import Token
from agreeviz.rr.phrases import Phrase
from agreeviz.rr.rules import CLAUSAL
from agreeviz.trees.edits import UNSPECIFIED
from agreeviz.trees.phrase_labels import word_tags
from agreeviz.trees.sentence import EMPTY, Sentence, Word, format_pairs

# COM could be iobj, obl or ccomp, and a realizational slot anything, so those are left to the user.
_RELATIONS = {"SBJ": "nsubj", "OBJ": "obj", "I-COM": "xcomp", "CNJ": "conj"}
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
                "Case": tag.case or "Acc" * tag.accusative,
                "Definite": "Def" * tag.definite,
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
                clausal = (
                    child.relation == "SBJ" and child.children and child.label.category.startswith(CLAUSAL)
                )
                relation = "csubj" if clausal else _RELATIONS.get(child.relation, UNSPECIFIED)
                words[child.word - 1] = words[child.word - 1]._replace(head=phrase.word, deprel=relation)
    return Sentence(tuple(words)).with_meta(
        text=source.text, text_en=source.translation, source="From the parser"
    )
