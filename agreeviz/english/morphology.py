"""Lemmas and features for a parsed sentence.

Number and Person come from a word's own form and never from what it should agree with, or no sentence could be
ruled out.
"""

from agreeviz.english import lexicon, nominals, verbs
from agreeviz.english.blinding import plain
from agreeviz.english.mending import mended
from agreeviz.trees.sentence import Sentence, Word

_DEGREES = {"JJ": "Pos", "JJR": "Cmp", "JJS": "Sup", "RBR": "Cmp", "RBS": "Sup"}


def with_morphology(tree: Sentence) -> Sentence:
    tree = mended(tree)
    tree = Sentence(tuple(_as_pivot(_retagged(word, tree), tree) for word in tree))
    return Sentence(tuple(_analysed(word, tree) for word in tree))


def _retagged(word: Word, tree: Sentence) -> Word:
    """Tags and arcs are guessed apart. Whatever has a subject and no copula is a verb, if it can be."""
    relations = {child.relation for child in tree.children(word.id)}
    if word.upos in ("VERB", "AUX") or "nsubj" not in relations or "cop" in relations:
        return word
    return word._replace(upos="VERB", xpos="VBP") if "VERB" in lexicon.lemmas(word.form) else word


def _as_pivot(word: Word, tree: Sentence) -> Word:
    """In “There seem to be dogs”, EWT makes the dogs an object. They are the subject, as in “There are dogs”."""
    if word.deprel != "obj" or plain(tree[word.head].form) not in ("be", "been"):
        return word
    verb = tree[word.head]
    while verb.deprel == "xcomp":
        verb = tree[verb.head]
    return (
        word._replace(deprel="nsubj") if any(each.xpos == "EX" for each in tree.children(verb.id)) else word
    )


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
