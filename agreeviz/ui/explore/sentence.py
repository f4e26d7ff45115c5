"""The parts of the Explore page. The charts are a fragment of their own, off the sliders' path."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from agreeviz.draw.heatmaps import attention_heatmap, transition_heatmap
from agreeviz.draw.search.hierarchy import hierarchy
from agreeviz.draw.search.player import shown_probes
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Trace
from agreeviz.search.wording.explain import search_name
from agreeviz.ui.explore.sharing import share_menu
from agreeviz.ui.state.app_state import AppState, Notice, current_state
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import chart, graph, md, reporting
from agreeviz.ui.widgets.leading import leading_weights
from agreeviz.ui.widgets.pickers.sentence import sentence_heading
from agreeviz.ui.widgets.player import follow_search, show_search
from agreeviz.ui.widgets.presenting import present_button
from agreeviz.ui.widgets.sliders import SliderScope, weight_sliders
from agreeviz.ui.widgets.steps.adding import add_to_lesson

_Search = tuple[Trace, ProbeResult | None]
_BOTH = ("search", "inside")
_MOST_WORDS_DRAWN = 150


def sentence_bar(state: AppState) -> None:
    def edit() -> None:
        state.editing = True
        state.go_to("build")

    def undo_changes() -> None:
        original, changed = state.original, state.variants.pop(state.original, None)
        if changed:
            state.notice = Notice(
                "info", "Your changes are undone.", lambda: state.variants.update({original: changed})
            )

    with st.container(horizontal=True, gap="xsmall", key="sentence-bar"):
        sentence_heading(state.sentence)
        if state.sentence != state.original:
            button("Undo my changes", undo_changes)
        button("Edit in Build", edit)
        add_to_lesson(state)
        share_menu(state)
        present_button(state)


@st.fragment(key="search")
@reporting()
def search_with_sliders(side: DeltaGenerator) -> None:
    state = current_state()
    trace = state.trace()
    show_search(trace, state.view, analysed=state.analysed, why=True, after_probe=_BOTH, editable=True)
    leading = leading_weights(state)
    with side:
        weight_sliders(
            state,
            SliderScope(leading.first, follow_search(state, why=True), next_in_line=leading.in_reach),
            "All other weights",
            when_settled=_BOTH,
        )


@st.fragment(key="inside")
@reporting()
def inside_the_search() -> None:
    trace = current_state().drawn()
    shown = shown_probes(trace, current_state().view.probe)
    probe = shown[0] if shown and shown[0].id == shown[-1].id else trace.main_probe()
    if probe and len(searches := {search_name(each): each for each in trace.searches(probe.id)}) > 1:
        first = next((each for each in searches.values() if each.rounds), probe)
        bound = kept("layer", search_name(first))
        probe = searches[controls.one_of(st.segmented_control, "Search", searches, bound)]
    tabs = {
        "Hierarchy": _hierarchy,
        "Tipping points": _tipping_points,
        "Attention by step": _attention_by_step,
        "Transition matrix": _transition_matrix,
    }
    controls.lazy_tabs("inside tab", tabs, (trace, probe))


def _small_enough(trace: Trace) -> bool:
    if len(trace.sentence) > _MOST_WORDS_DRAWN:
        st.info(f"This is drawn for up to {_MOST_WORDS_DRAWN} words.")
    return len(trace.sentence) <= _MOST_WORDS_DRAWN


def _hierarchy(search: _Search) -> None:
    trace, probe = search
    if _small_enough(trace):
        graph(hierarchy(trace, [probe] if probe else []), "hierarchy")


def _tipping_points(search: _Search) -> None:
    from agreeviz.ui.explore.tipping import tipping_points  # here, as it brings in pandas

    trace, probe = search
    if probe and _small_enough(trace):
        tipping_points(current_state(), trace, probe)


def _attention_by_step(search: _Search) -> None:
    trace, probe = search
    if probe:
        st.caption(f"Where the attention of {md(probe.form)} lies after each step.")
        chart(attention_heatmap(trace, probe), "by step")


def _transition_matrix(search: _Search) -> None:
    trace, probe = search
    if not _small_enough(trace):
        return
    st.caption("The share of a node's attention that each step moves to each of its neighbours.")
    lanes = [each.lane for each in probe.rounds or [probe]] if probe else [*trace.result.transitions][:1]
    for lane in lanes:
        if lane.turn:
            st.caption(f"Round {lane.turn.number}")
        chart(transition_heatmap(trace, lane), f"matrix {lane.turn.number}" if lane.turn else "matrix")
