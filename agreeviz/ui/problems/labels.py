"""Settling what the labels of a set's glosses mean."""

from functools import partial
from typing import NamedTuple

import pandas as pd
import streamlit as st

from agreeviz.glosses.abbreviations import CATEGORY, LAYER, NOT_UNDERSTOOD, Source, source_of, without_source
from agreeviz.glosses.elements import Label
from agreeviz.glosses.leipzig import read_gloss
from agreeviz.glosses.understanding import CLASSES, NUMBERS, gloss_of, labels_of, unknown_labels
from agreeviz.problems.problem_set import ProblemSet
from agreeviz.trees.labels import UPOS, VALUES, value_name
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.open_set import change_set
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.controls import Bound
from agreeviz.ui.widgets.display import counted, md

_UNSETTLED, _LISTED = "?", 30
_ROLES = {
    "subj": "subject",
    "obj": "object",
    "erg": "ergative",
    "abs": "absolutive",
    "dat": "dative",
    "psor": "possessor",
}
_MEANINGS = {
    NOT_UNDERSTOOD: "not understood",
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
_OTHER_VALUES = {
    "Voice=Dir": "Direct",
    "Voice=Inv": "Inverse",
    "Obviation=Obv": "Obviative",
    "Obviation=Prx": "Proximate",
    "Animacy=Hum": "Human",
    "Animacy=Nhum": "Non-human",
}
_SOURCES = {Source.LIST: "from the list of abbreviations", Source.GLOSSES: "inferred from the other glosses"}


class _Use(NamedTuple):
    gloss: str
    meaning: str


def labels_view(state: AppState, problems: ProblemSet) -> None:
    def settle(label: str, typed: str) -> None:
        change_set(
            state,
            lambda now: now.with_label(label, None if typed == _UNSETTLED else typed),
            f"settling {label}",
        )

    unknown, decided = unknown_labels(problems.sentences), labels_of(problems.sentences)
    st.write(
        "Say once what each label means. One that is not understood leaves a verdict undecided if it is on a noun."
        if unknown or problems.labels
        else "Every label of the glosses was understood."
    )
    used = _labels_used(problems)
    for label in sorted({*list(unknown)[:_LISTED], *problems.labels, *decided.keys() & used.keys()}):
        bound = Bound(f"label {label}", problems.labels.get(label, _UNSETTLED), partial(settle, label))
        notes = [counted(unknown[label], "time")] if label in unknown else []
        if label in used:
            notes.append(f"as in {used[label].gloss}")
        if label not in problems.labels and (source := source_of(decided.get(label, ""))):
            notes.append(_SOURCES[source])
        _row(label, bound, _options(label, decided.get(label), problems.labels.get(label)), ", ".join(notes))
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
    _numbers(state, problems)
    with st.expander("How every label was read"):
        rows = [(label, use.meaning, use.gloss) for label, use in sorted(used.items())]
        st.dataframe(pd.DataFrame(rows, columns=["Label", "Meaning", "As in"]), hide_index=True)


def _labels_used(problems: ProblemSet) -> dict[str, _Use]:
    """Each with its first use."""
    used, seen = dict[str, _Use](), set[str]()
    for sentence in problems.sentences:
        if not (glosses := [gloss for gloss in map(gloss_of, sentence) if gloss not in seen]):
            continue
        seen.update(glosses)
        conventions = problems.conventions(sentence)
        for gloss in glosses:
            read = read_gloss(gloss, conventions)
            for label in read.unknown:
                used.setdefault(label, _Use(gloss, _in_words(NOT_UNDERSTOOD)))
            for label, gives in read.readings.items():
                meant = "|".join(f"{each.name}={each.value}" for each in gives)
                used.setdefault(label, _Use(gloss, _in_words(meant)))
                for part in gives:  # NSG is in use in 3NSG
                    if written := gloss[part.start : part.end].upper():
                        used.setdefault(written, _Use(gloss, _in_words(_given_by(part, gives))))
    return used


def _given_by(part: Label, labels: list[Label]) -> str:
    return "|".join(f"{each.name}={each.value}" for each in labels if each.start == part.start)


def _in_words(meant: str) -> str:
    return ", ".join(_MEANINGS.get(pair) or _pair_in_words(pair) for pair in meant.split("|"))


def _pair_in_words(pair: str) -> str:
    name, _, value = pair.partition("=")
    if name == CATEGORY:
        return f"marks the word as: {UPOS[value]}"
    return f"{name}: {_OTHER_VALUES.get(pair, value)}"


def _options(label: str, decided: str | None, settled: str | None) -> dict[str, str]:
    """The first is what holds if the user says nothing."""
    options = {_UNSETTLED: _in_words(NOT_UNDERSTOOD if decided is None else without_source(decided))}
    choices = _MEANINGS | {f"NounClass={label.capitalize()}": "a noun class of its own"}
    options |= {meant: title for meant, title in choices.items() if title != options[_UNSETTLED]}
    if settled is not None:
        options.setdefault(settled, f"{_in_words(settled)} (your choice)")
    return options


def _row(label: str, bound: Bound[str], options: dict[str, str], note: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{md(label)}**", width=110)
        controls.select(
            f"Meaning of {md(label)}",
            options,
            bound,
            options.__getitem__,
            label_visibility="collapsed",
            width=320,
        )
        st.caption(md(note[:1].upper() + note[1:]))


def _numbers(state: AppState, problems: ProblemSet) -> None:
    as_classes = any(sentence.meta(NUMBERS) == CLASSES for sentence in problems.sentences)
    bound = Bound(
        "numbers",
        as_classes,
        lambda new: change_set(state, lambda now: now.with_numbers(new), "rereading 1, 2 and 3"),
    )
    titles = {False: "a Person", True: "a Bantu noun class"}
    controls.radio("A bare 1, 2 or 3 in a gloss is", titles, bound, format_func=titles.__getitem__)
