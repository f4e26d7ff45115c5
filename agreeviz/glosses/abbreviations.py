"""What the labels of a gloss mean: the bundled list, the user's additions, and what a document settles."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import lru_cache
from pathlib import Path

from agreeviz.errors import InputError, quoted
from agreeviz.files import read_bytes
from agreeviz.paths import ASSETS, data_folder
from agreeviz.schema import parse_toml
from agreeviz.syntax.features import OR_PERSON
from agreeviz.trees.labels import UPOS, misspelling, standard_feats
from agreeviz.trees.sentence import format_pairs, parse_pairs

FILE = "abbreviations.toml"
CATEGORY, LAYER = "UPOS", "Layer"  # in a meaning, beside the features
Meanings = Mapping[str, Mapping[str, str]]  # by the label in capitals
NOT_UNDERSTOOD = "Meaning=Unknown"  # of a label that would pass for a stem, or for a usual label
_SOURCE = "Source"  # in a meaning that no user gave
_MAX_BYTES = 1_000_000


class Source(Enum):
    LIST = "List"  # the document's list of abbreviations
    GLOSSES = "Glosses"  # the evidence of its other labels


def meaning(typed: str) -> dict[str, str]:
    """From `Case=Erg`, `Layer=obj`, `UPOS=VERB`, or nothing for a label that does not matter."""
    pairs = {}
    for name, value in parse_pairs(standard_feats(typed)).items():
        if name.upper() == CATEGORY:
            name, value = CATEGORY, value.upper()
            if value not in UPOS:
                raise InputError(f"{quoted(value)} is not a part of speech, such as VERB or NOUN.")
        elif name != OR_PERSON and (slip := misspelling(name, value)):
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


@lru_cache(maxsize=1 << 10)
def label_for(feature: str, value: str) -> str | None:
    return next((label for label, pairs in bundled_meanings().items() if pairs == {feature: value}), None)


@dataclass(frozen=True)
class Conventions:
    """What holds for all the glosses of a document."""

    meanings: Meanings = field(default_factory=_known_meanings)
    classes: bool = False  # whether a bare 1, 2 or 3 is a Bantu noun class, and not a Person
    unmarked: str = "Nom"  # the Case of a bare noun
    unread: frozenset[str] = frozenset()  # known to be labels, and no more
    given: frozenset[str] = frozenset()  # the labels that were settled

    def settled(self, labels: Mapping[str, str]) -> "Conventions":
        meanings, unread = dict(self.meanings), set(self.unread)
        for label, typed in labels.items():
            label, meant = label.upper(), without_source(typed)
            if meant == NOT_UNDERSTOOD:
                meanings.pop(label, None)
                unread.add(label)
            else:
                meanings[label] = meaning(meant)
                unread.discard(label)
        given = self.given | {label.upper() for label in labels}
        return replace(self, meanings=meanings, unread=frozenset(unread), given=given)

    def is_given(self, label: str) -> bool:
        """Whether it has a meaning from the document or the user."""
        is_own = self.meanings.get(label) != bundled_meanings().get(label)
        return label not in self.unread and (is_own or label in self.given)


def meaning_text(typed: str) -> str:
    """In its standard spelling."""
    return _text(meaning(typed))


def _text(pairs: Mapping[str, str]) -> str:
    return format_pairs(pairs) if pairs else ""


def with_source(typed: str, source: Source) -> str:
    return _text(meaning(typed) | {_SOURCE: source.value})


@lru_cache(maxsize=1 << 10)
def without_source(typed: str) -> str:
    return _text({name: value for name, value in meaning(typed).items() if name != _SOURCE})


def source_of(typed: str) -> Source | None:
    """None for a meaning that a user gave."""
    named = meaning(typed).get(_SOURCE)
    return next((source for source in Source if source.value == named), None)
