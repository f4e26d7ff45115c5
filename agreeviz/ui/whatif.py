"""What the desk's edits do to a whole treebank."""

from typing import Any

import pandas as pd
import streamlit as st

from agreeviz.draw.tables import pick
from agreeviz.draw.whatif import counts_html, flow_chart
from agreeviz.search import scoring
from agreeviz.search.survey import DEFAULT_GOAL
from agreeviz.search.weights import governing_name
from agreeviz.search.whatif import Filters, Side, WhatIf
from agreeviz.trees.treebank import Treebank
from agreeviz.trees.writer import to_conllu
from agreeviz.ui.desk import Desk, View
from agreeviz.ui.models import offer_model
from agreeviz.ui.navigation import go_to
from agreeviz.ui.opening import open_menu
from agreeviz.ui.panels import csv_button, marked_sentence, paged_table, panel
from agreeviz.ui.picker import sentence_heading
from agreeviz.ui.player import side_by_side
from agreeviz.ui.sliders import Wiring
from agreeviz.ui.sources import load_survey, show_problems, treebank_picker
from agreeviz.ui.widgets import chart, counted, md

_CHOSEN, _OPENED = "what-if selection", "what-if sentence"
_SELECTIONS = {
    "all": "in all",
    "goal_changed": "that changed goal",
    "fixed": "that became right",
    "broken": "that became wrong",
    "wrong before": "that were wrong before",
    "wrong after": "that are wrong after",
}
_FLOWS_LISTED = 6


def treebank_tab(desk: Desk) -> Wiring:
    with st.container(horizontal=True, vertical_alignment="center"):
        treebank = treebank_picker(desk)
        open_menu(desk)
        offer_model(desk, treebank.name, treebank.sentences[0])
    with st.container():
        show_problems(treebank)
        survey = load_survey(treebank, desk.model)
    change = WhatIf(treebank, desk.base_model, desk.model)
    chosen = st.session_state.get(_CHOSEN) or ("goal_changed" if desk.edits else "all")

    def choose(selection: str) -> None:
        st.session_state[_CHOSEN] = selection

    panel(counts_html(change.counts, chosen), "counts", choose)
    if change.counts.scored:
        baseline = scoring.share(
            scoring.right(survey.graph, scoring.default_predictions(survey.graph)), survey.marked
        )
        st.caption(f"Always taking the default is right for {baseline:.1%}.")
    flows = change.flows()
    with st.container():
        if len(flows):
            picture, figures = st.columns(2)
            with picture:
                chart(flow_chart(flows), "flows")
            rows = [
                [before, after, pick(probes, key := f"{before}\n{after}", key == chosen)]
                for before, after, probes in flows[["before", "after", "probes"]].to_numpy().tolist()
            ]
            with figures:
                paged_table(
                    "flow table",
                    ["Goal before", "Goal after", "Probes"],
                    len(rows),
                    rows.__getitem__,
                    choose,
                    treebank.name,
                    _FLOWS_LISTED,
                    "",
                )
        else:
            st.info(
                "No probe has changed goal."
                if desk.edits
                else "Move a weight, such as Ergative, to see what changes."
            )
    _probes(treebank, change, chosen)
    with st.container(horizontal=True):
        csv_button(flows, "flows", "Flows as CSV")
        st.download_button(
            "Treebank as CoNLL-U",
            lambda: to_conllu(change.annotated()),
            f"{treebank.name} with goals.conllu",
            help="With each probe's goal and prediction in MISC."
            + " Sentences that were left out are not in it." * bool(treebank.problems),
            on_click="ignore",
        )
    if (opened := st.session_state.get(_OPENED)) and opened[0] is treebank:
        _before_and_after(desk, *opened)

    def follow() -> dict[str, dict[str, str]]:
        return {"counts": {"html": counts_html(WhatIf(treebank, desk.base_model, desk.model).counts, chosen)}}

    return Wiring({governing_name(name, desk.model.weights) for name in survey.graph.names}, follow)


