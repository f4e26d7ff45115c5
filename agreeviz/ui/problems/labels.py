"""Settling what the labels of a set's glosses mean."""

from functools import partial

import streamlit as st

from agreeviz.glosses.abbreviations import CATEGORY, LAYER
from agreeviz.glosses.understanding import CLASSES, NUMBERS, gloss_of, unknown_labels
from agreeviz.problems.problem_set import ProblemSet
from agreeviz.trees.labels import VALUES, value_name
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.open_set import change_set
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.controls import Bound
from agreeviz.ui.widgets.display import counted, md

_UNKNOWN, _LISTED = "?", 30
_ROLES = {
    "subj": "subject",
    "obj": "object",
    "erg": "ergative",
    "abs": "absolutive",
    "dat": "dative",
    "psor": "possessor",
}
_MEANINGS = {
    _UNKNOWN: "not understood",
    "": "does not matter",
    f"{CATEGORY}=VERB": "a tense, or another mark of a verb",
    **{f"{LAYER}={layer}": f"marks agreement with the {role}" for layer, role in _ROLES.items()},
    **{
        f"{name}={value}": f"{name}: {value_name(name, value)}"
        for name in VALUES
        if name != "LDA"
        for value in VALUES[name]
    },
}


def labels_view(state: AppState, problems: ProblemSet) -> None:
    def settle(label: str, typed: str) -> None:
        change_set(
            state,
            lambda now: now.with_label(label, None if typed == _UNKNOWN else typed),
            f"settling {label}",
        )

    unknown = unknown_labels(problems.sentences)
    st.write(
        "Say once what each label means. One that is not understood leaves a verdict undecided if it is on a noun."
        if unknown or problems.labels
        else "Every label of the glosses was understood."
    )
    for label in sorted([*list(unknown)[:_LISTED], *problems.labels.keys() - unknown.keys()]):
        meant = problems.labels.get(label, _UNKNOWN)
        glosses = (gloss_of(word) for sentence in problems.sentences for word in sentence)
        first = next((gloss for gloss in glosses if label in gloss.upper()), label)
        options = _MEANINGS | {f"NounClass={label.capitalize()}": "a noun class of its own"}
        options |= {meant: options.get(meant, meant)}
        with st.container(horizontal=True, vertical_alignment="center"):
            bound = Bound(f"label {label}", meant, partial(settle, label))
            st.markdown(f"**{md(label)}**", width=110)
            controls.select(
                f"Meaning of {md(label)}",
                options,
                bound,
                options.__getitem__,
                label_visibility="collapsed",
                width=320,
            )
            st.caption(
                md((f"{counted(unknown[label], 'time')}, as" if label in unknown else "As") + f" in {first}")
            )
    if len(unknown) > _LISTED:
        st.caption(f"These are the commonest of {len(unknown):,}.")
    bound = Bound(
        f"another label {len(problems.labels)}",
        "",
        lambda typed: settle(typed.strip().upper(), "") if typed.strip() else None,
    )
    controls.field(
        st.text_input,
        "Give another label a meaning of your own",
        bound,
        placeholder="COM",
        max_chars=20,
        width=320,
    )
    as_classes = any(sentence.meta(NUMBERS) == CLASSES for sentence in problems.sentences)
    bound_numbers = Bound(
        "numbers",
        as_classes,
        lambda new: change_set(state, lambda now: now.with_numbers(new), "rereading 1, 2 and 3"),
    )
    titles = {False: "a Person", True: "a Bantu noun class"}
    controls.radio("A bare 1, 2 or 3 in a gloss is", titles, bound_numbers, format_func=titles.__getitem__)
