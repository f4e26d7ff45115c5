"""Weights that can never apply, which are nearly always slips of the keyboard."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from agreeviz.search.theory import SWITCHES
from agreeviz.search.visible import TELLING_DEPENDENTS
from agreeviz.search.weights import DIRECTIONS, RESOLVING, Part, WeightKey, standard_keys
from agreeviz.trees import labels
from agreeviz.trees.labels import NO_CASE
from agreeviz.trees.sentence import base_relation

_MOVES = (*DIRECTIONS, "self", "default")
_OF_THE_TARGET = ("upos", "case")
_OF_THE_SETTING = ("as", "has", "verbform", "aspect", "voice")  # these join only with self and default
_KINDS = (
    *_MOVES,
    "upos",
    "resolve",
    "stop",
    "narrow",
    "as",
    "has",
    "contains",
    "specifier",
    "embedded",
    *(kind for switch in SWITCHES.values() for kind in switch.kinds),
    *map(str.lower, labels.FEATURES),
)


def misspelt_weight(key: WeightKey) -> str:
    """A message if a relation, or a core feature or its value, is nearly a standard one."""
    for kind, value in key.parts:
        if kind in DIRECTIONS and (slip := labels.misspelt_relation(value)):
            return slip
        if value and (slip := labels.misspelling(labels.standard_feature(kind), value)):
            return slip
    return ""


@lru_cache(maxsize=1 << 12)
def nearest_that_applies(key: WeightKey) -> WeightKey | None:
    """None if the weight itself can apply. A name that is like no standard one may be a treebank's own."""
    mended = WeightKey(tuple(map(_mended, key.parts)), key.layer)
    if not _is_possible(mended.parts):
        if _is_possible(mended.parts[::-1]):
            return WeightKey(mended.parts[::-1], key.layer)
        candidates: dict[str, WeightKey] = {other: other for other in _possible_beside(mended)}
        return candidates[get_close_matches(mended, candidates, n=1, cutoff=0)[0]]
    return None if mended == key else mended


def _near(word: str, known: tuple[str, ...], cutoff: float = 0.75) -> str:
    return word if word in known else next(iter(get_close_matches(word, known, 1, cutoff)), word)


def _mended(part: Part) -> Part:
    if not part.value:
        return part
    kind, value = labels.unlayered(part.kind), part.value
    if kind not in _KINDS:
        is_relation = base_relation(value.lower()) in labels.RELATIONS and value not in labels.COMMON_VALUES
        kind = _near(kind, DIRECTIONS, 0) if is_relation else _near(kind, _KINDS)
        if kind in _KINDS and kind not in ("self", "default"):
            return _mended(WeightKey.parse(f"{kind}:{value}").parts[0])
        return part
    if kind in (*DIRECTIONS, "as", "has", "resolve", "left", "right") and value != "head":
        base, colon, subtype = value.partition(":")
        return Part(kind, (labels.nearest_relation(base) or base) + colon + subtype)
    if kind == "upos":
        # Short labels, and those of phrases, are too like the tags to be called slips.
        is_label = len(value) < 4 or value.endswith(("P", "'")) or "-" in value
        return part if is_label else Part(kind, _near(value, tuple(labels.UPOS)))
    feature = "Case" if kind in ("contains", "specifier", "above") else labels.standard_feature(kind)
    return Part(part.kind, labels.nearest_value(feature, value) or value)


def _is_possible(parts: tuple[Part, ...]) -> bool:
    first = parts[0]
    if first.kind in DIRECTIONS and first.value == "root":
        return False
    if len(parts) == 1:
        if first.kind == "resolve":
            return any(parts == key.parts for key in RESOLVING)
        return first.kind not in ("as", "has") and first != Part("case", NO_CASE)
    second = parts[1]
    if len(parts) > 2 or first.kind not in _MOVES or ":" in first.value:
        return False
    if second.kind == "has" and second.value not in TELLING_DEPENDENTS:
        return False
    return second.kind in _OF_THE_TARGET or (not first.value and second.kind in _OF_THE_SETTING)


def _possible_beside(key: WeightKey) -> Iterator[WeightKey]:
    """Standard weights, and joint ones that share a part with `key`."""
    yield from standard_keys((key.layer,))
    yield from (other.in_layer(key.layer) for other in RESOLVING)
    standard = [other.parts[0] for other in standard_keys()]
    others = [*key.parts, *standard, *(Part("has", relation) for relation in TELLING_DEPENDENTS)]
    for own in key.parts:
        pairs = [pair for other in others for pair in ((own, other), (other, own))]
        yield from (WeightKey(pair, key.layer) for pair in pairs if _is_possible(pair))
