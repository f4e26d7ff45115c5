"""What a lesson's author should be told about a step."""

from agreeviz.lessons.answers import Scene
from agreeviz.lessons.sliding import quiz_at, sliders_of, tasks_of
from agreeviz.search.engine.trace import Search, trace_search


def unexpected(scene: Scene) -> str:
    if scene.as_expected:
        return ""
    return f"The lesson expects “{scene.step.expect}”, but the engine gives “{scene.quiz.answer}”."


def faults(scene: Scene, search: Search = trace_search) -> list[str]:
    """All that the step says and the engine does not bear out."""
    found = [unexpected(scene)]
    for task in tasks_of(scene, sliders_of(scene, among=1)):
        later = (quiz_at(scene, task.slider.name, value, search) for value in task.positions)
        if not any(each.answer != scene.quiz.answer and each.accepts(task.answer) for each in later):
            way = "Raising" if task.is_raised else "Lowering"
            found.append(f"{way} “{task.slider.label}” does not change the answer to “{task.answer}”.")
    return list(filter(None, found))


def idle_sliders(scene: Scene, search: Search = trace_search) -> list[str]:
    """No fault, as a step may be there to show just that."""
    idle = []
    for slider in sliders_of(scene, among=1):
        furthest_first = sorted(slider.positions, key=lambda value: -abs(value - slider.start))
        answers = (quiz_at(scene, slider.name, value, search).answer for value in furthest_first)
        if all(answer == scene.quiz.answer for answer in answers):
            idle.append(f"Moving “{slider.label}” alone never changes the answer.")
    return idle
