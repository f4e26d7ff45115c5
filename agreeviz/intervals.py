"""How sure a share is."""

from typing import Any

import numpy as np
import pandas as pd

_Z = 1.96


def wilson(p: Any, size: Any) -> tuple[Any, Any]:
    """The ends of the 95% interval round a share `p` of `size`: two numbers, or two series."""
    centre, spread = p + _Z**2 / (2 * size), _Z * np.sqrt(p * (1 - p) / size + _Z**2 / (4 * size**2))
    low, high = (((centre + side * spread) / (1 + _Z**2 / size)).clip(0, 1) for side in (-1, 1))
    return low, high


def with_intervals(rows: pd.DataFrame, total: "pd.Series[int] | int") -> pd.DataFrame:
    """Adds each row's `count` as a share `p` of `total`, with its interval from `low` to `high`."""
    size = pd.Series(total, rows.index, dtype=float)
    p = rows["count"].astype(float) / size
    low, high = wilson(p, size)
    return rows.assign(total=size.astype(int), p=p, low=low, high=high)
