"""Choosing a treebank, and waiting while it is read."""

import streamlit as st

from agreeviz.search.survey import Survey, is_surveyed, survey_of
from agreeviz.trees.shelf import SYNTHETIC
from agreeviz.trees.treebank import Treebank
from agreeviz.ui import controls
from agreeviz.ui.controls import Bound
from agreeviz.ui.desk import Desk
from agreeviz.ui.limits import check_search
from agreeviz.ui.treebank_list import find_source, source_names
from agreeviz.ui.widgets import counted, md, progress_bar

_PROBLEMS_SHOWN = 200


def load_source(desk: Desk, name: str) -> Treebank:
    shelf = desk.user.shelf
    with progress_bar(f"Reading {name}", name in shelf.names() and not shelf.is_loaded(name)) as progress:
        return find_source(desk, name, progress)


def show_problems(treebank: Treebank) -> None:
    if problems := treebank.problems:
        title = f"⚠ {counted(len(problems), 'sentence')} left out of {md(treebank.name)}"
        with st.expander(title, expanded=len(problems) <= 3):
            st.text("\n".join(map(str, problems[:_PROBLEMS_SHOWN])))
            if len(problems) > _PROBLEMS_SHOWN:
                st.caption(f"These are the first {_PROBLEMS_SHOWN}. `agreeviz search` lists them all.")


def treebank_picker(desk: Desk) -> Treebank:
    """For pages about a whole treebank: the last one opened, unless that was just an example."""

    def choose(name: str) -> None:
        if name != desk.source:
            desk.browse(load_source(desk, name))
        desk.surveyed = name

    bound = Bound("treebank", desk.surveyed, choose, SYNTHETIC)
    name = controls.select("Treebank", source_names(desk), bound, label_visibility="collapsed", width=260)
    return load_source(desk, name)


def load_survey(desk: Desk, treebank: Treebank) -> Survey:
    model = desk.model
    if not desk.user.is_owner:
        check_search(treebank, model)
        check_search(treebank, desk.base_model)
    with progress_bar(f"Preparing {treebank.name}", not is_surveyed(treebank, model)) as progress:
        return survey_of(treebank, model, progress)
