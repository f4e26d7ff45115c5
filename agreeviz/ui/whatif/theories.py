"""What each theory's switch costs on a treebank."""

import pandas as pd
import streamlit as st

from agreeviz.cache import SharedCache
from agreeviz.draw.tables import html_table, pick
from agreeviz.search.analysis.costs import theory_costs
from agreeviz.search.weights import governing_key
from agreeviz.search.wording.explain import number
from agreeviz.search.wording.naming import name_result
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.whatif.baseline import SWITCHED, try_theory
from agreeviz.ui.widgets.display import md, progress_bar
from agreeviz.ui.widgets.panels import csv_button, panel
from agreeviz.ui.widgets.pickers.pattern import pattern_box, pattern_menu
from agreeviz.ui.widgets.pickers.treebank import treebank_picker
from agreeviz.ui.widgets.sliders import SliderScope
from agreeviz.ui.widgets.treebank_loading import load_search
from agreeviz.ui.widgets.uploading import open_menu

WHAT_IF_TAB = "what-if tab"
_costs = SharedCache[pd.DataFrame](16, lambda _: 1)


def theories_tab(state: AppState) -> SliderScope:
    state.set(SWITCHED, None)  # coming back here ends the trial of a switch
    with st.container(horizontal=True, vertical_alignment="center"):
        treebank = treebank_picker(state)
        typed = pattern_menu(state, "All probes")
        open_menu(state)
    with st.container():
        found = pattern_box(state, treebank, typed)
    among = None if found is None else found.selection
    model, searched = state.model, load_search(state, treebank, among)
    key = treebank.identity, among, model.encoding, model.steps, frozenset(model.weights.items())
    with progress_bar("Trying each switch", key not in _costs) as progress:
        costs = _costs.get(key, lambda: theory_costs(treebank, model, progress, among))
    others = model.theory.alternatives(treebank.sentences[0].bracketed)
    now = costs["accuracy_before"].tolist()[0]
    scored = (
        "No probe here has features to be right about."
        if now is None
        else f"{name_result(model).brief().full} is right for {now:.1%} of probes."
    )
    st.write(
        md(
            f"{scored} Each row flips one of this project's switches and keeps the weights, without training again."
        )
    )

    def try_out(switch: str) -> None:
        counts = costs.set_index("switch").loc[switch]
        # A switch can change what a probe gets from the very same goal.
        listed = next((name for name in ("goal_changed", "fixed", "broken") if counts[name]), "all")
        try_theory(state, others[switch], listed)
        state.tabs.pop(WHAT_IF_TAB, None)

    header = ["Switch", "Accuracy", "Points", "Goal rate", "Changed goal", "Became right", "Became wrong", ""]
    shown = costs.drop(columns=["accuracy_before", "goal_rate_before"]).astype(object).to_numpy()
    panel(html_table(header, [_row(now, *values) for values in shown]), "costs", try_out)
    csv_button(costs.assign(model=name_result(model).full), "theories")
    return SliderScope({governing_key(name, model.weights) for name in searched.graph.keys}, dict)


def _row(
    now: float,
    switch: str,
    changed: int,
    fixed: int,
    broken: int,
    after: float | None,
    goal_rate: float | None,
) -> list[object]:
    accuracy = (
        ["", ""]
        if after is None
        else [f"{after:.1%}", ("+" if after - now >= 0.0005 else "") + number(100 * (after - now), 1)]
    )
    return [
        switch[0].upper() + switch[1:],
        *accuracy,
        "" if goal_rate is None else f"{goal_rate:.1%}",
        changed,
        fixed,
        broken,
        pick("See the sentences", switch, name=switch) if changed or fixed or broken else "None to see",
    ]
