"""The form that defines a grammar without training."""

from functools import partial
from typing import get_args

import streamlit as st

from agreeviz.errors import InputError
from agreeviz.problems.problem_set import ProblemSet
from agreeviz.search.model.grammar import Grammar, Markers, Preference
from agreeviz.trees.labels import (
    AGREEMENT_FEATURES,
    CASES,
    UPOS,
    VALUES,
    VERBAL,
    layer_of,
    unlayered,
    value_name,
)
from agreeviz.ui.problems.theories import add_theory
from agreeviz.ui.state.app_state import AppState, Notice
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import submit
from agreeviz.ui.widgets.controls import kept

_USUAL = {"Gender": "Masc", "Number": "Sing", "Person": "3"}
_PREFERENCES: dict[Preference, str] = {
    "subject": "the subject, then the object",
    "object": "the object, then the subject",
    "subject alone": "the subject only",
}
_PROBES = (*VERBAL, "ADJ", "DET", "NUM")


def grammar_form(state: AppState, problems: ProblemSet) -> None:
    """It starts from what the set's verbs show."""
    words = [word for sentence in problems.sentences for word in sentence]
    on_verbs = {name for word in words if word.upos in VERBAL for name in word.features}
    shown = [name for name in AGREEMENT_FEATURES if name in map(unlayered, on_verbs)]
    layers = set(map(layer_of, on_verbs))
    classes = sorted(
        {value for word in words for name, value in word.features.items() if unlayered(name) == "NounClass"},
        key=lambda c: (len(c), c),
    )
    st.write("Describe the language, and get a model with round weights that the sliders then change.")
    with st.container(horizontal=True):
        agreeing = controls.several_of(
            st.multiselect,
            "Features that agree",
            AGREEMENT_FEATURES,
            kept("agreeing", shown, list[str]),
            width=330,
        )
        default = {
            name: controls.select(
                f"Default {name}",
                list(VALUES.get(name, ())) or classes or ["I"],
                kept(f"default {name}", _USUAL.get(name, "")),
                partial(value_name, name),
                width=140,
                help="What a probe shows when it finds no goal.",
            )
            for name in agreeing
        }
    with st.container(horizontal=True):
        bound = kept("probing", list(VERBAL), list[str])
        probes = controls.several_of(
            st.multiselect, "Words that probe", _PROBES, bound, format_func=UPOS.__getitem__, width=330
        )
        usual: Markers = (
            "absolutive and ergative"
            if "erg" in layers
            else "subject and object"
            if "obj" in layers
            else "one"
        )
        markers = controls.select(
            "Markers on a verb", get_args(Markers), kept("markers", usual, Markers), width=240
        )
    with st.container(horizontal=True):
        visible = controls.several_of(
            st.multiselect,
            "Cases that a probe can see",
            CASES,
            kept("visible", ["Nom", "Abs"], list[str]),
            format_func=partial(value_name, "Case"),
            disabled=markers == "absolutive and ergative",
            width=330,
        )
        first: Preference = "subject"
        preferred = controls.select(
            "It prefers",
            _PREFERENCES,
            kept("preferred", first, Preference),
            _PREFERENCES.__getitem__,
            disabled=markers != "one",
            width=240,
        )
    drops = controls.field(st.checkbox, "Arguments may be left unspoken", kept("drops", True))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = controls.field(
            st.text_input, "Name of the grammar", kept("grammar name", "my grammar"), max_chars=60, width=330
        )
        grammar = Grammar(default, tuple(probes), tuple(visible), preferred, markers, drops)
        submit("Add the grammar", partial(_add, state, grammar, name), type="primary")


def _add(state: AppState, grammar: Grammar, typed: str) -> None:
    if not typed.strip():
        raise InputError("Give the grammar a name.")
    name = state.store.free_name(typed)
    add_theory(state, state.store.save(grammar.model(name), name))
    state.notice = Notice("success", f"{name} is in the grid, and among your models on every page.")
