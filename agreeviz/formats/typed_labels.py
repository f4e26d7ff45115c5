"""A node's label as people type it: `DP{Case=Nom,Gender=Fem}`, `DP[NOM.F.SG]`, `.T°`, `DP_i`."""

import re
from functools import lru_cache

from agreeviz.errors import InputError, quoted
from agreeviz.glosses.leipzig import abbreviated
from agreeviz.trees.labels import VALUES, misspelling, standard_feats, standard_feature, standard_value
from agreeviz.trees.sentence import parse_pairs

_FEATURES = re.compile(r"(.+?)[{\[](.*)[}\]](-\d+|_?[ijk\d])?")
_ITEM = re.compile(r"(?:([^\s,;|.=:]+)\s*[=:]\s*)?\+?([^\s,;|.=:]+)")
# qtree's full stop, a phrase's index, and the mark of a head. S0 is one of GreynirCorpus's categories.
_DECORATION = re.compile(r"^\.(?=\w)|(?<=P)_?[ijk\d]$|(?<=^[A-Za-z])_[ijk\d]$|(?<=^[A-RT-Za-z])[0°⁰º]$")
_INDEX = re.compile(r"(?:P_?|^[A-Za-z]_)([ijk\d])$")
_PRIME = re.compile("[‘’ʼ´′]")


def read_label(typed: str) -> tuple[str, dict[str, str]]:
    """The label in its plain spelling, and its features."""
    label, feats = _read(typed)
    return label, dict(parse_pairs(feats))


def index_of(typed: str) -> str | None:
    """The i of `DP_i`, `DPi{NOM}` or `DP{NOM}_i`."""
    found = _INDEX.search(re.sub(r"[{\[].*[}\]]", "", typed))
    return found and found[1]


def is_features(text: str) -> bool:
    """Whether text in brackets beside a word is meant as its features."""
    return "=" in text or all(abbreviated(value) for _, value in _ITEM.findall(text) or [("", "?")])


@lru_cache(maxsize=1 << 12)
def _read(typed: str) -> tuple[str, str]:
    match = _FEATURES.fullmatch(typed)
    label = _DECORATION.sub("", _DECORATION.sub("", match[1] if match else typed))
    return _PRIME.sub("'", label), _feats(match[2] if match else "")


def _feats(text: str) -> str:
    features: dict[str, str] = {}
    last = ""
    for name, value in _ITEM.findall(text):
        if name:
            last = standard_feature(name)
            features[last] = value
        elif standard_value(last, value) in VALUES.get(last, {}):
            features[last] += f",{value}"
        else:
            features |= _unnamed(value)
    feats = standard_feats("|".join(f"{name}={value}" for name, value in features.items()))
    for name, value in parse_pairs(feats).items():
        if slip := misspelling(name, value):
            raise InputError(slip.rstrip("?").replace(". Did you mean", "; it may be"))
    return feats


def _unnamed(value: str) -> dict[str, str]:
    spelt_out = ((name, standard_value(name, value)) for name in ("Case", "Gender", "Number"))
    if found := abbreviated(value) or [pair for pair in spelt_out if pair[1] in VALUES[pair[0]]]:
        return dict(found)
    if value.lower() == "probe":
        return {"Probe": "Yes"}
    raise InputError(
        f"{quoted(value)} is not a feature; write them as in {{Case=Nom,Gender=Fem}} or {{NOM.F}}"
    )
