"""Choosing the model."""

import streamlit as st

from agreeviz.cache import SharedCache
from agreeviz.search.model.choosing import BY_LANGUAGE, FOR_BRACKETS, menu_place, with_phenomenon
from agreeviz.search.model.model import Model
from agreeviz.search.model.provenance import Origin
from agreeviz.search.verdicts.unseen import LabelCounts
from agreeviz.syntax.language import guess_language
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import BUILT_IN, PASTED, Treebank
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button
from agreeviz.ui.widgets.controls import Bound
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.theory_menu import theory_menu

_SLIPS_SHOWN = 5
_ONE_CLICK = ("hindi", "nepali", "gujarati", "subject-only", "table2", "hindi-hdtb")
_labels = SharedCache[LabelCounts](16, lambda _: 1)


def describe_model(model: Model) -> str:
    summary = model.summary or ""
    return f"Not trained. {summary}" if model.provenance.origin is Origin.SET else summary


def show_slips(model: Model) -> None:
    if notes := model.notes():
        st.warning(md(" ".join(notes[:_SLIPS_SHOWN])))


def show_unseen(treebank: Treebank, model: Model) -> None:
    if remark := _labels.get(treebank.identity, lambda: LabelCounts(treebank)).note(model):
        st.caption(md(remark))


def model_picker(state: AppState) -> None:
    names = state.store.names()
    at_hand = [name for name in dict.fromkeys([*_ONE_CLICK, state.model_name]) if name in names]
    bound = Bound("model", state.model_name, state.choose_model)
    controls.one_of(st.pills, "Model", at_hand, bound, format_func=md, label_visibility="collapsed")
    with st.container(horizontal=True, gap="xsmall"):
        others = sorted((name for name in names if name not in at_hand), key=menu_place)
        controls.menu("Other models", others, state.choose_model, format_func=with_phenomenon)
        theory_menu(state)
    switched = (
        state.edits.theory and f" Your switches: {'; '.join(state.edits.theory.departures()) or 'none'}."
    )
    st.caption(md(describe_model(state.base_model) + (switched or "")))
    show_slips(state.base_model)


def offer_model(state: AppState, source: str, sentence: Sentence) -> None:
    """Point to the model that an example names, or to the one trained on a treebank of this language."""
    current, named = state.base_model, sentence.meta("model")
    if sentence.bracketed and not current.knows_phrases:
        named = FOR_BRACKETS
    language = guess_language(source, [sentence]) if source not in BUILT_IN or source == PASTED else None
    suited = BY_LANGUAGE.get(language or "")
    fits = state.model_name in state.store.saved() or (
        current.language == language
        and current.provenance.origin is not Origin.SET
        and state.model_name != "hindi"
    )

    if named in state.store.names() and named != state.model_name:
        button(md(f"Use {named} for this example"), state.choose_model, named, type="primary")
    elif suited and suited != state.model_name and not fits:
        button(f"Use {suited}, trained on a real treebank", state.choose_model, suited, type="primary")


def model_menu(state: AppState) -> None:
    bound = Bound("model menu", state.model_name, state.choose_model)
    controls.select(
        "Model", sorted(state.store.names(), key=menu_place), bound, label_visibility="collapsed", width=220
    )
