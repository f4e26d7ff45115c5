"""A model, which is stored as JSON that a person can read, diff and write.

>>> nepali = load_model("hindi").edited({"case:Erg": 8.0})
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from numbers import Integral, Real
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, PrivateAttr, field_validator, model_validator

from agreeviz.errors import MAX_STEPS, MAX_WEIGHT, InputError
from agreeviz.glosses.notation import Notation, in_notation
from agreeviz.schema import Record, check_format, unique
from agreeviz.search.grammar import MARKERS, Grammar, ProbeRule
from agreeviz.search.model.provenance import Provenance, Training, Weight
from agreeviz.search.model.slips import misspelt_weight, nearest_that_applies
from agreeviz.search.theory import SWITCHES, Theory
from agreeviz.search.visible import Lane
from agreeviz.search.weights import WeightKey
from agreeviz.syntax.profile import Defaults, Layers, Profile, bundled_profile
from agreeviz.trees.labels import VERBAL, Layer, layer_name, layered, misspelt_relation
from agreeviz.trees.sentence import Sentence, base_relation
from agreeviz.trees.sud import in_sud, sud_majority
from agreeviz.trees.treebank import Treebank

FORMAT, NEWEST_FORMAT = 2, 3  # one without a grammar or a learned profile stays readable by older releases
DEFAULT_MODEL = "hindi"

_OF_PHRASES = ("head", "TP", "IP", "CP", "vP", "VP", "DP", "NP")

Steps = Annotated[int, Field(ge=1, le=MAX_STEPS, strict=True)]


def in_searching_order(feature: str | None) -> int:
    return {"Person": 0, "Number": 1}.get(feature or "", 2)


class Encoding(NamedTuple):
    """All that the encoding of a tree depends on. Models that share it can share encoded treebanks."""

    default: tuple[tuple[str, str], ...]
    probes: tuple[str, ...] = VERBAL
    profile: Profile | None = None
    theory: Theory = Theory()
    layers: tuple[Layer, ...] = (None,)  # each probing word searches once for each
    extended: bool = False
    infers: bool = False
    sud: bool = False
    grammar: Grammar | None = None  # says which searches each word makes

    def __hash__(self) -> int:
        return hash((self.default, self.probes, self.theory, self.layers))

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(feature for feature, _ in self.default)

    @property
    def split_features(self) -> tuple[str, ...]:
        return tuple(sorted(self.features, key=in_searching_order)) if self.theory.splits else ()

    @property
    def most_searches(self) -> int:
        """Of one word."""
        return len(self.layers) + len(self.split_features[1:])

    @property
    def learned_profile(self) -> Profile | None:
        return self.profile if self.profile and self.profile.learned else None

    @property
    def has_rounds(self) -> bool:
        return bool(self.grammar and any(rule.goes_on for rule in self.grammar.probe))

    def rule_of(self, lane: Lane) -> ProbeRule | None:
        return self.grammar.probe[lane.rule] if self.grammar and lane.rule is not None else None

    @property
    def valued(self) -> list[str]:
        """The features as a probe has them, with their layers."""
        return [
            layered(feature, layer)
            for layer in self.layers
            if layer != MARKERS["none"]
            for feature in self.features
        ]


class Model(Record):
    format: int
    name: str = "unnamed"
    description: str | None = None
    credit: str | None = None
    language: str | None = None
    profile: Profile | None = None  # a user's own profile, or a learned one, travels inside the model
    steps: Steps = 3
    probes: tuple[str, ...] = VERBAL
    theory: Theory = Theory()
    layers: Layers = ()
    extended: bool = False  # with joint weights
    infers: bool = False  # only nominals are goals, and they offer what a linguist knows them to have
    sud: bool = False  # what it infers, it reads off Surface-syntactic UD
    grammar: Grammar | None = None  # what its weights were compiled from
    notation: Notation | None = None  # of the examples that its grammar was found from
    default: Defaults
    weights: dict[WeightKey, Weight]
    training: Training | None = None
    _unedited: "Model | None" = PrivateAttr(None)  # in no file, and no part of equality

    @field_validator("format")
    @classmethod
    def _readable(cls, version: int) -> int:
        return check_format(version, NEWEST_FORMAT)

    @field_validator("language")
    @classmethod
    def _lower_case(cls, code: str | None) -> str | None:
        return (code or "").strip().lower() or None

    @model_validator(mode="after")
    def _has_profile(self) -> Self:
        if self.language and not self.profile:
            bundled_profile(self.language)
        return self

    @field_validator("probes")
    @classmethod
    def _tags(cls, tags: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(tag.strip().upper() for tag in tags)

    @field_validator("weights", mode="before")
    @classmethod
    def _each_once(cls, weights: Any) -> Any:
        if not isinstance(weights, dict):
            return weights
        return unique((WeightKey.parse(name), value) for name, value in weights.items())

    @model_validator(mode="after")
    def _weights_fit(self) -> Self:
        prefixes = {prefix for switch in SWITCHES.values() for prefix in switch.prefixes}
        prefixes |= {kind.name for kind in self.profile.probe} if self.profile else set()
        prefixes |= {*filter(None, self.grammar.prefixes)} if self.grammar else set()
        for key in self.weights:
            if key.layer not in (*self.probe_layers, *prefixes):
                raise ValueError(f"the weight {key} does not fit the model's “layers”, {list(self.layers)}")
            if key.is_joint and not self.extended:
                raise ValueError(f'the joint weight {key} needs "extended": true')
        # A file that the app may have written must open, whatever it holds: `notes` names its slips.
        if not (self.description or self.training):
            for key in self.weights:
                if slip := misspelt_weight(key):
                    raise ValueError(f"in the weight {key}, {slip}")
            if slips := self._misspelt_labels():
                raise ValueError(slips[0])
        return self

    def _misspelt_labels(self) -> list[str]:
        labels = [
            (s.name, label)
            for s, value in self.theory.active()
            if isinstance(value, tuple)
            for label in value
        ]
        slips = [(name, misspelt_relation(label)) for name, label in labels if label.islower()]
        return [f"among the {name}, {slip}" for name, slip in slips if slip]

    def reading(self, treebank: Treebank) -> Treebank:
        """With its labels read as they were in the examples that the grammar was found from."""
        if not self.notation:
            return treebank
        return replace(treebank, sentences=tuple(in_notation(treebank.sentences, self.notation)))

    def notes(self) -> list[str]:
        """The weights that can never apply, each with the nearest that can."""
        seen = self.training.seen if self.training else {}
        nearest = {key: nearest_that_applies(key) for key in self.weights if not (seen.get(key) or self.sud)}
        notes = [
            f"The weight {key} can never apply to standard trees. Did you mean {near}?"
            for key, near in nearest.items()
            if near
        ]
        return notes + [slip[0].upper() + slip[1:] for slip in self._misspelt_labels()]

    @property
    def provenance(self) -> Provenance:
        return Provenance.of(self.training)

    @property
    def probe_layers(self) -> tuple[Layer, ...]:
        return tuple(layer or None for layer in self.layers) or (None,)

    @property
    def encoding(self) -> Encoding:
        profile = self.profile or (bundled_profile(self.language) if self.language else None)
        return Encoding(
            tuple(self.default.items()),
            self.probes,
            profile,
            self.theory,
            self.probe_layers,
            self.extended,
            self.infers,
            self.sud,
            self.grammar,
        )

    def edited(
        self, weights: Mapping[Any, float], steps: int | None = None, theory: Theory | None = None
    ) -> "Model":
        """A copy with some weights, the number of steps or the theory changed. It remembers `unedited`."""
        for name, value in weights.items():
            if not isinstance(value, float | Real):
                raise InputError(f"{name} is {value!r}, but a weight must be a number.")
            if not abs(value) <= MAX_WEIGHT:  # also true of NaN
                raise InputError(f"{name} is {value:g}, but a weight must be within ±{MAX_WEIGHT:,}.")
        if steps is not None and not (isinstance(steps, int | Integral) and 1 <= steps <= MAX_STEPS):
            raise InputError(f"The number of steps must be from 1 to {MAX_STEPS}, not {steps!r}.")
        changed = {WeightKey.parse(name): float(value) for name, value in weights.items()}
        edited = self.model_copy(
            update={
                "weights": self.weights | changed,
                "steps": steps or self.steps,
                "theory": theory or self.theory,
            }
        )
        edited._unedited = self.unedited
        return edited

    @property
    def unedited(self) -> "Model":
        """The model that its name stands for. An edited copy that was given a new name is its own."""
        return self._unedited if self._unedited and self._unedited.name == self.name else self

    def named(self, name: str) -> "Model":
        """As a model in its own right, whatever edits led to it."""
        own = self.model_copy(update={"name": name})
        own._unedited = None
        return own

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and vars(self) == vars(other)

    def with_changes(self, edited: "Model", name: str, changes: int) -> "Model":
        """`edited` as a model in its own right. It says where it came from, and keeps the record of training."""
        plural = "" if changes == 1 else "s"
        update: dict[str, Any] = {
            "description": f"{name} with {changes} change{plural}. {self.summary or ''}".strip()
        }
        if self.training:
            update["training"] = self.training.with_changes(changes, edited.weights)
        return edited.model_copy(update=update)

    def shows(self, key: WeightKey) -> bool:
        """Joint weights, and those of one feature or kind of probe, are so many that only the listed ones are shown."""
        return (
            key in self.weights
            or key.base in self.weights
            or not (key.is_joint or key.layer not in self.probe_layers)
        )

    def portable(self) -> "Model":
        """Without the weights along its training, which are most of its size."""
        record = self.training and self.training.model_copy(update={"history": ()})
        return self.model_copy(update={"training": record})

    @property
    def summary(self) -> str | None:
        if self.training and not self.description:
            return f"Trained on {', '.join(self.training.data)}."
        return self.description

    @property
    def knows_phrases(self) -> bool:
        """Whether it has a weight that only a constituency tree can use."""
        return _knows_phrases(tuple(self.weights))

    @property
    def for_sud(self) -> bool | None:
        """By the relations that it weights. None if those are the same in UD."""
        return self.sud or _for_sud(tuple(self.weights))

    def scheme_clash(self, sentences: Iterable[Sentence]) -> str:
        """In words, if it is for UD and these trees are SUD, or the reverse."""
        if {self.for_sud, in_sud(sentences)} != {True, False}:
            return ""
        if self.for_sud:
            return f"The model {self.name} is for SUD, and these trees are UD, so it gives no score."
        return (
            f"These trees are Surface-syntactic UD (SUD), and the model {self.name} is for UD, so it gives no score. "
            "Train a model on them."
        )

    def extensions(self) -> list[str]:
        """What it has that the paper's model does not, in plain words."""
        extensions = []
        if self.encoding.has_rounds:
            extensions.append("a probe that can meet several goals")
        elif self.layers:
            extensions.append(f"a probe each for {', '.join(map(layer_name, self.probe_layers))}")
        if self.infers:
            extensions.append("nominal goals with inferred features")
        if self.extended:
            extensions.append("joint weights")
        return extensions + self.theory.departures()

    def probe_tags(self, bracketed: bool) -> str:
        """For a message that there is no probe."""
        return " or ".join(["T", *self.probes] if bracketed else self.probes)

    def __repr__(self) -> str:
        features = ", ".join(self.encoding.valued)
        return f"<Model {self.name}: {len(self.weights):,} weights, {self.steps} steps, for {features}>"

    def to_json(self) -> str:
        """One weight a line, so that models diff well, and one line for each checkpoint."""
        content = self.model_dump(mode="json", exclude_none=True)
        unused = [key for key in ("theory", "layers", "extended", "infers", "sud") if not content[key]]
        if self.profile:
            content["profile"] = self.profile.model_dump(mode="json", exclude_unset=True, exclude_none=True)
        if self.grammar:
            content["grammar"] = self.grammar.as_written()
        return _layout({key: value for key, value in content.items() if key not in unused}, 0) + "\n"


@lru_cache(maxsize=64)
def _for_sud(keys: tuple[WeightKey, ...]) -> bool | None:
    return sud_majority(base_relation(key.value) for key in keys if key.kind == "down")


@lru_cache(maxsize=64)
def _knows_phrases(keys: tuple[WeightKey, ...]) -> bool:
    return any(
        key.kind == "contains" or (key.value in _OF_PHRASES and key.kind not in ("left", "right"))
        for key in keys
    )


def _layout(value: Any, depth: int) -> str:
    indent = "\n" + "  " * (depth + 1)
    if isinstance(value, dict) and value and depth < 2:
        entries = (f"{_layout(key, 2)}: {_layout(item, depth + 1)}" for key, item in value.items())
        return "{" + indent + f",{indent}".join(entries) + indent[:-2] + "}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[" + indent + f",{indent}".join(_layout(item, 2) for item in value) + indent[:-2] + "]"
    return json.dumps(value, ensure_ascii=False)
