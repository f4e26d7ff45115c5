import streamlit as st

from agreeviz.ui.languages.downloads import show_downloads
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.treebanks import own_treebanks
from agreeviz.ui.widgets.actions import button

with st.container(horizontal=True, vertical_alignment="center", width=900):
    st.title("Treebanks", width="stretch")
    if current_state().user.is_owner:
        button("Download one from Languages", current_state().go_to, "languages")
with st.container(width=900):
    own_treebanks(current_state())
    show_downloads(current_state())
