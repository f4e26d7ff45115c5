"""The grid, what opens under it, and the sliders of the chosen theory."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial

import streamlit as st

from agreeviz.draw.search.player import player_data
from agreeviz.errors import InputError
from agreeviz.glosses.understanding import CLASSES, NUMBERS, unknown_labels
from agreeviz.problems.problem_set import FOUND, ProblemSet
from agreeviz.search.encode.graph import encode
from agreeviz.search.engine.walk import keys_in_reach, reach
from agreeviz.search.model.model import Encoding
from agreeviz.search.weights import WeightKey
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.problems.example import example_view
from agreeviz.ui.problems.fitting import fit_view
from agreeviz.ui.problems.found import found_in, found_summary
from agreeviz.ui.problems.grammar import grammar_form
from agreeviz.ui.problems.labels import labels_view
from agreeviz.ui.problems.predictions import PARADIGM, has_paradigm, paradigm_now, predictions_view
from agreeviz.ui.problems.sets import EXAMPLE, chosen_example, new_set, set_bar
from agreeviz.ui.problems.sheet import KEY, sheet, verdicts_now
from agreeviz.ui.problems.theories import theory_controls
from agreeviz.ui.state.app_state import AppState, View
from agreeviz.ui.state.open_set import CHANGING, TABS, current_set, theories
from agreeviz.ui.widgets.components import Data, Event
from agreeviz.ui.widgets.controls import lazy_tabs
from agreeviz.ui.widgets.display import md, reporting
from agreeviz.ui.widgets.sliders import SliderScope, weight_sliders

_SEARCH, _PREDICTIONS = "The search", "Predictions"
_LABELS_NAMED = 6


def problem_page(state: AppState) -> None:
    try:
        problems = current_set(state)
    except InputError as error:  # its file was broken by hand
        problems, state.problems = None, None
        st.error(md(str(error)))
    if not problems:
        new_set(state)
        return
    with st.container(), suppress(InputError):  # which is reported beside the grid
        if FOUND in problems.theories:
            found_in(problems)
    names = list(theories(state, problems))
    if names and state.model_name not in names:
        state.model_name = names[0]
    main, side = st.columns([7, 3], gap="medium")
    with side, st.container():
        theory_controls(state, problems)
    with main:
        set_bar(state, problems)
        if not problems.sentences:
            st.info("This set has no examples yet.")
            return
        with reporting():
            scope = _grid_and_tabs(state, problems, names)
            if names:
                with side:
                    weight_sliders(state, scope)


def _grid_and_tabs(state: AppState, problems: ProblemSet, names: list[str]) -> SliderScope:
    examples, place = problems.treebank, chosen_example(state, problems)
    sentence = examples[place]

    def choose(event: Event) -> None:
        if event.get("theory") in names:
            state.choose_model(event["theory"])
        if event.get("example") not in (None, state.setting(EXAMPLE, "")):
            state.set(EXAMPLE, str(event["example"]))
            state.side_views[state.page] = View(cue=state.side_view().cue + 1)
        if event.get("example") and event.get("theory"):
            state.tabs.pop(TABS, None)

    with st.container(gap="xsmall"):
        found_summary(state, problems)
    sheet(state, examples, theories(state, problems), place, choose)
    with st.container():
        if not names:
            st.info(
                "Pick a theory under **Add a theory**. The first there is the simplest grammar that fits."
            )
        if remark := _about_labels(examples):
            st.caption(md(remark))
    tabs: dict[str, Callable[[ProblemSet], None]] = {
        _SEARCH: lambda _: example_view(state, sentence),
        _PREDICTIONS: lambda _: predictions_view(state, problems),
        "Labels": lambda _: labels_view(state, problems),
        CHANGING: lambda _: _changing(state, problems, sentence),
    }
    lazy_tabs(TABS, tabs, problems)
    return SliderScope(
        _weights_in_reach(examples, state.model.encoding, state.model.steps),
        partial(_follow, state, problems, names, sentence),
    )


def _follow(state: AppState, problems: ProblemSet, names: list[str], example: Sentence) -> dict[str, Data]:
    """All that a slider changes."""
    models = {name: state.edited_model(name) for name in names}
    views = {KEY: verdicts_now(problems.treebank, models, state.model_name)}
    drawn = None if TABS in state.tabs else example
    if state.tabs.get(TABS) == _PREDICTIONS and has_paradigm(state):
        html, drawn = paradigm_now(state, problems)
        views[PARADIGM] = {"html": html}
    if drawn:
        trace = state.trace(drawn)
        views["search"] = player_data(
            trace,
            state.side_view().probe,
            analysed=True,
            why=False,
            weights_only=drawn is example,  # a cell's verb changes with the prediction
            judged=state.verdict(trace),
        )
    return views


def _changing(state: AppState, problems: ProblemSet, sentence: Sentence) -> None:
    with st.container():
        grammar_form(state, problems)
    st.markdown("#### Fit to my judgements")
    fit_view(state, problems, sentence)


@lru_cache(maxsize=16)
def _about_labels(examples: Treebank) -> str:
    unknown = [f"{label} ({count:,})" for label, count in unknown_labels(examples).items()]
    listed = ", ".join(unknown[:_LABELS_NAMED]) + (" and more" if len(unknown) > _LABELS_NAMED else "")
    said = [f"Not understood: {listed}. Settle them under Labels."] if unknown else []
    if any(sentence.meta(NUMBERS) == CLASSES for sentence in examples):
        said.append("A bare 1, 2 or 3 is read as a noun class.")
    return " ".join(said)


@lru_cache(maxsize=32)
def _weights_in_reach(examples: Treebank, encoding: Encoding, steps: int) -> set[WeightKey]:
    return keys_in_reach(reach(encode(examples, encoding), steps))
