"""The Add to a lesson button. What it opens is imported only then, as the first page does without it."""

from collections.abc import Callable

import streamlit as st

from agreeviz.lessons.capturing import parameters_between, rr_step, search_step
from agreeviz.lessons.lesson import Ask, Lesson
from agreeviz.rr.census import shipped_index
from agreeviz.rr.transitive import ClauseGrammar
from agreeviz.search.model.model import Model
from agreeviz.trees.sentence import Sentence
from agreeviz.ui.state.app_state import AppState, View
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.display import reporting


def lesson_menu(state: AppState, shown: Callable[[], list[Lesson]], key: str) -> None:
    """`shown` gives a lesson of one step for each thing on screen that can be asked about."""
    if state.presented is not None:
        return
    menu = controls.popover("Add to a lesson", f"add to a lesson {key} {state.lesson_work.draft.number}")
    if menu.open:
        from agreeviz.ui.widgets.steps.form import step_form

        with menu, st.container(width=620, gap="xsmall", key=f"step-form-{key}"), reporting():
            step_form(state, shown(), key)


def add_to_lesson(
    state: AppState,
    sentence: Sentence | None = None,
    model: Model | None = None,
    view: View | None = None,
    key: str = "search",
) -> None:
    """For a picture of a search. What is left out is the open one."""

    def shown() -> list[Lesson]:
        return [search_step(state.trace(sentence, model), (view or state.view).probe)]

    lesson_menu(state, shown, key)


def add_rr_to_lesson(
    state: AppState,
    ask: Ask,
    language: str,
    beside: Sentence | None = None,
    grammars: tuple[ClauseGrammar, ClauseGrammar] | None = None,
) -> None:
    """Only for built-in tables, which every reader has. `grammars` are the counted one and the moved one."""

    def shown() -> list[Lesson]:
        sentences = [state.sentence, beside] if beside else [state.sentence]
        return [rr_step(ask, language, sentences, parameters_between(*grammars) if grammars else {})]

    if language in shipped_index():
        lesson_menu(state, shown, ask)
