"""Tables in which a number or a row can be opened."""

from collections.abc import Callable, Collection, Hashable, Sequence
from functools import partial

import pandas as pd
import streamlit as st

from agreeviz.draw.tables import Html, html_table, pick, to_csv
from agreeviz.draw.text import clipped, escape
from agreeviz.trees.sentence import Sentence
from agreeviz.ui.components import mount

_CONTEXT = 6  # words shown on each side of a marked one, in a long sentence


def panel(html: str, key: str, on_pick: Callable[[str], object] | None = None) -> None:
    """`html` must already be safe. After a pick, the whole page reruns."""
    mount("panel", key, {"html": html}, lambda event: on_pick and on_pick(event["value"]), lambda _: "app")


def paged_table(
    key: str,
    header: Sequence[str],
    count: int,
    row: Callable[[int], Sequence[object]],
    on_pick: Callable[[str], object],
    contents: Hashable,
    size: int = 8,
    css: str = "av-examples",
) -> None:
    """Only the rows on the page are made. It goes back to the first page when `contents` changes."""
    known, page = st.session_state.get(f"{key} page", (None, 0))
    page = min(page, max(count - 1, 0) // size) if known == contents else 0
    shown = range(page * size, min((page + 1) * size, count))
    earlier = pick("Earlier rows", f"page {page - 1}") if page else ""
    later = pick("More rows", f"page {page + 1}") if shown.stop < count else ""
    pager = f'<div class="av-pages">{earlier}{shown.start + 1:,} to {shown.stop:,} of {count:,}{later}</div>'

    def picked(value: str) -> None:
        if value.startswith("page "):
            st.session_state[f"{key} page"] = contents, int(value.removeprefix("page "))
        else:
            on_pick(value)

    panel(html_table(header, map(row, shown), css) + pager * (count > size), key, picked)


def marked_sentence(sentence: Sentence, underlined: Collection[int], highlighted: Collection[int]) -> Html:
    parts: list[str] = []
    for word in sentence.tokens:
        if len(sentence.tokens) > 3 * _CONTEXT and all(
            abs(word.id - at) > _CONTEXT for at in [*underlined, *highlighted] if at
        ):
            parts += ["…"] * (parts[-1:] != ["…"])
            continue
        form = escape(clipped(word.form))
        form = f"<u>{form}</u>" if word.id in underlined else form
        parts.append(f"<mark>{form}</mark>" if word.id in highlighted else form)
    return Html(f"<bdi>{' '.join(parts)}</bdi>")


def csv_button(table: pd.DataFrame, name: str, label: str = "Download as CSV") -> None:
    st.download_button(
        label, partial(to_csv, table), f"{name}.csv", "text/csv", f"{name} csv", on_click="ignore"
    )
