"""A PDF's pages as one run of lines, so that an example may go on past a running head or a footnote."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from agreeviz.formats.documents.pdf.lines import Line, Word

_APART = 1.7  # times the font's size, from baseline to baseline: more than a paragraph's lines are
_PAGE_NUMBER = re.compile(r"[-–— ]*(?:(?i:page|p\.) )?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:/|of) ?\d+)?[-–— ]*")
_OF_AN_EXAMPLE = re.compile(r"\(\d+[a-z]?\)|[a-z]\. |[‘“`]")
_NOTE_MARK = re.compile(r"[⁰¹²³⁴-⁹†‡]+|\d{1,3} (?=[A-Z])")


class Placed(NamedTuple):
    """A line whose words are measured from the left margin of its column."""

    words: list[Word]
    size: float
    room: float  # from its end to the right margin
    drop: float  # from the line above, or 0 at the top of a column


class _Margins(NamedTuple):
    left: float
    right: float


def running_text(pages: Sequence[Sequence[list[Line]]]) -> list[list[Placed]]:
    """The main text, and then the footnotes, which may have examples too."""
    lines = [line for page in pages for column in page for line in column]
    sizes = Counter(round(line.size, 1) for line in lines for _ in line.words)
    usual = max(sizes, key=sizes.__getitem__, default=0)
    repeats = Counter(_shape(line) for page in pages for column in page for line in _edges(column))
    # Facing pages have different margins, and a page of examples alone does not show its own.
    kinds = [(number % 2, len(page), at) for number, page in enumerate(pages) for at in range(len(page))]
    columns = [_without_heads(column, repeats) for page in pages for column in page]
    alike = defaultdict[tuple[int, int, int], list[Line]](list)
    for kind, column in zip(kinds, columns, strict=True):
        alike[kind] += column
    margins = {kind: _margins(lines) for kind, lines in alike.items() if lines}
    text, notes = list[Placed](), list[Placed]()
    for kind, column in zip(kinds, columns, strict=True):
        if column:
            unfinished = bool(notes) and notes[-1].room < notes[-1].size
            cut = _first_footnote(column, usual, unfinished)
            text += _placed(column[:cut], margins[kind])
            notes += _placed(column[cut:], margins[kind])
    return [text, notes]


def _shape(line: Line) -> tuple[str, int]:
    return re.sub(r"[\d ]", "", line.text), round(line.baseline)


def _edges(column: Sequence[Line]) -> list[Line]:
    """The line or two that stand apart at the top, and at the foot."""
    edges: list[Line] = []
    for lines in (column[:3], column[:-4:-1]):
        for count, (line, inner) in enumerate(pairwise(lines), 1):
            if abs(line.baseline - inner.baseline) > _APART * min(line.size, inner.size):
                edges += [each for each in lines[:count] if each not in edges]
    return edges


def _without_heads(column: Sequence[Line], repeats: Counter[tuple[str, int]]) -> list[Line]:
    edges = _edges(column)
    heads = [line for line in edges if repeats[_shape(line)] > 1 or _has_page_number(line)]
    top, foot = 0, len(column)
    while top < foot and _is_head(column[top], heads):
        top += 1
    while top < foot and _is_head(column[foot - 1], heads):
        foot -= 1
    return list(column[top:foot])


def _is_head(line: Line, heads: Sequence[Line]) -> bool:
    return line in heads and not _OF_AN_EXAMPLE.match(line.text)


def _has_page_number(line: Line) -> bool:
    if _PAGE_NUMBER.fullmatch(line.text):
        return True
    ends = [line.words[:2], line.words[-2:]] if line.words[1:] else []
    return any(
        other.left - one.right > 3 * line.size and (one.text.isdecimal() or other.text.isdecimal())
        for one, other in ends
    )


def _margins(lines: Sequence[Line]) -> _Margins:
    """A few lines may stick out."""
    lefts, rights = sorted(line.left for line in lines), sorted(line.right for line in lines)
    return _Margins(lefts[len(lines) // 50], rights[-1 - len(lines) // 20])


def _first_footnote(column: Sequence[Line], usual: float, unfinished: bool) -> int:
    """Footnotes are the small lines at the foot, from the first that has a mark or goes on from the last page."""
    small = len(column)
    while small > 1 and column[small - 1].size < 0.95 * usual:
        small -= 1
    for at in range(small, len(column)):
        is_apart = column[at - 1].baseline - column[at].baseline > _APART * column[at].size
        if _NOTE_MARK.match(column[at].text) or (unfinished and is_apart and column[at].text[0].islower()):
            return at
    return len(column)


def _placed(lines: Sequence[Line], margins: _Margins) -> Iterator[Placed]:
    for above, line in zip([*lines[:1], *lines], lines, strict=False):
        words = [Word(text, left - margins.left, right - margins.left) for text, left, right in line.words]
        yield Placed(words, line.size, margins.right - line.right, above.baseline - line.baseline)
