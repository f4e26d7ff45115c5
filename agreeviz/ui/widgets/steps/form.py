"""What opens under Add to a lesson."""

from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

import streamlit as st

from agreeviz.errors import InputError, quoted
from agreeviz.lessons.answers import Scene
from agreeviz.lessons.asking import questions, sliders_on_offer, suggested_words
from agreeviz.lessons.checking import idle_sliders
from agreeviz.lessons.editing import added, removed, with_its_tasks, with_steps
from agreeviz.lessons.lesson import ON_SEARCH, Ask, Lesson
from agreeviz.lessons.sliding import MOST_SLIDERS
from agreeviz.lessons.store import to_toml
from agreeviz.rr.transitive import PARAMETERS
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.lesson_work import LessonChange, StepDraft
from agreeviz.ui.state.own_lessons import change_lesson, note_change, offer_undo, open_lesson
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button
from agreeviz.ui.widgets.controls import Bound
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.leading import leading_in
from agreeviz.ui.widgets.steps.fields import explanation_fields, question_fields

_NEW, _UNTITLED = "", "My lesson"
_SUGGESTED = 2  # sliders


class _Offer(NamedTuple):
    single: Lesson
    scene: Scene


def step_form(state: AppState, shown: list[Lesson], key: str) -> None:
    draft, offers = state.lesson_work.draft, _offers(state, shown)

    if state.notice and state.notice.kind == "success":
        state.notice = None  # the one for the last step could cover the buttons

    def change(entry: str, value: object) -> None:
        if entry == "ask":
            draft.ask = str(value)
        else:
            draft.entries[entry] = value

    _lesson_fields(state, draft, key)
    (step,) = _drafted(state, draft, offers).step
    scenes = {ask: offer.scene for ask, offer in offers.items()}
    question_fields(f"new step {key}", step, scenes, change)
    explanation_fields(state, f"new step {key}", step, scenes[step.ask], change)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        for label, opening in (("Add the step", False), ("Add it and open the lesson", True)):
            adding = partial(_add, state, draft, offers, opening)
            button(label, adding, key=f"{label} {key}", type="secondary" if opening else "primary")
        st.caption(md(_kept(scenes[step.ask])), width="stretch")


def _kept(scene: Scene) -> str:
    if scene.grid:
        return "It keeps the grid."
    if scene.table:
        return "It keeps the table."
    return f"It keeps {quoted(scene.sentence.judgement + scene.sentence.text, 36)}."


def _offers(state: AppState, shown: list[Lesson]) -> dict[Ask, _Offer]:
    offers: dict[Ask, _Offer] = {}
    refusal = "There is nothing to choose between here, so there is no question to ask."
    for single in shown:
        try:
            found = questions(single, state.store.load, state.user.sets.load, state.trace)
        except InputError as error:
            found, refusal = {}, str(error)
        offers |= {ask: _Offer(single, scene) for ask, scene in found.items()}
    if not offers:
        raise InputError(refusal)
    return offers


def _chosen_lesson(draft: StepDraft, lessons: dict[str, Lesson]) -> str:
    return draft.lesson if draft.lesson and draft.lesson in lessons else _NEW


def _lesson_fields(state: AppState, draft: StepDraft, key: str) -> None:
    lessons = state.user.lessons.readable()
    titles = {_NEW: "A new lesson"} | {name: lesson.title for name, lesson in lessons.items()}
    repeated = [title for title in titles.values() if list(titles.values()).count(title) > 1]
    titles |= {name: f"{title} ({name})" for name, title in titles.items() if title in repeated}
    chosen = _chosen_lesson(draft, lessons)
    with st.container(horizontal=True):
        if lessons:
            bound = Bound(f"new step {key} lesson", chosen, partial(setattr, draft, "lesson"))
            controls.select("Add it to", titles, bound, titles.__getitem__)
        if chosen == _NEW:
            bound = Bound(f"new step {key} name", draft.lesson_title, partial(setattr, draft, "lesson_title"))
            controls.field(st.text_input, "Title of the new lesson", bound, placeholder=_UNTITLED)


def _drafted(state: AppState, draft: StepDraft, offers: dict[Ask, _Offer]) -> Lesson:
    """The lesson of one step, with all that has been typed so far."""
    ask = next((ask for ask in offers if ask == draft.ask), next(iter(offers)))
    single, scene = offers[ask]
    (step,) = single.step
    entries: dict[str, object] = {}
    if step.ask != ask or not step.question:  # or else it is another lesson's step, which keeps its words
        entries = {**suggested_words(scene), "explanation": "", "raising": {}, "lowering": {}}
    entries |= {entry: text for entry, text in draft.entries.items() if entry != "question" or text.strip()}
    offered = sliders_on_offer(scene, state.trace)
    wanted = draft.entries["sliders"] if "sliders" in draft.entries else suggested_sliders(state, scene)
    settled = {
        "ask": ask,
        "expect": scene.quiz.answer,
        "sliders": [name for name in wanted if name in offered],
    }
    return with_steps(single, [with_its_tasks(step.changed(**entries | settled))])


def suggested_sliders(state: AppState, scene: Scene) -> list[str]:
    """Those that were moved, or else the first of Explore's that can change the answer."""
    step = scene.step
    if step.sliders:
        return [*step.sliders]
    if step.ask == "reading":
        orders = [choice for choice in scene.quiz.choices if choice in PARAMETERS]
        return [*step.parameters][:MOST_SLIDERS] or orders
    if step.ask not in ON_SEARCH:
        return []
    trace = state.trace(scene.sentence, scene.model)
    that_matter = trace.weights_that_matter()
    if moved := [name for name in step.weights if name in that_matter]:
        return moved[:MOST_SLIDERS]
    leading = leading_in(trace, scene.probe)
    telling = (key for key in leading if not idle_sliders(replace(scene, sliders=[key]), state.trace))
    return [str(key) for key in islice(telling, _SUGGESTED)]


def _add(state: AppState, draft: StepDraft, offers: dict[Ask, _Offer], opening: bool) -> None:
    if state.lesson_work.draft is not draft:
        return  # the second click of a double one
    single, lessons = _drafted(state, draft, offers), state.user.lessons.readable()
    change: LessonChange | None
    if name := _chosen_lesson(draft, lessons):
        title, place = lessons[name].title, len(lessons[name].step)
        change = change_lesson(state, name, lessons[name], partial(added, single=single), "adding a step")
    else:
        title, place = draft.lesson_title.strip() or _UNTITLED, 0
        lesson = single.model_copy(update={"title": title, "summary": "", "unit": "", "place": 0})
        name = state.user.lessons.add(title, to_toml(lesson), state.lesson_work.lent)
        removing = partial(removed, seen=lesson.step[0], near=0)
        undo = partial(state.user.lessons.change, name, removing, lesson, state.store.load)
        change = note_change(state, name, "adding a step", undo)
    state.lesson_work.draft = StepDraft(draft.number + 1, name)
    state.notice = None
    if not opening:
        offer_undo(
            state, f"This is now step {place + 1} of {quoted(title, 80)}, on the Lessons page.", change
        )
    else:
        open_lesson(state, name, place, editing=True)
        state.go_to("lessons")
