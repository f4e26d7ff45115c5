"""Which weight is meant: `case:Erg`, `down:nsubj`, `self`, `default`.

The extensions add `resolve:nsubj`, joint weights such as `down:obj+case:Nom`, and a layer's own, such as
`abs/case:Abs`. A split probe's feature, or a kind of probe, is written like a layer: `participle/left:obj`.

>>> key = WeightKey.parse("Down:nsubj:pass")
>>> key, key.kind, key.value, key.base
('down:nsubj:pass', 'down', 'nsubj:pass', 'down:nsubj')
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple, Self

from pydantic_core import core_schema

from agreeviz.errors import InputError, quoted
from agreeviz.trees import labels
from agreeviz.trees.labels import Layer
from agreeviz.trees.phrase_labels import standard_category
from agreeviz.trees.sentence import base_relation

DIRECTIONS = ("down", "up")
_WITHOUT_VALUE = ("self", "default")
_WITH_RELATION = (*DIRECTIONS, "resolve", "as", "has", "left", "right")
_LAYER = re.compile(r"\s*([A-Za-z]+)\s*/")
_JOINT = re.compile(r"\+(?=\s*[A-Za-z\[\]]+\s*:)")

CASE_GROUP, OTHER_GROUP = "Case", "Other features"
GROUPS = (
    "Several goals", "Conjoined goals", "Intervention", "What is sought", "Word order", CASE_GROUP,
    "Relations down", "Relations up", "Part of speech", "Phi-features",
    OTHER_GROUP, "Stay and default", "Joint weights",
)  # fmt: skip
_GROUP_OF_KIND = {
    "case": CASE_GROUP, "contains": CASE_GROUP, "specifier": CASE_GROUP,
    "down": "Relations down", "up": "Relations up", "upos": "Part of speech",
    "gender": "Phi-features", "number": "Phi-features", "person": "Phi-features",
    "self": "Stay and default", "default": "Stay and default", "resolve": "Conjoined goals",
    "left": "Word order", "right": "Word order", "between": "Intervention", "above": "Intervention",
    "seek": "What is sought", "stop": "Several goals", "narrow": "Several goals",
}  # fmt: skip


class Part(NamedTuple):
    """One thing that can hold of a move or a word. A joint weight has two."""

    kind: str  # a feature in lower case, `upos`, or a kind of move
    value: str = ""

    def __str__(self) -> str:
        return f"{self.kind}:{self.value}" if self.value else self.kind


class WeightKey(str):
    """It equals its own spelling, so that scripts and model files can use plain strings for it."""

    parts: tuple[Part, ...]
    layer: Layer

    def __new__(cls, parts: tuple[Part, ...], layer: Layer = None) -> Self:
        spelling = "+".join(map(str, parts))
        key = super().__new__(cls, f"{layer}/{spelling}" if layer else spelling)
        key.parts, key.layer = parts, layer
        return key

    def __getnewargs__(self) -> Any:
        return self.parts, self.layer

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(cls.parse, core_schema.str_schema())

    @staticmethod
    def parse(text: str) -> "WeightKey":
        """From a name as a user wrote it, such as `Case:ERG`."""
        return text if isinstance(text, WeightKey) else _parse(text)

    @property
    def kind(self) -> str:
        return self.parts[0].kind

    @property
    def value(self) -> str:
        return self.parts[0].value

    @property
    def is_joint(self) -> bool:
        return len(self.parts) > 1

    @cached_property
    def group(self) -> str:
        if self.is_joint:
            return "Joint weights"
        return _GROUP_OF_KIND.get(labels.unlayered(self.kind), OTHER_GROUP)

    @cached_property
    def base(self) -> "WeightKey":
        """`down:nsubj` for `down:nsubj:pass`. Any other weight is its own base."""
        if self.is_joint or self.kind not in DIRECTIONS:
            return self
        return WeightKey((Part(self.kind, base_relation(self.value)),), self.layer)

    def in_layer(self, layer: Layer) -> "WeightKey":
        return self if layer == self.layer else _key_of(self.parts, layer)


Weights = Mapping[WeightKey, float]
_key_of = lru_cache(maxsize=1 << 14)(WeightKey)


@lru_cache(maxsize=1 << 12)
def weight_key(kind: str, value: str = "") -> WeightKey:
    """`kind` may be a feature as FEATS spells it."""
    return WeightKey((Part(kind.lower(), value),))


STAY, DEFAULT = weight_key("self"), weight_key("default")
RESOLVE_SUBJECTS, RESOLVE_OBJECTS = RESOLVING = weight_key("resolve", "nsubj"), weight_key("resolve", "obj")

STOP_AT_PARTICIPANT, NARROW_TO_PARTICIPANT = (weight_key(kind, "participant") for kind in ("stop", "narrow"))
_OF_ROUNDS = (
    STOP_AT_PARTICIPANT,
    *(weight_key("stop", trait) for trait in ("speaker", "addressee", "plural", "any")),
    NARROW_TO_PARTICIPANT,
)


@lru_cache(maxsize=1 << 13)
def _parse(text: str) -> WeightKey:
    layer = _LAYER.match(text)
    parts = _JOINT.split(text[layer.end() :] if layer else text)
    return WeightKey(tuple(map(_parse_part, parts)), layer[1].lower() if layer else None)


def _parse_part(text: str) -> Part:
    kind, _, value = (piece.strip() for piece in text.partition(":"))
    kind = kind.lower()
    if kind in _WITHOUT_VALUE and not value:
        return Part(kind)
    if not kind or not value or kind in _WITHOUT_VALUE:
        raise InputError(f"{quoted(text)} is not a weight name like case:Erg, down:nsubj, self or default.")
    if kind in _WITH_RELATION:
        return Part(kind, labels.standard_relation(value))
    if kind in ("seek", "stop", "narrow"):
        return Part(kind, value.lower())
    if kind in ("between", "above"):
        return Part(kind, labels.standard_value("Case", value))
    if kind == "upos":
        return Part(kind, standard_category(value))
    return Part(kind, labels.standard_value(labels.standard_feature(kind), value))


def parse_weights(weights: Mapping[Any, float]) -> dict[WeightKey, float]:
    return {WeightKey.parse(name): value for name, value in weights.items()}


@cache
def standard_keys(layers: tuple[Layer, ...] = (None,)) -> tuple[WeightKey, ...]:
    """Weights that make sense for any treebank, whether or not a model lists them."""
    keys = [
        STAY,
        DEFAULT,
        *(weight_key(feature, value) for feature, values in labels.VALUES.items() for value in values),
        *(weight_key("upos", tag) for tag in labels.UPOS),
        *(
            weight_key(way, relation)
            for way in DIRECTIONS
            for relation in labels.RELATIONS
            if relation != "root"
        ),
    ]
    return tuple(key.in_layer(layer) for layer in layers for key in keys)


def governing_key(key: WeightKey, weights: Weights) -> WeightKey:
    """The weight that stands for `key`: an unlisted relation subtype takes its base relation's."""
    return key if key in weights else key.base


def weight_of(key: WeightKey, weights: Weights) -> float:
    return weights[key] if key in weights else weights.get(key.base, 0.0)


def in_group_order(keys: Iterable[WeightKey]) -> list[WeightKey]:
    """By group, and within one the commonest labels first."""
    rank = {key.parts: index for index, key in enumerate((*_OF_ROUNDS, *standard_keys()))}
    return sorted(
        keys, key=lambda key: (GROUPS.index(key.group), key.layer or "", rank.get(key.parts, len(rank)), key)
    )
