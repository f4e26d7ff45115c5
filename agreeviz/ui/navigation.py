"""Moving between pages from a callback or a fragment, where Streamlit cannot."""

import streamlit as st

_WANTED = "wanted page"


def go_to(page: str) -> None:
    """Takes effect when the whole page next reruns."""
    st.session_state[_WANTED] = page


def follow() -> None:
    if page := st.session_state.pop(_WANTED, None):
        st.switch_page(f"pages/{page}.py")
