"""The pieces of words on a PDF's page, put by their positions into columns and lines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from agreeviz.formats.documents.pdf.words import SPACE, Piece

_RAISED = str.maketrans("hjwnʕɣ0123456789", "ʰʲʷⁿˤˠ⁰¹²³⁴⁵⁶⁷⁸⁹")
_GUTTER = 0.8  # of the font's size
_FEWEST_IN_A_COLUMN = 6  # lines


class Word(NamedTuple):
    text: str
    left: float
    right: float


class Line(NamedTuple):
    words: list[Word]
    size: float
    baseline: float

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


def columns_of(pieces: Sequence[Piece]) -> list[list[Line]]:
    """One column or two. What spans both, as a title does, goes with the first."""
    rows = _rows(pieces)
    margins = [margin for margin in _starts_near_the_middle(rows) if _parts_two_texts(rows, margin)]
    if not margins:
        return [_lines(pieces)]
    margin = min(margins, key=lambda margin: (sum(_crosses(row, margin) for row in rows), -margin))
    first, second = list[Piece](), list[Piece]()
    for row in rows:
        spans = _crosses(row, margin)
        for piece in row:
            (first if spans or piece.left < margin - 1 else second).append(piece)
    return [_lines(first), _lines(second)]


def _starts_near_the_middle(rows: Sequence[Sequence[Piece]]) -> list[float]:
    left = min((row[0].left for row in rows), default=0)
    width = max((row[-1].right for row in rows), default=0) - left
    starts = Counter(
        round(piece.left)
        for row in rows
        for before, piece in zip([None, *row], row, strict=False)
        if left + 0.4 * width < piece.left < left + 0.7 * width
        and (before is None or piece.left - before.right > _GUTTER * piece.size)
    )
    return [start for start, _ in starts.most_common(20)]


def _parts_two_texts(rows: Sequence[Sequence[Piece]], margin: float) -> bool:
    clear = [row for row in rows if not _crosses(row, margin)]
    beyond = [[piece for piece in row if piece.left >= margin - 1] for row in clear]
    enough = max(_FEWEST_IN_A_COLUMN, 2 * (len(rows) - len(clear)))
    return sum(map(bool, beyond)) >= enough and _is_a_text(beyond, margin)


def _is_a_text(rows: Sequence[Sequence[Piece]], margin: float) -> bool:
    """It has numbered examples or prose, which the ends of glossed lines and translations beside them have not."""
    rows = [row for row in rows if row]
    if any(re.fullmatch(r"\(\d{1,3}\)", row[0].text) and row[1:] for row in rows):
        return True
    prose = [
        row
        for row in rows
        if len(row) > 4
        and abs(row[0].left - margin) < 1
        and row[0].text[0].islower()
        and all(piece.left - before.right < piece.size for before, piece in pairwise(row))
    ]
    return len(prose) >= _FEWEST_IN_A_COLUMN / 2


def _crosses(row: Sequence[Piece], margin: float) -> bool:
    """Whether a line runs on over the second column's margin. One that only sticks out into the gutter does not."""
    return any(
        before.left < margin - 1
        and piece.left > margin + 1
        and piece.left - before.right < _GUTTER * piece.size
        for before, piece in pairwise(row)
    )


def _rows(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """The pieces on each baseline, from the top left."""
    rows: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: -piece.baseline):
        if rows and rows[-1][0].baseline - piece.baseline < 0.08 * piece.size:
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda piece: piece.left) for row in rows]


def _lines(pieces: Sequence[Piece]) -> list[Line]:
    """Rows that are less than a line apart are one line, with its subscripts and superscripts."""
    groups: list[list[Piece]] = []
    mains: list[Piece] = []
    for row in _rows(pieces):
        main = max(row, key=lambda piece: piece.size)
        if mains and mains[-1].baseline - main.baseline < 0.55 * max(mains[-1].size, main.size):
            groups[-1] += row
            mains[-1] = max(mains[-1], main, key=lambda piece: piece.size)
        else:
            groups.append(row)
            mains.append(main)
    return [
        Line(list(_words(sorted(group, key=lambda piece: piece.left), main)), main.size, main.baseline)
        for group, main in zip(groups, mains, strict=True)
    ]


def _words(pieces: Sequence[Piece], main: Piece) -> Iterator[Word]:
    parts = [pieces[0]]
    for last, piece in pairwise(pieces):
        if piece.text == last.text and piece.left - last.left < SPACE * piece.size:
            continue  # drawn twice, to look bold
        gap = (piece.left - last.right) / main.size
        is_level = abs(piece.baseline - last.baseline) < 0.08 * main.size
        if gap > SPACE or (piece.after_space and is_level):
            yield _word(parts, main)
            parts = []
        parts.append(piece)
    yield _word(parts, main)


def _word(parts: Sequence[Piece], main: Piece) -> Word:
    """Subscripts and superscripts are written as the reader of LaTeX writes them."""
    text = ""
    for level, group in groupby(parts, lambda part: _level(part, main)):
        written = "".join(part.text for part in group)
        if level < 0:
            text += f"_{{{written}}}"
        elif level > 0:
            text += "✓" if written.lower() == "ok" else written.translate(_RAISED)
        else:
            text += written
    return Word(text, parts[0].left, max(part.right for part in parts))


def _level(piece: Piece, main: Piece) -> int:
    rise = (piece.baseline - main.baseline) / main.size
    if piece.size > 0.9 * main.size or abs(rise) < 0.07:
        return 0
    return 1 if rise > 0 else -1
