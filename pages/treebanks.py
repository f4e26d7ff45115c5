import streamlit as st

from agreeviz.ui.desk import desk
from agreeviz.ui.treebanks import add_own, fetch_requested, own_treebanks, show_catalogue

st.title("Treebanks")
with st.container():
    fetch_requested(desk())
own, official = st.columns([2, 3], gap="large")
with own:
    st.header("Yours")
    add_own(desk())
    own_treebanks(desk())
with official:
    st.header("Catalogue")
    show_catalogue(desk())
