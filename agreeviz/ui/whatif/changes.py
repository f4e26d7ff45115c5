"""What the user's edits do to a whole treebank."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st
from pydantic import NonNegativeInt

from agreeviz.draw.tables import pick
from agreeviz.draw.whatif import counts_html, flow_chart
from agreeviz.formats.writer import to_ud
from agreeviz.search.analysis.treebank_search import DEFAULT_GOAL
from agreeviz.search.analysis.whatif import Filters, Side, WhatIf
from agreeviz.search.theory import Theory
from agreeviz.search.weights import governing_key
from agreeviz.search.wording.naming import name_result
from agreeviz.search.wording.scores import baselines
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.state.app_state import AppState, View
from agreeviz.ui.whatif.baseline import FILTER, SELECTION, SWITCHED, Comparison, comparison_of
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, download
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import chart, counted, md
from agreeviz.ui.widgets.panels import csv_button, marked_sentence, paged_table, panel
from agreeviz.ui.widgets.pickers.model import offer_model, show_unseen
from agreeviz.ui.widgets.pickers.pattern import pattern_box, pattern_menu
from agreeviz.ui.widgets.pickers.sentence import sentence_heading
from agreeviz.ui.widgets.pickers.treebank import show_problems, treebank_picker
from agreeviz.ui.widgets.player import side_by_side
from agreeviz.ui.widgets.sliders import SliderScope
from agreeviz.ui.widgets.steps.adding import add_to_lesson
from agreeviz.ui.widgets.treebank_loading import load_search
from agreeviz.ui.widgets.uploading import open_menu

_OPENED = "compared sentence"
_SELECTIONS = {
    "all": "in all",
    "goal_changed": "that changed goal",
    "fixed": "that became right",
    "broken": "that became wrong",
    "wrong before": "that were wrong before",
    "wrong after": "that are wrong after",
}
_FLOWS_LISTED = 6


def treebank_tab(state: AppState) -> SliderScope:
    with st.container(horizontal=True, vertical_alignment="center"):
        treebank = treebank_picker(state)
        typed = pattern_menu(state, "All probes")
        open_menu(state)
        offer_model(state, treebank.name, treebank.sentences[0])
    with st.container():
        show_problems(treebank)
        found = pattern_box(state, treebank, typed)
        among = None if found is None else found.selection
        searched = load_search(state, treebank, among)
    compared = comparison_of(state)
    change = WhatIf(treebank, compared.before, compared.after, among)
    differ = state.edits or compared.is_trial
    chosen = state.setting(SELECTION, "goal_changed" if differ else "all")

    def choose(selection: str) -> None:
        state.set(SELECTION, selection)

    panel(counts_html(change.counts, chosen), "counts", choose)
    show_unseen(treebank, state.model)
    proposed = name_result(compared.after, *treebank.sentences).tree_note
    st.caption(md(f"{compared.description} {baselines(*searched.baselines())} {proposed}".rstrip()))
    if compared.is_trial:
        _trial_bar(state, compared.after.theory)
    flows = change.flows()
    with st.container():
        if len(flows):
            _show_flows(flows, chosen, choose, treebank.name)
        else:
            st.info(
                "No probe has changed goal."
                if differ
                else "Move a weight, such as Ergative, to see what changes."
            )
    with st.container():
        _probes(state, change, compared, chosen)
    _downloads(treebank, change, compared, flows)
    name, position = state.setting(_OPENED, ("", 0), tuple[str, NonNegativeInt])
    if name == treebank.name and position < len(treebank):
        _before_and_after(state, treebank, position)

    def follow() -> dict[str, dict[str, str]]:
        now = comparison_of(state)
        return {
            "counts": {"html": counts_html(WhatIf(treebank, now.before, now.after, among).counts, chosen)}
        }

    that_matter = {governing_key(name, state.model.weights) for name in searched.graph.keys}
    return SliderScope(that_matter, follow, SWITCHED if compared.is_trial else None)


def _downloads(treebank: Treebank, change: WhatIf, compared: Comparison, flows: pd.DataFrame) -> None:
    with st.container(horizontal=True):
        csv_button(compared.credited(flows), "flows", "Flows as CSV")
        download(
            "Treebank as CoNLL-U",
            lambda: to_ud(map(compared.signed, change.annotated()), treebank.problems),
            f"{treebank.name} with goals.conllu",
            "treebank",
            help="With each probe's goal and prediction in MISC.",
        )


def _show_flows(flows: pd.DataFrame, chosen: str, choose: Callable[[str], None], treebank: str) -> None:
    picture, figures = st.columns(2)
    with picture:
        chart(flow_chart(flows), "flows")
    rows = [
        [before, after, pick(probes, key := f"{before}\n{after}", key == chosen)]
        for before, after, probes in flows[["before", "after", "probes"]].to_numpy().tolist()
    ]
    header = ["Goal before", "Goal after", "Probes"]
    with figures:
        paged_table("flow table", header, len(rows), rows.__getitem__, choose, treebank, _FLOWS_LISTED, "")


def _trial_bar(state: AppState, tried: Theory) -> None:
    def keep() -> None:
        state.set_theory(tried)
        state.set(SWITCHED, None)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if tried != state.model.theory:
            st.text("The switch is only tried here. Your model is as it was.")
            button("Keep the switch", keep)
        button("Stop trying it", state.set, SWITCHED, None)


def _selected(table: pd.DataFrame, chosen: str) -> tuple[pd.DataFrame, str]:
    if chosen not in _SELECTIONS:
        before, _, after = chosen.partition("\n")
        among = table["goal_changed"] & (table["role_before"] == before) & (table["role_after"] == after)
        return table[among], f"that went from {before} to {after}"
    if chosen.startswith("wrong"):
        table = table[table["marked"] & ~table[f"right_{chosen.split()[1]}"]]
    return table[table[chosen]] if chosen in table else table, _SELECTIONS[chosen]


def _filters(table: pd.DataFrame) -> Filters:
    def among(label: str, column: str) -> tuple[str, ...]:
        bound = kept(FILTER + column, list[str](), list[str])
        found = {*table[f"{column}_before"].unique(), *table[f"{column}_after"].unique()} - {DEFAULT_GOAL}
        # A choice stays on offer while a slider leaves no such goal.
        options = sorted(
            {*map(str, found), *bound.value}, key=lambda option: (option.isdecimal() and len(option), option)
        )
        return tuple(controls.several_of(st.multiselect, label, options, bound, placeholder="Any"))

    def ticked(label: str) -> bool:
        return controls.field(st.checkbox, label, kept(FILTER + label, False))

    sides: list[Side] = ["after", "before"]
    with st.container(horizontal=True):
        side = controls.select(
            "Filter by the search", sides, kept(f"{FILTER}side", sides[0]), "{} the change".format
        )
        cases, relations = among("Goal's Case", "case"), among("Goal's relation", "relation")
        moves = tuple(int(length) for length in among("Path length", "moves") if length.isdecimal())
        word = controls.field(st.text_input, "Word in the sentence", kept(f"{FILTER}word", ""))
    with st.container(horizontal=True):
        conjoined, default, error = map(ticked, ("Conjoined goal", "Default agreement", "Error"))
    return Filters(side, cases, relations, moves, conjoined, default, error, word)


def _probes(state: AppState, change: WhatIf, compared: Comparison, chosen: str) -> None:
    treebank = change.treebank
    selected, described = _selected(change.table, chosen)
    if selected.empty and chosen == "goal_changed":
        return  # which is said above, in place of the flows
    filters = _filters(change.table)
    found = filters.apply(selected, treebank)
    matching = f", of which {len(found):,} pass the filters" if len(found) != len(selected) else ""
    st.markdown(f"**{md(counted(len(selected), 'probe'))} {md(described)}{matching}.**")
    if found.empty:
        st.info("None here. Try another number above, or fewer filters.")
        return

    def outcome(probe: "pd.Series[Any]", side: str) -> str:
        said = str(probe[f"role_{side}"])
        if probe.marked:
            said += " ✓" if probe[f"right_{side}"] else " ✗"
        return f"[{search}] {said}" if (search := probe.layer or probe.feature) else said

    def row(index: int) -> list[object]:
        probe = found.iloc[index]
        sentence = marked_sentence(
            treebank.sentences[probe.position], [probe.probe], [probe.goal_before, probe.goal_after]
        )
        sides = [outcome(probe, side) for side in ("before", "after")]
        return [pick("Compare", f"{probe.position} {probe.probe}"), sentence, *sides]

    def open_sentence(value: str) -> None:
        position, probe = map(int, value.split())
        state.set(_OPENED, [treebank.name, position])
        state.side_views[state.page] = View(probe)

    def sentences_found() -> str:
        annotated = change.annotated()
        return to_ud(compared.signed(annotated[position]) for position in found["position"].unique())

    header = ["", "Sentence: probe underlined, goals highlighted", "Before", "After"]
    paged_table("probes", header, len(found), row, open_sentence, (treebank.name, chosen, filters))
    with st.container(horizontal=True):
        csv_button(compared.credited(found.drop(columns="position")), "probes", "These probes as CSV")
        download("These sentences as CoNLL-U", sentences_found, "sentences with goals.conllu")


def _before_and_after(state: AppState, treebank: Treebank, position: int) -> None:
    def close() -> None:
        state.set(_OPENED, None)
        state.side_views.pop(state.page, None)

    def explore() -> None:
        state.open(treebank, position, state.side_view().probe)
        close()
        state.go_to("explore")

    @st.dialog("Before and after", width="large", on_dismiss=close)
    def dialog() -> None:
        sentence_heading(treebank[position])
        compared = comparison_of(state)
        with st.container(horizontal=True, gap="xsmall"):
            button("Open in Explore", explore)
            add_to_lesson(state, treebank[position], compared.after, state.side_view())
        models = {
            f"Before: {name_result(compared.before).short}": compared.before,
            f"After: {name_result(compared.after).short}": compared.after,
        }
        side_by_side(treebank[position], models, state.side_view())

    dialog()
