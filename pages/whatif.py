import streamlit as st

from agreeviz.ui.controls import lazy_tabs
from agreeviz.ui.desk import desk
from agreeviz.ui.judgements import fit_tab
from agreeviz.ui.models import model_picker
from agreeviz.ui.sliders import weight_sliders
from agreeviz.ui.systems import map_tab
from agreeviz.ui.theories import WHAT_IF_TAB, theories_tab
from agreeviz.ui.whatif import treebank_tab

TABS = {
    "Across a treebank": treebank_tab,
    "Theories": theories_tab,
    "Map of agreement systems": map_tab,
    "Fit to my judgements": fit_tab,
}

main, side = st.columns([7, 3], gap="medium")
with side, st.container():
    model_picker(desk())
with main:
    wiring = lazy_tabs(WHAT_IF_TAB, TABS, desk())
if wiring:
    with side:
        weight_sliders(desk(), wiring)
