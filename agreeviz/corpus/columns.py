"""A treebank as columns of numbers, so that a pattern tests all its words at once.

As in Grew, each sentence begins with an anchor, word 0, which is the head of its root.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agreeviz.corpus.grew import Test, visible
from agreeviz.syntax.case import CaseReader
from agreeviz.syntax.profile import Profile
from agreeviz.trees.labels import FEATURES, unlayered
from agreeviz.trees.sentence import EMPTY, Sentence, Word, parse_pairs
from agreeviz.trees.sud import as_ud, in_sud

Nodes = NDArray[np.int64]
Mask = NDArray[np.bool_]
_ANCHOR = Word(0, "__0__")
OWN_COLUMNS = ("form", "lemma", "upos", "xpos")
WRITTEN_CASE = "Case[written]"  # plain Case is the one that the search reads
_RELATION = re.compile(r"(?P<label>(?P<one>[^:@]*)(?::(?P<two>[^@]*))?(?:@(?P<deep>.*))?)")
_GROUPS = {"label": "label", "1": "one", "2": "two", "deep": "deep"}


class Column(NamedTuple):
    values: list[str | None]  # None where a word lacks the feature
    codes: Nodes  # [nodes] into values

    def mapped(self, read: Callable[[str], str | None]) -> "Column":
        merged = _coded([value and read(value) for value in self.values])
        return Column(merged.values, merged.codes[self.codes])

    def passing(self, test: Test) -> Mask:
        wanted = test._replace(values=test.values and frozenset(map(_composed, test.values)))
        return np.array([wanted.holds(value) for value in self.values])[self.codes]


def _coded(values: Sequence[str | None]) -> Column:
    numbers = {value: number for number, value in enumerate(dict.fromkeys(values))}
    return Column(list(numbers), np.fromiter(map(numbers.__getitem__, values), np.int64, len(values)))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", visible(text))


class Columns:
    def __init__(self, sentences: Sequence[Sentence], profile: Profile | None) -> None:
        self._sentences, self._profile = sentences, profile
        self._words = list(chain.from_iterable((_ANCHOR, *sentence.words) for sentence in sentences))
        sizes = [len(sentence) + 1 for sentence in sentences]
        self.first: Nodes = np.cumsum([0, *sizes])  # [sentences + 1]
        self.sentence: Nodes = np.repeat(np.arange(len(sizes)), sizes)
        self.head: Nodes = self.first[self.sentence] + np.array(list(map(itemgetter(6), self._words)))
        self.head[self.first[:-1]] = -1
        self._known: dict[str, Column] = {}

    def __len__(self) -> int:
        return len(self._words)

    def _written(self, column: str) -> Column:
        if (key := f"column {column}") not in self._known:
            self._known[key] = _coded(list(map(itemgetter(Word._fields.index(column)), self._words)))
        return self._known[key]

    def feature(self, name: str) -> Column:
        if name not in self._known:
            self._known[name] = self._read(name)
        return self._known[name]

    def _read(self, name: str) -> Column:
        """As in Grew, an entry of MISC is a feature too, unless its name belongs in FEATS."""
        if name in OWN_COLUMNS:
            return self._written(name).mapped(
                lambda text: None if text == EMPTY and name != "form" else _composed(text)
            )
        if name == "Case":
            return self._cases()
        name = "Case" if name == WRITTEN_CASE else name
        found = self._written("feats").mapped(lambda feats: parse_pairs(feats).get(name))
        if any(found.values) or unlayered(name) in FEATURES:
            return found
        return self._written("misc").mapped(lambda misc: _ANCHOR._replace(misc=misc).misc_value(name))

    def _cases(self) -> Column:
        reader = CaseReader(self._profile)
        sentences = map(as_ud, self._sentences) if in_sud(self._sentences) else self._sentences
        return _coded([case for sentence in sentences for case in (None, *reader.values(sentence))])

    @cached_property
    def rereads_case(self) -> bool:
        """Whether some word's Case is not the one in its FEATS."""
        read, written = self.feature("Case"), self.feature(WRITTEN_CASE)
        return bool((np.array(read.values)[read.codes] != np.array(written.values)[written.codes]).any())

    def relation(self, part: str) -> Column:
        """The whole `label`, or its part 1, 2 or deep."""

        def read(deprel: str) -> str | None:
            found = _RELATION.fullmatch(deprel)
            return found[_GROUPS[part]] if found and deprel != EMPTY else None

        return self._written("deprel").mapped(read)

    def feature_names(self) -> list[str]:
        """Those of FEATS."""
        return sorted(
            {name for feats in self._written("feats").values for name in parse_pairs(feats or EMPTY)}
        )
