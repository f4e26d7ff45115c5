"""A parameter table beside its chart, where every count opens the sentences behind it."""

from collections.abc import Callable, Hashable

import pandas as pd
import streamlit as st

from agreeviz.draw.latex import latex_table
from agreeviz.draw.rr_charts import BARS
from agreeviz.draw.tables import bar, pick
from agreeviz.rr.census import Place
from agreeviz.rr.tables import Table
from agreeviz.ui.desk import Desk
from agreeviz.ui.navigation import go_to
from agreeviz.ui.panels import csv_button, marked_sentence, paged_table
from agreeviz.ui.rr_source import Source
from agreeviz.ui.widgets import md

_OPENED = "rr examples"


def open_examples(source: Source, title: str, places: list[Place]) -> None:
    st.session_state[_OPENED] = source, title, places


def count_opener(source: Source, table: Table) -> Callable[[str], None]:
    def opened(row: str) -> None:
        given, outcome = table.rows["given"][int(row)], table.rows["outcome"][int(row)]
        open_examples(source, f"{outcome}, given {given}", table.places(int(row)))

    return opened


def show_rows(
    source: Source, table: Table, key: str, rows: pd.DataFrame | None = None, contents: Hashable = None
) -> None:
    shown = table.rows if rows is None else rows
    if shown.empty:
        st.info("This treebank has nothing to show here.")
        return
    columns = ["given"] * (shown["given"].nunique() > 1) + ["outcome"] + ["order"] * ("order" in shown)

    def row(place: int) -> list[object]:
        cells = shown.iloc[place]
        count = pick(int(cells["count"]), shown.index[place], name=f"Examples of {cells['outcome']}")
        return [*cells[columns], count, bar(float(cells["p"])), f"{cells['low']:.3f}–{cells['high']:.3f}"]

    header = [*map(str.capitalize, columns), "Count", "Probability", "95% interval"]
    paged_table(key, header, len(shown), row, count_opener(source, table), (source.name, contents), BARS, "")
    downloads(shown.drop(columns="total"), key)


def downloads(table: pd.DataFrame, name: str) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        csv_button(table, name, "CSV")
        st.download_button(
            "LaTeX", lambda: latex_table(table), f"{name}.tex", key=f"{name} tex", on_click="ignore"
        )


def show_examples(desk: Desk) -> None:
    if opened := st.session_state.get(_OPENED):
        _examples(desk, *opened)


def _close() -> None:
    st.session_state.pop(_OPENED, None)


@st.dialog("Examples", width="large", on_dismiss=_close)
def _examples(desk: Desk, source: Source, title: str, places: list[Place]) -> None:
    st.markdown(f"**{md(title)}**")
    if not (treebank := source.treebank):
        file = source.census.about["file"]
        st.info(
            md(f"The built-in tables hold no sentences. Add {file}, or any treebank, on the Treebanks page.")
        )
        return
    shortest = sorted(places, key=lambda place: len(treebank.sentences[place[0]]))

    def row(index: int) -> list[object]:
        position, word = shortest[index]
        buttons = [
            pick(label, f"{page} {position}")
            for label, page in (("Derivation", "derivations"), ("Explore", "explore"))
        ]
        return [*buttons, marked_sentence(treebank.sentences[position], [], [word])]

    def follow(value: str) -> None:
        page, position = value.split()
        if page in ("derivations", "explore"):
            desk.open(treebank, int(position))
            _close()
            go_to(page)

    paged_table(
        "examples",
        ["", "", "Shortest first, with the head word highlighted"],
        len(shortest),
        row,
        follow,
        title,
    )
