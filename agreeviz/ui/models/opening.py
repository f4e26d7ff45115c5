"""The sentence on which a model is shown, until the user opens one."""

import streamlit as st

from agreeviz.formats.gallery import gallery
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.choosing import is_made_for, suited_model
from agreeviz.search.model.files import bundled_model
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.verdict import judge
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import GALLERY
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets.display import md


def open_an_example(state: AppState) -> None:
    """The first in the Gallery that is in the model's language, and that it derives."""
    if state.chosen or state.variants:
        return
    model = state.base_model
    position = next((at for at, example in enumerate(gallery()) if _shows_it_at_work(model, example)), None)
    if position is None:
        st.caption(
            md(f"No example in the Gallery suits {state.model_name}. Open a sentence of its language.")
        )
    elif position != state.position:
        state.open(gallery(), position)
        state.chosen = False


def _shows_it_at_work(model: Model, example: Sentence) -> bool:
    if example.starred or not is_made_for(model, example):
        return False
    usual = suited_model(GALLERY, example)
    # A classic system has no language code, but its name starts with its language's: english-clauses.
    is_its_language = model.name in (usual, usual.partition("-")[0]) or (
        model.language and model.language == bundled_model(usual).language
    )
    return bool(is_its_language and judge(trace_search(example, model)).fits)
