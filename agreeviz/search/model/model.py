"""The model file: JSON that a person can read, diff and write.

>>> nepali = load_model("hindi").edited({"case:Erg": 8.0})
"""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from numbers import Integral, Real
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, field_validator, model_validator

from agreeviz.errors import MAX_STEPS, MAX_WEIGHT, InputError, quoted, suggestion
from agreeviz.files import decode, read_bytes
from agreeviz.paths import CHECKPOINTS
from agreeviz.schema import Record, check_format, validate
from agreeviz.search.theories.theory import Theory
from agreeviz.search.weights import is_joint, misspelt_weight, split_layer, standard_name
from agreeviz.trees.labels import layered, misspelt_relation
from agreeviz.trees.profile import Defaults, Layers, Profile, bundled_profile

FORMAT = 1
MAX_BYTES = 20_000_000
DEFAULT_MODEL = "hindi"
VERBAL = ("VERB", "AUX")

Weight = Annotated[float, Field(ge=-MAX_WEIGHT, le=MAX_WEIGHT, strict=True)]
Steps = Annotated[int, Field(ge=1, le=MAX_STEPS, strict=True)]


class Checkpoint(Record):
    """The state of training after `epoch` passes over the data."""

    epoch: int
    loss: float
    accuracy: float
    dev_loss: float
    dev_accuracy: float
    weights: dict[str, Weight]


class Training(Record):
    """How a model came about."""

    data: tuple[str, ...]
    sentences: int
    seed: int
    settings: dict[str, float]
    best_epoch: int
    scores: dict[str, dict[str, float]]  # by split, then by measure
    seen: dict[str, int]  # for each weight, the words of the training data that it applies to
    history: tuple[Checkpoint, ...]

    @property
    def later_changes(self) -> int:
        """How many changes a user saved over the trained model. The scores are from before them."""
        return int(self.settings.get("later_changes", 0))


class Encoding(NamedTuple):
    """All that the encoding of a tree depends on. Models that share it can share encoded treebanks."""

    default: tuple[tuple[str, str], ...]
    probes: tuple[str, ...] = VERBAL
    profile: Profile | None = None
    theory: Theory = Theory()
    layers: tuple[str, ...] = ("",)  # each probing word searches once for each
    extended: bool = False

    def __hash__(self) -> int:
        return hash((self.default, self.probes, self.theory, self.layers))

    @property
    def features(self) -> list[str]:
        return [feature for feature, _ in self.default]

    @property
    def valued(self) -> list[str]:
        """The features as a probe has them, with their layers."""
        return [layered(feature, layer) for layer in self.layers for feature in self.features]


