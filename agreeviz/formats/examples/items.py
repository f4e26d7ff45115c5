"""A handout's lines, grouped under the example numbers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from agreeviz.formats.examples.example import MARKS, QUOTES, is_annotation, label_share

_NUMBER = re.compile(
    rf"\s*(?:[•▪◦·]\s)?\s*(?:(?P<mark>[{MARKS}]+)\s*(?=\(\d|[a-z]\.\s))?(?:Example (?=\d))?"
    rf"(?:\((?P<round>\d+(?:\.\d+)?[a-z]?['’′]*|[ivx]{{1,4}})\)\.?|\[(?P<square>\d+[a-z]?)\]"
    rf"|(?P<bare>\d+[a-z]?)[.):](?=[\s{MARKS}]|$))?"
    rf"\s*(?:\(?(?P<letter>[a-z]['’′]*|i{{2,3}}|iv)[.)](?=\s|$|[{MARKS}]))?"
    r"(?:\s*(?:i{1,3}|iv)\.\s|\s*[ABQ]:\s)?"
)
SURELY_GLOSSES = 0.4  # of a line's words have labels
WORDS_IN_PROSE = 9


class Line(NamedTuple):
    number: int
    text: str
    after_gap: bool
    indent: int = 0  # how many tabs stand before it

    @property
    def tokens(self) -> list[str]:
        return self.text.split()

    @property
    def labels(self) -> float:
        return label_share(self.tokens)


@dataclass
class Item:
    """The lines from one example number to the next."""

    number: str = ""
    bracketed: bool = False  # (2) is an example, where 2. may be a question
    lettered: bool = False
    runs_on: bool = False  # the line before it breaks off in the middle of a sentence
    lines: list[Line] = field(default_factory=list)


def blocks_of(lines: Sequence[Line]) -> list[list[Line]]:
    """As blank lines part them."""
    blocks: list[list[Line]] = []
    for line in lines:
        if line.after_gap or not blocks:
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Word's Shift+Enter breaks a line too, though an editor does not count it."""
    for number, line in enumerate(text.split("\n"), 1):
        yield from ((number, part) for part in re.split("[\v\u2028\u2029]", line))


def items_of(text: str) -> list[Item]:
    items, main, gap, held = [Item()], "", True, ""
    for number, raw in _numbered_lines(text):
        match = _NUMBER.match(raw)
        assert match
        own, letter = match["round"] or match["square"] or match["bare"], match["letter"] or ""
        if own or letter:
            main = own or main.rstrip("abcdefghijklmnopqrstuvwxyz")
            bracketed = bool(match["round"] or letter) if own else items[-1].bracketed
            before = items[-1].lines[1:] if items[-1].number else items[-1].lines
            runs_on = (
                bool(before)
                and not gap
                and len(before[-1].tokens) >= WORDS_IN_PROSE
                and before[-1].text[-1].islower()
            )
            items.append(Item(main + letter, bracketed, not own, runs_on))
        mark, rest = match["mark"] or "", raw[match.end() :].strip()
        if (
            held or mark or (rest and not rest.strip(MARKS) and (own or letter))
        ):  # it goes to the words that follow
            held, rest = ("", held + mark + rest) if rest.strip(MARKS) else (held + mark + rest, "")
        beside = (
            re.fullmatch(r"(.*\S)\s+([‘“][^‘“]*[’”]\.?)", rest[:2000])
            if rest[-2:].strip(".")[-1:] in ("’", "”")
            else None
        )
        if beside and label_share(beside[1].split()) >= SURELY_GLOSSES:  # a translation after the glosses
            items[-1].lines += [Line(number, beside[1], gap), Line(number, beside[2], False)]
        elif rest:
            items[-1].lines.append(
                Line(number, rest, gap, raw.removesuffix(raw[match.end() :].lstrip()).count("\t"))
            )
        gap = not raw.strip()
    for item in items:
        item.lines = _without_annotations(_in_rows(item.lines) if item.number else item.lines)
    return items


def _in_rows(lines: list[Line]) -> list[Line]:
    """A table that is saved as text may have a line for each cell: the words, and then the glosses."""
    end = next(
        (at for at, line in enumerate(lines) if len(line.tokens) > 1 or line.text[0] in QUOTES), len(lines)
    )
    words, glosses = lines[: end // 2], lines[end // 2 : end]
    if end < 4 or end % 2 or any(line.labels for line in words) or not any(line.labels for line in glosses):
        return lines
    if any(line.after_gap for line in words[1:]) != any(line.after_gap for line in glosses[1:]) or (
        end == 4 and not glosses[0].labels
    ):
        return lines
    rows = [row[0]._replace(text="\t".join(line.text for line in row)) for row in (words, glosses)]
    return [*rows, *lines[end:]]


def _without_annotations(lines: list[Line]) -> list[Line]:
    """A line of roles or parts of speech may stand under the words or the glosses."""
    kept = lines[:1]
    for line, below in zip_longest(lines[1:], lines[2:]):
        is_glossed_word = len(line.tokens) == 1 and below and below.labels  # as Turkish O is
        if line.after_gap or is_glossed_word or not is_annotation(line.tokens):
            kept.append(line)
    return kept
