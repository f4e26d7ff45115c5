"""How well each symbol fits between two words: the figure of merit of Caraballo and Charniak (1998)."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from agreeviz.rr.parsing.chart import Ints, Scores

Table = NDArray[np.float64]
_DEEP_ENOUGH = 25  # levels of a derivation


class Neighbours:
    """A row of `rules` is a parent and its two children, the second −1 if there is one. Symbol 0 is the root."""

    def __init__(self, rules: Ints, p: Scores, tags: Ints, symbols: int) -> None:
        parent, left, right = rules.T
        share, binary = p / np.bincount(parent, p)[parent], right >= 0

        def matrix(weights: Table, rows: Ints, columns: Ints) -> csr_array:
            return csr_array((weights, (rows, columns)), (symbols, symbols))

        to_first, to_last = matrix(share, parent, left), matrix(share, parent, np.where(binary, right, left))
        to_any = to_first + matrix(share[binary], parent[binary], right[binary])
        count = _closure(to_any.T, np.eye(symbols, 1))[:, 0]
        sisters = matrix((count[parent] * share)[binary], left[binary], right[binary])
        itself, edge = np.zeros((2, symbols, len(tags) + 1))
        itself[tags, range(len(tags))], edge[0, -1] = 1, 1
        # [tags + 1, symbols]: how often each tag comes just before and just after. The last is the sentence's edge.
        before = _closure(to_first.T, edge + sisters.T @ _closure(to_last, itself))
        after = _closure(to_last.T, edge + sisters @ _closure(to_first, itself))
        with np.errstate(divide="ignore"):
            shares = before, after / np.where(count, count, 1)[:, None]
            self.before, self.after = (np.log(table.T).astype(np.float32, order="C") for table in shares)


def _closure(step: csr_array, start: Table) -> Table:
    """start + step·start + step²·start and so on, at least until no zero is left that could be filled."""
    step, total, filled, depth = step.tocsr(), start, -1, 0
    while filled < (filled := int(np.count_nonzero(total))) or depth < _DEEP_ENOUGH:
        total, depth = start + step @ total, depth + 1
    return total
