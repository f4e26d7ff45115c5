import streamlit as st

from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.treebanks import own_treebanks, show_catalogue, show_downloads

st.title("Treebanks")
own, official = st.columns([2, 3], gap="large")
with own:
    st.header("Yours")
    own_treebanks(current_state())
    with st.container(key="downloads"):
        show_downloads(current_state())
with official:
    st.header("Catalogue")
    show_catalogue(current_state())
