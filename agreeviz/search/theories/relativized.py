"""A probe that looks for a participant or a plural, and passes over the rest (Preminger 2014)."""

from agreeviz.search.theories.switch import Effects, Setting, Switch
from agreeviz.search.visible import VisibleTree
from agreeviz.search.weights import weight_key


def _mark_values(_: str, tree: VisibleTree, effects: Effects) -> None:
    for word in tree.sentence:
        if tree.nodes[word.id].nominal:
            is_plural = word.features.get("Number", "Sing") != "Sing" or bool(tree.conjuncts(word))
            sought = ["participant"] * tree.is_participant(word) + ["plural"] * is_plural
            effects.down_weights[word.id] += tuple(weight_key("seek", value) for value in sought or ["other"])
            if not sought:
                effects.may_be_passed.add(word.id)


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
