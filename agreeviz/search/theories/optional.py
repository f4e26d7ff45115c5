"""Whether a verb may leave out the marker for an argument that it has."""

from agreeviz.search.theories.switch import Effects, Setting, Switch
from agreeviz.search.visible import VisibleTree


def _require(_: str, __: VisibleTree, effects: Effects) -> None:
    effects.markers_required = True


SWITCH = Switch(
    name="markers",
    title="Markers",
    help="An optional marker may be absent, but if it is there it must be right.",
    place=170,
    settings=(
        Setting("optional", "Optional", "optional markers"),
        Setting("obligatory", "Obligatory", "obligatory markers"),
    ),
    on_tree=_require,
    in_search=False,
)
