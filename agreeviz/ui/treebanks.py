"""The parts of the Treebanks page."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from itertools import groupby

import streamlit as st

from agreeviz.draw.tables import Html, html_table, pick
from agreeviz.draw.text import escape
from agreeviz.jobs import Job
from agreeviz.storage.downloading import added, fetch
from agreeviz.trees.catalogue import Entry, catalogue, find_entries
from agreeviz.ui.state.app_state import AppState, Notice
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.notices import delete, recently_deleted, where_kept
from agreeviz.ui.widgets.panels import panel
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
            st.write("None yet. Upload a file, or download one from the catalogue.")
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


def _start_download(state: AppState, name: str) -> None:
    user, entry = state.user, find_entries(name)[0]
    running = name in user.downloads and user.downloads[name].active

    def work(progress: Callable[[float], None]) -> str:
        return " ".join(each.said for each in fetch([entry], user.treebanks, lambda _: nullcontext(progress)))

    if user.is_owner and not running and not user.treebanks.copy_of(entry.name, entry.git_blob_sha1):
        user.downloads = {other: job for other, job in user.downloads.items() if job.active}
        user.downloads[name] = user.start(work, takes_turns=False)


def _end_download(state: AppState, name: str) -> None:
    """It leaves the list at once. A job that is waiting for the server notices later, and saves nothing."""
    if job := state.user.downloads.pop(name, None):
        job.cancel()


def show_downloads(state: AppState) -> None:
    """They go on in the background, whatever is clicked or reloaded meanwhile."""
    jobs = dict(state.user.downloads)
    active = {name: job for name, job in jobs.items() if job.active}
    for name, job in jobs.items():
        if name not in active and (said := job.result or job.error):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                (st.success if job.result else st.error)(md(said))
                button("Dismiss", _end_download, state, name, key=f"dismiss download {name}")
    if active:
        _watch(state, active)


@st.fragment(run_every=0.5)
def _watch(state: AppState, jobs: dict[str, Job[str]]) -> None:
    if not all(job.active for job in jobs.values()):
        st.rerun()
    for name, job in jobs.items():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            doing = "Downloading" if job.progress else "Waiting for the server to send"
            st.progress(min(job.progress, 1.0), md(f"{doing} {name}"))
            button("Cancel", _end_download, state, name, key=f"cancel {name}")


def show_catalogue(state: AppState) -> None:
    store, may_download = state.user.treebanks, state.user.is_owner

    def status(entry: Entry) -> str:
        split = entry.part
        if store.copy_of(entry.name, entry.git_blob_sha1):
            return f"✓ {split}"
        return pick(f"↓ {split}", entry.name, name=f"Download {entry.name}") if may_download else split

    rows = []
    for treebank, group in groupby(catalogue(), lambda entry: entry.treebank):
        entries = list(group)
        link = escape(entries[0].home)
        credit = Html(f'<a href="{link}" target="_blank" rel="noreferrer">its annotators</a>')
        files = Html(" ".join(map(status, entries)))
        rows.append([treebank.removeprefix("UD_"), entries[0].tag, entries[0].licence, credit, files])
    html = html_table(["Treebank", "Release", "Licence", "Credit", "Files"], rows)
    panel(html, "catalogue", partial(_start_download, state))
    st.caption(
        "A file is fetched from GitHub only when you click it. NC means non-commercial use only."
        if may_download
        else "Visitors cannot start downloads. Upload a file instead."
    )
