"""A first or second person must be reached by a probe (the Person Licensing Condition, Béjar and Rezac 2003)."""

from agreeviz.search.theories.switch import Effects, Setting, Switch
from agreeviz.search.visible import VisibleTree

_UNMARKED = (None, "Nom", "Abs")


def _find_participants(_: str, tree: VisibleTree, effects: Effects) -> None:
    """One with a Case of its own, such as a Dative, is licensed by that."""
    sentence = tree.sentence
    for word in sentence:
        is_argument = word.relation in ("nsubj", "obj", "iobj") or (
            sentence.bracketed and word.deprel != "head"
        )
        if is_argument and tree.is_participant(word) and tree.nodes[word.id].case in _UNMARKED:
            effects.to_license.add(word.id)


SWITCH = Switch(
    name="licensing",
    title="Licensing",
    help="A first or second person with no Case, or Nominative or Absolutive, rules the sentence out unless a "
    "probe reaches it.",
    place=160,
    settings=(Setting("off", "Free", "no licensing"), Setting("on", "Needed", "person licensing")),
    on_tree=_find_participants,
    in_search=False,
)
