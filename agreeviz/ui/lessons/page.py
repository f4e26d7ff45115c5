"""The Lessons page: the list, and the way through one lesson."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from agreeviz.jobs import in_turn
from agreeviz.lessons import offline
from agreeviz.lessons.answers import scenes, set_scene
from agreeviz.lessons.lesson import Lesson, bundled_lessons, parse_lesson
from agreeviz.storage.workspace import free_name
from agreeviz.ui.lessons.step import show_step
from agreeviz.ui.state.app_state import AppState, LessonPlace
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, download, uploader
from agreeviz.ui.widgets.display import md, reporting
from agreeviz.ui.widgets.notices import delete, recently_deleted
from agreeviz.ui.widgets.presenting import present_button


def _files(state: AppState) -> dict[str, bytes]:
    workspace = state.user.workspace
    return bundled_lessons() | {name: workspace.read("lessons", name) for name in workspace.names("lessons")}


def _go(state: AppState, name: str, step: int = 0) -> None:
    state.lesson = LessonPlace(name, step)


def _turn(state: AppState, name: str, by: int) -> None:
    """From the step that is open now, so that quick clicks add up. The page keeps it within the lesson."""
    if state.lesson and state.lesson.name == name:
        _go(state, name, max(state.lesson.step + by, 0))


def _leave(state: AppState) -> None:
    state.lesson, state.presented = None, None


def lesson_page(state: AppState) -> None:
    files = _files(state)
    if not (place := state.lesson) or place.name not in files:
        _contents(state, files)
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        button("All lessons", _leave, state)
        lesson = parse_lesson(files[place.name], f"{place.name}.toml")
        place.step = min(place.step, len(lesson.step) - 1)
        st.markdown(f"**{md(lesson.title)}**", width="stretch")
        _paging(state, lesson, place.name, place.step, list(files))
        present_button(state)
    scene = set_scene(lesson.step[place.step], state.store.load, state.user.sets.load, state.trace)
    show_step(state, place, scene)


def _paging(state: AppState, lesson: Lesson, name: str, at: int, names: list[str]) -> None:
    button("Back", _turn, state, name, -1, key="repeats back", disabled=not at)
    st.text(f"Step {at + 1} of {len(lesson.step)}")
    if at + 1 < len(lesson.step) or name == names[-1]:
        button("Next", _turn, state, name, 1, key="repeats next", disabled=at + 1 == len(lesson.step))
    else:
        button("Next lesson", _go, state, names[names.index(name) + 1])


def _contents(state: AppState, files: dict[str, bytes]) -> None:
    st.title("Lessons")
    if state.lesson:
        st.error(md(f"The lesson “{state.lesson.name}” is not here. Load its file first."))
    listing, own = st.columns([3, 1], gap="large")
    for name, data in files.items():
        start, summary, file = listing.columns([4, 5, 3], vertical_alignment="center")
        with summary, reporting():
            lesson = parse_lesson(data, f"{name}.toml")
            title = lesson.title + (f" ({name})" if data is not bundled_lessons().get(name) else "")
            with start:
                button(md(title), _go, state, name, key=f"start {name}", type="primary", width="stretch")
            st.markdown(md(lesson.summary))
        with file, st.container(horizontal=True, gap="xsmall"):
            download("File", partial(bytes, data), f"{name}.toml", help="To edit, and load here.")
            download(
                "Web page",
                partial(_web_page, state, name, data),
                f"{name}.html",
                help="One file for a course site. It needs no install.",
            )
            if name in state.user.workspace.names("lessons"):
                with controls.popover("Remove", f"remove menu {name}"):
                    button(f"Delete the copy of {md(name)}", _remove, state, name, key=f"remove {name}")
    with own:
        st.write(
            "Each step asks for a prediction, and the engine answers. To make your own, download a lesson's file, "
            "edit it in any text editor, and load it here."
        )
        uploader("Load a lesson (TOML)", partial(_load, state), megabytes=1)
        recently_deleted(state, "lessons")


def _web_page(state: AppState, name: str, data: bytes) -> str:
    lesson = parse_lesson(data, f"{name}.toml")
    with in_turn():
        return offline.lesson_page(
            lesson, scenes(lesson, state.store.load, state.user.sets.load, state.trace)
        )


def _remove(state: AppState, name: str) -> None:
    if name in state.user.workspace.names("lessons"):
        delete(state, "lessons", name)


def _load(state: AppState, file: str, data: bytes) -> None:
    scenes(parse_lesson(data, file), state.store.load, state.user.sets.load, state.trace)
    with state.user.workspace.changing():
        files = _files(state)
        if not (name := next((other for other in files if files[other] == data), None)):
            name = free_name(PurePath(file).stem, files)
            state.user.workspace.write("lessons", name, data, overwrite=False)
    _go(state, name)
