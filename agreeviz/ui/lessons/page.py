"""The Lessons page: the list, or the way through one lesson, or its editor."""

from functools import partial

import streamlit as st

from agreeviz.errors import quoted
from agreeviz.lessons.lesson import Lesson, bundled_lessons, parse_lesson
from agreeviz.lessons.store import to_toml
from agreeviz.ui.lessons.course import course, delete_menu, own_lessons
from agreeviz.ui.lessons.editor import editor
from agreeviz.ui.lessons.sharing import carried, share_menu
from agreeviz.ui.lessons.showing import follow_the_step, open_scene, step_on_screen
from agreeviz.ui.lessons.step import show_step
from agreeviz.ui.state.app_state import AppState, LessonPlace
from agreeviz.ui.state.lesson_work import LessonFile
from agreeviz.ui.state.own_lessons import last_change, open_lesson, undo_change
from agreeviz.ui.widgets.actions import button
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.presenting import present_button
from agreeviz.ui.widgets.steps.adding import lesson_menu


def lesson_page(state: AppState) -> None:
    own = state.user.lessons.files()
    files = bundled_lessons() | state.lesson_work.lent | own
    if not (place := state.lesson) or place.name not in files:
        with st.container():
            if place:
                st.error(
                    md(f"The lesson {quoted(place.name, 60)} is not here. Restore it, or load its file.")
                )
        course(state)
        return
    file = LessonFile(place.name, files[place.name])
    place.editing &= place.name in own
    with (bar := st.container(horizontal=True, vertical_alignment="center", gap="xsmall")):
        button("All lessons", _leave, state)
    lesson = parse_lesson(file.data, f"{file.name}.toml").upgraded(state.store.load)
    follow_the_step(place, lesson)
    place.carried = carried(state, file)
    if place.editing:
        with bar:
            _editing_bar(state, place, file, lesson)
        editor(state, place, lesson)
        return
    with bar:
        _bar(state, place, file, lesson)
    show_step(state, place, open_scene(state, place, lesson))


def _leave(state: AppState) -> None:
    state.lesson, state.presented = None, None


def _bar(state: AppState, place: LessonPlace, file: LessonFile, lesson: Lesson) -> None:
    def shown() -> list[Lesson]:
        return step_on_screen(state, place, lesson, open_scene(state, place, lesson))

    st.markdown(f"**{md(lesson.title.strip() or place.name)}**", width="stretch")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
        _paging(state, place, len(lesson.step))
    if state.presented is None:
        if place.name in state.user.lessons.names():
            button("Edit", partial(open_lesson, editing=True), state, place.name, place.step)
        else:
            button("Copy and change", _copy, state, place, lesson)
        lesson_menu(state, shown, "lesson")
        share_menu(state, place, file, lesson)
    present_button(state)


def _paging(state: AppState, place: LessonPlace, count: int) -> None:
    name, is_last = place.name, place.step + 1 == count
    series = [*own_lessons(state)] if place.carried else [*bundled_lessons()]
    button("Back", _turn, state, name, -1, key="repeats back", disabled=not place.step)
    st.text(f"Step {place.step + 1} of {count}")
    if is_last and name in series[:-1]:
        button("Next lesson", open_lesson, state, series[series.index(name) + 1])
    else:
        button("Next", _turn, state, name, 1, key="repeats next", disabled=is_last)


def _turn(state: AppState, name: str, by: int) -> None:
    """From the step that is open now, so that quick clicks add up. The page keeps it within the lesson."""
    if state.lesson and state.lesson.name == name:
        open_lesson(state, name, max(state.lesson.step + by, 0))


def _copy(state: AppState, place: LessonPlace, lesson: Lesson) -> None:
    if state.lesson is not place:
        return  # the second click of a double one
    if not place.carried:
        lesson = lesson.model_copy(update={"title": f"{lesson.title} (my copy)", "unit": "", "place": 0})
    state.lesson_work.lent.pop(place.name, None)
    name = state.user.lessons.add(lesson.title, to_toml(lesson), state.lesson_work.lent)
    state.lesson = LessonPlace(name, place.step, editing=True, unfolded=False)
    state.lesson_work.draft.lesson = name


def _editing_bar(state: AppState, place: LessonPlace, file: LessonFile, lesson: Lesson) -> None:
    def undo() -> None:
        undo_change(state, last_change(state, place.name))
        if place.name not in state.user.lessons.names():  # its first step was taken back
            state.lesson = None

    how_long = (
        "." if state.user.is_owner else " while this app runs. To keep it for good, Share gives its file."
    )
    st.caption(f"Every change is saved{how_long}", width="stretch")
    change = last_change(state, place.name)
    button("Undo", undo, key="undo lesson", disabled=not change)
    delete_menu(state, place.name)
    share_menu(state, place, file, lesson)
    button("Try it", open_lesson, state, place.name, type="primary")
