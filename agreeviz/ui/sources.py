"""The one list of treebanks that every page draws on."""

from functools import cache

import streamlit as st

from agreeviz.errors import InputError
from agreeviz.experiments.grammar import synthetic_set
from agreeviz.search.model import Model
from agreeviz.search.survey import Survey, is_surveyed, survey_of
from agreeviz.trees.gallery import gallery
from agreeviz.trees.shelf import GALLERY, LOOSE, MY_TREES, SYNTHETIC
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.desk import Desk
from agreeviz.ui.widgets import bound, counted, md, progress_bar

_PROBLEMS_SHOWN = 200


@cache
def _synthetic() -> Treebank:
    return Treebank(SYNTHETIC, tuple(synthetic_set(4, "test")))


def _in_session(desk: Desk) -> list[Treebank]:
    return [treebank for treebank in (desk.trees.treebank, desk.pasted, desk.loose) if treebank]


def source_names(desk: Desk) -> list[str]:
    return [GALLERY, SYNTHETIC, *(treebank.name for treebank in _in_session(desk)), *desk.shelf.names()]


def load_source(desk: Desk, name: str) -> Treebank:
    if name == GALLERY:
        return gallery()
    if name == SYNTHETIC:
        return _synthetic()
    for treebank in _in_session(desk):
        if treebank.name == name:
            return treebank
    if name not in desk.shelf.names():
        raise InputError(f"The treebank “{name}” is not among yours. Add it on the Treebanks page.")
    if desk.shelf.is_loaded(name):
        return desk.shelf.load(name)
    with progress_bar(f"Reading {name}") as progress:
        return desk.shelf.load(name, progress)


def show_problems(treebank: Treebank) -> None:
    if problems := treebank.problems:
        title = f"⚠ {counted(len(problems), 'sentence')} left out of {md(treebank.name)}"
        with st.expander(title, expanded=len(problems) <= 3):
            st.text("\n".join(map(str, problems[:_PROBLEMS_SHOWN])))
            if len(problems) > _PROBLEMS_SHOWN:
                st.caption(f"These are the first {_PROBLEMS_SHOWN}. `agreeviz search` lists them all.")


def treebank_picker(desk: Desk) -> Treebank:
    """For pages about a whole treebank: the one open in Explore, unless that is just an example."""

    def choose(name: str) -> None:
        if name != desk.source:
            desk.browse(load_source(desk, name))
        desk.surveyed = name

    names = source_names(desk)
    if desk.source not in (GALLERY, LOOSE, MY_TREES):
        desk.surveyed = desk.source
    name = desk.surveyed if desk.surveyed in names else SYNTHETIC
    st.selectbox(
        "Treebank", names, label_visibility="collapsed", width=260, **bound("treebank", name, choose)
    )
    return load_source(desk, name)


def load_survey(treebank: Treebank, model: Model) -> Survey:
    with progress_bar(f"Preparing {treebank.name}", not is_surveyed(treebank, model)) as progress:
        return survey_of(treebank, model, progress)
