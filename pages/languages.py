import streamlit as st

from agreeviz.ui.languages import tabs
from agreeviz.ui.languages.card import show_card
from agreeviz.ui.languages.choice import choose_languages
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.widgets.controls import lazy_tabs

TABS = {"Table": tabs.table_tab, "Chart": tabs.chart_tab, "Against WALS": tabs.wals_tab}
choice = choose_languages(current_state())
every, one = st.columns([8, 5], gap="medium")
with every:
    lazy_tabs("languages tab", TABS, choice)
with one:
    show_card(current_state(), choice.opened)
