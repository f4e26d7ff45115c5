"""The two models that the What if page compares."""

from typing import NamedTuple

import pandas as pd

from agreeviz.search.model.model import Model
from agreeviz.search.theory import Theory
from agreeviz.search.wording.naming import name_result
from agreeviz.trees.sentence import Sentence
from agreeviz.ui.state.app_state import AppState

SWITCHED, SELECTION, FILTER = "switched", "selection", "filter "


class Comparison(NamedTuple):
    before: Model
    after: Model
    is_trial: bool  # of one switch, from the Theories tab

    @property
    def description(self) -> str:
        before, after = (name_result(model).brief().full for model in (self.before, self.after))
        if before == after and not name_result(self.after).changes:
            return f"{before} has no edits, so before and after are the same."
        return f"Before is {before}, and after is {after}."

    def credited(self, table: pd.DataFrame) -> pd.DataFrame:
        """For a download, which must say whose results it holds."""
        return table.assign(
            model_before=name_result(self.before).full, model_after=name_result(self.after).full
        )

    def signed(self, annotated: Sentence) -> Sentence:
        return annotated.with_meta(goals_by=name_result(self.after).full)


def try_theory(state: AppState, theory: Theory, selection: str) -> None:
    """List what one switch changes, as the Theories tab counts it. The model itself stays as it is."""
    own = state.model.theory
    state.set(SWITCHED, [state.model_name, own.model_dump(mode="json"), theory.model_dump(mode="json")])
    for name in list(state.settings[state.page]):
        if name.startswith(FILTER):
            state.set(name, None)
    state.set(SELECTION, selection)


def comparison_of(state: AppState) -> Comparison:
    name, before, after = state.setting(SWITCHED, ("", Theory(), Theory()), tuple[str, Theory, Theory])
    edited = state.model
    if name == state.model_name and edited.theory in (before, after):
        return Comparison(edited.edited({}, theory=before), edited.edited({}, theory=after), True)
    return Comparison(state.base_model, edited, False)
