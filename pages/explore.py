import streamlit as st

from agreeviz.ui.explore.sentence import inside_the_search, search_with_sliders, sentence_bar
from agreeviz.ui.explore.typed import sentence_box, warm_the_parser
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.widgets.pickers.model import model_picker, offer_model
from agreeviz.ui.widgets.pickers.sentence import sentence_picker
from agreeviz.ui.widgets.presenting import presentation

if current_state().presented is not None:
    presentation(current_state())
else:
    main, side = st.columns([7, 3], gap="medium")
    with main, st.container():
        sentence_box(current_state())
        sentence_picker(current_state())
        sentence_bar(current_state())
    with side, st.container():
        model_picker(current_state())
        offer_model(current_state(), current_state().source, current_state().sentence)
    with main:
        search_with_sliders(side.container())
        inside_the_search()
    warm_the_parser()
