"""The pages, grouped by the job that each does."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from agreeviz.ui.state.moves import FORMER_PAGES

SECTIONS = {
    "": {
        "explore": "Explore",
        "build": "Build",
        "problems": "Problem set",
        "lessons": "Lessons",
        "languages": "Languages",
    },
    "Corpora": {"treebanks": "Treebanks", "corpus": "Find and audit"},
    "Models": {"whatif": "What if", "checkpoints": "Checkpoints", "train": "Train"},
    "RR grammars": {"tables": "Parameter tables", "parse": "Parse"},
}


def chosen_page() -> StreamlitPage:
    sections = {
        section: [
            st.Page(f"pages/{name}.py", title=title, default=name == "explore")
            for name, title in pages.items()
        ]
        for section, pages in SECTIONS.items()
    }
    # Streamlit must know an address to pass it on. The shell leaves these before they are drawn.
    sections[""] += [
        st.Page(lambda: None, title=name, url_path=name, visibility="hidden") for name in FORMER_PAGES
    ]
    return st.navigation(sections, position="top")
