"""The construction kit's choices, with the sentence that they give."""

from collections.abc import Mapping
from typing import TypeVar

import streamlit as st

from agreeviz.hindi.clauses import Aspect
from agreeviz.hindi.grammar import CASELESS, Host
from agreeviz.hindi.kit import Choices, construct
from agreeviz.hindi.lexicon import ALL_PHI
from agreeviz.search.model.model import DEFAULT_MODEL
from agreeviz.trees.labels import value_name
from agreeviz.ui.build.edit_events import start_tree
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import submit
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.pickers.sentence import sentence_heading
from agreeviz.ui.widgets.player import show_search
from agreeviz.ui.widgets.steps.adding import add_to_lesson

T = TypeVar("T")
_ASPECTS: dict[str, Aspect] = {
    "perfective": "perfective",
    "habitual": "habitual",
    "progressive": "progressive",
}
_PHI = {
    f"{value_name('Gender', phi.gender)} {value_name('Number', phi.number).lower()}": phi for phi in ALL_PHI
}
_OBJECTS = {"Nominative": "Nom", "Accusative": "Acc", "no Case (non-specific)": CASELESS, "no object": None}
_HOSTS: dict[str, Host | None] = {
    "none": None, "with a verb": "verb", "with an adjective": "adjective", "with an inert noun": "inert",
    "with an agreeing noun": "agreeing",
}  # fmt: skip
_INFINITIVALS = {
    "none": (False, False),
    "without the flag": (True, False),
    "with the long-distance flag": (True, True),
}


def _ask(label: str, options: Mapping[str, T], index: int = 0, disabled: bool = False) -> T:
    return options[controls.select(label, options, kept(label, list(options)[index]), disabled=disabled)]


def construction_kit(state: AppState) -> None:
    first, second, result = st.columns([1, 1, 3], gap="medium")
    with first:
        aspect = _ask("Aspect", _ASPECTS)
        subject_case = _ask("Subject's Case", {"Ergative": "Erg", "Nominative": "Nom"})
        subject, host = _ask("Subject", _PHI), _ask("Light verb", _HOSTS)
        relative = _ask(
            "Relative clause", {"none": None, "on the subject": "subject", "on the object": "object"}
        )
    with second:
        tense = _ask("Past auxiliary", {"yes": True, "no": False})
        object_case = _ask("Object's Case", _OBJECTS, disabled=host == "agreeing")
        phi, (infinitival, flag) = _ask("Object or host noun", _PHI, 2), _ask("Infinitival", _INFINITIVALS)
    sentence = construct(
        Choices(aspect, tense, subject_case, subject, object_case, phi, host, infinitival, flag, relative)
    )
    model = state.model
    if not state.chosen_model:  # the kit makes Hindi, at times too short to be recognised
        model, sentence = state.edited_model(DEFAULT_MODEL), sentence.with_meta(model=DEFAULT_MODEL)
    with result:
        sentence_heading(sentence)
        show_search(state.trace(sentence, model), state.side_view(), "kit", analysed=True, largest=1)
        with st.container(horizontal=True, gap="xsmall"):
            submit("Keep and edit this tree", lambda: start_tree(state, sentence), type="primary")
            add_to_lesson(state, sentence, model, state.side_view(), "kit")
