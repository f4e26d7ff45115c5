"""The ready-made patterns of assets/constructions.toml."""

import tomllib
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from agreeviz.corpus.grew import visible
from agreeviz.errors import InputError, quoted, suggestion
from agreeviz.paths import ASSETS
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.sud import in_sud


class Construction(NamedTuple):
    title: str
    about: str
    ud: str
    sud: str

    def pattern_for(self, sentences: Sequence[Sentence]) -> str:
        return self.sud if in_sud(sentences) else self.ud


@cache
def constructions() -> dict[str, Construction]:
    entries = tomllib.loads((ASSETS / "constructions.toml").read_text(encoding="utf-8"))
    return {name: Construction(**entry) for name, entry in entries.items()}


def pattern_text(typed: str, sentences: Sequence[Sentence]) -> str:
    """What was typed, or the ready-made pattern that it names."""
    if any(mark in typed for mark in "{[>"):
        return typed
    if not (known := constructions().get(visible(typed).strip().lower())):
        advice = suggestion(typed, constructions()) or f" The names are {', '.join(constructions())}."
        raise InputError(f"{quoted(typed)} is neither a pattern {{ … }} nor a ready-made one's name.{advice}")
    return known.pattern_for(sentences)
