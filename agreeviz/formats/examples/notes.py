"""What an exported example carries beside its words and glosses, so that it reads back the same.

A note has a line for each settled label and, if the glosses alone would give another sentence, the sentence
as CoNLL-U. That holds only while the words and glosses are unchanged, so an edit to them is never overruled.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from agreeviz.errors import InputError
from agreeviz.formats.conll import read_conll
from agreeviz.formats.examples.example import Example, unquoted
from agreeviz.formats.writer import bracket_label, bracket_word, to_conllu
from agreeviz.glosses.proposals.draft import CLOSES, OPENS, brackets_of
from agreeviz.glosses.understanding import LABELS, gloss_of
from agreeviz.trees.projections import first_word
from agreeviz.trees.sentence import Sentence, Word
from agreeviz.trees.treebank import Problem

_LABEL = re.compile(r"^label (\S+) means *(.*)$\n?", re.MULTILINE)


class Column(NamedTuple):
    """A word over its gloss, or the opening of a constituency tree's node."""

    text: str
    gloss: str = ""
    is_label: bool = False


def columns(sentence: Sentence) -> list[Column]:
    """The sentence as a paper prints it."""
    if sentence.bracketed:
        return [column for root in sentence.roots for column in _labelled(sentence, root)]
    return [
        Column("[" * brackets_of(word, OPENS) + word.form + "]" * brackets_of(word, CLOSES), gloss_of(word))
        for word in sentence.tokens
    ]


def _labelled(sentence: Sentence, node: Word) -> list[Column]:
    below = sorted(sentence.children(node.id), key=lambda daughter: first_word(sentence, daughter.id))
    inside = [column for daughter in below for column in _labelled(sentence, daughter)]
    *others, last = inside or [Column(bracket_word(node), gloss_of(node))]
    return [Column(f"[{bracket_label(node)}", is_label=True), *others, last._replace(text=f"{last.text}]")]


def write_note(labels: Mapping[str, str], sentence: Sentence | None) -> str:
    lines = [f"label {label} means {meant}".rstrip() for label, meant in labels.items()]
    if sentence:
        lines.append(to_conllu([sentence.with_meta(**{LABELS: None})]).rstrip("\n"))
    return "\n".join(lines)


def noted_labels(examples: Iterable[Example]) -> dict[str, str]:
    return {label.upper(): meant for example in examples for label, meant in _LABEL.findall(example.note)}


def noted_sentence(example: Example) -> Sentence | None:
    for _, found in read_conll(_LABEL.sub("", example.note).split("\n")):
        if isinstance(found, Problem):
            raise InputError(f"the tree in its agreeviz note is damaged ({found.cause}); delete the note")
        return found
    return None


def is_unchanged(example: Example, noted: Sentence) -> bool:
    written = columns(noted)
    same_words = _spelling(example.words) == _spelling([column.text for column in written])
    return same_words and _spelling(example.glosses) == _spelling([column.gloss for column in written])


def _spelling(cells: Sequence[str]) -> list[str]:
    """Without the braces and spaces that only keep a column together."""
    line = re.sub("[{}]", "", " ".join(cells))
    return " ".join(unicodedata.normalize("NFC", line).split()).replace(" -", "-").split()


def restored(example: Example, noted: Sentence) -> Sentence:
    """The judgement, translation and source are those that the reader sees."""
    if example.judgement != noted.judgement:
        noted = noted.with_meta(judgement=example.judgement, judgment=None)
    translation = noted.translation or ""
    if example.translation not in (translation, *(unquoted(f"‘{translation}{end}") for end in "'’")):
        noted = noted.with_meta(text_en=example.translation, translation=None, english=None)
    if example.source != (noted.meta("source") or ""):
        noted = noted.with_meta(source=example.source)
    return noted
