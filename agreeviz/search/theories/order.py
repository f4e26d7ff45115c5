"""Word order: a move weighs more or less for going left or right."""

from agreeviz.search.theories.switch import Effects, Setting, Switch
from agreeviz.search.visible import VisibleTree
from agreeviz.search.weights import weight_key


def _mark_sides(_: str, tree: VisibleTree, effects: Effects) -> None:
    """Left is earlier in the sentence, whichever way its script runs."""
    syntax = tree.syntax
    for word in tree.sentence:
        if not (parent := syntax.parent(word)) or word.is_silent:  # what is not spoken has no place
            continue
        place, head = syntax.place(word), syntax.place(syntax.head_of(parent))
        if place != head:
            down, up = ("left", "right") if place < head else ("right", "left")
            effects.down_weights[word.id] += (weight_key(down, word.relation),)
            effects.up_weights[word.id] += (weight_key(up, "head"),)


SWITCH = Switch(
    name="order",
    title="Word order",
    help="Adds weights for going to an earlier or a later word, such as left:obj for an object before its verb.",
    place=110,
    settings=(
        Setting("off", "Unseen", "blind to word order"),
        Setting("on", "Weighed", "weights for word order"),
    ),
    kinds=("left", "right"),
    on_tree=_mark_sides,
)
