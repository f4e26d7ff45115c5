"""Changing the user's own lessons, with Undo."""

from functools import partial

from agreeviz.lessons.editing import Edit
from agreeviz.lessons.lesson import Lesson
from agreeviz.ui.state.app_state import Action, AppState, LessonPlace, Notice
from agreeviz.ui.state.lesson_work import LessonChange

_MOST_UNDONE = 200


def open_lesson(state: AppState, name: str, step: int = 0, *, editing: bool = False) -> None:
    state.lesson = LessonPlace(name, step, editing=editing)


def note_change(state: AppState, lesson: str, doing: str, undo: Action) -> LessonChange:
    work = state.lesson_work
    work.changes = [*work.changes[-_MOST_UNDONE:], LessonChange(lesson, doing, undo)]
    return work.changes[-1]


def change_lesson(state: AppState, name: str, seen: Lesson, edit: Edit, doing: str) -> LessonChange | None:
    """Returns None if the lesson stays as it is."""
    apply = partial(state.user.lessons.change, name, seen=seen, models=state.store.load)
    undo = apply(edit)
    return note_change(state, name, doing, partial(apply, undo)) if undo else None


def last_change(state: AppState, lesson: str) -> LessonChange | None:
    return next((change for change in reversed(state.lesson_work.changes) if change.lesson == lesson), None)


def undo_change(state: AppState, change: LessonChange | None) -> None:
    if change and change in state.lesson_work.changes:
        state.lesson_work.changes.remove(change)  # also if it is refused, or it would block the earlier ones
        change.undo()
        state.notice = Notice("success", f"Undid {change.name}.")


def offer_undo(state: AppState, said: str, change: LessonChange | None) -> None:
    if change:
        state.notice = Notice("success", said, partial(undo_change, state, change))
