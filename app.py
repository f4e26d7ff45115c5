"""Navigation. Start the app with `agreeviz`."""

import streamlit as st

from agreeviz.ui.shell import run_page

PAGES = {
    "": [
        st.Page("pages/explore.py", title="Explore", default=True),
        st.Page("pages/build.py", title="Build"),
        st.Page("pages/whatif.py", title="What if"),
    ],
    "Models": [
        st.Page("pages/checkpoints.py", title="Checkpoints"),
        st.Page("pages/train.py", title="Train"),
        st.Page("pages/table1.py", title="Search against transformers"),
        st.Page("pages/treebanks.py", title="Treebanks"),
    ],
}

run_page(st.navigation(PAGES, position="top").run)
