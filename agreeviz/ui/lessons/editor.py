"""Editing a lesson of one's own: a row for each step, of which one unfolds into its boxes and a preview."""

import zlib
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from agreeviz.draw.text import clipped, escape
from agreeviz.errors import InputError
from agreeviz.lessons import editing
from agreeviz.lessons.answers import Scene, set_scene
from agreeviz.lessons.asking import questions, suggested_words
from agreeviz.lessons.checking import faults, idle_sliders
from agreeviz.lessons.lesson import Lesson, Step
from agreeviz.ui.lessons.cards import sentences_of
from agreeviz.ui.lessons.showing import moves_made, open_scene
from agreeviz.ui.lessons.step import show_step
from agreeviz.ui.state.app_state import AppState, LessonPlace
from agreeviz.ui.state.lesson_work import LessonChange
from agreeviz.ui.state.own_lessons import change_lesson, offer_undo, open_lesson
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button
from agreeviz.ui.widgets.controls import Bound
from agreeviz.ui.widgets.display import counted, md, reporting
from agreeviz.ui.widgets.steps.fields import explanation_fields, question_fields

_ABOUT = {"title": "Title of the lesson", "summary": "Summary, for the list", "unit": "Unit, such as Week 2"}


@dataclass(frozen=True)
class _Row:
    """A step as it was drawn. What is done to it finds it again in the lesson as that is by then."""

    state: AppState
    name: str
    lesson: Lesson
    at: int

    @property
    def step(self) -> Step:
        return self.lesson.step[self.at]

    @property
    def key(self) -> str:
        """It outlasts a change of wording, as the click that leaves a box must count."""
        return f"{self.name} {self.at} {zlib.crc32(repr(editing.on_screen(self.step)).encode())}"

    def _change(self, edit: editing.Edit, doing: str) -> LessonChange | None:
        return change_lesson(self.state, self.name, self.lesson, edit, f"{doing} step {self.at + 1}")

    def unfold(self, unfolded: bool) -> None:
        self.state.lesson = LessonPlace(self.name, self.at, editing=True, unfolded=unfolded)

    def move(self, by: int) -> None:
        self._change(partial(editing.moved, seen=self.step, near=self.at, by=by), "moving")
        self.unfold(False)

    def delete(self) -> None:
        change = self._change(partial(editing.removed, seen=self.step, near=self.at), "deleting")
        offer_undo(self.state, f"Deleted step {self.at + 1}.", change)
        self.unfold(False)  # the next step's Delete must not come under the pointer

    def revise(self, entries: dict[str, Any]) -> None:
        single = editing.with_steps(self.lesson, [self.step])
        self._change(partial(editing.revised, single=single, near=self.at, entries=entries), "editing")

    def restage(self, scene: Scene, entries: dict[str, Any]) -> None:
        """For a change that may bring another answer. Words that were only suggested follow it."""
        models = self.lesson.with_own(self.state.store.load)
        new = set_scene(self.step.changed(**entries), models, self.state.user.sets.load, self.state.trace)
        words = {
            entry: suggested_words(new)[entry]
            for entry, suggested in suggested_words(scene).items()
            if getattr(self.step, entry) == suggested
        }
        self.revise(entries | words | {"expect": new.quiz.answer, "raising": {}, "lowering": {}})
        self.unfold(True)

    def set(self, scene: Scene, entry: str, value: Any) -> None:
        if entry == "ask":
            self.restage(scene, {entry: value})
        elif entry == "sliders":
            step = editing.with_its_tasks(self.step.changed(sliders=value))
            self.revise({entry: value, "raising": step.raising, "lowering": step.lowering})
        elif entry == "question" and not value.strip():
            raise InputError("A step needs a question.")
        else:
            self.revise({entry: value})


