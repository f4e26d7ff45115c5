"""Dependency trees, and constituency trees in the same shape.

>>> verb = sentence[3]                      # words are numbered from 1
>>> [word.form for word in sentence.children(verb.id)]
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import NamedTuple

from conllu.parser import parse_dict_value

EMPTY = "_"
UNREAD = "Unread"  # in MISC: the labels of a gloss that were not understood
FROM_THE_PARSER = "From the parser"  # a sentence's source
_MARKS, _STARS = re.compile(r"[*?%#]"), str.maketrans("∗＊⁎", "***")


@lru_cache(maxsize=1 << 14)
def parse_pairs(column: str) -> Mapping[str, str]:
    """`Case=Nom|Gender=Fem` as a mapping, shared between all the words that have it."""
    return {name: value for name, value in (parse_dict_value(column) or {}).items() if value}


def format_pairs(pairs: Mapping[str, str]) -> str:
    return "|".join(f"{name}={pairs[name]}" for name in sorted(pairs, key=str.lower)) or EMPTY


@lru_cache(maxsize=1 << 10)
def base_relation(deprel: str) -> str:
    return re.split("[:@]", deprel)[0]  # SUD has subj@pass


class Word(NamedTuple):
    """A syntactic word: the ten CoNLL-U columns."""

    id: int
    form: str
    lemma: str = EMPTY
    upos: str = EMPTY
    xpos: str = EMPTY
    feats: str = EMPTY
    head: int = 0
    deprel: str = EMPTY
    deps: str = EMPTY
    misc: str = EMPTY

    @property
    def features(self) -> Mapping[str, str]:
        return parse_pairs(self.feats)

    @property
    def relation(self) -> str:
        """The relation without its subtype."""
        return base_relation(self.deprel)

    @property
    def is_phrase(self) -> bool:
        return isinstance(self, PhraseNode)

    @property
    def is_silent(self) -> bool:
        """Whether it is a dropped argument that a translation or a verdict has supplied."""
        return self.misc_value("Silent") == "Yes"

    def misc_value(self, name: str) -> str | None:
        # Most treebanks give every word its own MISC, so look before parsing.
        return parse_pairs(self.misc).get(name) if name in self.misc else None

    def with_misc(self, **values: str | None) -> "Word":
        """Set entries of MISC, or remove them with None. The others keep their order."""
        kept = [
            part for part in self.misc.split("|") if part != EMPTY and part.partition("=")[0] not in values
        ]
        added = [f"{name}={value}" for name, value in values.items() if value is not None]
        return self._replace(misc="|".join(kept + added) or EMPTY)


# From all ten columns. It takes half the time of `Word(...)`, which counts where every word of a treebank is made.
word_of: Callable[[tuple[object, ...]], Word] = partial(tuple.__new__, Word)


class PhraseNode(Word):
    """A phrase of a constituency tree. It has a word's columns, with its label as its form."""

    __slots__ = ()


class Extra(NamedTuple):
    """A line between the words that is no node: a multiword token, an empty node or a comment."""

    after: int  # how many words precede it
    line: str


