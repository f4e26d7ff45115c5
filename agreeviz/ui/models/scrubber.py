"""A slider over a model's checkpoints, which the picture follows while it is dragged."""

from collections.abc import Callable

from agreeviz.draw.search.player import player_data
from agreeviz.search.model.model import Model
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets.components import Data, Event, mount


def epoch_slider(state: AppState, epochs: list[int], best: int, model_at: Callable[[int], Model]) -> int:
    name, usual = state.model_name, best if best in epochs else epochs[-1]

    def chosen() -> int:
        epoch = state.setting(f"epoch of {name}", usual)
        return epoch if epoch in epochs else usual

    def move(event: Event) -> None:
        if event.get("model") == name:
            state.set(f"epoch of {name}", None if event["epoch"] == usual else event["epoch"])

    def follow() -> dict[str, Data]:
        return {"search": player_data(state.trace(model=model_at(chosen())), state.view.probe)}

    data = {"model": name, "epochs": epochs, "epoch": chosen(), "best": best}
    mount("scrubber", "scrubber", data, move, live=follow)
    return chosen()
