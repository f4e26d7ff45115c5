"""A probe that looks for a participant or a plural, and passes over the rest (Preminger 2014)."""

from agreeviz.search.theories.switch import Effects, Setting, Switch
from agreeviz.search.visible import VisibleTree
from agreeviz.search.weights import weight_key


def _mark_values(_: str, tree: VisibleTree, effects: Effects) -> None:
    for word in tree.sentence:
        if not tree.nodes[word.id].nominal:
            continue
        values = ["participant" if tree.is_participant(word) else "third"]
        values.append("plural" if tree.is_plural(word) else "singular")
        if values == ["third", "singular"]:
            values.append("other")
        if not tree.syntax.is_clitic(word):
            values.append("full")
        effects.down_weights[word.id] += tuple(weight_key("seek", value) for value in values)


SWITCH = Switch(
    name="seeks",
    title="Relativized probes",
    help="Adds weights for a goal's person and number, and for its being no clitic.",
    place=140,
    settings=(
        Setting("any", "Any noun", "a probe for any noun"),
        Setting("marked", "Marked values", "relativized probes"),
    ),
    kinds=("seek",),
    on_tree=_mark_values,
)
