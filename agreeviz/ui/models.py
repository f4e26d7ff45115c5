"""Choosing the model."""

import streamlit as st

from agreeviz.experiments.bundled import CORPORA
from agreeviz.search.model import Model
from agreeviz.trees.language import guess_language
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.shelf import BUILT_IN, PASTED
from agreeviz.ui import controls
from agreeviz.ui.actions import button
from agreeviz.ui.controls import Bound
from agreeviz.ui.desk import Desk
from agreeviz.ui.theories import theory_menu
from agreeviz.ui.widgets import md

_ONE_CLICK = ("hindi", "nepali", "gujarati", "subject-only", "table2", "hindi-hdtb")
_TRAINED_ON_TREEBANK = {corpus.language: name for name, corpus in CORPORA.items()}


def describe_model(model: Model) -> str:
    # The weights of a trained model can outlive the record of its training.
    trained = model.training or "rained on" in (model.description or "")
    return (model.summary or "") if trained else f"Not trained. {model.summary or ''}"


def model_picker(desk: Desk) -> None:
    names = desk.store.names()
    at_hand = [name for name in dict.fromkeys([*_ONE_CLICK, desk.model_name]) if name in names]
    bound = Bound("model", desk.model_name, desk.choose_model)
    controls.one_of(st.pills, "Model", at_hand, bound, format_func=md, label_visibility="collapsed")
    with st.container(horizontal=True, gap="xsmall"):
        controls.menu("Other models", [name for name in names if name not in at_hand], desk.choose_model)
        theory_menu(desk)
    switched = desk.edits.theory and f" Your switches: {'; '.join(desk.edits.theory.departures()) or 'none'}."
    st.caption(md(describe_model(desk.base_model) + (switched or "")))


def offer_model(desk: Desk, source: str, sentence: Sentence) -> None:
    """Point to the model that an example names, or to the one trained on a treebank of this language."""
    current, named = desk.base_model, sentence.meta("model")
    if sentence.bracketed and not current.knows_phrases:
        named = "phrase-structure"
    language = guess_language(source, sentence.text) if source not in BUILT_IN or source == PASTED else None
    suited = _TRAINED_ON_TREEBANK.get(language or "")
    fits = desk.model_name in desk.store.saved() or (
        current.language == language and current.training and desk.model_name != "hindi"
    )

    def use(name: str) -> None:
        desk.choose_model(name)
        if sentence.bracketed and not any(word.misc_value("Probe") for word in sentence):
            # With no T, the verbs probe, and their subjects are above them.
            desk.set_theory(desk.model.theory.switched(direction="up"))

    if named in desk.store.names() and named != desk.model_name:
        button(md(f"Use {named} for this example"), use, named, type="primary")
    elif suited and suited != desk.model_name and not fits:
        button(f"Use {suited}, trained on a real treebank", desk.choose_model, suited, type="primary")


def model_menu(desk: Desk) -> None:
    bound = Bound("model menu", desk.model_name, desk.choose_model)
    controls.select("Model", desk.store.names(), bound, label_visibility="collapsed", width=220)
