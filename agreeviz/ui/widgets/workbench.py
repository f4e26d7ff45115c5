"""The layout of a page about a whole treebank: its tabs, and beside them the model and its sliders."""

from collections.abc import Callable, Mapping

import streamlit as st

from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets.controls import lazy_tabs
from agreeviz.ui.widgets.pickers.model import model_picker
from agreeviz.ui.widgets.sliders import SliderScope, weight_sliders


def workbench(
    state: AppState, name: str, tabs: Mapping[str, Callable[[AppState], SliderScope | None]]
) -> None:
    """Each tab says which sliders matter to it, if any do."""
    main, side = st.columns([7, 3], gap="medium")
    with side, st.container():
        model_picker(state)
    with main:
        scope = lazy_tabs(name, tabs, state)
    if scope:
        with side:
            weight_sliders(state, scope)
