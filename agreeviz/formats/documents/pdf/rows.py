"""A PDF's lines as a plain handout: words over their glosses in cells, and what was wrapped on one line again."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from agreeviz.formats.documents.pdf.lines import Word
from agreeviz.formats.documents.pdf.pages import Placed
from agreeviz.formats.examples.example import MARKS, label_share

_LABEL = re.compile(r"\(\d+(?:\.\d+)?[a-z]?['’′]*\)\.?|\d+[.)]|\(?(?:[a-z]['’′]*|[ivx]{1,4})[.)]")
_MARK = re.compile(rf"[{MARKS}✓]+|\([{MARKS}]+\)")
_TRANSLATION = re.compile(rf"[{MARKS}]*(?:[\w ]{{1,20}}: )?[‘“`]|\(?(?i:intended|int\.|lit\.)")
_CLOSED = re.compile(r"[.?!][’”'\"]\)?$|[’”]\.?$")
_FLUSH = 0.04  # of the font's size: how nearly a word and its gloss start at one place
_WIDE = 1.5  # a gap that no justified line has


class _Row(NamedTuple):
    labels: list[Word]  # (1) and a.
    mark: str
    words: list[Word]
    line: Placed

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


@dataclass
class _Block:
    """A paragraph, as one cell, or the aligned tiers of an example."""

    first: _Row
    last: list[_Row]  # the last line of each tier
    tiers: list[list[str]]
    aside: str = ""

    def extend(self, rows: list[_Row]) -> None:
        self.last, (aligned, aside) = rows, _without_aside(rows)
        self.tiers = [old + new for old, new in zip(self.tiers, _cells(aligned), strict=True)]
        self.aside = f"{self.aside} {aside}".strip()

    @property
    def is_aligned(self) -> bool:
        return len(self.tiers) > 1


def handout(texts: Sequence[Sequence[Placed]]) -> str:
    return "\n\n".join("\n".join(_written(lines)) for lines in texts if lines) + "\n"


def _written(lines: Sequence[Placed]) -> Iterator[str]:
    drops = [line.drop / line.size for line in lines if line.drop] or [0]
    leading = median(sorted(drops)[: len(drops) // 2 + 1])
    blocks = _blocks([_row(line) for line in lines], leading)
    for before, block in pairwise([blocks[0], *blocks]):
        if block is not before and _stands_apart(before, block, leading):
            yield ""
        yield from _lines(block)


def _lines(block: _Block) -> Iterator[str]:
    """An aside becomes the example's heading, unless it is its translation."""
    labels, is_translation = [label.text for label in block.first.labels], _TRANSLATION.match(block.aside)
    top, *lower = block.tiers
    tiers = [[block.first.mark + top[0], *top[1:]], *lower]
    if block.aside:
        tiers.insert(len(tiers) if is_translation else 0, [block.aside])
    for tier in tiers:
        yield "\t".join(labels + tier)
        labels = [""] * len(labels)


def _row(line: Placed) -> _Row:
    words, count = line.words, 0
    while count < min(3, len(words) - 1) and _LABEL.fullmatch(words[count].text):
        count += 1
    labels, words = words[:count], words[count:]
    if words[1:] and _MARK.fullmatch(words[0].text):
        return _Row(labels, words[0].text, words[1:], line)
    return _Row(labels, "", words, line)


def _blocks(rows: Sequence[_Row], leading: float) -> list[_Block]:
    blocks: list[_Block] = []
    at = 0
    while at < len(rows):
        last = blocks[-1] if blocks else None
        if last and _is_wrapped(last, tiers := list(rows[at : at + len(last.tiers)])):
            last.extend(tiers)
        elif (tiers := _tiers(rows, at))[1:]:
            blocks.append(_Block(rows[at], tiers, [[] for _ in tiers]))
            blocks[-1].extend(tiers)
        elif last and _runs_on(last, rows[at], leading):
            last.tiers[0][0] = _joined(last.tiers[0][0], " ".join(word.text for word in rows[at].line.words))
            last.last = tiers
        else:
            blocks.append(_Block(rows[at], tiers, [[rows[at].text]]))
        at += len(tiers)
    return blocks


def _tiers(rows: Sequence[_Row], at: int) -> list[_Row]:
    """A row, and those under it that are aligned with it."""
    end = at + 1
    while end < len(rows) and _are_aligned(rows[end - 1], rows[end]):
        end += 1
    glossed = [_is_one_glossed_word(upper, lower) for upper, lower in pairwise(rows[at : at + 3])]
    if glossed[:1] == [True] and (
        not any(glossed[1:]) or _fills_the_line(rows[at : at + 2], rows[at + 2 : at + 4])
    ):
        end = at + 2
    return list(rows[at:end])


def _is_one_glossed_word(upper: _Row, lower: _Row) -> bool:
    is_under = -1 < lower.left - upper.left < upper.line.size and not (lower.labels or lower.mark)
    return is_under and len(upper.words) == len(lower.words) == 1 and _has_labels(lower)


def _fills_the_line(tiers: Sequence[_Row], rest: Sequence[_Row]) -> bool:
    """Whether they leave no room for the first column of the rest."""
    width = max(row.words[0].right - row.left for row in rest)
    return min(row.line.room for row in tiers) < width + 2 * rest[0].line.size


def _shared(upper: _Row, lower: _Row) -> list[float]:
    """The places where a word starts in both rows."""
    starts, near = [word.left for word in upper.words], _FLUSH * upper.line.size
    return [
        word.left
        for word in lower.words
        if bisect_right(starts, word.left + near) > bisect_right(starts, word.left - near)
    ]


