"""Presentation mode: the picture, as large as it goes, and a few sliders."""

from collections.abc import Sequence

import streamlit as st

from agreeviz.search.trace import trace_search
from agreeviz.search.weights import in_group_order, plain_name
from agreeviz.ui.desk import Desk, desk
from agreeviz.ui.picker import sentence_heading, sentence_picker
from agreeviz.ui.player import follow_search, show_search
from agreeviz.ui.sliders import Wiring, weight_sliders
from agreeviz.ui.widgets import bound, reporting

_LARGEST = 2.4
_AT_FIRST = ("case:Erg", "case:Acc", "case:Nom")


def present_button(at: Desk) -> None:
    def start() -> None:
        that_matter = trace_search(at.sentence, at.model).weights_that_matter()
        at.presented = tuple(at.edits.weights)[:6] or tuple(name for name in _AT_FIRST if name in that_matter)

    if at.presented is None:
        st.button("Present", on_click=start, help="Only the picture and a few sliders, for a projector.")
    else:
        st.button("Stop presenting", on_click=setattr, args=[at, "presented", None])
        st.html('<span class="av-presenting"></span>')  # page.css hides the rest when it finds this


@st.fragment
@reporting()
def large_picture(sliders: Sequence[str], verdict: bool = False) -> None:
    at = desk()
    largest = _LARGEST if at.presented is not None else 1.2
    with st.container(key="large-picture"):
        show_search(trace_search(at.sentence, at.model), at.view, verdict=verdict, largest=largest)
        if sliders:
            weight_sliders(at, Wiring(sliders, follow_search(at, verdict=verdict)), rest_title=None)


def presentation(at: Desk) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        sentence_heading(at.sentence, notes=False)
        menu = st.popover("Choose", key="presented menu", on_change="rerun")
        present_button(at)
    if menu.open:
        with menu, st.container(width=760):
            sentence_picker(at, uploads=False)
            names = {*trace_search(at.sentence, at.model).weights_that_matter(), *(at.presented or ())}
            st.multiselect(
                "Sliders",
                in_group_order(names),
                format_func=plain_name,
                **bound(
                    "presented",
                    list(at.presented or ()),
                    lambda chosen: setattr(at, "presented", tuple(chosen)),
                ),
            )
    large_picture(at.presented or ())
