"""Tables as HTML and CSV, in which users' text stays text."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from agreeviz.draw.text import escape, isolate_right_to_left

if TYPE_CHECKING:  # pandas takes half a second to import, and the first page does without it
    import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


class Html(str):
    """Markup that is already safe. Any other string is escaped."""


def markup(value: object) -> str:
    if isinstance(value, Html):
        return value
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.3f}"
    return (
        f"{value:,}"
        if isinstance(value, int)
        else escape(isolate_right_to_left("" if value is None else str(value)))
    )


def pick(label: object, value: object, pressed: bool | None = None, name: str | None = None) -> Html:
    """A button that reports `value`. `name` is for screen readers, after a label that says little alone."""
    state = "" if pressed is None else f' aria-pressed="{str(pressed).lower()}"'
    named = f' aria-label="{markup(label)}: {escape(name)}"' if name else ""
    return Html(
        f'<button type="button" data-pick="{escape(str(value))}"{state}{named}>{markup(label)}</button>'
    )


def bar(share: float, label: str | None = None) -> Html:
    return Html(f'<span class="av-bar" style="--share:{share:.3f}">{markup(label or share)}</span>')


def html_table(header: Sequence[object], rows: Iterable[Sequence[object]], css: str = "") -> Html:
    head = "".join(f"<th>{markup(cell)}</th>" for cell in header)
    body = "".join(f"<tr>{''.join(f'<td>{markup(cell)}</td>' for cell in row)}</tr>" for row in rows)
    table = f'<table class="av-table {css}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
    return Html(f'<div class="av-rows">{table}</div>')


def frame_html(table: "pd.DataFrame") -> Html:
    return html_table(list(table.columns), table.astype(object).to_numpy().tolist())


def to_csv(table: "pd.DataFrame") -> bytes:
    return rows_to_csv(
        [list(table.columns), *table.astype(object).where(table.notna(), "").to_numpy().tolist()]
    )


def rows_to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With a BOM, without which Excel garbles Devanagari, and an apostrophe before what it would run."""
    text = io.StringIO()
    for row in rows:
        cells = [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        # Text is always quoted, or a spreadsheet that splits at semicolons could find a formula inside it.
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return text.getvalue().encode("utf-8-sig")
