"""Whose treebank some counts come from."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from agreeviz.syntax.language import guess_language
from agreeviz.trees.catalogue import Entry, official_treebanks
from agreeviz.trees.languages import languages
from agreeviz.trees.sentence import Sentence


class Origin(NamedTuple):
    code: str  # UD's for the language; empty if that is not known
    language: str
    treebank: str
    credit: str

    def __str__(self) -> str:
        return f"{self.language}, {self.treebank}" if self.language else self.treebank


def origin_in(about: Mapping[str, Any]) -> Origin:
    return Origin(*(about[field] for field in Origin._fields))


def _official_file(name: str) -> Entry | None:
    treebank = official_treebanks().get(name.partition("-")[0])
    return next((entry for entry in treebank.files if entry.name == name), None) if treebank else None


def origin_of(name: str, sentences: Sequence[Sentence] = ()) -> Origin:
    """Of a file, by its name without the ending. One of UD's is credited as the catalogue has it."""
    code = guess_language(name, sentences) or ""
    language = languages()[code].name if code in languages() else ""
    if not (entry := _official_file(name)):
        return Origin(code, language, name, f"Computed from the file {name}.")
    credit = (
        f"Computed from {entry.treebank} {entry.tag} ({entry.part}). {entry.credit}. Licence: {entry.terms}"
    )
    return Origin(code, language, entry.treebank, credit)
