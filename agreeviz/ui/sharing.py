"""Taking the picture away: as a link, or as a figure."""

from functools import partial

import streamlit as st

from agreeviz.draw.figures import EVERY_STEP, Look, figure
from agreeviz.search.trace import trace_search
from agreeviz.ui.components import mount
from agreeviz.ui.desk import Desk, serves_a_room
from agreeviz.ui.links import link_of
from agreeviz.ui.widgets import md
from agreeviz.workspace import safe_name

_FORMATS = {
    ".svg": ("SVG", "image/svg+xml", "For a word processor or a drawing program."),
    ".tex": ("LaTeX", "text/plain", "For tikz-dependency, or for forest if this is a constituency tree."),
    ".html": ("HTML", "text/html", "One file that plays the search offline, for slides."),
    ".dot": ("DOT", "text/plain", "The tree from the root down, for Graphviz."),
}
_SHOWN, _EVERY = "The step shown", "Every step"


def share_menu(desk: Desk) -> None:
    menu = st.popover("Share", key="share menu", on_change="rerun")
    if not menu.open:
        return
    with menu, st.container(width=380):
        if link_of(desk) is None:
            st.warning("This sentence and model are too large for a link. Send their files instead.")
        else:
            mount("share", "share link", {})
            needs = f" It needs the treebank {desk.source}." * (desk.source in desk.shelf.names())
            reach = "anyone in the room" if serves_a_room() else "anyone who runs agreeviz"
            st.caption(md(f"It opens this sentence, model, probe and step for {reach}.{needs}"))
        every = st.segmented_control("Figure", [_SHOWN, _EVERY], default=_SHOWN, required=True) == _EVERY
        trace, name = trace_search(desk.sentence, desk.model), safe_name(f"agreement {desk.sentence.sent_id}")
        step = desk.view.step and min(desk.view.step, trace.model.steps)
        look = Look(desk.view.probe, EVERY_STEP if every else step, st.toggle("Black and grey, for print"))
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            with st.container(width=56):
                mount("share", "share png", {"svg": figure(trace, ".svg", look), "name": name})
            for ending, (label, mime, use) in _FORMATS.items():
                st.download_button(
                    label,
                    partial(figure, trace, ending, look),
                    name + ending,
                    mime,
                    help=use,
                    on_click="ignore",
                )
