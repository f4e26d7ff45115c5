"""Passing a lesson on: as a web page, a link or a file."""

from contextlib import suppress
from functools import partial

import streamlit as st

from agreeviz.errors import InputError
from agreeviz.files import decode
from agreeviz.jobs import in_turn
from agreeviz.lessons import offline
from agreeviz.lessons.answers import Scene, scenes
from agreeviz.lessons.capturing import self_contained
from agreeviz.lessons.lesson import Lesson, bundled_lessons, parse_lesson
from agreeviz.lessons.store import to_toml
from agreeviz.storage.workspace import safe_name
from agreeviz.ui.state.app_state import AppState, LessonPlace
from agreeviz.ui.state.lesson_work import LessonFile
from agreeviz.ui.state.linking import lesson_link
from agreeviz.ui.state.links import fits_an_address
from agreeviz.ui.state.open_set import self_contained as whole_set
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import download
from agreeviz.ui.widgets.components import mount
from agreeviz.ui.widgets.display import md, reporting


def travelling(state: AppState, file: LessonFile) -> bytes:
    """The file itself, unless it names saved models or problem sets, which must then go inside."""
    if file.name in state.user.lessons.names():
        lesson = parse_lesson(file.data, f"{file.name}.toml").upgraded(state.store.load)
        wanted = {(step.problem_set or "").strip() for step in lesson.step} & set(state.user.sets.names())
        with suppress(InputError):  # the step that needs what is missing says so
            sets = {name: whole_set(state, state.user.sets.load(name)) for name in wanted}
            if (whole := self_contained(lesson, state.store.load, sets)) is not lesson:
                return to_toml(whole)
    return file.data


def carried(state: AppState, file: LessonFile) -> str | None:
    is_bundled = file.data == bundled_lessons().get(file.name)
    return None if is_bundled else decode(travelling(state, file), file.name)


def _scenes(state: AppState, lesson: Lesson) -> list[Scene]:
    return scenes(lesson, state.store.load, state.user.sets.load, state.trace)


def _web_page(state: AppState, lesson: Lesson) -> str:
    with in_turn():
        return offline.lesson_page(lesson, _scenes(state, lesson))


def share_menu(state: AppState, place: LessonPlace, file: LessonFile, lesson: Lesson) -> None:
    menu = controls.popover("Share", "share lesson")
    if not menu.open:
        return
    name = safe_name(lesson.title) if place.carried else file.name
    with menu, st.container(width=440):
        with st.container(horizontal=True, vertical_alignment="center"):
            download("Web page", partial(_web_page, state, lesson), f"{name}.html", type="primary")
            st.caption("For a course site or mail. It works on a phone, with no install.", width="stretch")
        with st.container(), reporting():
            for warning in offline.page_warnings(_scenes(state, lesson)):
                st.warning(md(warning))
        with st.container(horizontal=True, vertical_alignment="center"):
            download("File", partial(travelling, state, file), f"{name}.toml")
            st.caption("To keep, or to load on any Lessons page.", width="stretch")
        if fits_an_address(link := lesson_link(file.name, place.carried)):
            mount("share", "share link", {"link": link})
            holds = " The lesson is inside it, so send a new link after a change." if place.carried else ""
            st.caption(f"It opens the first step for anyone who runs agreeviz or visits this one.{holds}")
        else:
            st.warning("This lesson is too long for a link. Send its file, or its web page.")
