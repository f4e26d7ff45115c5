"""Heads and their projections in a constituency tree (see brackets.py for how one is kept)."""

from agreeviz.trees.labels import NOMINAL
from agreeviz.trees.phrase_labels import COORDINATORS, HEAD, bar_base
from agreeviz.trees.sentence import Sentence, Word

FUNCTIONAL = ("aux", "cop", HEAD)  # the relations of words that stand beside what they govern
_NOMINAL_SHELLS = ("D", "K")  # their features are as often written on the noun as on their own head
NOMINAL_BASES = ("N", *_NOMINAL_SHELLS, *COORDINATORS)


def head_daughter(sentence: Sentence, phrase: int) -> Word | None:
    return next((word for word in sentence.children(phrase) if word.deprel == HEAD), None)


def first_word(sentence: Sentence, node: int) -> int:
    """Where a node starts in the string. For a word, that is itself."""
    if not sentence[node].is_phrase:
        return node
    return min((first_word(sentence, word.id) for word in sentence.children(node)), default=node)


def daughters(sentence: Sentence, node: int) -> list[int]:
    """From left to right on the page."""
    below = (word.id for word in sentence.children(node))
    return sorted(below, key=lambda daughter: first_word(sentence, daughter), reverse=sentence.right_to_left)


def maximal_projection(sentence: Sentence, node: int) -> int:
    while sentence[node].deprel == HEAD and sentence[node].head:
        node = sentence[node].head
    return node


def complements(sentence: Sentence, phrase: Word) -> list[int]:
    """The sisters of the phrase's own head word, found through its bar levels."""
    mother = phrase
    while (head := head_daughter(sentence, mother.id)) and head.is_phrase:
        if bar_base(head.xpos) != bar_base(phrase.xpos):
            return []
        mother = head
    return [word.id for word in sentence.children(mother.id) if word.deprel != HEAD]


def feature_sources(sentence: Sentence) -> list[tuple[int, int]]:
    """Each phrase with a daughter whose features it takes, from the bottom up and the head first."""
    pairs = [
        (word.head, word.deprel == HEAD, word.id)
        for word in sentence
        if word.head
        and (
            (
                word.deprel == HEAD
                and bar_base(sentence[word.head].xpos) in (*NOMINAL_BASES, bar_base(word.xpos))
            )
            or (bar_base(sentence[word.head].xpos) in _NOMINAL_SHELLS and _nominal_complement(sentence, word))
        )
    ]
    return [(phrase, daughter) for phrase, _, daughter in sorted(pairs, reverse=True)]


def _nominal_complement(sentence: Sentence, word: Word) -> bool:
    return bar_base(word.xpos) in NOMINAL_BASES and word.id in complements(sentence, sentence[word.head])


def is_specifier(sentence: Sentence, word: Word) -> bool:
    if not sentence.bracketed or not word.head or word.deprel == HEAD:
        return False
    sister = head_daughter(sentence, word.head)
    return sister is not None and sister.is_phrase


def subject_above(sentence: Sentence, node: int) -> Word | None:
    """The nearest noun phrase that is no object, beside one of the node's ancestors, within its CP."""
    while (mother := sentence[node].head) and bar_base(sentence[mother].xpos) != "C":
        for sister in sentence.children(mother):
            nominal = sister.upos in NOMINAL or bar_base(sister.xpos) in NOMINAL_BASES
            if sister.id != node and nominal and sister.relation in ("nsubj", "dep"):
                return sister
        node = mother
    return None