def _selected(table: pd.DataFrame, chosen: str) -> tuple[pd.DataFrame, str]:
    if chosen not in _SELECTIONS:
        before, _, after = chosen.partition("\n")
        among = table["goal_changed"] & (table["role_before"] == before) & (table["role_after"] == after)
        return table[among], f"that went from {before} to {after}"
    if chosen.startswith("wrong"):
        table = table[table["marked"] & ~table[f"right_{chosen.split()[1]}"]]
    return table[table[chosen]] if chosen in table else table, _SELECTIONS[chosen]


def _kept(name: str) -> dict[str, Any]:
    return {"key": f"filter {name}", "persist_state": "page"}


def _filters(table: pd.DataFrame) -> Filters:
    def options(column: str) -> list[str]:
        return sorted(
            {*table[f"{column}_before"].unique(), *table[f"{column}_after"].unique()} - {DEFAULT_GOAL}
        )

    sides: list[Side] = ["after", "before"]
    columns = st.columns(5)
    side = columns[0].selectbox(
        "Filter by the search", sides, format_func="{} the change".format, **_kept("side")
    )
    cases = columns[1].multiselect("Goal's Case", options("case"), placeholder="Any", **_kept("case"))
    relations = columns[2].multiselect(
        "Goal's relation", options("relation"), placeholder="Any", **_kept("relation")
    )
    moves = columns[3].multiselect("Path length", options("moves"), placeholder="Any", **_kept("moves"))
    word = columns[4].text_input("Word in the sentence", **_kept("word"))
    with st.container(horizontal=True):
        far = st.checkbox(
            "Long-distance path", help="A path that goes down into an infinitive.", **_kept("far")
        )
        conjoined, default, error = (
            st.checkbox(label, **_kept(label)) for label in ("Conjoined goal", "Default agreement", "Error")
        )
    return Filters(
        side, tuple(cases), tuple(relations), tuple(map(int, moves)), far, conjoined, default, error, word
    )


def _probes(treebank: Treebank, change: WhatIf, chosen: str) -> None:
    selected, described = _selected(change.table, chosen)
    filters = _filters(change.table)
    found = filters.apply(selected, treebank)
    matching = f", of which {len(found):,} pass the filters" * (len(found) != len(selected))
    st.markdown(f"**{md(counted(len(selected), 'probe'))} {md(described)}{matching}.**")
    if found.empty:
        rare = (
            " That is no surprise: long-distance agreement is rare in real text, about ten candidates in 500 "
            "sentences of Hindi-PUD and next to none in Hindi-HDTB. Synthetic Hindi has plenty."
        )
        st.info(
            "None here." + (rare if filters.long_distance else " Try another number above, or fewer filters.")
        )
        return

    def row(index: int) -> list[object]:
        probe = found.iloc[index]
        sentence = marked_sentence(
            treebank.sentences[probe.position], [probe.probe], [probe.goal_before, probe.goal_after]
        )
        sides = [
            f"[{probe.layer}] " * bool(probe.layer)
            + f"{probe[f'role_{side}']} {('✓' if probe[f'right_{side}'] else '✗') * bool(probe.marked)}"
            for side in ("before", "after")
        ]
        return [pick("Compare", f"{probe.position} {probe.probe}"), sentence, *sides]

    def open_sentence(value: str) -> None:
        position, probe = map(int, value.split())
        st.session_state[_OPENED] = treebank, position, View(probe)

    header = ["", "Sentence: probe underlined, goals highlighted", "Before", "After"]
    paged_table("probes", header, len(found), row, open_sentence, (treebank.name, chosen, filters))
    csv_button(found.drop(columns="position"), "probes", "These probes as CSV")


@st.dialog("Before and after", width="large", on_dismiss=lambda: st.session_state.pop(_OPENED, None) and None)
def _before_and_after(desk: Desk, treebank: Treebank, position: int, view: View) -> None:
    sentence_heading(treebank.sentences[position])
    if st.button("Open in Explore"):
        del st.session_state[_OPENED]
        desk.open(treebank, position, view.probe)
        go_to("explore")
        st.rerun()
    side_by_side(treebank.sentences[position], {"Before": desk.base_model, "After": desk.model}, view)
