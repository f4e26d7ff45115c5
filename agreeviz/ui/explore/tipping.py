"""Tipping points for the sentence in Explore."""

import streamlit as st

from agreeviz.draw.tables import html_table, pick
from agreeviz.draw.whatif import sweep_chart
from agreeviz.search.analysis.sweep import FURTHEST, smallest_flips, steering_weights, sweep
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Trace
from agreeviz.search.weights import in_group_order, weight_key
from agreeviz.search.wording.explain import number
from agreeviz.search.wording.weight_names import plain_name
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import chart, md
from agreeviz.ui.widgets.panels import panel

_LISTED = 8
_PAST = 0.5  # how far beyond a tipping point "Try" goes


def tipping_points(state: AppState, trace: Trace, probe: ProbeResult) -> None:
    if not (names := in_group_order(steering_weights(trace, probe))):
        return
    grammar = trace.model.grammar
    name = controls.select(
        "Vary",
        names,
        kept("vary", weight_key("case", "Erg")),
        lambda name: plain_name(name, grammar),
        width=340,
    )
    swept = sweep(trace, probe, name)
    steady = f"{plain_name(name, grammar)} alone does not change the goal of {probe.form} in this range."
    st.write(md(" ".join(crossing.in_words(trace) for crossing in swept.crossings) or steady))
    chart(sweep_chart(trace, name, swept), "sweep")

    flips = smallest_flips(trace, probe)[:_LISTED]
    if not flips:
        st.write(f"No single weight changes this goal by moving up to {FURTHEST:g}.")
        return

    model_name = state.model_name

    def try_out(index: str) -> None:
        flip = flips[int(index)]
        state.set_weights(
            {flip.weight: round(flip.value + (_PAST if flip.change > 0 else -_PAST), 1)}, model_name
        )

    rows = [
        [("+" if flip.change > 0 else "") + number(flip.change, 1), flip.in_words(trace), pick("Try", index)]
        for index, flip in enumerate(flips)
    ]
    panel(
        html_table(["Change", "The smallest single changes that flip the goal", ""], rows), "flips", try_out
    )
