"""Lines of a treebank file to rows of ten cells, whatever editor or spreadsheet saved them."""

import csv
import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from agreeviz.errors import InputError, quoted
from agreeviz.trees.sentence import EMPTY

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_ALIASES = {
    "UPOSTAG": "UPOS", "CPOSTAG": "UPOS", "POS": "UPOS", "XPOSTAG": "XPOS", "POSTAG": "XPOS",
    "WORD": "FORM", "FEATURES": "FEATS", "RELATION": "DEPREL",
}  # fmt: skip
_REQUIRED = ("ID", "FORM", "UPOS", "HEAD", "DEPREL")
_THROUGH_DEPREL = COLUMNS.index("DEPREL") + 1

_PLUS_HEADER = re.compile(r"#\s*global\.columns\s*=(.*)")
_CSV_START = re.compile(r'(?:"[^"]*"|[\w.-]*) *([,;])')
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_BLANK = re.compile(r'(?:[\s,;]|"")*')
_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|ERROR!)|Err:5\d\d")


class Kind(Enum):
    BLANK = auto()
    COMMENT = auto()
    HEADER = auto()
    CELLS = auto()
    UNREADABLE = auto()


class Row(NamedTuple):
    line: int
    kind: Kind
    text: str = ""  # a comment, or why the row is unreadable
    cells: tuple[str, ...] = ()
    width: int = 0  # how many cells the line itself had


_row_of = partial(tuple.__new__, Row)  # as for words


def read_rows(lines: Iterable[str]) -> Iterator[Row]:
    """CoNLL-U, CoNLL-X and CoNLL-U Plus, separated by tabs, spaces, commas or semicolons."""
    columns: tuple[str, ...] = COLUMNS
    for number, raw in enumerate(lines, 1):
        line, cells = raw.rstrip("\n"), raw.split()
        if columns is COLUMNS and _is_standard(line, cells):
            yield _row_of((number, Kind.CELLS, "", tuple(cells), len(COLUMNS)))
            continue
        line = line.lstrip("\ufeff \xa0")  # joined files have a BOM in the middle
        try:
            if _BLANK.fullmatch(line):
                yield Row(number, Kind.BLANK)
            elif line.lstrip('\t"').startswith("#"):
                comment = _comment(line.lstrip("\t"))
                if plus := _PLUS_HEADER.match(comment):
                    columns = _columns(plus[1].split())
                if not plus or columns is COLUMNS:  # any other order is untrue of what we write
                    yield Row(number, Kind.COMMENT, comment)
            else:
                cells = _split(line)
                if not line[0].isdigit() and _is_header(cells):
                    columns = _columns(cells)
                    yield Row(number, Kind.HEADER)
                else:
                    yield _row(number, cells, columns, line)
        except InputError as error:
            yield Row(number, Kind.UNREADABLE, str(error))


def _is_standard(line: str, words: list[str]) -> bool:
    """Nearly every line of a treebank is ten plain cells, and needs none of the repairs."""
    is_plain = '"' not in line and "#" not in line and "Err:" not in line
    return is_plain and len(words) == len(COLUMNS) and words[0].isdecimal() and "\t".join(words) == line


def check_cell(typed: str) -> str:
    """What was typed for one cell, on one line."""
    return " ".join(typed.split()) or EMPTY


def _comment(line: str) -> str:
    """Spreadsheets pad a comment with empty cells, and quote it if it holds a comma."""
    if match := _QUOTED.match(line):
        return match[1].replace('""', '"')
    padding = len(line) - len(line.rstrip(",;"))
    return line[:-padding] if padding >= _THROUGH_DEPREL - 1 else line.rstrip("\t")


