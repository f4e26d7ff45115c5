"""A lesson file: TOML that the app writes, and that a teacher can edit. docs/teaching.md has the format."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from agreeviz import classics
from agreeviz.files import read_bytes
from agreeviz.paths import ASSETS
from agreeviz.problems.problem_set import MOST_THEORIES
from agreeviz.schema import Record, check_format, parse_toml, validate
from agreeviz.search.grammar import Grammar
from agreeviz.search.model.compiling import compiled
from agreeviz.search.model.files import bundled_model
from agreeviz.search.model.former import former_model
from agreeviz.search.model.model import DEFAULT_MODEL, Model, Steps
from agreeviz.search.model.provenance import Weight

FORMAT = 3
MAX_BYTES = 1_000_000
Ask = Literal[
    "goal", "features", "grammatical", "theory", "difference", "word order", "object marking", "reading"
]
ON_RR: tuple[Ask, ...] = ("difference", "word order", "object marking", "reading")
ON_SEARCH: tuple[Ask, ...] = ("goal", "features", "grammatical")
ON_COUNTS: tuple[Ask, ...] = ("word order", "object marking")  # which need no sentence
MOST_STEPS = 100
Models = Callable[[str], Model]


class Step(Record):
    title: str
    text: str = ""
    sentence: str | None = None  # an example's ID in the gallery
    tree: str | None = None  # or plain English, CoNLL-U, labelled brackets or a glossed example
    problem_set: str | None = None  # or a saved set's name, or examples; `sentence` is then one of them
    theories: Annotated[tuple[str, ...], Field(max_length=MOST_THEORIES)] = ()  # in place of the set's own
    model: str = DEFAULT_MODEL
    weights: dict[str, Weight] = Field(default_factory=dict)
    steps: Steps | None = None
    theory: dict[str, Any] = Field(default_factory=dict)
    probe: str | None = None
    sliders: tuple[str, ...] = ()
    # By slider, the answer that moving it that way brings. It is checked, like `expect`, and set as a task.
    raising: dict[str, str] = Field(default_factory=dict)
    lowering: dict[str, str] = Field(default_factory=dict)
    beside: str | None = None  # for "difference": the other example
    language: str = "Hebrew"  # for questions on RR: whose built-in tables
    parameters: dict[str, float] = Field(default_factory=dict)  # for "reading": probabilities that are moved
    question: str
    ask: Ask = "goal"
    expect: str | None = None
    explanation: str = ""

    @field_validator("sentence", "probe", "beside", "expect", mode="before")
    @classmethod
    def _unquoted(cls, value: object) -> object:
        """A teacher may well write `sentence = 2` or `expect = true`."""
        if isinstance(value, bool):
            return "yes" if value else "no"
        return str(value) if isinstance(value, int) else value

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.ask == "theory" and not self.problem_set:
            raise ValueError("a question about theories needs examples, in “problem_set”")
        sources = bool(self.tree) + bool(self.sentence or self.problem_set)
        if sources > 1 or not (sources or self.ask in ON_COUNTS):
            raise ValueError("give either a sentence from the gallery, a tree of your own, or a problem set")
        if self.ask == "difference" and not self.beside:
            raise ValueError("a question about a difference needs another sentence, in “beside”")
        return self

    def changed(self, **entries: object) -> "Step":
        """An entry at its default is left out, as a person would. The model's default depends on the sentence."""
        written = self.model_dump(mode="json", exclude_unset=True) | entries
        whole = validate(Step, written, "The step")
        needed = {"model", *whole.model_dump(exclude_defaults=True)} & written.keys()
        return Step.model_validate(whole.model_dump(mode="json", include=needed))


class Rival(Record):
    """A column of a grid: another model, with some changes."""

    model: str
    weights: dict[str, Weight] = Field(default_factory=dict)
    steps: Steps | None = None
    theory: dict[str, Any] = Field(default_factory=dict)


class Lesson(Record):
    format: int
    title: str
    summary: str = ""
    unit: str = ""  # its heading in the course. Units come in the order of their first lessons.
    place: int = 0  # in the course: the lowest comes first
    step: Annotated[tuple[Step, ...], Field(min_length=1, max_length=MOST_STEPS)]
    # What the lesson brings with it, by the names that its steps use.
    rivals: dict[str, Rival] = Field(default_factory=dict)
    grammars: dict[str, Grammar] = Field(default_factory=dict)
    models: dict[str, Model] = Field(default_factory=dict)

    @field_validator("format")
    @classmethod
    def _readable(cls, version: int) -> int:
        return check_format(version, FORMAT)

    def with_own(self, others: Models) -> Models:
        """Finds a model by name: the lesson's own first, and then any other."""

        def unedited(name: str) -> Model:
            if name in self.grammars:
                return compiled(self.grammars[name])
            return self.models.get(name) or others(name)

        def model(name: str) -> Model:
            if not (rival := self.rivals.get(name)):
                return unedited(name)
            base = unedited(rival.model)
            return base.edited(rival.weights, rival.steps, base.theory.switched(**rival.theory))

        return model

    def upgraded(self, models: Models) -> "Lesson":
        """In today's format. Up to format 2, a step may move weights that only a classic's former model has."""
        if self.format == FORMAT:
            return self
        steps, brought = [], dict(self.models)
        for step in self.step:
            former = former_model(step.model, [*step.weights, *step.sliders])
            if former and models(step.model) == bundled_model(step.model):
                brought[name := f"{step.model}, format 2"] = former
                steps.append(step.changed(model=name))
            else:
                steps.append(step)
        return self.model_copy(update={"format": FORMAT, "step": tuple(steps), "models": brought})


@lru_cache(maxsize=64)  # the list of lessons reads them all at every click
def parse_lesson(data: bytes, name: str) -> Lesson:
    return validate(Lesson, parse_toml(data, name, MAX_BYTES), name)


def in_course_order(lessons: Mapping[str, Lesson]) -> dict[str, Lesson]:
    """By place, with each unit's lessons together."""
    names = sorted(lessons, key=lambda name: (lessons[name].place, name))
    units = [lessons[name].unit for name in names]
    return {name: lessons[name] for name in sorted(names, key=lambda name: units.index(lessons[name].unit))}


@cache
def bundled_lessons() -> dict[str, bytes]:
    """In the order of the course."""
    paths = {path.parent.name: path for path in classics.FOLDER.glob("*/lesson.toml")}
    paths |= {path.stem: path for path in (ASSETS / "lessons").glob("*.toml")}
    files = {name: read_bytes(path) for name, path in paths.items()}
    lessons = {name: parse_lesson(data, f"{name}.toml") for name, data in files.items()}
    return {name: files[name] for name in in_course_order(lessons)}
