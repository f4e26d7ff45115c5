"""The ways to start a tree in Build."""

import re

import streamlit as st

from agreeviz.files import decode
from agreeviz.trees.glosses import read_example
from agreeviz.trees.labels import UPOS
from agreeviz.trees.reader import parse_treebank
from agreeviz.ui import controls
from agreeviz.ui.actions import button, uploader
from agreeviz.ui.controls import kept, lazy_tabs
from agreeviz.ui.desk import Desk
from agreeviz.ui.kit import construction_kit
from agreeviz.ui.notices import where_kept
from agreeviz.ui.opening import BRACKETS_EXAMPLE, add_to_my_trees
from agreeviz.ui.picker import sentence_heading, sentence_picker
from agreeviz.ui.player import show_search
from agreeviz.ui.workbench import only_tree, start_tree

_EXAMPLE = "Rahul ne kitaab paRh-ii thii\nRahul.M ERG book.F.SG read-PFV.F.SG be.PST.F.SG\n‘Rahul had read the book.’"
_BRACKETING = re.compile(r"\s*\*?\[[^\s\[]+\s*\[.*\]\s*", re.DOTALL)
_TYPED = "typed example"


def new_tree(desk: Desk) -> None:
    tabs = {
        "Type a sentence": _typed,
        "Construction kit": construction_kit,
        "Copy an example": _copied,
        "Load a file": _loaded,
    }
    lazy_tabs("new tree tab", tabs, desk)


def _typed(desk: Desk) -> None:
    label = "The sentence. Under it, if you like, a line of glosses and a translation in quotes."
    controls.field(st.text_area, label, kept(_TYPED, ""), placeholder=_EXAMPLE, height=110)
    st.caption(
        "Leipzig abbreviations fill in the features. LDA on an infinitive flags long-distance agreement. "
        f"Or type a constituency tree: `{BRACKETS_EXAMPLE}`"
    )
    button("Start the tree", _start_typed, desk, type="primary")
    where_kept(desk, "Your trees")


def _start_typed(desk: Desk) -> None:
    if desk.editing:
        return  # a second click, after the first has started it
    typed = desk.setting(_TYPED, "")
    if _BRACKETING.fullmatch(typed):
        start_tree(desk, only_tree(typed))
    else:
        sentence, understood = read_example(typed)
        rows = [
            [word.form, gloss, UPOS.get(word.upos, "?"), said]
            for word, said in zip(sentence, understood, strict=True)
            if (gloss := word.misc_value("Gloss"))
        ]
        name = start_tree(desk, sentence)
        desk.drafts.understood = {name: rows} if rows else {}
    desk.set(_TYPED, None)


def _copied(desk: Desk) -> None:
    sentence_picker(desk)
    sentence_heading(desk.sentence)
    button("Edit a copy", lambda: desk.editing or start_tree(desk, desk.sentence), type="primary")
    show_search(desk.trace(), desk.view, "copied")


def _loaded(desk: Desk) -> None:
    uploader(
        "Add a file's sentences to My trees: one from Download all, or any CoNLL-U or brackets",
        lambda file, data: add_to_my_trees(desk, parse_treebank(decode(data, file), file)),
    )
