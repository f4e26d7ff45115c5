"""A search that never divides its attention."""

from typing import TYPE_CHECKING

from agreeviz.search.theories.switch import Setting, Switch

if TYPE_CHECKING:
    from torch import Tensor


def _best_move_only(_: str, soft: "Tensor", choice: "Tensor") -> "Tensor":
    """All goes to the best move, the first of equals. The gradient is still the soft search's."""
    from agreeviz.search.segments import is_first_best  # here, so that a model loads without Torch

    return is_first_best(choice, soft.detach()) + (soft - soft.detach())


SWITCH = Switch(
    name="search",
    title="Search",
    help="A greedy search gives all its attention to the best move.",
    place=40,
    settings=(Setting("soft", "Soft", "soft search"), Setting("greedy", "Greedy", "greedy search")),
    on_transitions=_best_move_only,
)
