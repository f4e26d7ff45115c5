"""The attention picture with its controls, verdict and reasons."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from agreeviz.draw.player import player_data
from agreeviz.errors import InputError
from agreeviz.search.model import Model
from agreeviz.search.trace import Trace, trace_search
from agreeviz.trees.edits import set_feature
from agreeviz.trees.sentence import Sentence
from agreeviz.ui.choices import OFFERED, word_fields
from agreeviz.ui.components import Event, Follower, mount
from agreeviz.ui.desk import Desk, View
from agreeviz.ui.widgets import md, report_later

_FITS_HALF = 7  # words


def show_search(
    trace: Trace,
    view: View,
    key: str = "search",
    *,
    verdict: bool = True,
    why: bool = False,
    after_probe: Sequence[str] | None = None,
    on_change: Callable[[Sentence], None] | None = None,
    **options: Any,
) -> None:
    """`after_probe` names the fragments to rerun when the user picks another probe.

    With `on_change`, a word's features can be changed in place. `options` go to player.js: `largest` is
    the greatest enlargement.
    """

    def remember(event: Event) -> None:
        if event["type"] == "probe":
            view.probe = int(event["probe"])
        elif event["type"] == "feature" and on_change:
            try:
                on_change(set_feature(trace.sentence, int(event["word"]), event["name"], event["value"]))
            except InputError as error:
                report_later(error)
        else:
            view.step = None if event["step"] is None else int(event["step"])

    def rerun(events: list[Event]) -> Sequence[str] | None:
        if any(event["type"] == "feature" for event in events):
            return "app"
        return after_probe if any(event["type"] == "probe" for event in events) else None

    data = player_data(trace, view.probe, verdict=verdict, why=why) | {"step": view.step, "cue": view.cue}
    data["editable"] = {"words": word_fields(trace), "offered": OFFERED} if on_change else None
    mount("search", key, data | options, remember, rerun)


def follow_search(desk: Desk, *, verdict: bool = True, why: bool = False) -> Follower:
    """Keeps the desk's picture up with a slider."""
    return lambda: {
        "search": player_data(
            trace_search(desk.sentence, desk.model), desk.view.probe, verdict=verdict, why=why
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
            show_search(trace_search(sentence, model), view, f"{key} {index}", after_probe="app", largest=1)
