"""The treebanks of Universal Dependencies, and their files."""

import csv
import os
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from agreeviz.errors import InputError, quoted, suggestion
from agreeviz.paths import ASSETS
from agreeviz.trees.languages import Language, languages

_SOURCE = "https://raw.githubusercontent.com/UniversalDependencies"
_RELEASE = "r2.18"  # that of languages.tsv
_PARTS = ("test", "dev", "train")  # UD requires only the first
# Their READMEs say "Includes text: no".
_WITHOUT_WORDS = ("UD_Arabic-NYUAD", "UD_English-GUMReddit", "UD_Japanese-BCCWJ", "UD_Japanese-BCCWJLUW")
NO_WORDS = "Its words are left out for reasons of licence, and its README says how to get them."


def licence_address(licence: str) -> str:
    """Of a licence as the catalogue names it, such as CC BY-SA 4.0."""
    if licence.startswith("CC "):
        _, terms, version = licence.split()
        return f"https://creativecommons.org/licenses/{terms.lower()}/{version}/"
    return "https://spdx.org/licenses/LGPLLR.html" if licence == "LGPL-LR" else ""


class Entry(NamedTuple):
    """A file. Without a blob ID, only its name is known, and the treebank may not have it."""

    treebank: str
    tag: str
    licence: str
    file: str
    git_blob_sha1: str = ""
    contributors: str = ""

    @property
    def name(self) -> str:
        """Among the user's treebanks."""
        return self.file.removesuffix(".conllu")

    @property
    def part(self) -> str:
        return self.name.partition("-ud-")[2]

    @property
    def url(self) -> str:
        source = os.environ.get("AGREEVIZ_MIRROR") or _SOURCE
        return f"{source.rstrip('/')}/{self.treebank}/{self.tag}/{self.file}"

    @property
    def home(self) -> str:
        return f"https://github.com/UniversalDependencies/{self.treebank}"

    @property
    def credit(self) -> str:
        if self.contributors:
            return f"{self.contributors} ({self.home})"
        return f"The annotators named at {self.home}"

    @property
    def terms(self) -> str:
        if self.licence:
            return f"{self.licence}, {licence_address(self.licence)}"
        return f"see LICENSE.txt at {self.home}"

    @property
    def has_words(self) -> bool:
        return self.treebank not in _WITHOUT_WORDS

    def piece(self, label: str) -> "Entry":
        """Of a training file that is too large for GitHub: train-a, train-b and so on."""
        return self._replace(file=f"{self.name}-{label}.conllu")


class Official(NamedTuple):
    """A treebank."""

    name: str  # UD_Hindi-HDTB
    stem: str  # hi_hdtb, with which its files' names start
    language: Language
    files: tuple[Entry, ...]

    @property
    def test(self) -> Entry:
        return next(entry for entry in self.files if entry.part == "test")

    def pieces_among(self, names: list[str]) -> list[Entry]:
        """The pieces of its training file that were downloaded, though the catalogue does not list them."""
        whole = next(
            (entry for entry in self.files if entry.part == "train" and not entry.git_blob_sha1), None
        )
        if not whole:
            return []
        return [whole._replace(file=f"{name}.conllu") for name in names if name.startswith(f"{whole.name}-")]


@cache
def catalogue() -> list[Entry]:
    """The files that are listed by name. `official_treebanks` has every treebank."""
    lines = (ASSETS / "catalogue.tsv").read_text(encoding="utf-8").splitlines()
    return [
        Entry(**row) for row in csv.DictReader((x for x in lines if not x.startswith("#")), delimiter="\t")
    ]


@cache
def official_treebanks() -> dict[str, Official]:
    """By their stems."""
    listed = defaultdict[str, list[Entry]](list)
    for entry in catalogue():
        listed[entry.treebank].append(entry)
    treebanks = {}
    for language in languages().values():
        for title in language.treebanks:
            name, stem = f"UD_{language.name.replace(' ', '_')}-{title}", f"{language.code}_{title.lower()}"
            files = listed[name] or [Entry(name, _RELEASE, "", f"{stem}-ud-{part}.conllu") for part in _PARTS]
            files.sort(key=lambda entry: _PARTS.index(entry.part.partition("-")[0]))
            treebanks[stem] = Official(name, stem, language, tuple(files))
    return treebanks


def find_entries(name: str) -> list[Entry]:
    """One file by its name, or all of a treebank's by UD_Hindi-HDTB, Hindi-HDTB or hi_hdtb."""
    named: dict[str, list[Entry]] = {}
    for treebank in official_treebanks().values():
        for alias in (treebank.name, treebank.name.removeprefix("UD_"), treebank.stem):
            named[alias] = list(treebank.files)
        for entry in (*treebank.files, *treebank.pieces_among([name.removesuffix(".conllu")])):
            named[entry.name] = named[entry.file] = [entry]
    wanted = name.replace(" ", "_").casefold()
    if found := next((entries for alias, entries in named.items() if alias.casefold() == wanted), None):
        return found
    of_language = [
        treebank
        for treebank in official_treebanks().values()
        if name.casefold() in (treebank.language.name.casefold(), treebank.language.code)
    ]
    if len(of_language) == 1:
        return list(of_language[0].files)
    if of_language:
        stems = ", ".join(treebank.stem for treebank in of_language)
        raise InputError(f"{of_language[0].language.name} has several treebanks. Choose one: {stems}.")
    raise InputError(f"{quoted(name, 60)} is not in the catalogue.{suggestion(name, named)}")
