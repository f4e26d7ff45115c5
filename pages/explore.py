import streamlit as st

from agreeviz.ui.desk import desk
from agreeviz.ui.explore import inside_the_search, search_with_sliders, sentence_bar
from agreeviz.ui.models import model_picker, offer_model
from agreeviz.ui.picker import sentence_picker
from agreeviz.ui.presenting import presentation

if desk().presented is not None:
    presentation(desk())
else:
    main, side = st.columns([7, 3], gap="medium")
    with main, st.container():
        sentence_picker(desk())
        sentence_bar(desk())
    with side, st.container():
        model_picker(desk())
        offer_model(desk(), desk().source, desk().sentence)
    with main:
        search_with_sliders(side.container())
        inside_the_search()
