"""Presentation mode: the picture, as large as it goes, and a few sliders."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from agreeviz.search.weights import (
    NARROW_TO_PARTICIPANT,
    STOP_AT_PARTICIPANT,
    WeightKey,
    in_group_order,
    weight_key,
)
from agreeviz.search.wording.weight_names import plain_name
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button
from agreeviz.ui.widgets.controls import Bound
from agreeviz.ui.widgets.display import reporting
from agreeviz.ui.widgets.leading import leading_weights
from agreeviz.ui.widgets.pickers.model import model_menu, offer_model
from agreeviz.ui.widgets.pickers.sentence import sentence_heading, sentence_picker
from agreeviz.ui.widgets.player import follow_search, show_search
from agreeviz.ui.widgets.sliders import SliderScope, weight_sliders

_AT_FIRST = [weight_key("case", case) for case in ("Erg", "Acc", "Nom")]
_FOR_ROUNDS = (STOP_AT_PARTICIPANT, NARROW_TO_PARTICIPANT)


def present_button(state: AppState) -> None:
    def start() -> None:
        that_matter = state.trace().weights_that_matter()
        usual = tuple(name for name in _AT_FIRST if name in that_matter)
        of_rounds = (name for name in in_group_order(that_matter) if name.in_layer(None) in _FOR_ROUNDS)
        leading = tuple(leading_weights(state).first[: len(_AT_FIRST)])
        state.presented = tuple(state.edits.weights)[:6] or tuple(of_rounds) or usual or leading

    if state.presented is None:
        button("Present", start, help="Only the picture and a few sliders, for a projector.")
    else:
        button("Stop presenting", setattr, state, "presented", None)
        st.html('<span class="av-presenting"></span>')  # page.css and the scripts look for this


@st.fragment
@reporting()
def _large_picture(state: AppState, sliders: Sequence[WeightKey]) -> None:
    with st.container(key="large-picture"):
        show_search(state.trace(), state.view, analysed=state.analysed, verdict=False, presenting=True)
        if sliders:
            weight_sliders(state, SliderScope(sliders, follow_search(state, verdict=False)), rest_title=None)


def presentation(state: AppState) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        sentence_heading(state.sentence, notes=False)
        offer_model(state, state.source, state.sentence)
        menu = controls.popover("Choose", "presented menu")
        present_button(state)
    if menu.open:
        with menu, st.container(width=760):
            sentence_picker(state, uploads=False)
            model_menu(state)
            names = in_group_order({*state.trace().weights_that_matter(), *(state.presented or ())})
            bound = Bound(
                "presented", [*(state.presented or ())], lambda new: setattr(state, "presented", (*new,))
            )
            named = partial(plain_name, grammar=state.model.grammar)
            controls.several_of(st.multiselect, "Sliders", names, bound, format_func=named)
    _large_picture(state, state.presented or ())
