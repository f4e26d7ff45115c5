"""Arcs that the network may guess, though no English sentence has them."""

from agreeviz.english import lexicon
from agreeviz.english.blinding import plain
from agreeviz.trees.sentence import Sentence, Word

_OF_A_NOUN = ("det", "amod", "nummod", "nmod", "compound")


def mended(tree: Sentence) -> Sentence:
    for word in tree:
        tree = _with_subject(tree[word.id], tree)
        tree = _with_auxiliary(tree[word.id], tree)
    return tree


def _changed(tree: Sentence, *words: Word) -> Sentence:
    new = {word.id: word for word in words}
    return Sentence(tuple(new.get(word.id, word) for word in tree))


def _with_subject(verb: Word, tree: Sentence) -> Sentence:
    """A main verb is no part of a compound: in “The wugs wug”, the noun before it is its subject."""
    below = tree.children(verb.id)
    if verb.head or verb.upos != "VERB" or any(word.relation in ("nsubj", "csubj", "expl") for word in below):
        return tree
    noun = next((word for word in below if word.deprel == "compound" and word.id == verb.id - 1), None)
    if not noun or noun.upos not in ("NOUN", "PROPN"):
        return tree
    modifiers = [word for word in below if word.id < noun.id and word.relation in _OF_A_NOUN]
    return _changed(tree, noun._replace(deprel="nsubj"), *(word._replace(head=noun.id) for word in modifiers))


def _with_auxiliary(raising: Word, tree: Sentence) -> Sentence:
    """In “There were going to be problems”, what there is is not “going”: the first “be” only helps it."""
    if not raising.head or raising.upos not in ("VERB", "ADJ") or raising.id < raising.head:
        return tree
    be, beside = tree[raising.head], tree.children(raising.head)
    is_existential = _is_be(be) and any(word.xpos == "EX" for word in beside)
    has_pivot = any(word.relation == "nsubj" and word.id != raising.id for word in beside)
    raises = any(word.deprel == "xcomp" and _is_be(word) for word in tree.children(raising.id))
    if not is_existential or has_pivot or not raises:
        return tree
    return _changed(
        tree,
        *(word._replace(head=raising.id) for word in beside),
        raising._replace(head=be.head, deprel=be.deprel),
        be._replace(upos="AUX", head=raising.id, deprel="aux" if raising.upos == "VERB" else "cop"),
    )


def _is_be(word: Word) -> bool:
    form = plain(word.form)
    return form in ("'s", "'re") or "be" in lexicon.readings(form).values()
