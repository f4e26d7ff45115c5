"""Weight names, such as `case:Erg`, `down:nsubj` and `default`: spelling, look-up and plain words.

The extensions add `resolve:nsubj`, joint weights such as `down:obj+case:Nom`, and a layer's own, such as
`abs/case:Abs`.
"""

import re
from collections.abc import Iterable, Mapping

from agreeviz.errors import InputError, quoted
from agreeviz.trees import labels
from agreeviz.trees.sentence import base_relation

STAY = "self"
DEFAULT = "default"
DIRECTIONS = ("down", "up")
RESOLVE_SUBJECTS, RESOLVE_OBJECTS = RESOLVING = ("resolve:nsubj", "resolve:obj")
_LAYER = re.compile(r"\s*([A-Za-z]+)\s*/")
_JOINT = re.compile(r"\+(?=\s*[A-Za-z\[\]]+\s*:)")

CASE_GROUP = "Case"
GROUPS = (
    "Conjoined goals", CASE_GROUP, "Relations down", "Relations up", "Part of speech", "Phi-features",
    "Other features", "Stay and default", "Joint weights",
)  # fmt: skip
_GROUP_OF_KIND = {
    "case": CASE_GROUP, "contains": CASE_GROUP,
    "down": "Relations down", "up": "Relations up", "upos": "Part of speech",
    "gender": "Phi-features", "number": "Phi-features", "person": "Phi-features",
    STAY: "Stay and default", DEFAULT: "Stay and default", "resolve": "Conjoined goals",
}  # fmt: skip


def feature_weight(feature: str, value: str) -> str:
    return f"{feature.lower()}:{value}"


def in_layer(layer: str, name: str) -> str:
    return f"{layer}/{name}" if layer else name


def split_layer(name: str) -> tuple[str, str]:
    return (match[1].lower(), name[match.end() :]) if (match := _LAYER.match(name)) else ("", name)


def is_joint(name: str) -> bool:
    return bool(_JOINT.search(name))


def standard_name(name: str) -> str:
    """The name as the engine spells it: `case:Erg` for `Case:ERG`."""
    layer, name = split_layer(name)
    return in_layer(layer, "+".join(map(_standard_part, _JOINT.split(name))))


def _standard_part(name: str) -> str:
    kind, _, value = (part.strip() for part in name.partition(":"))
    kind = kind.lower()
    if kind in (STAY, DEFAULT) and not value:
        return kind
    if not kind or not value or kind in (STAY, DEFAULT):
        raise InputError(f"{quoted(name)} is not a weight name like case:Erg, down:nsubj, self or default.")
    if kind in (*DIRECTIONS, "resolve", "as", "has"):
        return f"{kind}:{labels.standard_relation(value)}"
    if kind == "upos":
        return f"{kind}:{value.upper()}"
    return feature_weight(kind, labels.standard_value(labels.standard_feature(kind), value))


def misspelt_weight(name: str) -> str:
    """A message if a standard name is probably what was meant."""
    for part in _JOINT.split(split_layer(name)[1]):
        kind, _, value = part.partition(":")
        if kind in DIRECTIONS and (slip := labels.misspelt_relation(value)):
            return slip
        if value and (slip := labels.misspelling(labels.standard_feature(kind), value)):
            return slip
    return ""


def standard_names(layers: Iterable[str] = ("",)) -> list[str]:
    """Weights that make sense for any treebank, whether or not a model lists them."""
    names = [
        STAY,
        DEFAULT,
        *(feature_weight(feature, value) for feature, values in labels.VALUES.items() for value in values),
        *(f"upos:{tag}" for tag in labels.UPOS),
        *(f"{way}:{relation}" for way in DIRECTIONS for relation in labels.RELATIONS if relation != "root"),
    ]
    return [in_layer(layer, name) for layer in layers for name in names]


def governing_name(name: str, weights: Mapping[str, float]) -> str:
    """The weight that stands for `name`: an unlisted relation subtype takes its base relation's."""
    if name in weights or name.count(":") < 2 or is_joint(name):
        return name
    kind, _, relation = name.partition(":")
    return f"{kind}:{base_relation(relation)}" if split_layer(kind)[1] in DIRECTIONS else name


def weight_of(name: str, weights: Mapping[str, float]) -> float:
    return weights.get(governing_name(name, weights), 0.0)


def group_of(name: str) -> str:
    kind = labels.unlayered(split_layer(name)[1].partition(":")[0])
    return "Joint weights" if is_joint(name) else _GROUP_OF_KIND.get(kind, "Other features")


def in_group_order(names: Iterable[str]) -> list[str]:
    """By group, and within one the commonest labels first."""
    rank = {name: index for index, name in enumerate(standard_names())}

    def place(name: str) -> tuple[int, str, int, str]:
        layer, own = split_layer(name)
        return GROUPS.index(group_of(name)), layer, rank.get(own, len(rank)), own

    return sorted(names, key=place)


def plain_name(name: str) -> str:
    """`Ergative` for `case:Erg`, `down to subject` for `down:nsubj`."""
    layer, name = split_layer(name)
    return (f"[{layer}] " if layer else "") + ", ".join(map(_plain_part, _JOINT.split(name)))


def _plain_part(name: str) -> str:
    kind, _, value = name.partition(":")
    if name in RESOLVING:
        return f"resolve {'subjects' if name == RESOLVE_SUBJECTS else 'objects'}"
    if kind in ("as", "has"):
        return f"{'as' if kind == 'as' else 'with'} {labels.relation_name(value)}"
    if kind == "contains":
        return f"phrase with {labels.value_name('Case', value)} inside"
    if name == "embedded:Yes":
        return "inside a noun phrase or PP"
    if not value:
        return "stay" if kind == STAY else kind
    if kind in DIRECTIONS:
        relation = labels.relation_name(value)
        if ":" in value and value not in labels.RELATIONS:
            relation += f" ({value.partition(':')[2]})"
        return f"down to {relation}" if kind == "down" else f"up from {relation}"
    if kind == "upos":
        return labels.UPOS.get(value, value)
    if name == "lda:Yes":
        return "long-distance flag"
    feature = labels.standard_feature(kind)
    if feature == "Person":
        return f"{labels.value_name(feature, value)} person"
    if feature == "Case" or value in labels.VALUES.get(feature, {}):
        return labels.value_name(feature, value)
    return f"{feature}={value}"
