"""An Excel workbook's sheets, as if each were copied and pasted. A formula gives the value that was saved."""

import io
from collections.abc import Callable, Iterator
from typing import Any

from openpyxl import load_workbook

from agreeviz.formats.documents.limits import MOST_CELLS, MOST_CHARACTERS, PAUSE_EVERY, too_large
from agreeviz.formats.examples.table import SHEET_BREAK, sheet_text


def excel_text(file: io.BytesIO, name: str, pause: Callable[[], None]) -> str:
    workbook = load_workbook(file, read_only=True, data_only=True, keep_links=False)
    sheets, cells, characters = [], 0, 0
    for sheet in workbook.worksheets:
        rows = []
        for row in _rows(sheet):
            cells, characters = cells + len(row) + 1, characters + sum(map(len, row))
            if cells > MOST_CELLS or characters > MOST_CHARACTERS:
                raise too_large(name)
            rows.append(row)
            if len(rows) % PAUSE_EVERY == 0:
                pause()
        sheets.append(sheet_text(rows))
    return SHEET_BREAK.join(sheet for sheet in sheets if sheet.strip())


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    for row in sheet.iter_rows(values_only=True):
        yield [_cell(value) for value in row]


def _cell(value: object) -> str:
    if isinstance(value, int) and value < 0:
        return f"({-value})"  # Excel takes (1) for minus one
    return "" if value is None else str(value)
