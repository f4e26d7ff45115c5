"""Tables in which a number or a row can be opened."""

import zlib
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st
from cachetools import LRUCache
from pydantic import NonNegativeInt

from agreeviz.draw.tables import Html, html_table, pick, to_csv
from agreeviz.draw.text import clipped, escape
from agreeviz.trees.sentence import Sentence
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.widgets.actions import download
from agreeviz.ui.widgets.components import Event, mount

if TYPE_CHECKING:  # pandas takes half a second to import, and the first page does without it
    import pandas as pd

_TABLES_KEPT = 4
_CONTEXT = 6  # words shown on each side of a marked one, in a long sentence


def panel(html: str, key: str, on_pick: Callable[[str], object] | None = None) -> None:
    """`html` must already be safe. A pick goes to the `on_pick` that came with the table that was clicked."""
    drawn: LRUCache[int, Callable[[str], object] | None] = st.session_state.setdefault(
        f"{key} tables", LRUCache(_TABLES_KEPT)
    )
    table, actions = zlib.crc32(html.encode()), current_state().actions
    drawn[table] = on_pick

    def picked(event: Event) -> None:
        if handler := drawn.get(event["table"]):
            actions.append(partial(handler, event["value"]))

    mount("panel", key, {"html": html, "table": table}, picked)


def paged_table(
    key: str,
    header: Sequence[str],
    count: int,
    row: Callable[[int], Sequence[object]],
    on_pick: Callable[[str], object],
    contents: object,
    size: int = 8,
    css: str = "av-examples",
) -> None:
    """Only the rows on the page are made. It goes back to the first page when `contents` changes."""
    state, listing = current_state(), zlib.crc32(repr(contents).encode())
    known, page = state.setting(f"{key} page", (0, 0), tuple[int, NonNegativeInt])
    page = min(page, max(count - 1, 0) // size) if known == listing else 0
    shown = range(page * size, min((page + 1) * size, count))
    earlier = pick("Earlier rows", f"page {page - 1}") if page else ""
    later = pick("More rows", f"page {page + 1}") if shown.stop < count else ""
    pager = f'<div class="av-pages">{earlier}{shown.start + 1:,} to {shown.stop:,} of {count:,}{later}</div>'

    def picked(value: str) -> None:
        if value.startswith("page "):
            wanted = int(value.removeprefix("page "))
            state.set(f"{key} page", [listing, wanted] if wanted else None)
        else:
            on_pick(value)

    panel(html_table(header, map(row, shown), css) + (pager if count > size else ""), key, picked)


def marked_sentence(
    sentence: Sentence,
    underlined: Collection[int],
    highlighted: Collection[int],
    names: Mapping[str, int] | None = None,
) -> Html:
    """`names` has words to label."""
    parts, labels = list[str](), {word: name for name, word in (names or {}).items()}
    for word in sentence.tokens:
        if len(sentence.tokens) > 3 * _CONTEXT and all(
            abs(word.id - at) > _CONTEXT for at in [*underlined, *highlighted] if at
        ):
            parts += ["…"] if parts[-1:] != ["…"] else []
            continue
        form = escape(clipped(word.form))
        form = f"<u>{form}</u>" if word.id in underlined else form
        form = f"<mark>{form}</mark>" if word.id in highlighted else form
        parts.append(f"<ruby>{form}<rt>{escape(labels[word.id])}</rt></ruby>" if word.id in labels else form)
    return Html(f"<bdi>{' '.join(parts)}</bdi>")


def csv_button(table: "pd.DataFrame", name: str, label: str = "Download as CSV") -> None:
    download(label, partial(to_csv, table), f"{name}.csv")
