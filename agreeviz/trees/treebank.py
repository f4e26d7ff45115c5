"""A file's sentences, with an account of those that could not be read."""

import operator
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from agreeviz.errors import InputError, quoted, suggestion
from agreeviz.trees.labels import UPOS
from agreeviz.trees.sentence import EMPTY, UNREAD, Sentence

# The names of what the app lists beside the user's treebanks.
BUILT_IN = ("Gallery", "Synthetic Hindi", "Pasted text", "One sentence", "My trees")
GALLERY, SYNTHETIC, PASTED, LOOSE, MY_TREES = BUILT_IN
BARE_FEATS = "BareFeats"  # in MISC
Selection = frozenset[tuple[int, int]]  # some words of a treebank, each by its sentence's position and its ID


class Problem(NamedTuple):
    """A sentence that was left out."""

    sent_id: str
    line: int
    cause: str
    text: str = ""  # as it was written, or as comments if it is not CoNLL-U
    after: int = 0  # how many sound sentences precede it

    def __str__(self) -> str:
        return f"Sentence {self.sent_id}, line {self.line}: {self.cause}."


class AmbiguousId(InputError):
    def __init__(self, treebank: str, sent_id: str, positions: list[int]) -> None:
        self.shared = f"{treebank} has {len(positions):,} sentences with the ID {quoted(sent_id)}"
        self.positions = positions
        super().__init__(f"{self.shared}. Choose by position: {_some(list(map(str, positions)))}.")


@dataclass(frozen=True, eq=False)
class Treebank:
    name: str
    sentences: tuple[Sentence, ...]
    problems: tuple[Problem, ...] = ()
    # Keys caches and widgets without holding the sentences.
    identity: int = field(default_factory=count().__next__, init=False)

    def __len__(self) -> int:
        return len(self.sentences)

    def __iter__(self) -> Iterator[Sentence]:
        return iter(self.sentences)

    def __getitem__(self, key: int | str) -> Sentence:
        """By position, or by sent_id."""
        return self.sentence(key) if isinstance(key, str) else self.sentences[operator.index(key)]

    def __repr__(self) -> str:
        return f"<Treebank {self.name}: {len(self):,} sentences>"

    def sentence(self, sent_id: str) -> Sentence:
        found = [at for at, sentence in enumerate(self) if sentence.sent_id == sent_id]
        if len(found) > 1:
            raise AmbiguousId(self.name, sent_id, found)
        if found:
            return self.sentences[found[0]]
        nearest = suggestion(sent_id, (sentence.sent_id for sentence in self.sentences[:2000]))
        raise InputError(f"{self.name} has no sentence {quoted(sent_id)}.{nearest}")

    def notes(self) -> list[str]:
        oddities = Oddities()
        for sentence in self:
            oddities.add(sentence)
        return oddities.notes()


class Oddities:
    """What is legal but may surprise."""

    def __init__(self) -> None:
        self._forests, self._tags = list[str](), set[str]()
        self._bare, self._unknown = "", Counter[str]()

    def add(self, sentence: Sentence) -> None:
        for word in [word for word in sentence.words if BARE_FEATS in word.misc or UNREAD in word.misc]:
            self._bare = self._bare or word.misc_value(BARE_FEATS) or ""
            self._unknown.update(filter(None, (word.misc_value(UNREAD) or "").split(",")))
        if len(sentence.roots) > 1:
            self._forests.append(sentence.sent_id)
        if not sentence.bracketed:
            self._tags.update([word.upos for word in sentence])

    def notes(self) -> list[str]:
        notes = []
        if self._forests:
            notes.append(
                f"Several roots in sentence {_some(self._forests)}: searched as a forest, in which attention "
                "cannot pass from one tree to another."
            )
        if tags := sorted(self._tags - {*UPOS, EMPTY}):
            notes.append(
                f"The UPOS column has tags that are not Universal Dependencies tags: {_some(tags)}. "
                "Such words are not taken for verbs, auxiliaries or nouns."
            )
        if self._bare:
            notes.append(
                f"FEATS has values without names, such as {quoted(self._bare)}, as in CoNLL-X. They are kept in MISC "
                "and not used. To use them, write them as in Gender=Fem|Number=Sing."
            )
        if self._unknown:
            counted = [f"{label} ({count:,})" for label, count in self._unknown.most_common()]
            notes.append(f"Some labels of the glosses were not understood: {_some(counted, 20)}.")
        return notes


def _some(names: list[str], shown: int = 5) -> str:
    return ", ".join(names[:shown]) + (f" and {len(names) - shown:,} more" if len(names) > shown else "")
