import streamlit as st

from agreeviz.ui.controls import lazy_tabs
from agreeviz.ui.desk import desk
from agreeviz.ui.table1 import choose_results, show_example, show_table

st.title("Search against transformers: the paper's Table 1, rerun")
lazy_tabs(
    "table 1 tab",
    {"Results": show_table, "Where a transformer fails": show_example},
    choose_results(desk(), "table1"),
)