def editor(state: AppState, place: LessonPlace, lesson: Lesson) -> None:
    def describe(entry: str, text: str) -> None:
        if entry == "title" and not text.strip():
            raise InputError("A lesson needs a title.")
        edit = partial(editing.described, entry=entry, text=text)
        change_lesson(state, place.name, lesson, edit, f"changing the {entry}")

    for column, (entry, label) in zip(st.columns([2, 3, 1]), _ABOUT.items(), strict=True):
        with column:
            bound = Bound(f"lesson {place.name} {entry}", getattr(lesson, entry), partial(describe, entry))
            controls.field(st.text_input, label, bound)
    for at in range(len(lesson.step)):
        row, unfolded = _Row(state, place.name, lesson, at), place.unfolded and at == place.step
        with st.container(border=True):
            _heading(row, unfolded)
            if unfolded:
                with reporting():
                    _unfolded(row, place)
    st.markdown("For another step, put something on screen and press **Add to a lesson** there.")
    with st.container(horizontal=True, gap="xsmall"):
        for label, page in (("Go to Explore", "explore"), ("Go to Problem set", "problems")):
            button(label, _go_for_more, state, place.name, page)
        button("Go to another lesson", _go_for_more, state, place.name, None)


def _go_for_more(state: AppState, name: str, page: str | None) -> None:
    state.lesson_work.draft.lesson = name
    if page:
        state.go_to(page)
    else:
        state.lesson = None


def _heading(row: _Row, unfolded: bool) -> None:
    step, count, number = row.step, len(row.lesson.step), row.at + 1
    sentences = sentences_of(step)
    if len(sentences) == 1:
        shows = sentences[0].judgement + sentences[0].text
    else:
        shows = counted(len(sentences), "example") if sentences else step.problem_set or ""
    answer = f" Answer: <bdi>{escape(step.expect)}</bdi>" if step.expect else ""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html(
            f'<div class="av-step"><p><b>{number}. <bdi>{escape(clipped(step.title, 100))}</bdi></b>'
            f" &ensp;<i><bdi>{escape(clipped(shows, 100))}</bdi></i></p>"
            f"<p><small><bdi>{escape(clipped(step.question, 200))}</bdi>{answer}</small></p></div>"
        )
        if unfolded:
            only = "It is the only one. Remove deletes the lesson." if count == 1 else None
            button("Delete step", row.delete, key=f"delete {row.key}", disabled=count == 1, help=only)
        button("Up", row.move, -1, key=f"up {row.key}", disabled=number == 1)
        button("Down", row.move, 1, key=f"down {row.key}", disabled=number == count)
        label = f"{'Close' if unfolded else 'Edit'} step {number}"
        button(label, row.unfold, not unfolded, key=f"unfold {row.key}", width=120)


def _unfolded(row: _Row, place: LessonPlace) -> None:
    state, step, key = row.state, row.step, f"step {row.key}"
    scene = open_scene(state, place, row.lesson)
    single = editing.with_steps(row.lesson, [step])
    scenes = questions(single, state.store.load, state.user.sets.load, state.trace) | {step.ask: scene}
    change = partial(row.set, scene)
    before, asking, after = st.columns(3, gap="medium")
    with before:
        title = Bound(f"{key} title", step.title, partial(change, "title"))
        controls.field(st.text_input, "Title of the step", title)
        text = Bound(f"{key} text", step.text, partial(change, "text"))
        controls.field(st.text_area, "Introduction, shown before the question", text, height=96)
    with asking:
        question_fields(key, step, scenes, change)
    with after:
        explanation_fields(state, key, step, scene, change)
    with st.container():
        for warning in (*faults(scene, state.trace), *idle_sliders(scene, state.trace)):
            st.warning(md(warning))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown("**Preview**, as a student sees it", width="stretch")
        if not scene.as_expected:
            button("Accept the engine's answer", row.revise, {"expect": scene.quiz.answer})
        if place.revealed:
            if scene.sliders:
                button("Start from these sliders", _keep_moves, row, place, scene)
            button("Ask again", partial(open_lesson, editing=True), state, row.name, row.at)
    with st.container(border=True):
        show_step(state, place, scene)


def _keep_moves(row: _Row, place: LessonPlace, scene: Scene) -> None:
    if not (moves := moves_made(place, scene)):
        raise InputError("Move a slider in the preview first. The step will then start from there.")
    row.restage(scene, moves)
