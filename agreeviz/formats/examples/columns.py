"""Words over their glosses, where tabs or fixed columns say which goes with which."""

import re
import unicodedata
from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from agreeviz.formats.examples.example import has_label, leading_mark


class Cell(NamedTuple):
    word: str
    gloss: str


def cells(upper: str, lower: str) -> list[Cell]:
    """Empty if the layout does not say. A tab at the start of a line is an empty cell."""
    if "\t" in upper or "\t" in lower:
        found = _by_tabs(upper, lower)
    elif len(upper.split()) != len(lower.split()):
        found = _by_position(upper, lower) or _by_gaps(upper, lower, r"\s{2,}")
    else:  # columns may meet by chance, so it takes more to overrule the count
        found = _by_position(upper, lower)
        if 2 * len(re.findall(r"\S  +(?=\S)", f"{upper}\n{lower}")) < len(found) or any(
            map(_is_crowded, found)
        ):
            return []
    return [part for cell in found for part in _parted(cell)]


def _is_crowded(cell: Cell) -> bool:
    return sum(map(has_label, cell.gloss.split())) > len(cell.word.split())


def _parted(cell: Cell) -> list[Cell]:
    """Two words over two glosses have one each."""
    words, glosses = cell.word.split(), cell.gloss.split()
    if not glosses or len(words) == len(glosses):
        return [Cell(*pair) for pair in zip_longest(words, glosses, fillvalue="")]
    return [Cell(" ".join(words), " ".join(glosses))]


def _by_gaps(upper: str, lower: str, gap: str) -> list[Cell]:
    words, glosses = re.split(gap, upper.strip()), re.split(gap, lower.strip())
    return list(map(Cell, words, glosses)) if len(words) == len(glosses) > 1 else []


def _by_tabs(upper: str, lower: str) -> list[Cell]:
    """People press Tab until the columns meet, so only a table's empty cells count."""
    if found := _by_gaps(upper, lower, r"\s*\t\s*") or _by_gaps(upper, lower, r"\s{2,}|\t"):
        return found
    found = [
        Cell(word.strip(), gloss.strip())
        for word, gloss in zip_longest(upper.split("\t"), lower.split("\t"), fillvalue="")
    ]
    is_table = "\t" in upper and "\t" in lower and all(cell.word or not cell.gloss for cell in found)
    # Or a space was typed for a tab.
    is_slip = len(upper.split()) == len(lower.split()) and not re.search(r"^\t|\t\t", lower)
    has_stray_gloss = found[-1].word and not found[-1].gloss and " " in lower.strip()
    return found if is_table and not is_slip and not has_stray_gloss else []


def _printed_width(text: str) -> int:
    return sum(not unicodedata.combining(letter) for letter in text)


def _bytes(text: str) -> int:
    """Toolbox lines up bytes."""
    return len(text.encode(errors="replace"))


def _by_position(upper: str, lower: str) -> list[Cell]:
    if "  " not in upper.strip() and "  " not in lower.strip():
        return []
    for hanging in dict.fromkeys(("", leading_mark(upper))):  # a star may stand in the margin
        for width in (_printed_width, len, _bytes):
            words = _by_start(upper.removeprefix(hanging), width)
            if found := _in_fixed_columns(words, _by_start(lower, width)):
                return [Cell(hanging + found[0].word, found[0].gloss), *found[1:]]
    return []


class _Piece(NamedTuple):
    text: str
    end: int
    is_padded: bool  # so it begins a column


def _by_start(line: str, width: Callable[[str], int]) -> dict[int, _Piece]:
    pieces, end = {}, 0
    for space, text in re.findall(r"(\s*)(\S+)", line.rstrip()):
        start = end + len(space)
        end = start + width(text)
        pieces[start] = _Piece(text, end, len(space) > 1)
    return pieces


def _in_fixed_columns(words: dict[int, _Piece], glosses: dict[int, _Piece]) -> list[Cell]:
    """A column begins where both lines begin a word, or where a word stands over a gap in the glosses."""
    if len(words.keys() & glosses.keys()) < 2 or min(words) != min(glosses):
        return []
    found: list[Cell] = []
    glossed_to, last = 0, max(glosses)
    for start in sorted(words.keys() | glosses.keys()):
        word, gloss = words.get(start), glosses.get(start)
        if word and gloss:
            found.append(Cell(word.text, gloss.text))
        elif gloss and not gloss.is_padded:
            found[-1] = Cell(found[-1].word, f"{found[-1].gloss} {gloss.text}")
        elif word and glossed_to < start < last and glosses.keys().isdisjoint(range(start, word.end + 1)):
            found.append(Cell(word.text, ""))
        elif word and not word.is_padded and start <= glossed_to:
            found[-1] = Cell(f"{found[-1].word} {word.text}", found[-1].gloss)
        else:
            return []
        glossed_to = gloss.end if gloss else glossed_to
    return found
