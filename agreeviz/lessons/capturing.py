"""From what is on screen to a lesson of one step, which opens the same for anyone."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import isclose
from typing import Any

from agreeviz.classics import systems
from agreeviz.formats.gallery import gallery
from agreeviz.formats.writer import to_conllu
from agreeviz.lessons.editing import added, with_steps
from agreeviz.lessons.lesson import FORMAT, ON_COUNTS, Ask, Lesson, Models, Rival, Step
from agreeviz.problems.classics import classic_set
from agreeviz.problems.problem_set import FOUND, ProblemSet
from agreeviz.rr.transitive import PARAMETERS, ClauseGrammar, Distribution
from agreeviz.search.engine.trace import Trace
from agreeviz.search.model.compiling import compiled
from agreeviz.search.model.files import bundled_model, bundled_names
from agreeviz.search.model.model import Model
from agreeviz.search.theory import SWITCHES
from agreeviz.storage.workspace import free_name
from agreeviz.trees.sentence import Sentence

_BLANK = Step(title="", question="", sentence="1")
_NOTHING = Lesson(format=FORMAT, title="", step=(_BLANK,))
_NOT_IN_A_SEARCH = {"description", "notation"}
_ALL_BUT_IMPOSSIBLE = 1e-9


def _single(lesson: Lesson, **entries: object) -> Lesson:
    return lesson.model_copy(update={"step": (_BLANK.changed(**{"sentence": None, **entries}),)})


def _sentence(sentence: Sentence) -> dict[str, str]:
    if sentence in gallery().sentences:
        return {"sentence": sentence.sent_id}
    return {"tree": to_conllu([sentence]).removesuffix("\n")}


def _bringing(lesson: Lesson, model: Model, name: str) -> tuple[Lesson, str]:
    """With an unedited model inside, unless everyone has it, and its name there."""
    if model.name in bundled_names() and model == bundled_model(model.name):
        return lesson, model.name
    if name == FOUND:  # which a problem set would find anew
        name = f"the {FOUND}"
    elif name in bundled_names():
        name = free_name(name, bundled_names())
    if model.grammar:
        stated = compiled(model.grammar).model_dump(exclude=_NOT_IN_A_SEARCH)
        if stated == model.model_dump(exclude=_NOT_IN_A_SEARCH):
            return lesson.model_copy(update={"grammars": lesson.grammars | {name: model.grammar}}), name
    return lesson.model_copy(update={"models": lesson.models | {name: model.portable()}}), name


def edits_between(base: Model, model: Model) -> dict[str, Any]:
    """As a step or a rival has them."""
    return {
        "weights": {key: value for key, value in model.weights.items() if value != base.weights.get(key)},
        "steps": None if model.steps == base.steps else model.steps,
        "theory": {name: model.theory[name] for name in SWITCHES if model.theory[name] != base.theory[name]},
    }


def probe_name(trace: Trace, chosen: int | None) -> str | None:
    """Its form if that is enough, as it reads better in the file."""
    if not (probe := trace.probe(chosen or 0)):
        return None
    return probe.form if trace.probe_called(probe.form).id == probe.id else str(probe.id)


def search_step(trace: Trace, probe: int | None) -> Lesson:
    base = trace.model.unedited
    lesson, name = _bringing(_NOTHING, base, base.name)
    edits = edits_between(base, trace.model)
    return _single(lesson, **_sentence(trace.sentence), model=name, probe=probe_name(trace, probe), **edits)


def grid_step(problems: ProblemSet, theories: Mapping[str, Model]) -> Lesson:
    classic = next((name for name in systems() if classic_set(name).examples == problems.examples), None)
    its_own = classic_set(classic).models if classic else {}
    lesson, columns = _NOTHING, []
    for column, model in theories.items():
        edits = edits_between(model.unedited, model)
        if not any(edits.values()) and its_own.get(column) == model:
            columns.append(column)
            continue
        lesson, name = _bringing(lesson, model.unedited, column)
        if any(edits.values()) or name in columns:
            rival, name = Rival(model=name, **edits), f"{column}, edited"
            lesson = lesson.model_copy(update={"rivals": lesson.rivals | {name: rival}})
        columns.append(name)
    return _single(lesson, problem_set=classic or problems.examples, theories=columns, ask="theory")


def rr_step(
    ask: Ask, language: str, sentences: Sequence[Sentence], parameters: Mapping[str, float]
) -> Lesson:
    """A question about a difference takes two sentences."""
    if ask in ON_COUNTS:
        return _single(_NOTHING, language=language, ask=ask)
    first, *others = map(_sentence, sentences)
    beside = next((text for other in others for text in other.values()), None)
    return _single(_NOTHING, **first, beside=beside, language=language, ask=ask, parameters=parameters)


def parameters_between(counted: ClauseGrammar, grammar: ClauseGrammar) -> dict[str, float]:
    """Moves that lead from one to the other, in their order. A move keeps the other outcomes' proportions."""
    parameters, now = {}, counted
    for parameter, (name, outcome) in PARAMETERS.items():
        wanted, has = grammar.distributions[name], now.distributions[name]
        unmoved = _unmoved(name, counted.distributions[name], wanted)
        ratio = wanted[outcome] / max(wanted[unmoved], _ALL_BUT_IMPOSSIBLE)
        if outcome != unmoved and not isclose(ratio, has[outcome] / has[unmoved], rel_tol=1e-6):
            odds = ratio * has[unmoved] / sum(p for other, p in has.items() if other != outcome)
            parameters[parameter] = round(odds / (1 + odds), 12)
            now = now.moved(parameter, parameters[parameter])
    return parameters


def _unmoved(name: str, counted: Distribution, wanted: Distribution) -> str:
    """An outcome that has no slider, or else one of those that have kept their proportions."""
    if without := [outcome for outcome in counted if (name, outcome) not in PARAMETERS.values()]:
        return without[0]
    growth = {outcome: round(wanted[outcome] / p, 6) for outcome, p in counted.items() if wanted[outcome]}
    return max(growth, key=lambda outcome: Counter(growth.values())[growth[outcome]])


def self_contained(lesson: Lesson, models: Models, sets: Mapping[str, ProblemSet]) -> Lesson:
    """With the saved models and problem sets that a file names, for a reader who lacks them."""
    singles = [with_steps(lesson, [step]) for step in lesson.step]
    filled = [_filled(single, models, sets) for single in singles]
    if filled == singles:
        return lesson
    whole = with_steps(lesson, [])
    for single in filled:
        whole = added(whole, single).lesson
    return whole


def _filled(single: Lesson, models: Models, sets: Mapping[str, ProblemSet]) -> Lesson:
    (step,), brought = single.step, dict[str, Model]()
    at_hand = {*single.rivals, *single.grammars, *single.models}
    if (set_name := (step.problem_set or "").strip()) in systems():
        at_hand |= set(classic_set(set_name).models)
    elif problems := sets.get(set_name):
        step = step.changed(problem_set=problems.examples, theories=step.theories or problems.theories)
        brought |= problems.models
    named = [*step.theories, *(rival.model for rival in single.rivals.values())]
    for name in [step.model, *named] if "model" in step.model_fields_set else named:
        if name in at_hand or name in brought:
            continue
        if name not in bundled_names() or models(name) != bundled_model(name):
            brought[name] = models(name).portable()
    if not brought and step is single.step[0]:
        return single
    return single.model_copy(update={"step": (step,), "models": single.models | brought})
