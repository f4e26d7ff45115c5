"""The attention picture with its controls, verdict and reasons."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from agreeviz.draw.search.player import player_data
from agreeviz.editing.edits import set_feature
from agreeviz.search.engine.trace import Trace
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.twins import beside_its_twin
from agreeviz.trees.sentence import Sentence
from agreeviz.ui.state.app_state import AppState, View, current_state
from agreeviz.ui.widgets.components import Data, Event, Follower, mount
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.word_fields import OFFERED, word_fields

_FITS_HALF = 7  # words


def show_search(
    trace: Trace,
    view: View,
    key: str = "search",
    *,
    analysed: bool = False,
    verdict: bool = True,
    why: bool = False,
    after_probe: Sequence[str] | None = None,
    editable: bool = False,
    twin: Sentence | None = None,
    **options: Any,
) -> None:
    """`after_probe` names the fragments to rerun when the user picks another probe.

    If `editable`, a word of the open sentence can be changed in place. `options` go to player.js.
    """
    state = current_state()

    def remember(event: Event) -> None:
        if event["cue"] != view.cue:
            return  # it was meant for the sentence before
        if event["type"] == "probe":
            view.probe = int(event["probe"])
        elif event["type"] == "step":
            view.step = None if event["step"] is None else int(event["step"])
        elif event["type"] == "star" and editable:
            state.change_word(state.sentence.with_meta(judgement=event["value"] or None))
        elif event["type"] == "feature" and editable:
            state.change_word(set_feature(state.sentence, int(event["word"]), event["name"], event["value"]))

    def rerun(events: list[Event]) -> Sequence[str] | None:
        kinds = {event["type"] for event in events}
        if kinds & {"feature", "star"}:
            return "app"
        return after_probe if "probe" in kinds else None

    data = search_data(state, trace, view, analysed, verdict=verdict, why=why, editable=editable, twin=twin)
    mount("search", key, data | options, remember, rerun)


def search_data(
    state: AppState,
    trace: Trace,
    view: View,
    analysed: bool,
    *,
    verdict: bool = True,
    why: bool,
    editable: bool,
    twin: Sentence | None = None,
) -> Data:
    judged = beside_its_twin(state.verdict(trace), twin)
    data = player_data(trace, view.probe, analysed=analysed, verdict=verdict, why=why, judged=judged)
    data |= {"step": view.step, "cue": view.cue}
    judgement = trace.sentence.judgement
    data["editable"] = editable and {"words": word_fields(trace), "offered": OFFERED, "judgement": judgement}
    return data


def follow_search(state: AppState, *, verdict: bool = True, why: bool = False) -> Follower:
    """Keeps the open sentence's picture up with a slider."""
    return lambda: {
        "search": player_data(
            trace := state.trace(),
            state.view.probe,
            analysed=state.analysed,
            verdict=verdict,
            why=why,
            weights_only=True,
            judged=state.verdict(trace),
        )
    }


def side_by_side(sentence: Sentence, models: Mapping[str, Model], view: View, key: str = "pair") -> None:
    """One sentence under two models. A long one gets the full width twice."""
    places = (
        st.columns(len(models), gap="medium")
        if len(sentence) <= _FITS_HALF
        else [st.container()] * len(models)
    )
    for index, (place, (title, model)) in enumerate(zip(places, models.items(), strict=True)):
        with place:
            st.markdown(f"**{md(title)}**")
            show_search(current_state().trace(sentence, model), view, f"{key} {index}", largest=1)
