"""The ways to start a tree in Build."""

import streamlit as st

from agreeviz.formats.examples.typed import typed_sentence
from agreeviz.formats.telling import notation_reader_for
from agreeviz.ui.build.edit_events import only_tree, start_tree
from agreeviz.ui.build.kit import construction_kit
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, uploader
from agreeviz.ui.widgets.controls import kept, lazy_tabs
from agreeviz.ui.widgets.notices import where_kept
from agreeviz.ui.widgets.pickers.sentence import sentence_heading, sentence_picker
from agreeviz.ui.widgets.player import show_search
from agreeviz.ui.widgets.steps.adding import add_to_lesson
from agreeviz.ui.widgets.uploading import BRACKETS_EXAMPLE, add_to_my_trees, read_input

_EXAMPLE = "Rahul ne kitaab paRh-ii thii\nRahul.M ERG book.F.SG read-PFV.F.SG be.PST.F.SG\n‘Rahul had read the book.’"
_TYPED = "typed example"


def new_tree(state: AppState) -> None:
    tabs = {
        "Type a sentence": _typed,
        "Construction kit": construction_kit,
        "Copy an example": _copied,
        "Load a file": _loaded,
    }
    lazy_tabs("new tree tab", tabs, state)


def _typed(state: AppState) -> None:
    label = "The sentence. Under it, if you like, a line of glosses and a translation in quotes."
    controls.field(st.text_area, label, kept(_TYPED, ""), placeholder=_EXAMPLE, height=110)
    st.caption(
        "English needs no glosses. In another language, Leipzig abbreviations fill in the features. "
        f"Or type a constituency tree: `{BRACKETS_EXAMPLE}`"
    )
    button("Start the tree", _start_typed, state, type="primary")
    where_kept(state, "Your trees")


def _start_typed(state: AppState) -> None:
    if state.editing:
        return  # a second click, after the first has started it
    typed = state.setting(_TYPED, "")
    if notation_reader_for(typed.splitlines(keepends=True)) or "\t_\t" in typed:
        start_tree(state, only_tree(typed))
    else:
        start_tree(state, typed_sentence(typed))
    state.set(_TYPED, None)


def _copied(state: AppState) -> None:
    sentence_picker(state)
    sentence_heading(state.sentence)
    with st.container(horizontal=True, gap="xsmall"):
        button("Edit a copy", lambda: state.editing or start_tree(state, state.sentence), type="primary")
        add_to_lesson(state)
    show_search(state.trace(), state.view, "copied", analysed=state.analysed)


def _loaded(state: AppState) -> None:
    uploader(
        "Add a file's sentences to My trees: one from Download all, or any CoNLL-U, brackets or glossed examples",
        lambda file, data: add_to_my_trees(state, read_input(state, file, data)),
    )
