"""Weight names, such as `case:Erg`, `down:nsubj` and `default`: spelling, look-up and plain words."""

from collections.abc import Iterable, Mapping

from agreeviz.errors import InputError, quoted
from agreeviz.trees import labels
from agreeviz.trees.sentence import base_relation

STAY = "self"
DEFAULT = "default"
DIRECTIONS = ("down", "up")

CASE_GROUP = "Case"
GROUPS = (
    CASE_GROUP, "Relations down", "Relations up", "Part of speech", "Phi-features", "Other features",
    "Stay and default",
)  # fmt: skip
_GROUP_OF_KIND = {
    "case": CASE_GROUP, "down": "Relations down", "up": "Relations up", "upos": "Part of speech",
    "gender": "Phi-features", "number": "Phi-features", "person": "Phi-features",
    STAY: "Stay and default", DEFAULT: "Stay and default",
}  # fmt: skip


def feature_weight(feature: str, value: str) -> str:
    return f"{feature.lower()}:{value}"


def standard_name(name: str) -> str:
    """The name as the engine spells it: `case:Erg` for `Case:ERG`."""
    kind, _, value = (part.strip() for part in name.partition(":"))
    kind = kind.lower()
    if kind in (STAY, DEFAULT) and not value:
        return kind
    if not kind or not value or kind in (STAY, DEFAULT):
        raise InputError(f"{quoted(name)} is not a weight name like case:Erg, down:nsubj, self or default.")
    if kind in DIRECTIONS:
        return f"{kind}:{labels.standard_relation(value)}"
    if kind == "upos":
        return f"{kind}:{value.upper()}"
    return feature_weight(kind, labels.standard_value(labels.standard_feature(kind), value))


def standard_names() -> list[str]:
    """Weights that make sense for any treebank, whether or not a model lists them."""
    return [
        STAY,
        DEFAULT,
        *(feature_weight(feature, value) for feature, values in labels.VALUES.items() for value in values),
        *(f"upos:{tag}" for tag in labels.UPOS),
        *(f"{way}:{relation}" for way in DIRECTIONS for relation in labels.RELATIONS if relation != "root"),
    ]


def governing_name(name: str, weights: Mapping[str, float]) -> str:
    """The weight that stands for `name`: an unlisted relation subtype takes its base relation's."""
    kind, _, relation = name.partition(":")
    return f"{kind}:{base_relation(relation)}" if kind in DIRECTIONS and name not in weights else name


def weight_of(name: str, weights: Mapping[str, float]) -> float:
    return weights.get(governing_name(name, weights), 0.0)


def group_of(name: str) -> str:
    return _GROUP_OF_KIND.get(labels.unlayered(name.partition(":")[0]), "Other features")


def in_group_order(names: Iterable[str]) -> list[str]:
    """By group, and within one the commonest labels first."""
    rank = {name: index for index, name in enumerate(standard_names())}
    return sorted(names, key=lambda name: (GROUPS.index(group_of(name)), rank.get(name, len(rank)), name))


def plain_name(name: str) -> str:
    """`Ergative` for `case:Erg`, `down to subject` for `down:nsubj`."""
    kind, _, value = name.partition(":")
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
