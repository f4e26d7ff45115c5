"""Navigation. Start the app with `agreeviz`."""

import streamlit as st

from agreeviz.ui.shell import run_page

PAGES = [st.Page("pages/explore.py", title="Explore", default=True)]

run_page(st.navigation(PAGES, position="top").run)
