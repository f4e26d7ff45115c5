"""The table, the chart, and the comparison with WALS."""

import zlib
from collections.abc import Sequence
from functools import partial

import streamlit as st

from agreeviz.draw.atlas.chart import Chart
from agreeviz.draw.atlas.tables import LEGEND, report_html, table_html, table_latex
from agreeviz.draw.tables import rows_to_csv
from agreeviz.survey.measures import MEASURES, Measure
from agreeviz.survey.records import short_credit, spreadsheet
from agreeviz.survey.rows import Row
from agreeviz.survey.wals import report
from agreeviz.ui.languages.choice import Choice, follow_pick, tick
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, download
from agreeviz.ui.widgets.components import Event, mount
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import counted, md
from agreeviz.ui.widgets.panels import panel

_NONE_SHOWN = "No language passes these filters."


def _show(choice: Choice, html: str, key: str) -> None:
    def picked(event: Event) -> None:
        choice.state.actions.append(partial(follow_pick, choice.state, event["value"], event["checked"]))

    listing = zlib.crc32(
        " ".join(row.key for row in choice.shown).encode()
    )  # it scrolls back when this changes
    mount("atlas", key, {"html": html, "listing": listing}, picked)


def _keys(rows: Sequence[Row]) -> list[str]:
    return [row.key for row in rows]


def table_tab(choice: Choice) -> None:
    state, exported = choice.state, choice.chosen or choice.shown
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        hint = "Tick some to export only those."
        if choice.chosen:
            hint = f"The files take the {len(choice.chosen)} chosen."
        st.caption(f"{counted(len(choice.shown), 'language')}. {hint}", width="stretch")
        button("Choose these", tick, state, _keys(choice.shown), True, disabled=not choice.shown)
        button("Choose none", tick, state, _keys(choice.chosen), False, disabled=not choice.chosen)
        download("CSV", lambda: rows_to_csv(spreadsheet(exported)), "languages.csv", disabled=not exported)
        download("LaTeX", partial(table_latex, exported), "languages.tex", disabled=not exported)
    if not choice.shown:
        st.info(_NONE_SHOWN)
        return
    _show(
        choice, table_html(choice.shown, choice.sorting, choice.chosen_keys, choice.opened_key), "languages"
    )
    st.caption(LEGEND)


def _axis(label: str, usual: str) -> Measure:
    def titled(name: str) -> str:
        return f"{label}: {MEASURES[name].title}"

    bound = kept(label.lower(), usual)
    return MEASURES[controls.select(label, MEASURES, bound, titled, label_visibility="collapsed")]


def chart_tab(choice: Choice) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        chart = Chart(choice.shown, _axis("Across", "freedom"), _axis("Up", "marking"), choice.chosen_keys)
        download(
            "SVG", lambda: chart.as_file(short_credit(chart.rows)), "languages.svg", disabled=not chart.rows
        )
    if chart.rows:
        _show(choice, chart.on_screen(choice.opened_key), "chart of languages")
        said = f"{len(chart.rows)} of these {len(choice.shown)} have both figures."
        if chart.has_intervals:
            said += " Solid lines are 95% intervals of the counts."
        if chart.unnamed:
            said += f" {chart.unnamed} have no room for a name: point at them, or tick them in the table."
        st.caption(said)
    else:
        st.info("None of these languages has both figures." if choice.shown else _NONE_SHOWN)
    if left_off := [row.name for row in choice.shown if row.is_own and row not in chart.rows]:
        st.warning(md(f"Left off, for lack of one of these figures: {', '.join(left_off)}."))


def wals_tab(choice: Choice) -> None:
    st.caption(
        "WALS is an outside check, and nothing is fitted to it. It describes a language from its grammars, and we "
        "count one treebank, so either may be right where they differ. The filters above apply."
    )
    panel(report_html(report(choice.shown)), "wals", partial(follow_pick, choice.state))
