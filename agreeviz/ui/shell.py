"""What surrounds every page."""

import streamlit as st
import torch
from streamlit.navigation.page import StreamlitPage

from agreeviz.paths import ASSETS
from agreeviz.search import walk
from agreeviz.ui.components import load_styles
from agreeviz.ui.desk import check_model, desk, serves_a_room
from agreeviz.ui.keeper import keep, open_link
from agreeviz.ui.navigation import follow
from agreeviz.ui.widgets import arrive_at, reporting, show_pending


def run_page(page: StreamlitPage) -> None:
    torch.set_num_threads(1)  # the tensors are small, and other sessions need the other cores
    walk.budget = walk.ROOM_BUDGET if serves_a_room() else None
    follow()
    arrive_at(page.title)
    st.set_page_config(layout="wide", page_icon=str(ASSETS / "icon.svg"))
    st.logo(str(ASSETS / "logo.svg"), size="large")
    load_styles()
    # Messages share one container, so that what follows keeps its place and its state.
    with st.container(), reporting():
        open_link(desk())
        show_pending()
        check_model()
    with st.container(), reporting():
        page.run()
    keep(desk())
