"""What the labels of a gloss mean: the bundled list, the user's additions, and what a document settles."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from agreeviz.errors import InputError, quoted
from agreeviz.files import read_bytes
from agreeviz.paths import ASSETS, data_folder
from agreeviz.schema import parse_toml
from agreeviz.trees.labels import UPOS, misspelling, standard_feats
from agreeviz.trees.sentence import format_pairs, parse_pairs

FILE = "abbreviations.toml"
CATEGORY, LAYER = "UPOS", "Layer"  # in a meaning, beside the features
Meanings = Mapping[str, Mapping[str, str]]  # by the label in capitals
_MAX_BYTES = 1_000_000


def meaning(typed: str) -> dict[str, str]:
    """From `Case=Erg`, `Layer=obj`, `UPOS=VERB`, or nothing for a label that does not matter."""
    pairs = {}
    for name, value in parse_pairs(standard_feats(typed)).items():
        if name.upper() == CATEGORY:
            name, value = CATEGORY, value.upper()
            if value not in UPOS:
                raise InputError(f"{quoted(value)} is not a part of speech, such as VERB or NOUN.")
        elif slip := misspelling(name, value):
            raise InputError(slip)
        pairs[name] = value.lower() if name == LAYER else value
    return pairs


@lru_cache(maxsize=4)
def _read(path: Path, _: Hashable = None) -> Meanings:
    meanings: dict[str, Mapping[str, str]] = {}
    for labels, typed in parse_toml(read_bytes(path, _MAX_BYTES), FILE, _MAX_BYTES).items():
        try:
            if not isinstance(typed, str):
                raise InputError('it should be text in quotes, such as "Case=Erg".')
            meanings |= dict.fromkeys(labels.upper().split(), meaning(typed))
        except InputError as error:
            raise InputError(f"{FILE}, at {labels}: {error}") from None
    return meanings


def bundled_meanings() -> Meanings:
    return _read(ASSETS / FILE)


def _known_meanings() -> Meanings:
    own = data_folder() / FILE
    return {**bundled_meanings(), **(_read(own, own.stat().st_mtime_ns) if own.is_file() else {})}


def label_for(feature: str, value: str) -> str | None:
    return next((label for label, pairs in bundled_meanings().items() if pairs == {feature: value}), None)


@dataclass(frozen=True)
class Conventions:
    """What holds for all the glosses of a document."""

    meanings: Meanings = field(default_factory=_known_meanings)
    classes: bool = False  # whether a bare 1, 2 or 3 is a Bantu noun class, and not a Person
    unmarked: str = "Nom"  # the Case of a bare noun

    def settled(self, labels: Mapping[str, str]) -> "Conventions":
        added = {label.upper(): meaning(typed) for label, typed in labels.items()}
        return Conventions({**self.meanings, **added}, self.classes, self.unmarked)


def meaning_text(typed: str) -> str:
    """In its standard spelling."""
    return format_pairs(pairs) if (pairs := meaning(typed)) else ""
