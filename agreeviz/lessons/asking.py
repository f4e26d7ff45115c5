"""The questions that a step can ask, each with the engine's answer and with words to start from."""

from typing import NamedTuple

from agreeviz.errors import InputError
from agreeviz.lessons.answers import Scene, Sets, set_scene
from agreeviz.lessons.lesson import ON_SEARCH, Ask, Lesson, Models
from agreeviz.rr.transitive import PARAMETERS
from agreeviz.search.engine.trace import Search
from agreeviz.search.weights import WeightKey, in_group_order
from agreeviz.search.wording.weight_names import plain_name


class Wording(NamedTuple):
    kind: str  # in the list of what can be asked
    title: str
    question: str


WORDINGS: dict[Ask, Wording] = {
    "goal": Wording("What it agrees with", "Find the goal", "What does “{probe}” agree with?"),
    "features": Wording("Which features it gets", "Find the features", "Which features does “{probe}” get?"),
    "grammatical": Wording(
        "Whether it is grammatical", "Judge the sentence", "Does the grammar allow this sentence?"
    ),
    "theory": Wording(
        "Which theory does best", "Compare the theories", "Which theory gets the most examples right?"
    ),
    "difference": Wording(
        "Where they differ", "Compare the two", "In which phase do their derivations differ?"
    ),
    "word order": Wording("The commonest order", "Word order", "Which order is the commonest in {language}?"),
    "object marking": Wording(
        "Which objects are marked", "Object marking", "Which objects are usually marked in {language}?"
    ),
    "reading": Wording("How it is read", "Who did what?", "Which order does the grammar read it as?"),
}


def suggested_words(scene: Scene) -> dict[str, str]:
    wording, probe = WORDINGS[scene.step.ask], scene.sentence[scene.probe].form if scene.probe else ""
    return {
        "title": wording.title,
        "question": wording.question.format(probe=probe, language=scene.step.language),
    }


def questions(single: Lesson, models: Models, sets: Sets, search: Search) -> dict[Ask, Scene]:
    """Those with a choice to make and a definite answer, about what a lesson of one step shows."""
    (step,) = single.step
    found, refusals = {}, []
    for ask in ON_SEARCH if step.ask in ON_SEARCH else [step.ask]:
        asking = step.changed(ask=ask, raising={}, lowering={})
        try:
            scene = set_scene(asking, single.with_own(models), sets, search)
        except InputError as error:
            refusals.append(error)
            continue
        choices = scene.grid.theories if scene.grid else scene.quiz.choices
        if len(choices) > 1 and scene.quiz.answer != "undecided":
            found[asking.ask] = scene
    if refusals and not found:
        raise refusals[0]
    return found


def sliders_on_offer(scene: Scene, search: Search) -> dict[str, str]:
    """Their names in a file, and on screen."""
    if scene.step.ask == "reading":
        return {name: name for name in PARAMETERS}
    if scene.step.ask not in ON_SEARCH:
        return {}
    keys = search(scene.sentence, scene.model).weights_that_matter()
    keys |= {*scene.sliders, *map(WeightKey.parse, scene.step.weights)}
    return {str(key): plain_name(key, scene.model.grammar) for key in in_group_order(keys)}
