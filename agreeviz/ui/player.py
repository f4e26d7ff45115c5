"""The attention picture with its controls, verdict and reasons."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from agreeviz.draw.player import player_data
from agreeviz.search.model import Model
from agreeviz.search.trace import Trace, trace_search
from agreeviz.trees.sentence import Sentence
from agreeviz.ui.components import Event, Follower, mount
from agreeviz.ui.desk import Desk, View
from agreeviz.ui.widgets import md

_FITS_HALF = 7  # words


def show_search(
    trace: Trace,
    view: View,
    key: str = "search",
    *,
    verdict: bool = True,
    why: bool = False,
    after_probe: Sequence[str] | None = None,
    **options: Any,
) -> None:
    """`after_probe` names the fragments to rerun when the user picks another probe.

    `options` go to player.js: `still` hides the controls, and `largest` is the greatest enlargement.
    """

    def remember(event: Event) -> None:
        if event["type"] == "probe":
            view.probe = int(event["probe"])
        else:
            view.step = None if event["step"] is None else int(event["step"])

    def rerun(events: list[Event]) -> Sequence[str] | None:
        return after_probe if any(event["type"] == "probe" for event in events) else None

    data = player_data(trace, view.probe, verdict=verdict, why=why) | {"step": view.step, "cue": view.cue}
    mount("search", key, data | options, remember, rerun)


def follow_search(desk: Desk, *, why: bool = False) -> Follower:
    """Keeps the desk's picture up with a slider."""
    return lambda: {"search": player_data(trace_search(desk.sentence, desk.model), desk.view.probe, why=why)}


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
            show_search(trace_search(sentence, model), view, f"{key} {index}", after_probe="app", largest=1)
