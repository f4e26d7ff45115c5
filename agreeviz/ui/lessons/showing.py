"""Setting the scene for the open step, and taking that step into another lesson."""

from typing import Any

from agreeviz.lessons.answers import Scene, set_scene
from agreeviz.lessons.capturing import edits_between, probe_name, self_contained
from agreeviz.lessons.editing import on_screen, with_steps
from agreeviz.lessons.lesson import ON_SEARCH, Lesson, Step
from agreeviz.ui.state.app_state import AppState, LessonPlace
from agreeviz.ui.state.open_set import self_contained as whole_set


def _shown(step: Step) -> object:
    return on_screen(step), step.ask


def follow_the_step(place: LessonPlace, lesson: Lesson) -> None:
    """Undo, or another tab, may have moved or deleted the one that is open."""
    places = [at for at, step in enumerate(lesson.step) if _shown(step) == place.shown]
    place.step = min(places or range(len(lesson.step)), key=lambda at: abs(at - place.step))


def open_scene(state: AppState, place: LessonPlace, lesson: Lesson) -> Scene:
    """The step may have been edited, here or in another tab, since its picture was set up."""
    step = lesson.step[place.step]
    if place.shown not in (None, _shown(step)):
        place.state, place.revealed, place.guess = None, False, None
    place.shown = _shown(step)
    return set_scene(step, lesson.with_own(state.store.load), state.user.sets.load, state.trace)


def moves_made(place: LessonPlace, scene: Scene) -> dict[str, Any]:
    """The entries of the step that differ on screen, as its sliders were moved or another probe was picked."""
    stage, entries = place.state, dict[str, Any]()
    if not stage or scene.step.ask not in ON_SEARCH:
        return entries
    if weights := edits_between(scene.model, stage.model)["weights"]:
        entries["weights"] = scene.step.weights | weights
    if stage.view.probe != scene.probe and (probe := probe_name(stage.trace(), stage.view.probe)):
        entries["probe"] = probe
    return entries


def step_on_screen(state: AppState, place: LessonPlace, lesson: Lesson, scene: Scene) -> list[Lesson]:
    step, sets = lesson.step[place.step], state.user.sets
    if moves := moves_made(place, scene):  # its words were written for something else
        step = step.changed(**moves, question="", explanation="", raising={}, lowering={})
    used = {name: whole_set(state, sets.load(name)) for name in sets.names() if name == step.problem_set}
    return [self_contained(with_steps(lesson, [step]), state.store.load, used)]
