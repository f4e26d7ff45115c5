"""Official Universal Dependencies files."""

import csv
import os
from functools import cache
from typing import NamedTuple

from agreeviz.errors import InputError, suggestion
from agreeviz.paths import ASSETS

_SOURCE = "https://raw.githubusercontent.com/UniversalDependencies"


class Entry(NamedTuple):
    treebank: str
    tag: str
    licence: str
    file: str
    git_blob_sha1: str

    @property
    def name(self) -> str:
        """Among the user's treebanks."""
        return self.file.removesuffix(".conllu")

    @property
    def url(self) -> str:
        source = os.environ.get("AGREEVIZ_MIRROR") or _SOURCE
        return f"{source.rstrip('/')}/{self.treebank}/{self.tag}/{self.file}"

    @property
    def credit(self) -> str:
        return f"The annotators named at https://github.com/UniversalDependencies/{self.treebank}"


@cache
def catalogue() -> list[Entry]:
    lines = (ASSETS / "catalogue.tsv").read_text(encoding="utf-8").splitlines()
    return [
        Entry(**row) for row in csv.DictReader((x for x in lines if not x.startswith("#")), delimiter="\t")
    ]


def find_entries(name: str) -> list[Entry]:
    """One file by its name, or all of a treebank's by UD_Hindi-HDTB, Hindi-HDTB or hi_hdtb."""

    def names(entry: Entry) -> list[str]:
        return [entry.treebank, entry.treebank[3:], entry.name.partition("-")[0], entry.name, entry.file]

    if found := [entry for entry in catalogue() if name.casefold() in map(str.casefold, names(entry))]:
        return found
    known = [known for entry in catalogue() for known in names(entry)]
    raise InputError(f"“{name}” is not in the catalogue.{suggestion(name, known)}")
