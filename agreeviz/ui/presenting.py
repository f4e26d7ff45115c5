"""Presentation mode: the picture, as large as it goes, and a few sliders."""

from collections.abc import Sequence

import streamlit as st

from agreeviz.search.weights import in_group_order, plain_name
from agreeviz.ui import controls
from agreeviz.ui.actions import button
from agreeviz.ui.controls import Bound
from agreeviz.ui.desk import Desk
from agreeviz.ui.models import model_menu, offer_model
from agreeviz.ui.picker import sentence_heading, sentence_picker
from agreeviz.ui.player import follow_search, show_search
from agreeviz.ui.sliders import Wiring, weight_sliders
from agreeviz.ui.widgets import reporting

_AT_FIRST = ("case:Erg", "case:Acc", "case:Nom")


def present_button(desk: Desk) -> None:
    def start() -> None:
        that_matter = desk.trace().weights_that_matter()
        usual = tuple(name for name in _AT_FIRST if name in that_matter)
        desk.presented = tuple(desk.edits.weights)[:6] or usual

    if desk.presented is None:
        button("Present", start, help="Only the picture and a few sliders, for a projector.")
    else:
        button("Stop presenting", setattr, desk, "presented", None)
        st.html('<span class="av-presenting"></span>')  # page.css and the scripts look for this


@st.fragment
@reporting()
def large_picture(desk: Desk, sliders: Sequence[str], *, presenting: bool, verdict: bool = False) -> None:
    with st.container(key="large-picture"):
        show_search(desk.trace(), desk.view, verdict=verdict, presenting=presenting)
        if sliders:
            weight_sliders(desk, Wiring(sliders, follow_search(desk, verdict=verdict)), rest_title=None)


def presentation(desk: Desk) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        switches = desk.model.theory.departures()
        sentence_heading(desk.sentence, notes=False, model=", ".join([desk.model_name, *switches]))
        offer_model(desk, desk.source, desk.sentence)
        menu = st.popover("Choose", key="presented menu", on_change="rerun")
        present_button(desk)
    if menu.open:
        with menu, st.container(width=760):
            sentence_picker(desk, uploads=False)
            model_menu(desk)
            names = in_group_order({*desk.trace().weights_that_matter(), *(desk.presented or ())})
            bound = Bound(
                "presented", [*(desk.presented or ())], lambda new: setattr(desk, "presented", (*new,))
            )
            controls.several_of(st.multiselect, "Sliders", names, bound, format_func=plain_name)
    large_picture(desk, desk.presented or (), presenting=True)
