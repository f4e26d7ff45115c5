"""A slider over a model's checkpoints, which the picture follows while it is dragged."""

from collections.abc import Callable

from agreeviz.draw.player import player_data
from agreeviz.search.model import Model
from agreeviz.ui.components import Data, Event, mount
from agreeviz.ui.desk import Desk


def epoch_slider(desk: Desk, epochs: list[int], best: int, model_at: Callable[[int], Model]) -> int:
    name, usual = desk.model_name, best if best in epochs else epochs[-1]

    def chosen() -> int:
        epoch = desk.setting(f"epoch of {name}", usual)
        return epoch if epoch in epochs else usual

    def move(event: Event) -> None:
        if event.get("model") == name:
            desk.set(f"epoch of {name}", None if event["epoch"] == usual else event["epoch"])

    def follow() -> dict[str, Data]:
        return {"search": player_data(desk.trace(model=model_at(chosen())), desk.view.probe)}

    data = {"model": name, "epochs": epochs, "epoch": chosen(), "best": best}
    mount("scrubber", "scrubber", data, move, live=follow)
    return chosen()
