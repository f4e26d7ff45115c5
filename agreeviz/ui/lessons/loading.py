"""Loading a lesson's file, which may be a correction of a saved one."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from agreeviz.errors import quoted
from agreeviz.lessons.answers import scenes
from agreeviz.lessons.lesson import bundled_lessons, parse_lesson
from agreeviz.storage.workspace import safe_name
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.lesson_work import LessonFile
from agreeviz.ui.state.own_lessons import note_change, offer_undo, open_lesson
from agreeviz.ui.widgets.actions import button, uploader
from agreeviz.ui.widgets.display import md


def lesson_uploader(state: AppState) -> None:
    uploader("Load a lesson's file", partial(_load, state), megabytes=1)


def _load(state: AppState, file: str, data: bytes) -> None:
    scenes(parse_lesson(data, file), state.store.load, state.user.sets.load, state.trace)
    loaded, files = LessonFile(PurePath(file).stem, data), bundled_lessons() | state.user.lessons.files()
    state.lesson_work.loaded = loaded
    if same := next((name for name in files if files[name] == data), None):
        state.lesson_work.loaded = None
        open_lesson(state, same)
    elif not _earlier(state, loaded):
        _keep(state, loaded)


def _earlier(state: AppState, loaded: LessonFile) -> str | None:
    """The saved lesson with its title, or else with its file's name."""
    title, saved = parse_lesson(loaded.data, loaded.name).title, state.user.lessons.readable()
    names = [name for name in saved if saved[name].title == title]
    named_alike = safe_name(loaded.name)
    if named_alike in (names or state.user.lessons.names()):
        return named_alike
    return names[0] if names else None


def _keep(state: AppState, loaded: LessonFile) -> None:
    if state.lesson_work.loaded is loaded:
        open_lesson(state, state.user.lessons.add(loaded.name, loaded.data, state.lesson_work.lent))
        state.lesson_work.loaded = None


def _replace(state: AppState, loaded: LessonFile, name: str) -> None:
    if state.lesson_work.loaded is not loaded:
        return
    if old := state.user.lessons.replace(name, loaded.data):
        change = note_change(
            state, name, "replacing the lesson", partial(state.user.lessons.replace, name, old)
        )
        offer_undo(state, "The lesson is replaced. The old one is under Recently deleted.", change)
    state.lesson_work.loaded = None
    open_lesson(state, name)


def offer_to_replace(state: AppState) -> None:
    if not (loaded := state.lesson_work.loaded):
        return
    if not (name := _earlier(state, loaded)):  # it was deleted meanwhile
        button("Load the waiting file", _keep, state, loaded)
        return
    lesson = state.user.lessons.readable().get(name)
    with st.container(border=True):
        st.markdown(md(f"You already have {quoted(lesson.title if lesson else name, 80)}."))
        with st.container(horizontal=True, gap="xsmall"):
            button("Replace it", _replace, state, loaded, name, type="primary")
            button("Keep both", _keep, state, loaded)
            button("Cancel", setattr, state.lesson_work, "loaded", None)
