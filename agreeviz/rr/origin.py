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
    credit: str  # the release, everyone who made it, and the licence with its address
    brief_credit: str  # with only the first of them, to fit in a figure

    def __str__(self) -> str:
        return f"{self.language}, {self.treebank}" if self.language else self.treebank


def credited(code: str, treebank: str, source: str, makers: str, terms: str) -> Origin:
    """`makers` are parted by semicolons, as in UD's READMEs."""
    first, *others = makers.split("; ")
    leading = f"{first.partition(',')[0]} et al" if others else makers
    full, brief = (f"Computed from {source}. {names}. Licence: {terms}" for names in (makers, leading))
    return Origin(code, _language(code), treebank, full, brief)


def _language(code: str) -> str:
    return languages()[code].name if code in languages() else ""


def origin_in(about: Mapping[str, Any]) -> Origin:
    return Origin(*(about[field] for field in Origin._fields))


def _official_file(name: str) -> Entry | None:
    treebank = official_treebanks().get(name.partition("-")[0])
    return next((entry for entry in treebank.files if entry.name == name), None) if treebank else None


def origin_of(name: str, sentences: Sequence[Sentence] = ()) -> Origin:
    """Of a file, by its name without the ending. One of UD's is credited as the catalogue has it."""
    code = guess_language(name, sentences) or ""
    if entry := _official_file(name):
        return credited(
            code, entry.treebank, f"{entry.treebank} {entry.tag} ({entry.part})", entry.credit, entry.terms
        )
    credit = f"Computed from {name}."
    return Origin(code, _language(code), name, credit, credit)
