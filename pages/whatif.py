import streamlit as st

from agreeviz.ui.corpus.auditing import audit_tab
from agreeviz.ui.corpus.finding import find_tab
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.whatif.changes import treebank_tab
from agreeviz.ui.whatif.systems import map_tab
from agreeviz.ui.whatif.theories import WHAT_IF_TAB, theories_tab
from agreeviz.ui.widgets.controls import lazy_tabs
from agreeviz.ui.widgets.pickers.model import model_picker
from agreeviz.ui.widgets.sliders import weight_sliders

TABS = {
    "Across a treebank": treebank_tab,
    "Theories": theories_tab,
    "Map of agreement systems": map_tab,
    "Find cases": find_tab,
    "Annotation errors": audit_tab,
}

main, side = st.columns([7, 3], gap="medium")
with side, st.container():
    model_picker(current_state())
with main:
    scope = lazy_tabs(WHAT_IF_TAB, TABS, current_state())
if scope:
    with side:
        weight_sliders(current_state(), scope)
