"""The boxes in which a step is worded, when it is added to a lesson and when it is edited."""

from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st

from agreeviz.draw.text import clipped
from agreeviz.lessons.answers import Scene
from agreeviz.lessons.asking import WORDINGS, sliders_on_offer
from agreeviz.lessons.lesson import Ask, Step
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.controls import Bound
from agreeviz.ui.widgets.display import md

Change = Callable[[str, object], object]  # takes an entry of the step, and its new value


def question_fields(key: str, step: Step, scenes: Mapping[Ask, Scene], change: Change) -> None:
    def bound(entry: str) -> Bound[str]:
        return Bound(f"{key} {entry}", getattr(step, entry), partial(change, entry))

    kinds = {str(ask): WORDINGS[ask].kind for ask in scenes}
    if len(kinds) > 1:
        controls.radio("Ask", kinds, bound("ask"), format_func=kinds.__getitem__)
    controls.field(st.text_input, "Question", bound("question"))
    quiz = scenes[step.ask].quiz
    others = clipped(" · ".join(choice for choice in quiz.choices if choice != quiz.answer), 120)
    st.markdown(f"The engine's answer: **{md(quiz.answer)}**  \n:small[The other choices: {md(others)}]")


def explanation_fields(state: AppState, key: str, step: Step, scene: Scene, change: Change) -> None:
    explanation = Bound(f"{key} explanation", step.explanation, partial(change, "explanation"))
    controls.field(st.text_area, "Explanation, shown after the answer", explanation, height=96)
    if offered := sliders_on_offer(scene, state.trace):
        controls.several_of(
            st.multiselect,
            "Sliders to try afterwards",
            offered,
            Bound(f"{key} sliders", [*step.sliders], partial(change, "sliders")),
            format_func=offered.__getitem__,
            placeholder="None",
        )
