"""Recognising a language by its words, as assets/clues.toml lists them."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from agreeviz.paths import ASSETS
from agreeviz.schema import Record
from agreeviz.syntax.analysing import analyse
from agreeviz.syntax.patterns import matches
from agreeviz.syntax.profile import Pattern
from agreeviz.trees.labels import VERBAL
from agreeviz.trees.sentence import Sentence, Word

_ENOUGH = 2  # clues in one sentence: a single one is easily chance
_WORDS_PER_CLUE = 12  # and so are two in a long one
SAMPLE = 50  # sentences
_NO_SPELLING = re.compile("[\u0300-\u036f:ː.,=-]")


class _Clues(Record):
    shows: tuple[Pattern, ...]
    never: tuple[Pattern, ...]
    ignored: tuple[Pattern, ...]


class _Evidence(NamedTuple):
    clues: frozenset[tuple[int, str]]  # each pattern that was met, with the spelling that met it
    against: bool


@cache
def _clues() -> dict[str, _Clues]:
    listed = tomllib.loads((ASSETS / "clues.toml").read_text("utf-8"))
    return {model: _Clues.model_validate(content) for model, content in listed.items()}


def _plain_spelling(form: str) -> str:
    bare = _NO_SPELLING.sub("", unicodedata.normalize("NFD", form.casefold()))
    return re.sub(r"([a-z])\1+", r"\1", bare)


@lru_cache(maxsize=1 << 16)
def _in_word(model: str, form: str, upos: str, feats: str, relation: str) -> _Evidence:
    word = Word(1, _plain_spelling(form), upos=upos, feats=feats, deprel=relation)
    alone, clues = analyse(Sentence((word,))), _clues()[model]
    if any(matches(pattern, word, alone) for pattern in clues.ignored):
        return _Evidence(frozenset(), False)
    met = frozenset(
        (number, word.form if pattern.form else "")
        for number, pattern in enumerate(clues.shows)
        if matches(pattern, word, alone)
    )
    return _Evidence(met, any(matches(pattern, word, alone) for pattern in clues.never))


def _in_sentence(model: str, sentence: Sentence) -> _Evidence:
    found = [_in_word(model, word.form, word.upos, word.feats, word.relation) for word in sentence]
    return _Evidence(frozenset().union(*(each.clues for each in found)), any(each.against for each in found))


def _is_plain(model: str, sentence: Sentence) -> bool:
    evidence = _in_sentence(model, sentence)
    return not evidence.against and len(evidence.clues) >= max(_ENOUGH, len(sentence) / _WORDS_PER_CLUE)


class Document:
    """What a document's first sentences say of its language. Languages go by the name of their model."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        sample = sentences[:SAMPLE]
        plain = {model: sum(_is_plain(model, each) for each in sample) for model in _clues()}
        against = {model: sum(_in_sentence(model, each).against for each in sample) for model in _clues()}
        self.usual = next((model for model in _clues() if 2 * plain[model] > len(sample)), None)
        # In a neighbouring language's text, a sentence that looks right does so by chance.
        self._possible = [model for model in _clues() if against[model] <= plain[model]]

    def recognised(self, sentence: Sentence) -> str | None:
        """In the usual language, one clue is enough, or having no verb to judge."""
        if self.usual:
            evidence = _in_sentence(self.usual, sentence)
            has_verb = any(word.upos in VERBAL for word in sentence)
            if not evidence.against and (evidence.clues or not has_verb):
                return self.usual
        return next((model for model in self._possible if _is_plain(model, sentence)), None)
