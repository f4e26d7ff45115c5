"""The parts of the Treebanks page."""

from functools import partial
from itertools import groupby

import streamlit as st

from agreeviz.draw.tables import Html, html_table, pick
from agreeviz.draw.text import escape
from agreeviz.trees.catalogue import Entry, catalogue, download, find_entries
from agreeviz.trees.gallery import gallery
from agreeviz.ui.desk import Desk, serves_a_room
from agreeviz.ui.navigation import go_to
from agreeviz.ui.opening import upload_treebank
from agreeviz.ui.panels import panel
from agreeviz.ui.sources import load_source, show_problems
from agreeviz.ui.widgets import counted, md, progress_bar, reporting


def add_own(desk: Desk) -> None:
    if treebank := upload_treebank(desk, "treebanks upload"):
        st.success(f"Added {md(treebank.name)}: {counted(len(treebank), 'sentence')}.")
        show_problems(treebank)


def own_treebanks(desk: Desk) -> None:
    def remove(name: str) -> None:
        desk.shelf.remove(name)
        if desk.source == name:
            desk.open(gallery())

    if not desk.shelf.names():
        st.write("None yet. Upload a file, or download one from the catalogue.")
    for name in desk.shelf.names():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(name, width="stretch")
            if st.button("Explore", key=f"explore {name}"):
                with reporting():
                    desk.open(load_source(desk, name))
                    go_to("explore")
                    st.rerun()
            with st.popover("Remove"):
                st.button(
                    f"Delete the copy of {md(name)}", key=f"remove {name}", on_click=remove, args=[name]
                )
    st.caption(md(f"They are kept in {desk.workspace.place}."))


def fetch_requested(desk: Desk) -> None:
    if (name := st.session_state.pop("download", None)) and not serves_a_room():
        entry = find_entries(name)[0]
        with reporting(), progress_bar(f"Downloading {entry.file}") as progress:
            treebank = download(entry, desk.shelf, progress)
            st.success(f"Added {md(treebank.name)}: {counted(len(treebank), 'sentence')}.")


def show_catalogue(desk: Desk) -> None:
    here = desk.shelf.names()

    def status(entry: Entry) -> str:
        split = entry.name.rpartition("-")[2]
        if entry.name in here:
            return f"✓ {split}"
        return split if serves_a_room() else pick(f"↓ {split}", entry.name, name=f"Download {entry.name}")

    rows = []
    for treebank, group in groupby(catalogue(), lambda entry: entry.treebank):
        entries = list(group)
        link = escape(entries[0].credit.rpartition(" ")[2])
        credit = Html(f'<a href="{link}" target="_blank" rel="noreferrer">its annotators</a>')
        files = Html(" ".join(map(status, entries)))
        rows.append([treebank.removeprefix("UD_"), entries[0].tag, entries[0].licence, credit, files])
    html = html_table(["Treebank", "Release", "Licence", "Credit", "Files"], rows)
    panel(html, "catalogue", partial(st.session_state.__setitem__, "download"))
    st.caption(
        "Visitors cannot start downloads. Upload a file instead."
        if serves_a_room()
        else "A file is fetched from GitHub only when you click it. NC means non-commercial use only."
    )
