"""What surrounds every page."""

import streamlit as st
import torch
from streamlit.navigation.page import StreamlitPage

from agreeviz.errors import InputError
from agreeviz.paths import ASSETS
from agreeviz.ui.explore.sharing import offer_file_if_too_long
from agreeviz.ui.frame.browser_bridge import browser_bridge
from agreeviz.ui.server.streamlit_internals import (
    history_parameter,
    route_every_page_through_the_app,
    session_id,
)
from agreeviz.ui.state.app_state import AppState, Notice
from agreeviz.ui.state.linking import return_to
from agreeviz.ui.state.links import PARAMETER
from agreeviz.ui.state.moves import Address, moved
from agreeviz.ui.state.visits import browser_of, find_state, note_use
from agreeviz.ui.widgets.actions import finish_actions, finish_run
from agreeviz.ui.widgets.components import load_styles
from agreeviz.ui.widgets.display import reporting
from agreeviz.ui.widgets.notices import show_notice


def run_page(page: StreamlitPage) -> None:
    route_every_page_through_the_app()  # the server has, but not AppTest
    torch.set_num_threads(1)  # the tensors are small, and other sessions need the other cores
    st.set_page_config(layout="wide", page_icon=str(ASSETS / "icon.svg"))
    st.logo(str(ASSETS / "logo.svg"), size="large")
    load_styles()
    # Whatever may come or go above the page shares one container, so that the page keeps its place.
    with (top := st.container()):
        state = _state_for(page.url_path or "explore")
    with st.container(), reporting():
        page.run()
    with top:
        offer_file_if_too_long(state)
    show_notice(state)
    browser_bridge(state)
    finish_run()


def _state_for(page: str) -> AppState:
    if "app_state" not in st.session_state:
        cookies = dict(st.context.cookies)
        browser = st.session_state.browser = browser_of(cookies)
        address = moved(Address(page, st.query_params.get(PARAMETER, "")))
        found = find_state(browser, cookies, address.page, address.link)
        if address.page != page:
            found.go_to(address.page)
        note_use(browser, found)
        st.session_state.app_state = found
    state: AppState = st.session_state.app_state
    note_use(st.session_state.browser, state)
    state.user.note_session(session_id())
    finish_actions(state)
    link = history_parameter(PARAMETER)
    returned = None if link is None else moved(Address(page, link))
    if returned and returned.page != page:
        state.go_to(returned.page)
    if state.wanted_page not in (None, page):
        st.switch_page(f"pages/{state.wanted_page}.py")
    if page != state.page:
        state.notice = state.notice if state.wanted_page else None
        state.arrive_at(page)
    state.wanted_page = None
    try:
        if returned:
            return_to(state, returned.link)
        state.catch_up()
    except InputError as error:
        state.notice = Notice("error", str(error))
    try:
        state.store.load(state.model_name)
    except InputError as error:  # a saved model can be deleted or broken while the app runs
        state.forget_model()
        state.notice = Notice("error", str(error))
    return state
