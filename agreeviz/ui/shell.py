"""What surrounds every page."""

import streamlit as st
import torch
from streamlit.navigation.page import StreamlitPage

from agreeviz.errors import InputError
from agreeviz.paths import ASSETS
from agreeviz.search.model import DEFAULT_MODEL
from agreeviz.ui.actions import finish_actions, finish_run
from agreeviz.ui.components import load_styles
from agreeviz.ui.desk import Desk, Notice
from agreeviz.ui.keeper import keep
from agreeviz.ui.linking import return_to
from agreeviz.ui.links import PARAMETER
from agreeviz.ui.notices import show_notice
from agreeviz.ui.sharing import offer_file_if_too_long
from agreeviz.ui.streamlit_internals import history_parameter
from agreeviz.ui.visits import browser_of, find_desk, note_use
from agreeviz.ui.widgets import reporting


def run_page(page: StreamlitPage) -> None:
    torch.set_num_threads(1)  # the tensors are small, and other sessions need the other cores
    st.set_page_config(layout="wide", page_icon=str(ASSETS / "icon.svg"))
    st.logo(str(ASSETS / "logo.svg"), size="large")
    load_styles()
    # Whatever may come or go above the page shares one container, so that the page keeps its place.
    with (top := st.container()):
        desk = _desk_for(page.url_path or "explore")
    with st.container(), reporting():
        page.run()
    with top:
        offer_file_if_too_long(desk)
    show_notice(desk)
    keep(desk)
    finish_run()


def _desk_for(page: str) -> Desk:
    if "desk" not in st.session_state:
        browser = st.session_state.browser = browser_of(st.context.cookies)
        found = find_desk(browser, st.context.cookies, page, st.query_params.get(PARAMETER, ""))
        note_use(browser, found)
        st.session_state.desk = found
    desk: Desk = st.session_state.desk
    note_use(st.session_state.browser, desk)
    finish_actions(desk)
    if desk.wanted_page not in (None, page):
        st.switch_page(f"pages/{desk.wanted_page}.py")
    if page != desk.page:
        desk.notice = desk.notice if desk.wanted_page else None
        desk.arrive_at(page)
    desk.wanted_page = None
    try:
        if (link := history_parameter(PARAMETER)) is not None:
            return_to(desk, link)
        desk.catch_up()
    except InputError as error:
        desk.notice = Notice("error", str(error))
    try:
        desk.store.load(desk.model_name)
    except InputError as error:  # a saved model can be deleted or broken while the app runs
        desk.choose_model(DEFAULT_MODEL)
        desk.notice = Notice("error", str(error))
    return desk
