"""The open language, and the ways on from it."""

from functools import partial

import streamlit as st

from agreeviz.draw.atlas.card import card_html
from agreeviz.survey.rows import Row
from agreeviz.trees.catalogue import Official
from agreeviz.ui.languages.choice import add_own, is_added
from agreeviz.ui.languages.downloads import show_downloads, start_download
from agreeviz.ui.rr.source import open_tables
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets.actions import button
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.panels import panel
from agreeviz.ui.widgets.pickers.treebank import load_source


def _open_checkpoint(state: AppState, model: str, treebank: str | None) -> None:
    if treebank:
        state.open(load_source(state, treebank))
    state.choose_model(model)
    state.tabs.pop("checkpoints tab", None)
    state.go_to("checkpoints")


def _explore(state: AppState, name: str) -> None:
    state.chosen_model = None  # another language's model would mean nothing here
    state.browse(load_source(state, name))
    state.go_to("explore")


def _train(state: AppState, name: str) -> None:
    state.settings.setdefault("train", {})["train on"] = name
    state.go_to("train")


def _follow(state: AppState, value: str) -> None:
    verb, _, name = value.partition(" ")
    (_explore if verb == "explore" else start_download)(state, name)


def _main_treebank(row: Row) -> Official:
    """The one that its figures come from, or else one with a checksum and words."""

    def merit(treebank: Official) -> tuple[bool, bool, bool]:
        used = any(source.file.startswith(treebank.stem) for source in row.sources[:1])
        return used, bool(treebank.test.git_blob_sha1), treebank.test.has_words

    return max(row.treebanks, key=merit)


def _ways_on(state: AppState, row: Row, here: list[str]) -> None:
    """`here` has the user's files of this language."""
    first = next(iter(here), None)
    if row.model:
        button("Explore its checkpoint", _open_checkpoint, state, row.model, first, key=f"model {row.key}")
    if row.summary and not row.is_own:
        button("Open its tables", open_tables, state, row.summary.name, key=f"tables {row.key}")
    elif first:
        button("Open its tables", partial(open_tables, state, first, built_in=False), key=f"tables {row.key}")
    if first:
        button("Explore its sentences", _explore, state, first, key=f"sentences {row.key}")
    if first and not row.model:
        training = next((name for name in here if "-train" in name), first)
        button("Train a model", _train, state, training, key=f"train {row.key}")
    if first and not row.summary and not is_added(state, first):
        button(
            "Count it", add_own, state, first, key=f"count {row.key}", help="Add it to the table as yours."
        )
    if not here and state.user.is_owner:
        main = _main_treebank(row)
        button(md(f"Download {main.name}"), start_download, state, main.stem, key=f"get {row.key}")


def show_card(state: AppState, row: Row | None) -> None:
    if not row:
        show_downloads(state)
        return
    copies = {treebank.name: state.user.treebanks.copies(treebank) for treebank in row.treebanks}
    here = [copy for files in copies.values() for copy in files.values() if copy]
    st.header(md(row.title), anchor=False)
    with st.container(horizontal=True, gap="xsmall"):
        _ways_on(state, row, [row.name] if row.is_own else here)
    with st.container(key="downloads"):
        show_downloads(state)
    with st.container(key=f"card of {row.key}"):
        panel(card_html(row, copies, state.user.is_owner), "open language", partial(_follow, state))
