"""Taking the picture away: as a link, or as a figure."""

from functools import partial

import streamlit as st

from agreeviz.draw.search.figures import EVERY_STEP, Look, figure
from agreeviz.draw.search.player import shown_probes
from agreeviz.draw.search.timeline import Timeline
from agreeviz.storage.workspace import safe_name
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.linking import link_of
from agreeviz.ui.state.links import LINK_FILE, PARAMETER, fits_an_address
from agreeviz.ui.state.pasting import is_pasted
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import download
from agreeviz.ui.widgets.components import mount
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import md

_FORMATS = {
    ".png": ("PNG", "For slides and mail."),
    ".svg": ("SVG", "For a word processor or a drawing program."),
    ".tex": ("LaTeX", "For tikz-dependency, or for forest if this is a constituency tree."),
    ".html": ("HTML", "One file that plays the search offline, for slides."),
    ".dot": ("DOT", "The tree from the root down, for Graphviz."),
}
_SHOWN, _EVERY = "The step shown", "Every step"


def _offer_file(state: AppState, key: str) -> None:
    st.warning("This page is too large for a link. Its file opens it, through Upload or paste.")
    download(
        "Save it as a file", lambda: f"/{state.page}?{PARAMETER}={link_of(state)}\n", f"page{LINK_FILE}", key
    )


def offer_file_if_too_long(state: AppState) -> None:
    # A lesson has a file of its own, under Share.
    if state.presented is None and state.page != "lessons" and not fits_an_address(link_of(state)):
        with st.container(horizontal=True, vertical_alignment="center"):
            _offer_file(state, "page file")


def share_menu(state: AppState) -> None:
    menu = controls.popover("Share", "share menu")
    if not menu.open:
        return
    with menu, st.container(width=400):
        extent = controls.one_of(st.segmented_control, "Figure", [_SHOWN, _EVERY], kept("figure", _SHOWN))
        for_print = controls.field(st.toggle, "Black and grey, for print", kept("for print", False))

        def make(ending: str) -> str:
            drawn = state.drawn()
            last = Timeline(drawn, shown_probes(drawn, state.view.probe)).last
            step = state.view.step and min(state.view.step, last)
            look = Look(state.view.probe, EVERY_STEP if extent == _EVERY else step, for_print, state.analysed)
            # The browser turns the SVG into pixels: see saving.js.
            return figure(state.trace(), ".svg" if ending == ".png" else ending, look)

        title = state.tree and state.user.trees.title(state.tree)
        name = safe_name(f"agreement {title or state.sentence.sent_id}")
        with st.container(horizontal=True, gap="xsmall"):
            for ending, (label, use) in _FORMATS.items():
                download(label, partial(make, ending), name + ending, ending, help=use)
        is_needed = state.source in state.user.treebanks.names() and not is_pasted(state.source)
        needs = f"It needs the treebank {state.source}." if is_needed else ""
        share_link(state, "It opens this sentence, model, probe and step", needs)


def share_link(state: AppState, opens: str, needs: str = "") -> None:
    if fits_an_address(link_of(state)):
        mount("share", "share link", {})
        st.caption(md(f"{opens} for anyone who runs agreeviz or visits this one. {needs}".strip()))
    else:
        _offer_file(state, "shared file")
