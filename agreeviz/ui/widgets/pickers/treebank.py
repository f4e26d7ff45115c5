"""Choosing a treebank, and waiting while it is read."""

import streamlit as st

from agreeviz.trees.treebank import SYNTHETIC, Treebank
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.treebank_list import find_source, source_names
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.controls import Bound
from agreeviz.ui.widgets.display import counted, md, progress_bar

_PROBLEMS_SHOWN = 200


def load_source(state: AppState, name: str) -> Treebank:
    store = state.user.treebanks
    with progress_bar(f"Reading {name}", name in store.names() and not store.is_loaded(name)) as progress:
        return find_source(state, name, progress)


def show_problems(treebank: Treebank) -> None:
    if problems := treebank.problems:
        title = f"⚠ {counted(len(problems), 'sentence')} left out of {md(treebank.name)}"
        with st.expander(title, expanded=len(problems) <= 3):
            st.text("\n".join(map(str, problems[:_PROBLEMS_SHOWN])))
            if len(problems) > _PROBLEMS_SHOWN:
                st.caption(f"These are the first {_PROBLEMS_SHOWN}. `agreeviz search` lists them all.")


def treebank_picker(state: AppState) -> Treebank:
    """For pages about a whole treebank: the last one opened, unless that was just an example."""

    def choose(name: str) -> None:
        if name != state.source:
            state.browse(load_source(state, name))
        state.scored_source = name

    bound = Bound("treebank", state.scored_source, choose, SYNTHETIC)
    name = controls.select("Treebank", source_names(state), bound, label_visibility="collapsed", width=260)
    return load_source(state, name)
