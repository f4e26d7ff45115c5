"""A probe that meets several goals, in dense matrices for one probe. Read paper.py first.

The walk stays the paper's. A probe that its goal does not stop walks again, with that goal closed (Béjar and Rezac
2009; Deal 2015). The engine gives the same numbers much faster, and is tested against this.
"""

from typing import NamedTuple

import torch
from torch import Tensor


class Satisfaction(NamedTuple):
    T: Tensor  # [n, traits]: what each node is. The first trait is being a nominal.
    s: Tensor  # [traits]: what each adds to the log odds of stopping the probe
    c: Tensor  # [traits]: once a goal with the trait was met, the cost of going to a nominal without it
    shows: str  # if nothing stops it: the "last" goal met, the "first" or the "default"


def attention(A: Tensor, probe: int, steps: int, rounds: int, how: Satisfaction) -> Tensor:
    """[n]: how much the probe shows of each node. `A` is the paper's matrix of transitions."""
    T, s, c, shows = how
    nominal, stops = T[:, 0], (T @ s).sigmoid()
    start, default = torch.eye(len(A), dtype=A.dtype)[[probe, 0]]
    shown, held = torch.zeros_like(start), None  # held: what it would show if it found nothing more
    is_open, met = torch.ones_like(start), torch.zeros_like(s)

    for _ in range(rounds):
        odds = A * is_open * (-nominal * ((1 - T) @ (met * c))).exp()
        p = start @ torch.linalg.matrix_power(odds / odds.sum(1, keepdim=True), steps)
        going = 1 if held is None else held.sum()
        passed, in_vain = p * nominal * (1 - stops), p * (1 - nominal)

        shown = shown + going * p * nominal * stops + (in_vain if held is None else held * in_vain.sum())
        if shows == "default":
            held = going * passed.sum() * default
        else:
            held = held * passed.sum() if shows == "first" and held is not None else going * passed

        goal = p.argmax()
        is_open = is_open * (1 - nominal * (torch.arange(len(A)) == goal).to(A.dtype))
        met = torch.maximum(met, T[goal])
    assert held is not None
    final: Tensor = shown + held
    return final
