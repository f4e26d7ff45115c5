"""Navigation. Start the app with `agreeviz`."""

import streamlit as st

from agreeviz.ui.shell import run_page

PAGES = {
    "": [
        st.Page("pages/explore.py", title="Explore", default=True),
        st.Page("pages/build.py", title="Build"),
        st.Page("pages/whatif.py", title="What if"),
        st.Page("pages/lessons.py", title="Lessons"),
        st.Page("pages/treebanks.py", title="Treebanks"),
    ],
    "Models": [
        st.Page("pages/checkpoints.py", title="Checkpoints"),
        st.Page("pages/train.py", title="Train"),
        st.Page("pages/table1.py", title="Search against transformers"),
    ],
    "RR grammars": [
        st.Page("pages/tables.py", title="Parameter tables"),
        st.Page("pages/derivations.py", title="Derivations"),
        st.Page("pages/parse.py", title="Parse"),
    ],
}

run_page(st.navigation(PAGES, position="top"))
