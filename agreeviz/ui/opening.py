"""Bringing sentences in: an upload, or pasted text."""

import streamlit as st

from agreeviz.errors import InputError
from agreeviz.files import decode
from agreeviz.trees.reader import parse_treebank
from agreeviz.trees.shelf import PASTED
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.desk import Desk
from agreeviz.ui.widgets import bound, md, progress_bar, reporting

_REPAIRABLE_BYTES = 200_000  # more text than this makes a text box crawl
BRACKETS_EXAMPLE = "[TP [vP [DP{NOM.F.SG} laRkii] [V aa-ii]] [T{F.SG} thii]]"
_EXAMPLE = """1  laRkii  _  NOUN  _  Case=Nom|Gender=Fem  2  nsubj  _  _
2  aa-ii   _  VERB  _  Gender=Fem           0  root   _  _"""


def upload_treebank(desk: Desk, key: str) -> Treebank | None:
    """The treebank just uploaded, now on the shelf. A broken file's text goes to the paste box."""
    upload = st.file_uploader("Upload a treebank: CoNLL-U or labelled brackets, gzipped or not", key=key)
    seen, failure = st.session_state.get(f"{key} outcome", (None, None))
    treebank = None
    if upload and upload.file_id != seen:
        try:
            with progress_bar(f"Reading {upload.name}") as progress:
                treebank, failure = desk.shelf.add(upload.name, upload.getvalue(), progress), None
        except InputError as error:
            failure = str(error)
        st.session_state[f"{key} outcome"] = upload.file_id, failure
        if not treebank or treebank.problems:
            _keep_for_repair(desk, upload.getvalue())
    if upload and failure:
        st.error(md(failure))
    return treebank


def _keep_for_repair(desk: Desk, data: bytes) -> None:
    if desk.pasted_text.strip() and not desk.pasted_is_upload:
        return  # what the user typed there is kept nowhere else
    try:
        desk.pasted_text, desk.pasted_is_upload = decode(data, "", _REPAIRABLE_BYTES), True
    except InputError:
        return  # too long for the box, or not text; the user still has the file


def open_menu(desk: Desk) -> None:
    def opened(treebank: Treebank) -> None:
        desk.browse(treebank)
        st.session_state.close_open_menu = True
        st.rerun()

    def typed(text: str) -> None:
        desk.pasted_text, desk.pasted_is_upload = text, False

    if st.session_state.pop("close_open_menu", False):
        st.session_state.open_menu = False
    with st.popover("Upload or paste", key="open_menu", on_change="rerun"), st.container(width=560):
        if treebank := upload_treebank(desk, "explore upload"):
            opened(treebank)
        st.text_area(
            "Or paste CoNLL-U, labelled brackets, or cells from a spreadsheet",
            height=180,
            placeholder=_EXAMPLE,
            **bound("paste", desk.pasted_text, typed),
        )
        st.caption(f"In brackets, features go in braces: `{BRACKETS_EXAMPLE}`")
        if st.button("Open the pasted text", type="primary"):
            with reporting():
                desk.pasted = parse_treebank(desk.pasted_text, PASTED)
                opened(desk.pasted)