def _are_aligned(upper: _Row, lower: _Row) -> bool:
    if lower.labels or lower.mark or lower.line.drop > 2.5 * lower.line.size:
        return False
    # The first word is not counted: a star may hang before it, and any two lines may share a margin.
    later = [start for start in _shared(upper, lower) if start > max(upper.left, lower.left) + 1]
    fewest = min(len(upper.words), len(lower.words)) - 1
    if _TRANSLATION.match(lower.text) and len(later) < max(len(upper.words), len(lower.words)) - 1:
        return False
    is_chance = len(later) == 1 and abs(len(upper.words) - len(lower.words)) > 1 and not _has_labels(lower)
    return bool(later) and 2 * len(later) >= fewest and not is_chance


def _has_labels(row: _Row) -> bool:
    return label_share([word.text for word in row.words]) > 0


def _is_wrapped(block: _Block, rows: Sequence[_Row]) -> bool:
    """Whether these rows are the rest of an example that was too long for its line."""
    if not block.is_aligned or len(rows) < len(block.tiers) or any(row.labels for row in rows):
        return False
    top, size = rows[0], rows[0].line.size
    is_full = _fills_the_line(block.last, rows)
    if not is_full or top.mark or _TRANSLATION.match(top.text) or _is_outdented(top, block):
        return False
    is_one_word = all(len(row.words) <= 2 and abs(row.left - top.left) < size / 2 for row in rows)
    if is_one_word:
        return not any(_TRANSLATION.match(row.text) for row in rows)
    return all(_are_aligned(upper, lower) for upper, lower in pairwise(rows))


def _without_aside(rows: Sequence[_Row]) -> tuple[list[_Row], str]:
    """What stands far to the right in one tier only, such as a language, a source or a translation."""
    widest = max(rows, key=lambda row: row.words[-1].right)
    end = max(row.words[-1].right for row in rows if row is not widest)
    for at, (before, word) in enumerate(pairwise(widest.words), 1):
        if word.left > max(before.right, end) + _WIDE * widest.line.size:
            cut = widest._replace(words=widest.words[:at])
            aside = widest._replace(words=widest.words[at:]).text
            return [cut if row is widest else row for row in rows], aside
    return list(rows), ""


def _cells(rows: Sequence[_Row]) -> list[list[str]]:
    """A column starts where two tiers start a word, and where a word has nothing under it, as a trace has."""
    starts = {start for upper, lower in pairwise(rows) for start in _shared(upper, lower)}
    starts |= {word.left for word in rows[0].words if not _is_glossed(word, rows)}
    near, first = 2 * _FLUSH * rows[0].line.size, min(row.words[0].right for row in rows)
    edges = [start - near for start in sorted(starts) if start > first]
    cells = [[list[str]() for _ in range(len(edges) + 1)] for _ in rows]
    for row, tier in zip(rows, cells, strict=True):
        for word in row.words:
            tier[bisect_right(edges, word.left)].append(word.text)
    used = [at for at in range(len(edges) + 1) if any(tier[at] for tier in cells)]
    return [[" ".join(tier[at]) for at in used] for tier in cells]


def _is_glossed(word: Word, rows: Sequence[_Row]) -> bool:
    is_over = any(under.left < word.right and word.left < under.right for under in rows[1].words)
    return is_over and not word.text.startswith("]")


def _runs_on(block: _Block, row: _Row, leading: float) -> bool:
    """Whether a line goes on with a paragraph, a heading or a translation that had no room for its first word."""
    above, first, size = block.last[-1], row.line.words[0], row.line.size
    if block.is_aligned or row.line.drop > 1.15 * leading * size or abs(above.line.size - size) > 0.1 * size:
        return False
    if above.line.room > first.right - first.left + size or _has_wide_gap(above) or row.mark:
        return False
    if not above.words[1:]:
        return False
    if (
        _is_numbered(block.first) or block.first.line.words[0].left > 2 * size
    ):  # indented, as an example's lines are
        is_new = row.labels or _CLOSED.search(above.text) or _TRANSLATION.match(row.text)
        return not is_new and row.left > block.first.left - size / 2
    return not _is_numbered(row) and first.left < above.line.words[0].left + size / 4


def _is_numbered(row: _Row) -> bool:
    """Prose may begin with a number too, as in “(3) shows that”, but only a space follows it."""
    if not row.labels:
        return False
    return row.left - row.labels[-1].right > 0.6 * row.line.size or not row.text[0].islower()


def _is_outdented(row: _Row, block: _Block) -> bool:
    """At the top of a page this cannot be told, since its margin is only a guess."""
    return bool(row.line.drop) and row.left < block.first.left - row.line.size


def _has_wide_gap(row: _Row) -> bool:
    return any(word.left - before.right > _WIDE * row.line.size for before, word in pairwise(row.words))


def _joined(text: str, more: str) -> str:
    if re.search(r"[^\W\d]-$", text[-2:]):
        return text.removesuffix("-") + more if more[0].islower() else text + more
    return f"{text} {more}"


def _stands_apart(before: _Block, block: _Block, leading: float) -> bool:
    row = block.first
    if _TRANSLATION.match(row.text) and not row.labels:
        return False
    is_outdented = not row.labels and not row.mark and _is_outdented(row, before)
    return is_outdented or row.line.drop > 1.35 * leading * row.line.size
