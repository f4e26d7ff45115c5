"""A step's sliders: where they can go, and the answer that each position gives."""

from collections.abc import Sequence
from typing import NamedTuple

from agreeviz.lessons import quiz
from agreeviz.lessons.answers import Scene, on_search
from agreeviz.lessons.lesson import Ask
from agreeviz.lessons.quiz import Quiz
from agreeviz.rr.transitive import readings
from agreeviz.search.engine.trace import Search
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.keeping import judge_keeping
from agreeviz.search.weights import WeightKey, weight_of
from agreeviz.search.wording.weight_names import plain_name

# A web page stores every combination of positions, so the more sliders it has, the fewer each gets.
_OFFSETS = {1: range(-24, 25, 4), 2: range(-24, 25, 8), 3: range(-24, 25, 12), 4: range(-24, 25, 24)}
_FINE = (0, 0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 1)
_PROBABILITIES = {1: _FINE, 2: _FINE, 3: (0, 0.1, 0.5, 0.9, 1), 4: (0, 1)}
MOST_SLIDERS = len(_OFFSETS)


class Slider(NamedTuple):
    name: str  # as the lesson's file has it
    label: str
    start: float
    positions: list[float]  # from the lowest, with the start among them


def weight_slider(model: Model, key: WeightKey, among: int) -> Slider:
    start = weight_of(key, model.weights)
    positions = [start + offset for offset in _OFFSETS[min(among, MOST_SLIDERS)]]
    return Slider(key, plain_name(key, model.grammar), start, positions)


def sliders_of(scene: Scene, among: int | None = None) -> list[Slider]:
    """Each has the positions that it gets among so many sliders, or else among those of the step."""
    names = scene.step.sliders
    among = min(among or len(scene.sliders or names), MOST_SLIDERS)
    if scene.clause:
        starts = {name: scene.clause.grammar.p(name) for name in names}
        return [Slider(name, name, p, sorted({*_PROBABILITIES[among], p})) for name, p in starts.items()]
    as_written = {WeightKey.parse(name): name for name in names} if scene.sliders else {}
    return [
        weight_slider(scene.model, key, among)._replace(name=as_written.get(key, key))
        for key in dict.fromkeys(scene.sliders)
    ]


def quiz_at(scene: Scene, name: str, value: float, search: Search) -> Quiz:
    """The step's question again, with one slider moved."""
    if scene.clause:
        return quiz.on_readings(readings(scene.clause.grammar.moved(name, value), scene.clause.arguments))
    assert scene.probe
    verdict = judge_keeping(search(scene.sentence, scene.model.edited({name: value})))
    return on_search(scene.step.ask, verdict, scene.probe)


class Task(NamedTuple):
    """What a lesson says that a slider does."""

    slider: Slider
    is_raised: bool
    answer: str
    ask: Ask

    @property
    def positions(self) -> Sequence[float]:
        """The nearest first."""
        start, positions = self.slider.start, self.slider.positions
        if self.is_raised:
            return [value for value in positions if value > start]
        return [value for value in reversed(positions) if value < start]

    def __str__(self) -> str:
        outcomes = {"yes": "derived", "no": "ruled out"}
        until = {
            "goal": f"the goal is {self.answer}",
            "features": f"the probe gets {self.answer}",
            "grammatical": f"the sentence is {outcomes.get(self.answer, self.answer)}",
            "reading": f"the reading is {self.answer}",
        }
        return f"{'Raise' if self.is_raised else 'Lower'} “{self.slider.label}” until {until[self.ask]}."


def tasks_of(scene: Scene, sliders: Sequence[Slider]) -> list[Task]:
    return [
        Task(slider, is_raised, stated[slider.name], scene.step.ask)
        for slider in sliders
        for is_raised, stated in ((True, scene.step.raising), (False, scene.step.lowering))
        if slider.name in stated
    ]
