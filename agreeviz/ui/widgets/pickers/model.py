"""Choosing the model."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from agreeviz.cache import SharedCache
from agreeviz.search.model.choosing import (
    BY_LANGUAGE,
    FOR_BRACKETS,
    LANGUAGES,
    menu_place,
    phenomenon_of,
    with_phenomenon,
)
from agreeviz.search.model.model import DEFAULT_MODEL, Model
from agreeviz.search.model.provenance import Origin
from agreeviz.search.verdicts.unseen import LabelCounts
from agreeviz.syntax.language import guess_language
from agreeviz.trees.languages import languages
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import BUILT_IN, PASTED, SYNTHETIC, Treebank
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


def short_list(state: AppState) -> list[str]:
    """The models for a menu, in its order: the user's own, the teaching ones, and the one in use."""
    kept = (state.model_name, *state.store.saved())
    names = (name for name in state.store.names() if phenomenon_of(name) != LANGUAGES or name in kept)
    return sorted(names, key=menu_place)


def language_menu(on_choice: Callable[[str], object], label: str = "By language", **more: Any) -> None:
    """It goes beside a `short_list`, and has every language's model under the language's name."""
    names = {BY_LANGUAGE[code]: each.name for code, each in languages().items() if code in BY_LANGUAGE}
    controls.menu(label, names, on_choice, format_func=names.get, filter_mode="contains", **more)


def model_picker(state: AppState) -> None:
    names = short_list(state)
    at_hand = [name for name in dict.fromkeys([*_ONE_CLICK, state.model_name]) if name in names]
    bound = Bound("model", state.model_name, state.choose_model)
    controls.one_of(st.pills, "Model", at_hand, bound, format_func=md, label_visibility="collapsed")
    with st.container(horizontal=True, gap="xsmall"):
        others = [name for name in names if name not in at_hand]
        controls.menu("Other models", others, state.choose_model, format_func=with_phenomenon)
        language_menu(state.choose_model)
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
    if source == SYNTHETIC and current.language not in (None, "hi"):
        named = DEFAULT_MODEL
    language = guess_language(source, [sentence]) if source not in BUILT_IN or source == PASTED else None
    suited = BY_LANGUAGE.get(language or "")
    fits = state.model_name in state.store.saved() or (
        current.language == language
        and current.provenance.origin is not Origin.SET
        and state.model_name != "hindi"
    )

    if named in state.store.names() and named != state.model_name:
        purpose = "these sentences" if source == SYNTHETIC else "this example"
        button(md(f"Use {named} for {purpose}"), state.choose_model, named, type="primary")
    elif suited and suited != state.model_name and not fits:
        button(f"Use {suited}, trained on a real treebank", state.choose_model, suited, type="primary")


def model_menu(state: AppState) -> None:
    bound = Bound("model menu", state.model_name, state.choose_model)
    controls.select("Model", short_list(state), bound, label_visibility="collapsed", width=220)
    language_menu(state.choose_model, width=140)
