"""What comes of a search that finds nothing: the default (Preminger 2014), or a crash (Chomsky 2000)."""

from agreeviz.search.theories.switch import Effects, Setting, Switch
from agreeviz.search.visible import VisibleTree


def _crash(_: str, __: VisibleTree, effects: Effects) -> None:
    effects.failure_crashes = True


SWITCH = Switch(
    name="failure",
    title="A failed search",
    help="If it crashes, a sentence is ruled out when a marked probe finds no goal.",
    place=180,
    settings=(
        Setting("default", "Takes the default", "failure gives the default"),
        Setting("crash", "Crashes", "failure crashes"),
    ),
    on_tree=_crash,
    in_search=False,
)
