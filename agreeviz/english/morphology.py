"""Lemmas and features for a parsed sentence.

Number and Person come from a word's own form and never from what it should agree with, or no sentence could be
ruled out.
"""

from agreeviz.english import lexicon, nominals, verbs
from agreeviz.english.blinding import plain
from agreeviz.trees.sentence import Sentence, Word

_DEGREES = {"JJ": "Pos", "JJR": "Cmp", "JJS": "Sup", "RBR": "Cmp", "RBS": "Sup"}


def with_morphology(tree: Sentence) -> Sentence:
    return Sentence(tuple(_analysed(word, tree) for word in tree))


def _analysed(word: Word, tree: Sentence) -> Word:
    form = plain(word.form)
    if word.upos in ("VERB", "AUX"):
        return verbs.analysed(word, tree)
    if word.upos in ("NOUN", "PROPN", "PRON", "DET", "NUM") or nominals.is_quantity(word, tree):
        return nominals.analysed(word, tree)
    if form in ("not", "n't"):
        return word._replace(lemma="not", feats="Polarity=Neg")
    if word.xpos in _DEGREES:
        return word._replace(
            lemma=lexicon.readings(form).get(word.xpos, form), feats=f"Degree={_DEGREES[word.xpos]}"
        )
    return word._replace(lemma=form)
