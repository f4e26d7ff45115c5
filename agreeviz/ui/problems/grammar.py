"""The form that defines a grammar without training."""

from functools import partial
from typing import Any, get_args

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

_USUAL = {"Gender": "Masc", "Number": "Sing", "Person": "3", "Case": "Nom"}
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
            (*AGREEMENT_FEATURES, "Case"),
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
            "absolutive, ergative and dative"
            if "dat" in layers
            else "absolutive and ergative"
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
            disabled=markers.startswith("absolutive"),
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
    with st.expander("More mechanisms"):
        further = _further_mechanisms(agreeing)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = controls.field(
            st.text_input, "Name of the grammar", kept("grammar name", "my grammar"), max_chars=60, width=330
        )
        grammar = Grammar(default, tuple(probes), tuple(visible), preferred, markers, drops, **further)
        submit("Add the grammar", partial(_add, state, grammar, name), type="primary")


def _further_mechanisms(agreeing: list[str]) -> dict[str, Any]:
    """By the fields of a Grammar."""
    cases = {case: value_name("Case", case) for case in CASES}
    lists = {
        "enters": ("Failing a goal, the search enters", {"xcomp": "infinitives", "ccomp": "finite clauses"}),
        "seeks": ("It looks only for", {"participant": "a first or second person", "plural": "a plural"}),
        "interveners": (
            "Between the verb and a lower goal, these block it",
            cases | {"Comp": "a complementizer"},
        ),
        "person_interveners": ("Above a first or second person, these block it", cases),
        "only_from_before": ("A subject after the verb does not give", {name: name for name in agreeing}),
    }
    boxes = {
        "participles_take_objects": "A participle agrees only with an object before it",
        "licensing": "A first or second person must be reached by a probe",
        "obligatory_markers": "Where a verb has several markers, none may be left out",
    }
    with st.container(horizontal=True):
        chosen: dict[str, Any] = {
            field: tuple(
                controls.several_of(
                    st.multiselect,
                    label,
                    names,
                    kept(field, [], list[str]),
                    format_func=names.__getitem__,
                    width=330,
                )
            )
            for field, (label, names) in lists.items()
        }
    return chosen | {
        field: controls.field(st.checkbox, label, kept(field, False)) for field, label in boxes.items()
    }


def _add(state: AppState, grammar: Grammar, typed: str) -> None:
    if not typed.strip():
        raise InputError("Give the grammar a name.")
    name = state.store.free_name(typed)
    add_theory(state, state.store.save(grammar.model(name), name))
    state.notice = Notice("success", f"{name} is in the grid, and among your models on every page.")