class Model(Record):
    format: int
    name: str = "unnamed"
    description: str | None = None
    credit: str | None = None
    language: str | None = None
    profile: Profile | None = None  # a user's own profile travels inside the model
    steps: Steps = 3
    probes: tuple[str, ...] = VERBAL
    theory: Theory = Theory()
    layers: Layers = ()
    extended: bool = False  # with joint weights
    default: Defaults
    weights: dict[str, Weight]
    training: Training | None = None

    @field_validator("format")
    @classmethod
    def _readable(cls, version: int) -> int:
        return check_format(version, FORMAT)

    @field_validator("language")
    @classmethod
    def _has_profile(cls, code: str | None) -> str | None:
        code = (code or "").strip().lower()
        if code:
            bundled_profile(code)
        return code or None

    @field_validator("probes")
    @classmethod
    def _tags(cls, tags: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(tag.strip().upper() for tag in tags)

    @field_validator("weights")
    @classmethod
    def _names(cls, weights: dict[str, float]) -> dict[str, float]:
        return dict(_unique((standard_name(name), value) for name, value in weights.items()))

    @model_validator(mode="after")
    def _every_weight_counts(self) -> Self:
        """A weight that can never apply is a slip. Names that may come from a treebank are taken as they are."""
        from_data = self.training.seen if self.training else self.weights if self.description else ()
        for name in self.weights:
            if name not in from_data and (slip := misspelt_weight(name)):
                raise ValueError(f"in the weight {name}, {slip}")
            if split_layer(name)[0] not in (self.layers or ("",)):
                raise ValueError(f"the weight {name} does not fit the model's “layers”, {list(self.layers)}")
            if is_joint(name) and not self.extended:
                raise ValueError(f'the joint weight {name} needs "extended": true')
        for slip in filter(
            None,
            (misspelt_relation(name) for name in self.theory.blockers if name.islower() and not from_data),
        ):
            raise ValueError(f"among the blockers, {slip}")
        return self

    @property
    def encoding(self) -> Encoding:
        profile = self.profile or (bundled_profile(self.language) if self.language else None)
        return Encoding(
            tuple(self.default.items()),
            self.probes,
            profile,
            self.theory,
            self.layers or ("",),
            self.extended,
        )

    def edited(
        self, weights: Mapping[str, float], steps: int | None = None, theory: Theory | None = None
    ) -> "Model":
        """A copy with some weights, the number of steps or the theory changed."""
        for name, value in weights.items():
            if not isinstance(value, float | Real):
                raise InputError(f"{name} is {value!r}, but a weight must be a number.")
            if not abs(value) <= MAX_WEIGHT:  # also true of NaN
                raise InputError(f"{name} is {value:g}, but a weight must be within ±{MAX_WEIGHT:,}.")
        if steps is not None and not (isinstance(steps, int | Integral) and 1 <= steps <= MAX_STEPS):
            raise InputError(f"The number of steps must be from 1 to {MAX_STEPS}, not {steps!r}.")
        changed = {standard_name(name): float(value) for name, value in weights.items()}
        return self.model_copy(
            update={
                "weights": self.weights | changed,
                "steps": steps or self.steps,
                "theory": theory or self.theory,
            }
        )

    def with_changes(self, edited: "Model", name: str, changes: int) -> "Model":
        """`edited` as a model in its own right. It says where it came from, and keeps the record of training."""
        plural = "" if changes == 1 else "s"
        update: dict[str, Any] = {
            "description": f"{name} with {changes} change{plural}. {self.summary or ''}".strip()
        }
        if record := self.training:
            settings = record.settings | {"later_changes": record.later_changes + changes}
            seen = dict.fromkeys(edited.weights, 0) | record.seen
            update["training"] = record.model_copy(update={"settings": settings, "seen": seen})
        return edited.model_copy(update=update)

    @property
    def summary(self) -> str | None:
        if self.training and not self.description:
            return f"Trained on {', '.join(self.training.data)}."
        return self.description

    @property
    def knows_phrases(self) -> bool:
        return any(name.startswith("contains:") for name in self.weights)

    def extensions(self) -> list[str]:
        """What it has that the paper's model does not, in plain words."""
        several = f"a probe each for {', '.join(f'[{layer}]' for layer in self.layers)}"
        return [
            *([several] if self.layers else []),
            *(["joint weights"] if self.extended else []),
            *self.theory.departures(),
        ]

    def __repr__(self) -> str:
        return f"<Model {self.name}: {len(self.weights):,} weights, {self.steps} steps>"

    def to_json(self) -> str:
        """One weight a line, so that models diff well, and one line for each checkpoint."""
        content = self.model_dump(mode="json", exclude_none=True)
        content["theory"] = self.theory.model_dump(mode="json", exclude_defaults=True)
        unused = [key for key in ("theory", "layers", "extended") if not content[key]]
        return _layout({key: value for key, value in content.items() if key not in unused}, 0) + "\n"


def _layout(value: Any, depth: int) -> str:
    indent = "\n" + "  " * (depth + 1)
    if isinstance(value, dict) and value and depth < 2:
        entries = (f"{_layout(key, 2)}: {_layout(item, depth + 1)}" for key, item in value.items())
        return "{" + indent + f",{indent}".join(entries) + indent[:-2] + "}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[" + indent + f",{indent}".join(_layout(item, 2) for item in value) + indent[:-2] + "]"
    return json.dumps(value, ensure_ascii=False)


def _unique(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise InputError(f"{quoted(key)} is given twice")
        entries[key] = value
    return entries


def parse_model(data: bytes, name: str) -> Model:
    text = decode(data, name, MAX_BYTES)
    try:
        content = json.loads(text, object_pairs_hook=_unique)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name} is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}. Look for "
            "a missing or extra comma, curly quotes, a decimal comma or a comment."
        ) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name}: {error}.") from None
    return validate(Model, content, name)


@cache
def bundled_names() -> list[str]:
    return sorted(path.stem for path in CHECKPOINTS.glob("*.json"))


@cache
def bundled_model(name: str) -> Model:
    return read_model(CHECKPOINTS / f"{name}.json")


def read_model(path: Path) -> Model:
    return parse_model(read_bytes(path, MAX_BYTES), path.name)


def load_model(source: str | Path = DEFAULT_MODEL) -> Model:
    """A bundled model by its name, or a model file by its path."""
    if source in (names := bundled_names()):
        return bundled_model(str(source))
    if not Path(source).exists():
        nearest = suggestion(str(source), names)
        raise InputError(f"“{source}” is neither a model file nor one of {', '.join(names)}.{nearest}")
    return read_model(Path(source))
