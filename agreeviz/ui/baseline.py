"""What the What if page compares the edited model with."""

from typing import NamedTuple

from agreeviz.search.model import Model
from agreeviz.search.theory import Theory
from agreeviz.ui.desk import Desk
from agreeviz.ui.widgets import counted

SWITCHED, SELECTION, FILTER = "switched", "selection", "filter "


class Baseline(NamedTuple):
    model: Model
    description: str
    is_unedited: bool


def compare_theories(desk: Desk, before: Theory, after: Theory) -> None:
    """Flip a switch, and list what that alone changes, as the Theories tab counts it."""
    desk.set_theory(after)
    desk.set(SWITCHED, [desk.model_name, before.model_dump(mode="json"), after.model_dump(mode="json")])
    for name in list(desk.settings[desk.page]):
        if name == SELECTION or name.startswith(FILTER):
            desk.set(name, None)


def baseline_of(desk: Desk) -> Baseline:
    name, before, after = desk.setting(SWITCHED, ("", Theory(), Theory()), tuple[str, Theory, Theory])
    edited = desk.model
    if (name, after) == (desk.model_name, edited.theory) and (
        model := edited.edited({}, theory=before)
    ) != desk.base_model:
        return Baseline(
            model, f"Before is {name} with your edits, and after has the switch flipped too.", False
        )
    if not desk.edits:
        return Baseline(
            desk.base_model, f"{desk.model_name} has no edits, so before and after are the same.", True
        )
    edits = counted(len(desk.edits), "edit")
    return Baseline(
        desk.base_model, f"Before is {desk.model_name} unedited, and after has your {edits}.", True
    )