@dataclass(frozen=True, slots=True)
class Sentence:
    words: tuple[Word, ...]
    comments: tuple[str, ...] = ()
    extras: tuple[Extra, ...] = ()
    number: int = field(default=1, compare=False)  # its place in the file, counting broken sentences

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[Word]:
        return iter(self.words)

    def __getitem__(self, word_id: int) -> Word:
        if word_id < 1:
            raise IndexError(f"words are numbered from 1, not {word_id}")
        return self.words[word_id - 1]

    def children(self, word_id: int) -> list[Word]:
        return [word for word in self.words if word.head == word_id]

    @property
    def roots(self) -> list[Word]:
        return self.children(0)

    @property
    def bracketed(self) -> bool:
        """Whether this is a constituency tree, whose words are followed by a node for each phrase."""
        return bool(self.words) and self.words[-1].is_phrase

    @property
    def tokens(self) -> tuple[Word, ...]:
        """The spoken words. Phrases and silent arguments come after them."""
        if self.bracketed:
            return tuple(word for word in self.words if not word.is_phrase)
        if self.words and self.words[-1].is_silent:
            return tuple(word for word in self.words if not word.is_silent)
        return self.words

    def as_spoken(self) -> "Sentence":
        """Without silent arguments. A preposition takes the place of its silent object."""
        if not (self.words and self.words[-1].is_silent):
            return self
        silent = {word.id: word for word in self.words if word.is_silent}
        words = (
            word._replace(head=above.head, deprel=above.deprel) if (above := silent.get(word.head)) else word
            for word in self.tokens
        )
        return replace(self, words=tuple(words))

    def name_of(self, node: int) -> str:
        """A word's form, or a phrase's label with the words that it starts with."""
        if not self[node].is_phrase:
            return self[node].form
        inside = {node}
        for phrase in self.words[node:]:  # a phrase comes after its mother
            inside |= {phrase.id} if phrase.head in inside else set()
        forms = [word.form for word in self.tokens if word.head in inside]
        if len(forms) > 3:
            forms = [*forms[:3], "…"]
        return f"[{self[node].form} {' '.join(forms)}]"

    def meta(self, key: str) -> str | None:
        return comment_value(self.comments, key)

    def with_meta(self, **values: str | None) -> "Sentence":
        """Set `# key = value` comments, each in its old place if it had one, or remove them with None."""
        comments = list(self.comments)
        for key, value in values.items():
            places = [at for at, comment in enumerate(comments) if comment_value([comment], key) is not None]
            if value and value.strip():
                line = f"# {key} = {' '.join(value.split())}"
                comments[slice(places[-1], places.pop() + 1) if places else slice(len(comments), None)] = [
                    line
                ]
            comments = [comment for at, comment in enumerate(comments) if at not in places]
        return replace(self, comments=tuple(comments))

    @property
    def sent_id(self) -> str:
        return self.meta("sent_id") or str(self.number)

    @property
    def text(self) -> str:
        return self.meta("text") or " ".join(word.form for word in self.tokens)

    @property
    def translation(self) -> str | None:
        return self.meta("text_en") or self.meta("translation") or self.meta("english")

    @property
    def judgement(self) -> str:
        """The source's mark, such as * or ??. It is empty for a good sentence, even one that says “ok”."""
        written = self.meta("judgement") or self.meta("judgment")
        return "".join(_MARKS.findall(written.translate(_STARS))) if written else ""

    @property
    def is_proposed(self) -> bool:
        """Whether its arcs come from its glosses or the parser, and nobody has confirmed them."""
        return self.meta("tree") == "proposed"

    @property
    def starred(self) -> bool:
        return set(self.judgement) == {"*"}

    @property
    def right_to_left(self) -> bool:
        """Decided by the script and not the language, as Urdu in transliteration runs left to right."""
        classes = Counter(unicodedata.bidirectional(letter) for word in self.tokens for letter in word.form)
        return classes["R"] + classes["AL"] > classes["L"]


def comment_value(comments: Sequence[str], key: str) -> str | None:
    """The value of the last `# key = value` comment."""
    for comment in reversed(comments):
        name, _, value = comment[1:].partition("=")
        if name.strip().lower() == key and value.strip():
            return value.strip()
    return None


def find_cycle(heads: Sequence[int]) -> list[int]:
    """The IDs around a cycle, or nothing. `heads[i]` is the head of word `i + 1`."""
    visited_from = [0] * (len(heads) + 1)
    for start in range(1, len(heads) + 1):
        trail, node = [], start
        while node and not visited_from[node]:
            visited_from[node] = start
            trail.append(node)
            node = heads[node - 1]
        if node and visited_from[node] == start:
            return trail[trail.index(node) :]
    return []
