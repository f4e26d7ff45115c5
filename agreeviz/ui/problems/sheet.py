"""The grid of examples against theories."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from agreeviz.draw.grid import CELL_KINDS, example_rows, grid_data
from agreeviz.problems.grid import verdict_grid
from agreeviz.search.model.model import Model
from agreeviz.search.wording.naming import unchecked_note
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.limits import check_search
from agreeviz.ui.widgets.components import Data, Event, mount

KEY = "verdicts"


@lru_cache(maxsize=16)
def _rows(examples: Treebank) -> list[list[str]]:
    return example_rows(examples.sentences)


@lru_cache(maxsize=16)
def _note(examples: Treebank) -> str:
    return unchecked_note(*examples)


def verdicts_now(examples: Treebank, models: Mapping[str, Model], chosen: str | None) -> Data:
    return grid_data(examples.sentences, verdict_grid(examples, models), chosen)


def sheet(
    state: AppState,
    examples: Treebank,
    models: Mapping[str, Model],
    example: int | None = None,
    on_choice: Callable[[Event], object] | None = None,
    theory: str | None = None,
) -> None:
    """An event has the `example` and the `theory` that were clicked, by name.

    Without `theory`, the open model's column is the chosen one.
    """
    for model in () if state.user.is_owner else models.values():
        check_search(examples, model)
    wanted = theory or state.model_name
    chosen = wanted if on_choice and wanted in models else None
    data = {
        "rows": _rows(examples),
        "shape": examples.identity,
        "theories": list(models),
        "kinds": CELL_KINDS,
        "canChoose": bool(on_choice),
        "note": _note(examples),
        "chosen": [example, list(models).index(chosen) if chosen else None],
    }
    mount(KEY, KEY, data | verdicts_now(examples, models, chosen), on_choice)
