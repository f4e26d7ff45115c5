"""Taking the picture away: as a link, or as a figure."""

from functools import partial

import streamlit as st

from agreeviz.draw.figures import EVERY_STEP, Look, figure
from agreeviz.ui import controls
from agreeviz.ui.actions import download
from agreeviz.ui.components import mount
from agreeviz.ui.controls import kept
from agreeviz.ui.desk import Desk
from agreeviz.ui.linking import link_of
from agreeviz.ui.links import LINK_FILE, PARAMETER, fits_an_address
from agreeviz.ui.widgets import md
from agreeviz.workspace import safe_name

_FORMATS = {
    ".png": ("PNG", "For slides and mail."),
    ".svg": ("SVG", "For a word processor or a drawing program."),
    ".tex": ("LaTeX", "For tikz-dependency, or for forest if this is a constituency tree."),
    ".html": ("HTML", "One file that plays the search offline, for slides."),
    ".dot": ("DOT", "The tree from the root down, for Graphviz."),
}
_SHOWN, _EVERY = "The step shown", "Every step"


def _offer_file(desk: Desk, key: str) -> None:
    st.warning("This page is too large for a link. Its file opens it, through Upload or paste.")
    download(
        "Save it as a file", lambda: f"/{desk.page}?{PARAMETER}={link_of(desk)}\n", f"page{LINK_FILE}", key
    )


def offer_file_if_too_long(desk: Desk) -> None:
    if desk.presented is None and not fits_an_address(link_of(desk)):
        with st.container(horizontal=True, vertical_alignment="center"):
            _offer_file(desk, "page file")


def share_menu(desk: Desk) -> None:
    menu = st.popover("Share", key="share menu", on_change="rerun")
    if not menu.open:
        return
    with menu, st.container(width=400):
        extent = controls.one_of(st.segmented_control, "Figure", [_SHOWN, _EVERY], kept("figure", _SHOWN))
        for_print = controls.field(st.toggle, "Black and grey, for print", kept("for print", False))

        def make(ending: str) -> str:
            step = desk.view.step and min(desk.view.step, desk.model.steps)
            look = Look(desk.view.probe, EVERY_STEP if extent == _EVERY else step, for_print)
            # The browser turns the SVG into pixels: see saving.js.
            return figure(desk.trace(), ".svg" if ending == ".png" else ending, look)

        title = desk.tree and desk.user.trees.title(desk.tree)
        name = safe_name(f"agreement {title or desk.sentence.sent_id}")
        with st.container(horizontal=True, gap="xsmall"):
            for ending, (label, use) in _FORMATS.items():
                download(label, partial(make, ending), name + ending, ending, help=use)
        if fits_an_address(link_of(desk)):
            mount("share", "share link", {})
            said = "It opens this sentence, model, probe and step for anyone who runs agreeviz or visits this one."
            if desk.source in desk.user.shelf.names():
                said += f" It needs the treebank {desk.source}."
            st.caption(md(said))
        else:
            _offer_file(desk, "shared file")
