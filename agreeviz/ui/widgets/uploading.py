"""Bringing sentences in: an upload, or pasted text."""

import re
from collections.abc import Callable

import streamlit as st

from agreeviz.errors import InputError
from agreeviz.files import decode
from agreeviz.formats.documents.opening import as_text_file
from agreeviz.paths import ROOT
from agreeviz.storage.collection import is_collection
from agreeviz.storage.treebanks import treebank_name
from agreeviz.trees.treebank import PASTED, Treebank
from agreeviz.ui.state.app_state import Action, AppState, Notice
from agreeviz.ui.state.links import LINK_FILE, MOST_BYTES
from agreeviz.ui.state.moves import Address, moved
from agreeviz.ui.state.overwriting import follow_link_with_undo
from agreeviz.ui.state.pasting import keep_pasted
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, uploader
from agreeviz.ui.widgets.controls import Bound
from agreeviz.ui.widgets.display import counted, progress_bar

_REPAIRABLE_BYTES = 200_000  # more text than this makes a text box crawl
BRACKETS_EXAMPLE = "[TP [vP [DP{NOM.F.SG} laRkii] [V aa-ii]] [T{F.SG} thii]]"
_EXAMPLE = """1  laRkii  _  NOUN  _  Case=Nom|Gender=Fem  2  nsubj  _  _
2  aa-ii   _  VERB  _  Gender=Fem           0  root   _  _"""
_ADDRESS = re.compile(r"(?:\S*/)?(\w*)\?link=(\S+)")


def read_input(state: AppState, name: str, content: bytes | str) -> Treebank:
    """Whether uploaded or pasted, sentences come in here, under the user's limits on size and time."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    with progress_bar(f"Reading {name}") as progress:
        return state.user.treebanks.read(name, data, progress)


def treebank_uploader(state: AppState, then: Callable[[Treebank], object]) -> None:
    """`then` gets a new treebank. A downloaded collection goes back into My trees, and a saved link opens."""

    def receive(file: str, data: bytes) -> None:
        if file.endswith(LINK_FILE):
            _open_address(state, decode(data, file, MOST_BYTES))
            return
        with progress_bar(f"Opening {file}") as progress:
            data = as_text_file(data, file, state.user.treebanks.limit, progress)
        try:
            treebank = read_input(state, file, data)
        except InputError:
            _keep_for_repair(state, data)
            raise
        if treebank.problems:
            _keep_for_repair(state, data)
        if is_collection(treebank):
            add_to_my_trees(state, treebank)
        else:
            then(state.user.treebanks.keep(treebank_name(file), data, treebank))

    uploader(
        "Upload a treebank (CoNLL-U or brackets), or examples in Word, Excel, PDF, FLEx, ELAN, LaTeX or text",
        receive,
    )


def add_to_my_trees(state: AppState, treebank: Treebank) -> None:
    before = len(state.user.trees.by_name)
    names = state.user.trees.take_in(treebank)
    state.open_tree(names[0])
    added = len(state.user.trees.by_name) - before
    said = [f"Added {counted(added, 'tree')} to My trees."]
    if added < len(names):
        said.append(f"You had the other {len(names) - added:,} already.")
    if treebank.problems:
        said.append(f"Left out {counted(len(treebank.problems), 'sentence')}. {treebank.problems[0]}")
    state.notice = Notice("success", " ".join(said))


def _open_address(state: AppState, text: str) -> None:
    if not (match := _ADDRESS.fullmatch(text.strip())):
        raise InputError("This is not a link to a page of agreeviz.")
    page, link = moved(Address(*match.groups()))
    follow_link_with_undo(state, link, page if (ROOT / "pages" / f"{page}.py").is_file() else "explore")


def _keep_for_repair(state: AppState, data: bytes) -> None:
    if state.pasted_text.strip() and not state.pasted_is_upload:
        return  # what the user typed there is kept nowhere else
    try:
        state.pasted_text, state.pasted_is_upload = decode(data, "", _REPAIRABLE_BYTES), True
    except InputError:
        return  # too long for the box, or not text; the user still has the file


def _open_pasted(state: AppState, then: Action) -> None:
    if _ADDRESS.fullmatch(state.pasted_text.strip()):
        _open_address(state, state.pasted_text)
        return
    treebank = read_input(state, PASTED, state.pasted_text)
    state.browse(keep_pasted(state.user.treebanks, state.pasted_text, treebank))
    state.scored_source = state.source
    then()


def open_menu(state: AppState, then: Action = lambda: None) -> None:
    """`then` is called once sentences have been opened."""

    def uploaded(treebank: Treebank) -> None:
        state.browse(treebank)
        then()

    def typed(text: str) -> None:
        state.pasted_text, state.pasted_is_upload = text, False

    # A new key closes the menu once a sentence has opened.
    menu = controls.popover("Upload or paste", f"open menu {state.view.cue}")
    with menu, st.container(width=560):
        treebank_uploader(state, uploaded)
        controls.field(
            st.text_area,
            "Or paste English sentences, glossed examples, CoNLL-U, labelled brackets, or cells from a spreadsheet",
            Bound("paste", state.pasted_text, typed),
            height=180,
            placeholder=_EXAMPLE,
        )
        st.caption(f"In brackets, features go in braces: `{BRACKETS_EXAMPLE}`")
        button("Open the pasted text", _open_pasted, state, then, type="primary")
