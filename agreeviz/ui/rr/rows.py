"""A parameter table beside its chart, where every count opens the sentences behind it."""

from collections.abc import Callable, Collection

import pandas as pd
import streamlit as st

from agreeviz.draw.rr.charts import BARS
from agreeviz.draw.tables import bar, pick
from agreeviz.rr.census import Place
from agreeviz.rr.clauses import on_screen, words_in
from agreeviz.rr.phrases import Constituency
from agreeviz.rr.tables import Table
from agreeviz.ui.rr.exports import downloads
from agreeviz.ui.rr.source import PARSE_TABS, Source
from agreeviz.ui.state.app_state import AppState, current_state
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.panels import marked_sentence, paged_table

_OPENED = "rr examples"


def count_opener(source: Source, table: Table, key: str) -> Callable[[str], None]:
    """Shows the sentences of the row that is open, if any. Returns a function that opens a row, by its number."""
    state = current_state()
    opened, row = state.setting(_OPENED, ("", 0), tuple[str, int])
    if opened == f"{source.name}: {key}" and row in table.rows.index:
        given, outcome = table.rows["given"][row], table.rows["outcome"][row]
        _examples(state, source, f"{on_screen(outcome)}, given {given}", table.places(row), table.slots(row))
    return lambda number: state.set(_OPENED, [f"{source.name}: {key}", int(number)])


def show_rows(
    source: Source, table: Table, key: str, rows: pd.DataFrame | None = None, contents: object = None
) -> None:
    shown = table.rows if rows is None else rows
    if shown.empty:
        st.info("This treebank has nothing to show here.")
        return
    columns = ["given", "outcome"] if shown["given"].nunique() > 1 else ["outcome"]
    if "order" in shown:
        columns.append("order")

    def row(place: int) -> list[object]:
        cells = shown.iloc[place]
        count = pick(
            int(cells["count"]), shown.index[place], name=f"Examples of {on_screen(cells['outcome'])}"
        )
        return [
            *map(on_screen, cells[columns]),
            count,
            int(cells["total"]),
            bar(float(cells["p"])),
            f"{cells['low']:.3f}–{cells['high']:.3f}",
        ]

    header = [*map(str.capitalize, columns), "Count", "Out of", "Probability", "95% interval"]
    paged_table(
        key, header, len(shown), row, count_opener(source, table, key), (source.name, contents), BARS, ""
    )
    downloads(shown, key, source)


def _close() -> None:
    current_state().set(_OPENED, None)


@st.dialog("Examples", width="large", on_dismiss=_close)
def _examples(
    state: AppState, source: Source, title: str, places: list[Place], slots: Collection[str]
) -> None:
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
        sentence = treebank.sentences[position]
        counted = (
            words_in(Constituency(source.profile)(sentence)[0], word, slots) - {word} if slots else set()
        )
        return [*buttons, marked_sentence(sentence, [word] if counted else [], counted or [word])]

    def follow(value: str) -> None:
        page, position = value.split()
        if page in ("derivations", "explore"):
            state.browse(treebank, int(position))
            state.set(_OPENED, None)
            if page == "derivations":
                state.tabs[PARSE_TABS], page = "Derivations", "parse"
            state.go_to(page)

    paged_table(
        "examples",
        ["", "", "Shortest first, with what was counted highlighted"],
        len(shortest),
        row,
        follow,
        title,
    )
