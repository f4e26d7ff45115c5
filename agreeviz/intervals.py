"""How sure a share is."""

import numpy as np
import pandas as pd

_Z = 1.96


def with_intervals(rows: pd.DataFrame, total: "pd.Series[int] | int") -> pd.DataFrame:
    """Adds each row's `count` as a share `p` of `total`, with its 95% Wilson interval from `low` to `high`."""
    size = pd.Series(total, rows.index, dtype=float)
    p = rows["count"].astype(float) / size
    centre, spread = p + _Z**2 / (2 * size), _Z * np.sqrt(p * (1 - p) / size + _Z**2 / (4 * size**2))
    low, high = (((centre + side * spread) / (1 + _Z**2 / size)).clip(0, 1) for side in (-1, 1))
    return rows.assign(total=size.astype(int), p=p, low=low, high=high)
