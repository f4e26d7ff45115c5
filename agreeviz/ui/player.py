"""The attention picture with its controls, verdict and reasons."""

from collections.abc import Sequence
from typing import Any

from agreeviz.draw.player import player_data
from agreeviz.search.trace import Trace, trace_search
from agreeviz.ui.components import Event, Follower, mount
from agreeviz.ui.desk import Desk, View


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
