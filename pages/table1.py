import streamlit as st

from agreeviz.ui.desk import desk
from agreeviz.ui.table1 import choose_results, show_example, show_table
from agreeviz.ui.widgets import lazy_tabs

st.title("Search against transformers: the paper's Table 1, rerun")
lazy_tabs(
    "table 1 tab",
    {"Results": show_table, "Where a transformer fails": show_example},
    choose_results(desk(), "table1"),
)
