"""Sums and maxima over the rows that share an index. Values may have trailing batch dimensions."""

import torch
from torch import Tensor

TIE = 1e-12  # shares this close are tied: sums taken in different orders differ in their last digits


def along(vector: Tensor, batch: Tensor) -> Tensor:
    """`vector`, shaped to multiply the first dimension of `batch`."""
    return vector.view(-1, *[1] * (batch.dim() - 1))


def sum_by(index: Tensor, values: Tensor, size: int) -> Tensor:
    start = values.new_zeros((size, *values.shape[1:]))
    return start.scatter_add_(0, along(index, values).expand_as(values), values)


def reduce_by(index: Tensor, values: Tensor, size: int, how: str, empty: float) -> Tensor:
    start = values.new_full((size, *values.shape[1:]), empty)
    return start.scatter_reduce_(0, along(index, values).expand_as(values), values, how)


def is_first_best(index: Tensor, shares: Tensor) -> Tensor:
    """True for the row with the largest share of each index; in a tie, the first."""
    size, rows = int(index.max()) + 1, len(index)
    best = shares >= reduce_by(index, shares, size, "amax", 0).index_select(0, index) * (1 - TIE)
    row = along(torch.arange(rows), shares)
    return reduce_by(index, torch.where(best, row, rows), size, "amin", rows).index_select(0, index) == row
