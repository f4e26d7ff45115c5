"""The parts of the Explore page. The charts are a fragment of their own, off the sliders' path."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from agreeviz.draw.heatmaps import attention_heatmap, transition_heatmap
from agreeviz.draw.hierarchy import hierarchy
from agreeviz.draw.player import shown_probes
from agreeviz.search.trace import trace_search
from agreeviz.trees.shelf import MY_TREES
from agreeviz.ui.desk import Desk, desk
from agreeviz.ui.navigation import go_to
from agreeviz.ui.picker import sentence_heading
from agreeviz.ui.player import follow_search, show_search
from agreeviz.ui.presenting import present_button
from agreeviz.ui.sharing import share_menu
from agreeviz.ui.sliders import Wiring, weight_sliders
from agreeviz.ui.tipping import tipping_points
from agreeviz.ui.widgets import chart, md, reporting
from agreeviz.ui.workbench import workbench

_BOTH = ("search", "inside")
_MOST_WORDS_DRAWN = 150


def sentence_bar(at: Desk) -> None:
    def edit() -> None:
        if at.source == MY_TREES and at.sentence == at.original:
            workbench().choose(at.trees.names()[at.position])
        else:
            workbench().start(at.sentence)
        go_to("build")

    with st.container(horizontal=True, gap="xsmall", key="sentence-bar"):
        sentence_heading(at.sentence)
        if at.sentence != at.original:
            st.button("Undo my changes", on_click=at.vary, args=[at.original])
        st.button("Edit in Build", on_click=edit)
        share_menu(at)
        present_button(at)


@st.fragment(key="search")
@reporting()
def search_with_sliders(side: DeltaGenerator) -> None:
    at = desk()
    trace = trace_search(at.sentence, at.model)
    show_search(trace, at.view, why=True, after_probe=_BOTH, on_change=at.vary)
    with side:
        weight_sliders(
            at, Wiring(trace.weights_that_matter(), follow_search(at, why=True)), when_settled=_BOTH
        )


@st.fragment(key="inside")
@reporting()
def inside_the_search() -> None:
    trace = trace_search(desk().sentence, desk().model)
    shown = shown_probes(trace, desk().view.probe)
    probe = shown[0] if shown and shown[0].id == shown[-1].id else trace.main_probe()
    if probe and probe.layer:
        layer = st.segmented_control("Layer", trace.model.layers, default=probe.layer, required=True)
        probe = trace.probe(probe.id, layer)
    tree, tipping, by_step, matrix = st.tabs(
        ["Hierarchy", "Tipping points", "Attention by step", "Transition matrix"],
        key="inside tab",
        on_change="rerun",
    )
    if len(trace.sentence) > _MOST_WORDS_DRAWN and not by_step.open:
        next(tab for tab in (tree, tipping, matrix) if tab.open).info(
            f"This is drawn for up to {_MOST_WORDS_DRAWN} words."
        )
    elif tree.open:
        tree.graphviz_chart(hierarchy(trace, [probe] if probe else []))
    elif tipping.open and probe:
        with tipping:
            tipping_points(desk(), trace, probe)
    elif by_step.open and probe:
        with by_step:
            st.caption(f"Where the attention of {md(probe.form)} lies after each step.")
            chart(attention_heatmap(trace, probe), "by step")
    elif matrix.open:
        with matrix:
            st.caption("The share of a node's attention that each step moves to each of its neighbours.")
            chart(transition_heatmap(trace, probe.layer if probe else trace.model.scheme.layers[0]), "matrix")
