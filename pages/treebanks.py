import streamlit as st

from agreeviz.ui.desk import desk
from agreeviz.ui.treebanks import own_treebanks, show_catalogue, show_downloads

st.title("Treebanks")
own, official = st.columns([2, 3], gap="large")
with own:
    st.header("Yours")
    own_treebanks(desk())
with official:
    st.header("Catalogue")
    show_catalogue(desk())
with st.container(key="downloads"):
    show_downloads(desk())
