"""A probe that looks for a participant or a plural, and passes over the rest (Preminger 2014)."""

from agreeviz.search.theories.switch import Effects, Setting, Switch
from agreeviz.search.visible import VisibleTree
from agreeviz.search.weights import weight_key
from agreeviz.syntax.features import Match, compare


def _mark_values(_: str, tree: VisibleTree, effects: Effects) -> None:
    for word in tree.sentence:
        if not tree.nodes[word.id].nominal:
            continue
        sought = ["participant"] if tree.is_participant(word) else []
        is_not_singular = compare("Number", word.features.get("Number"), "Sing") is Match.CLASHES
        if is_not_singular or word.id in tree.syntax.coordinations:
            sought.append("plural")
        effects.down_weights[word.id] += tuple(weight_key("seek", value) for value in sought or ["other"])


SWITCH = Switch(
    name="seeks",
    title="Relativized probes",
    help="Adds weights for a first or second person, for a plural, and for a noun that is neither.",
    place=140,
    settings=(
        Setting("any", "Any noun", "a probe for any noun"),
        Setting("marked", "Marked values", "relativized probes"),
    ),
    kinds=("seek",),
    on_tree=_mark_values,
)
