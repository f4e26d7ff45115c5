"""Agree that looks only down, or only up."""

from agreeviz.search.theories.switch import Effects, Setting, Switch
from agreeviz.search.visible import VisibleTree


def _close_moves(direction: str, tree: VisibleTree, effects: Effects) -> None:
    for word in tree.sentence:
        # Stepping to its mother is how an auxiliary or a T reaches what it c-commands.
        if direction == "down" and not (tree.nodes[word.id].probe and tree.syntax.is_functional(word)):
            effects.no_up.add(word.id)
        # A specifier c-commands all of the phrase beside it, so an upward search may step down to it.
        if direction == "up" and not tree.syntax.is_specifier(word):
            effects.no_down.add(word.id)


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
