"""Changes to a lesson. Each comes with the change that takes it back, which spares whatever was done since."""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import Any, NamedTuple

from agreeviz.errors import InputError
from agreeviz.lessons.lesson import MOST_STEPS, Lesson, Step
from agreeviz.search.model.files import bundled_names
from agreeviz.storage.workspace import free_name

_TABLES = ("grammars", "models", "rivals")  # rivals last, as they name the others
_WORDING = {"title", "text", "question", "ask", "expect", "explanation", "sliders", "raising", "lowering"}


class Edited(NamedTuple):
    lesson: Lesson  # it may have no step left, and is then not to be saved
    undo: "Edit"


Edit = Callable[[Lesson], Edited]


def on_screen(step: Step) -> dict[str, Any]:
    """What the step shows, apart from what it says and asks."""
    return step.model_dump(exclude=_WORDING)


def with_its_tasks(step: Step) -> Step:
    """Without those for sliders that it no longer offers."""
    tasks = {"raising": step.raising, "lowering": step.lowering}
    return step.changed(
        **{way: {name: task[name] for name in task if name in step.sliders} for way, task in tasks.items()}
    )


def with_steps(lesson: Lesson, steps: Iterable[Step]) -> Lesson:
    """It keeps only the grammars and models that these steps use."""
    steps = tuple(steps)
    used = {name for step in steps for name in (step.model, *step.theories)}
    used |= {rival.model for name, rival in lesson.rivals.items() if name in used}
    tables = {
        table: {name: each for name, each in getattr(lesson, table).items() if name in used}
        for table in _TABLES
    }
    return lesson.model_copy(update={"step": steps, **tables})


def place_of(lesson: Lesson, seen: Step, near: int) -> int | None:
    """Where a step is now. Another tab may have moved it, reworded it or deleted it."""

    def likeness(place: int) -> tuple[int, int]:
        same = sum(getattr(lesson.step[place], entry) == getattr(seen, entry) for entry in _WORDING)
        return same, -abs(place - near)

    places = [
        place
        for place, step in enumerate(lesson.step)
        if on_screen(step) == on_screen(seen) and (step.ask == seen.ask or place == near)
    ]
    return max(places, key=likeness, default=None)


def _found(lesson: Lesson, seen: Step, near: int) -> int:
    if (place := place_of(lesson, seen, near)) is None:
        raise InputError("That step is no longer in the lesson.")
    return place


def _joined(lesson: Lesson, other: Lesson, reserved: Collection[str]) -> tuple[Lesson, dict[str, str]]:
    """With what `other` brings, and the name that each thing has here. Two found grammars may differ."""
    tables = {table: dict(getattr(lesson, table)) for table in _TABLES}
    names: dict[str, str] = {}
    for table, held in tables.items():
        for name, brought in getattr(other, table).items():
            if table == "rivals":
                brought = brought.model_copy(update={"model": names.get(brought.model, brought.model)})
            same = (here for here, each in held.items() if each.model_dump() == brought.model_dump())
            taken = [*reserved, *(here for each in tables.values() for here in each)]
            fresh = free_name(name, taken) if name in taken else name
            names[name] = next((here for here in same if here.startswith(name)), fresh)
            held[names[name]] = brought
    return lesson.model_copy(update=tables), names


def added(lesson: Lesson, single: Lesson, place: int = MOST_STEPS) -> Edited:
    """`single` is a lesson of one step."""
    if len(lesson.step) == MOST_STEPS:
        raise InputError(f"A lesson holds up to {MOST_STEPS} steps. Start another one.")
    in_use = [name for step in lesson.step for name in (step.model, *step.theories)]
    joined, names = _joined(lesson, single, [*bundled_names(), *in_use])
    (step,) = single.step
    renamed: dict[str, object] = {"theories": [names.get(name, name) for name in step.theories]}
    if step.model in names:
        renamed["model"] = names[step.model]
    if step.ask == "theory" and step.expect in names:
        renamed["expect"] = names[step.expect]
    step, place = step.changed(**renamed), min(place, len(lesson.step))
    steps = [*lesson.step[:place], step, *lesson.step[place:]]
    return Edited(with_steps(joined, steps), partial(removed, seen=step, near=place))


def removed(lesson: Lesson, seen: Step, near: int) -> Edited:
    steps = list(lesson.step)
    step = steps.pop(place := _found(lesson, seen, near))
    return Edited(with_steps(lesson, steps), partial(added, single=with_steps(lesson, [step]), place=place))


def moved(lesson: Lesson, seen: Step, near: int, by: int) -> Edited:
    steps = list(lesson.step)
    step = steps.pop(place := _found(lesson, seen, near))
    steps.insert(new := min(max(place + by, 0), len(steps)), step)
    return Edited(with_steps(lesson, steps), partial(moved, seen=step, near=new, by=place - new))


def revised(lesson: Lesson, single: Lesson, near: int, entries: dict[str, Any]) -> Edited:
    """Some entries of the step in `single`. If that was deleted elsewhere, it comes back: typing is not lost."""
    (seen,) = single.step
    if (place := place_of(lesson, seen, near)) is None:
        return added(lesson, with_steps(single, [seen.changed(**entries)]), near)
    steps = list(lesson.step)
    before = steps[place].model_dump(mode="json", include=set(entries))
    steps[place] = steps[place].changed(**entries)
    undo = partial(revised, single=with_steps(lesson, [steps[place]]), near=place, entries=before)
    return Edited(with_steps(lesson, steps), undo)


def described(lesson: Lesson, entry: str, text: str) -> Edited:
    """`entry` is the title, the summary or the unit."""
    undo = partial(described, entry=entry, text=getattr(lesson, entry))
    return Edited(lesson.model_copy(update={entry: text}), undo)
