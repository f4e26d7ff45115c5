"""The parts of the Treebanks page."""

import streamlit as st

from agreeviz.storage.downloading import added
from agreeviz.ui.state.app_state import AppState, Notice
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.notices import delete, recently_deleted, where_kept
from agreeviz.ui.widgets.pickers.treebank import load_source
from agreeviz.ui.widgets.uploading import treebank_uploader


def own_treebanks(state: AppState) -> None:
    def explore(name: str) -> None:
        state.browse(load_source(state, name))
        state.go_to("explore")

    def look_into(name: str, tab: str) -> None:
        state.browse(load_source(state, name))
        state.scored_source, state.tabs["corpus tab"] = name, tab
        state.go_to("corpus")

    def remove(name: str) -> None:
        if name in state.user.treebanks.names():
            delete(state, "treebanks", name)
            state.user.downloads.pop(name, None)
        if state.source == name:
            state.close()

    treebank_uploader(state, lambda treebank: setattr(state, "notice", Notice("success", added(treebank))))
    with st.container():
        if not (names := state.user.treebanks.names()):
            st.write(
                "None yet. Upload a file, or download any of Universal Dependencies' treebanks from Languages."
            )
        for name in names:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.text(name, width="stretch")
                button("Explore", explore, name, key=f"explore {name}")
                button("Find", look_into, name, "Find cases", key=f"find in {name}")
                button("Audit", look_into, name, "Annotation errors", key=f"audit {name}")
                # Asking first means that a second click cannot reach the row that moves up.
                with controls.popover("Remove", f"remove menu {name}"):
                    button(f"Delete the copy of {md(name)}", remove, name, key=f"remove {name}")
    recently_deleted(state, "treebanks")
    where_kept(state, "Treebanks")
