"""What the What if page compares the edited model with."""

from typing import NamedTuple

from agreeviz.search.model.model import Model
from agreeviz.search.theories.theory import Theory
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets.display import counted

SWITCHED, SELECTION, FILTER = "switched", "selection", "filter "


class Baseline(NamedTuple):
    model: Model
    description: str
    is_unedited: bool


def compare_theories(state: AppState, before: Theory, after: Theory) -> None:
    """Flip a switch, and list what that alone changes, as the Theories tab counts it."""
    state.set_theory(after)
    state.set(SWITCHED, [state.model_name, before.model_dump(mode="json"), after.model_dump(mode="json")])
    for name in list(state.settings[state.page]):
        if name == SELECTION or name.startswith(FILTER):
            state.set(name, None)


def baseline_of(state: AppState) -> Baseline:
    name, before, after = state.setting(SWITCHED, ("", Theory(), Theory()), tuple[str, Theory, Theory])
    edited = state.model
    if (name, after) == (state.model_name, edited.theory) and (
        model := edited.edited({}, theory=before)
    ) != state.base_model:
        return Baseline(
            model, f"Before is {name} with your edits, and after has the switch flipped too.", False
        )
    if not state.edits:
        return Baseline(
            state.base_model, f"{state.model_name} has no edits, so before and after are the same.", True
        )
    edits = counted(len(state.edits), "edit")
    return Baseline(
        state.base_model, f"Before is {state.model_name} unedited, and after has your {edits}.", True
    )
