import streamlit as st

from agreeviz.ui.models.table1 import choose_results, show_example, show_table
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.widgets.controls import lazy_tabs

st.title("Search against transformers: the paper's Table 1, rerun")
lazy_tabs(
    "table 1 tab",
    {"Results": show_table, "Where a transformer fails": show_example},
    choose_results(current_state(), "table1"),
)