def _split(line: str) -> list[str]:
    if line.count("\t") >= len(_REQUIRED) - 1:
        cells = line.split("\t")
        if '"' in line:
            all_quoted = bool(_QUOTED.fullmatch(cells[0]))
            cells = [_unquote(cell, all_quoted or index > 4) for index, cell in enumerate(cells)]
        return cells
    if match := _CSV_START.match(line):
        try:
            return next(csv.reader([line], delimiter=match[1], skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"it cannot be read as a table row ({error})") from None
    # Aligned columns may hold words with a space; failing that, any space separates.
    aligned = re.split(r"\s{2,}|\t", line.strip())
    return aligned if len(aligned) == len(COLUMNS) else line.split()


def _unquote(cell: str, always: bool) -> str:
    """A word may be in quotes of its own, so keep those that no spreadsheet would have added."""
    match = _QUOTED.fullmatch(cell)
    if match and (always or any(mark in match[1] for mark in '",;')):
        return match[1].replace('""', '"')
    return cell


def _is_header(cells: list[str]) -> bool:
    return {"ID", "HEAD"} <= {cell.strip().upper() for cell in cells}


def _columns(names: list[str]) -> tuple[str, ...]:
    spelt = [name.strip().upper() for name in names]
    columns = tuple(_ALIASES[name] if _ALIASES.get(name, name) not in spelt else name for name in spelt)
    if missing := [name for name in _REQUIRED if name not in columns]:
        raise InputError(f"the header names no {' or '.join(missing)} column")
    return COLUMNS if columns == COLUMNS else columns


def _row(number: int, cells: list[str], columns: tuple[str, ...], line: str) -> Row:
    cells = [cell.strip() for cell in cells]
    if columns is COLUMNS:
        while cells and not cells[0] and len(cells) > len(COLUMNS):  # a table that starts in column B
            cells.pop(0)
    while len(cells) > len(columns) and not cells[-1]:
        cells.pop()
    width = len(cells)
    if "\t" in line and width == len(columns) - 1 and (joined := _joined_by_a_space(cells, columns)):
        raise InputError(f"there is a space in {quoted(joined)} where a tab should divide two columns")
    if not max(columns.index(name) for name in _REQUIRED) < width <= len(columns):
        if not line.lstrip('\t"')[:1].isdigit():
            raise InputError(
                f"{quoted(line)} is not a CoNLL-U row, which has a word's number and nine more columns "
                "(a comment starts with #)"
            )
        hint = "; if a cell holds a space, separate the columns with tabs" if width > len(columns) else ""
        raise InputError(f"the row has {width} columns instead of {len(columns)}{hint}")
    if ("#" in line or "Err:" in line) and (lost := next(filter(_SPREADSHEET_ERROR.fullmatch, cells), None)):
        raise InputError(f"a spreadsheet replaced a cell by {lost}; format the columns as text and retype it")
    if columns is COLUMNS:
        cells += [EMPTY] * (len(COLUMNS) - width)
    else:
        cells = _standard_order(cells, columns)
    return Row(number, Kind.CELLS, cells=tuple([cell or EMPTY for cell in cells]), width=width)


def _joined_by_a_space(cells: list[str], columns: tuple[str, ...]) -> str:
    """The cell that holds two columns. A row that only lacks its last column has HEAD in its place."""
    head = columns.index("HEAD")
    spaced = [(at, cell) for at, cell in enumerate(cells) if " " in cell]
    in_place = head < len(cells) and cells[head].isdecimal()
    return next((cell for at, cell in spaced[::-1] if at > head or not in_place), "")


def _standard_order(cells: list[str], columns: tuple[str, ...]) -> list[str]:
    """Columns that CoNLL-U lacks move into MISC, so that nothing is lost."""
    named = dict(zip(columns, cells, strict=False))
    misc = [named.get("MISC", "")]
    misc += [
        f"{name}={cell}"
        for name, cell in named.items()
        if name and name not in COLUMNS and cell not in ("", EMPTY)
    ]
    named["MISC"] = "|".join(part for part in misc if part not in ("", EMPTY))
    return [named.get(name, EMPTY) for name in COLUMNS]
