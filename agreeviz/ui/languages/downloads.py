"""Downloads of official treebanks. They go on in the background, whatever is clicked or reloaded meanwhile."""

from contextlib import nullcontext

import streamlit as st

from agreeviz.jobs import Job, Progress
from agreeviz.storage.downloading import fetch
from agreeviz.trees.catalogue import find_entries
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets.actions import button
from agreeviz.ui.widgets.display import md


def start_download(state: AppState, name: str) -> None:
    """Of one file, or of all of a treebank's."""
    user, store = state.user, state.user.treebanks
    running = {other: job for other, job in user.downloads.items() if job.active}
    under_way = {entry for other in running for entry in find_entries(other)}
    entries = [entry for entry in find_entries(name) if entry not in under_way]

    def work(progress: Progress) -> str:
        return " ".join(each.said for each in fetch(entries, store, lambda _: nullcontext(progress)))

    if user.is_owner and not all(store.copy_of(entry.name, entry.git_blob_sha1) for entry in entries):
        user.downloads = running | {name: user.start(work, takes_turns=False)}


def _end_download(state: AppState, name: str) -> None:
    """It leaves the list at once. A job that is waiting for the server notices later, and saves nothing."""
    if job := state.user.downloads.pop(name, None):
        job.cancel()


def show_downloads(state: AppState) -> None:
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
