"""One row for each language: its learned agreement, its RR tables, and what WALS says of it."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from agreeviz.errors import InputError, quoted, suggestion
from agreeviz.results.atlas import Agreement, learned_agreement
from agreeviz.rr.census import Census, shipped_index
from agreeviz.rr.summary import Summary, shipped_summaries, summarise
from agreeviz.search.model.choosing import BY_LANGUAGE
from agreeviz.trees.catalogue import Official, official_treebanks
from agreeviz.trees.languages import Language, languages

OWN = "Yours"  # stands for the family of an upload
NO_DOMINANT_ORDER = "No dominant order"
_OWN_KEY = "own:"


class Source(NamedTuple):
    """A file that figures were computed from."""

    file: str
    credit: str


class Row(NamedTuple):
    key: str  # UD's code. An upload's is its name with a prefix, so that it can be named like a language.
    name: str
    language: Language | None = None  # None for an upload
    treebanks: tuple[Official, ...] = ()
    agreement: Agreement | None = None
    summary: Summary | None = None
    counted: Source | None = None  # for `summary`

    @property
    def is_own(self) -> bool:
        return self.language is None

    @property
    def title(self) -> str:
        return f"{self.name} (yours)" if self.is_own else self.name

    @property
    def family(self) -> str:
        return self.language.family if self.language else OWN

    @property
    def wals(self) -> dict[str, str]:
        return self.language.wals if self.language else {}

    @property
    def model(self) -> str | None:
        return BY_LANGUAGE.get(self.key)

    @property
    def has_figures(self) -> bool:
        return bool(self.summary or self.agreement)

    @property
    def dominant_order(self) -> str | None:
        """In WALS's words. None with too few clauses to tell."""
        if not (self.summary and self.summary.tells_dominant_order):
            return None
        return self.summary.dominant_order or NO_DOMINANT_ORDER

    @property
    def why_no_model(self) -> str | None:
        if self.model:
            return None
        if self.agreement:
            return self.agreement.why_no_model
        if self.is_own:
            return "Train one on this treebank to see how its verbs agree."
        return (
            "No treebank of this language was at hand when the atlas was built. "
            "That says nothing about its agreement: download a treebank, and train a model on it."
        )

    @property
    def sources(self) -> list[Source]:
        learned = [Source(self.agreement.trained_on, self.agreement.credit)] if self.agreement else []
        return [*learned, *filter(None, [self.counted])]


def own_key(name: str) -> str:
    return _OWN_KEY + name


def own_row(name: str, census: Census, note: str = "") -> Row:
    """`note` says what a reader of its figures should know."""
    summary = summarise(census)
    credit = summary.credit or f"{name} is the user's own file."
    return Row(own_key(name), name, summary=summary, counted=Source(name, f"{credit} {note}".strip()))


@cache
def language_rows() -> tuple[Row, ...]:
    """Every language of Universal Dependencies, in alphabetical order."""

    def row(language: Language) -> Row:
        code, summary = language.code, shipped_summaries().get(language.code)
        treebanks = tuple(each for each in official_treebanks().values() if each.language is language)
        counted = Source(shipped_index()[summary.name]["file"], summary.credit) if summary else None
        return Row(code, language.name, language, treebanks, learned_agreement().get(code), summary, counted)

    return tuple(map(row, languages().values()))


def named_rows(names: Sequence[str]) -> list[Row]:
    """By UD's codes or by names. With none, every language."""
    known = {alias.casefold(): row for row in language_rows() for alias in (row.name, row.key)}
    for name in names:
        if name.casefold() not in known:
            nearest = suggestion(name, (row.name for row in language_rows()))
            raise InputError(f"{quoted(name)} is not a language of Universal Dependencies.{nearest}")
    chosen = {row.key: row for row in (known[name.casefold()] for name in names)}
    return list(chosen.values() if names else language_rows())


def matching(rows: Iterable[Row], text: str) -> list[Row]:
    """Those with each typed word in their name, code, family, genus, word order or treebanks."""

    def described(row: Row) -> str:
        genus = row.language.genus if row.language else ""
        treebanks = (f"{each.name} {each.stem}" for each in row.treebanks)
        return _searched(" ".join([row.title, row.family, genus, row.dominant_order or "", *treebanks]))

    words = _searched(text).split()
    return [row for row in rows if all(word in described(row) for word in words)]


def _searched(text: str) -> str:
    """UD spells K'iche' and Sámi as Kiche and Sami."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each) and each not in "'’ʼ")
