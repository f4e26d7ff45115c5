"""A slider over a model's checkpoints, which the picture follows while it is dragged."""

from collections.abc import Callable

import streamlit as st

from agreeviz.draw.player import player_data
from agreeviz.search.model import Model
from agreeviz.search.trace import trace_search
from agreeviz.ui.components import Data, Event, mount
from agreeviz.ui.desk import Desk


def epoch_slider(desk: Desk, epochs: list[int], best: int, model_at: Callable[[int], Model]) -> int:
    chosen: dict[str, int] = st.session_state.setdefault("epochs", {})
    name = desk.model_name
    if chosen.get(name) not in epochs:
        chosen[name] = best if best in epochs else epochs[-1]

    def move(event: Event) -> None:
        if event.get("epoch") in epochs:
            chosen[name] = event["epoch"]

    def follow() -> dict[str, Data]:
        trace = trace_search(desk.sentence, model_at(chosen[name]))
        return {"search": player_data(trace, desk.view.probe)}

    mount("scrubber", "scrubber", {"epochs": epochs, "epoch": chosen[name], "best": best}, move, live=follow)
    return chosen[name]
