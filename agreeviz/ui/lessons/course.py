"""The list of lessons: the course, and beside it the user's own."""

from functools import cache, partial

import streamlit as st

from agreeviz.errors import InputError
from agreeviz.lessons.lesson import Lesson, bundled_lessons, in_course_order, parse_lesson
from agreeviz.ui.lessons.cards import cards_html
from agreeviz.ui.lessons.loading import lesson_uploader, offer_to_replace
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.own_lessons import open_lesson
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, download
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.notices import delete, recently_deleted, where_kept
from agreeviz.ui.widgets.panels import panel


@cache
def _course_html() -> str:
    lessons = {name: parse_lesson(data, name) for name, data in bundled_lessons().items()}
    return cards_html(lessons, is_course=True)


def own_lessons(state: AppState) -> dict[str, Lesson]:
    return in_course_order(state.user.lessons.readable())


def course(state: AppState) -> None:
    listing, own = st.columns([3, 1], gap="large")
    with listing:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.title("Lessons", anchor=False, width="content")
            st.text("Each step asks for your prediction, and then the engine answers.", width="stretch")
            button("Start the course", open_lesson, state, next(iter(bundled_lessons())), type="primary")
        panel(_course_html(), "course", partial(open_lesson, state))
    with own:
        st.header("Your lessons", anchor=False)
        with st.container():
            offer_to_replace(state)
            _own(state)
        _how_to_make_one(state)


def _own(state: AppState) -> None:
    if lessons := own_lessons(state):
        panel(cards_html(lessons, is_course=False), "own lessons", partial(open_lesson, state))
    for name, data in state.user.lessons.files().items():
        try:
            parse_lesson(data, f"{name}.toml")
        except InputError as error:
            st.error(md(str(error)))
            with st.container(horizontal=True, gap="xsmall"):
                download("File", partial(bytes, data), f"{name}.toml", help="To correct, and load again.")
                delete_menu(state, name)
    lent = {
        name: parse_lesson(data, name).model_copy(update={"unit": "From links, and not saved"})
        for name, data in state.lesson_work.lent.items()
    }
    if lent:
        panel(cards_html(lent, is_course=False), "lent lessons", partial(open_lesson, state))


def _how_to_make_one(state: AppState) -> None:
    st.markdown(
        "To make one, put a sentence or a handout on screen and press **Add to a lesson**. "
        "Or open any lesson, and press **Copy and change**."
    )
    with st.container(horizontal=True, gap="xsmall"):
        button("Type a sentence", state.go_to, "explore")
        button("Paste a handout", _new_handout, state)
    lesson_uploader(state)
    recently_deleted(state, "lessons")
    where_kept(state, "Your lessons")


def _new_handout(state: AppState) -> None:
    if state.problems and state.problems.saved:
        state.problems = None
    state.go_to("problems")


def delete_menu(state: AppState, name: str) -> None:
    def remove() -> None:
        with state.user.workspace.changing():
            if name in state.user.lessons.names():
                delete(state, "lessons", name)
        work = state.lesson_work  # a new lesson may take its name, and must not take its history
        state.lesson, work.changes = None, [change for change in work.changes if change.lesson != name]

    with controls.popover("Remove", f"remove menu {name}"):
        button("Delete the lesson", remove, key=f"remove {name}")
