"""Agree that looks only down, or only up."""

from agreeviz.search.theories.switch import Effects, Setting, Switch
from agreeviz.search.visible import VisibleTree
from agreeviz.trees.phrase_labels import HEAD
from agreeviz.trees.projections import FUNCTIONAL, head_daughter
from agreeviz.trees.sentence import Sentence, Word


def _close_moves(direction: str, tree: VisibleTree, effects: Effects) -> None:
    for word in tree.sentence:
        # Stepping to its mother is how an auxiliary or a T reaches what it c-commands.
        if direction == "down" and not (tree.nodes[word.id].probe and word.relation in FUNCTIONAL):
            effects.no_up.add(word.id)
        # A specifier c-commands all of the phrase beside it, so an upward search may step down to it.
        if direction == "up" and not _is_specifier(tree.sentence, word):
            effects.no_down.add(word.id)


def _is_specifier(sentence: Sentence, word: Word) -> bool:
    if not sentence.bracketed or not word.head or word.deprel == HEAD:
        return False
    sister = head_daughter(sentence, word.head)
    return sister is not None and sister.is_phrase


SWITCH = Switch(
    name="direction",
    title="Direction",
    help="Downward, an auxiliary or a T still steps to its mother, to search what it c-commands.",
    place=30,
    settings=(
        Setting("both", "Both", "up and down"),
        Setting("down", "Downward", "downward only"),
        Setting("up", "Upward", "upward only"),
    ),
    on_tree=_close_moves,
)
