"""Viterbi CKY with a beam, compiled by Numba.

The chart is kept by where spans end. For an end j, each symbol that has been built gets one row, indexed
by where the span starts. When the cell (k, j) is complete, each rule A → B C whose C is in it updates all
of A's row from all of B's row for the end k at once, so the innermost loop is over adjacent numbers.
No back pointers are kept: the best tree is found again from the scores.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numba.typed import List
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Scores = NDArray[np.float32]
_BLOCK = 4  # starts that are updated together: most rows are too short for a loop of any length to pay
NEVER = np.float32(-np.inf)


class Index(NamedTuple):
    """Rules sorted by one of their symbols: those of symbol s are `first[s]` to `first[s + 1]`."""

    first: Ints
    parent: Ints
    left: Ints  # the only child of a unary rule
    right: Ints
    score: Scores


@njit(cache=True, nogil=True)
def around(before: Scores, after: Scores, lexical: Scores) -> tuple[Scores, Scores]:
    """[words + 1, symbols]: how well each symbol starts and ends between words, from the tables of neighbours.py."""
    starting = np.full((len(lexical) + 1, before.shape[1]), NEVER)
    ending = starting.copy()
    starting[0], ending[-1] = before[-1], after[-1]
    for word, tag in np.argwhere(lexical > NEVER):
        for symbol in range(before.shape[1]):
            starting[word + 1, symbol] = max(
                starting[word + 1, symbol], before[tag, symbol] + lexical[word, tag]
            )
            ending[word, symbol] = max(ending[word, symbol], after[tag, symbol] + lexical[word, tag])
    return starting, ending


@njit(cache=True, nogil=True, fastmath={"nnan", "nsz"})
def _fill(
    by_right: Index,
    by_child: Index,
    tags: Ints,
    lexical: Scores,
    starting: Scores,
    ending: Scores,
    beam: float,
) -> tuple[Ints, list[Scores]]:
    length, symbols = len(lexical), starting.shape[1]
    row_of = np.full((length + 1, symbols), -1, np.int32)
    starts = np.empty((length + 1, symbols, 2), np.uint16)  # by row: the blocks that hold its scores
    columns = List([np.empty((0, 0), np.float32)])
    column, symbol_of = np.empty((symbols, length + _BLOCK), np.float32), np.empty(symbols, np.uint32)
    cell, active = np.full(symbols, NEVER), np.empty(symbols, np.uint32)
    merit = np.empty(symbols, np.float32)
    agenda, waiting = np.empty(symbols, np.uint32), np.zeros(symbols, np.bool_)
    # Unsigned, so that no index is checked for counting from the end.
    unary_first, unary_parent = by_child.first.view(np.uint32), by_child.parent.view(np.uint32)
    first, parents, lefts = (
        by_right.first.view(np.uint32),
        by_right.parent.view(np.uint32),
        by_right.left.view(np.uint32),
    )
    unary_score, scores = by_child.score, by_right.score

    for end in range(1, length + 1):
        width = -(-end // _BLOCK) * _BLOCK
        rows, row_here, to_end = 0, row_of[end], ending[end]
        ends_well = to_end > NEVER
        for start in range(end - 1, -1, -1):
            to_start, count = starting[start], 0
            if start == end - 1:
                for place, tag in enumerate(tags):
                    if lexical[start, place] > NEVER and to_start[tag] > NEVER and ends_well[tag]:
                        cell[tag], active[count] = lexical[start, place], tag
                        count += 1
            least = NEVER
            for row in range(rows):
                merit[row] = column[row, start] + to_start[symbol_of[row]] + to_end[symbol_of[row]]
                least = max(least, merit[row] - np.float32(beam))
            for row in range(rows):
                if column[row, start] > NEVER:
                    if merit[row] > least:
                        cell[symbol_of[row]], active[count] = column[row, start], symbol_of[row]
                        count += 1
                    else:
                        column[row, start] = NEVER

            agenda[:count] = active[:count]
            pending = count
            for place in range(count):
                waiting[active[place]] = True
            while pending:
                pending -= 1
                child = agenda[pending]
                waiting[child] = False
                for rule in range(unary_first[child], unary_first[child + 1]):
                    parent, score = unary_parent[rule], cell[child] + unary_score[rule]
                    in_beam = score + to_start[parent] + to_end[parent] > least
                    if (score > cell[parent]) & in_beam:
                        if cell[parent] == NEVER:
                            active[count] = parent
                            count += 1
                        cell[parent] = score
                        if not waiting[parent]:
                            waiting[parent], agenda[pending] = True, parent
                            pending += 1

            row_before, earlier, spans = row_of[start], columns[start], starts[start]
            for place in range(count):
                right = active[place]
                inside, cell[right] = cell[right], NEVER
                if row_here[right] < 0:
                    row_here[right], symbol_of[rows], column[rows, :width] = rows, right, NEVER
                    rows += 1
                column[row_here[right], start] = inside
                for rule in range(first[right], first[right + 1]):
                    source, parent = row_before[lefts[rule]], parents[rule]
                    if (source < 0) | ~ends_well[parent]:
                        continue
                    if row_here[parent] < 0:
                        row_here[parent], symbol_of[rows], column[rows, :width] = rows, parent, NEVER
                        rows += 1
                    target, score = np.uint32(row_here[parent]), inside + scores[rule]
                    held_in = np.uint32(source)
                    for block in range(spans[held_in, 0], spans[held_in, 1]):
                        for lane in range(_BLOCK):
                            at = np.uint32(block * _BLOCK + lane)
                            offer, held = earlier[held_in, at] + score, column[target, at]
                            column[target, at] = offer if offer > held else held

        columns.append(column[:rows, :width].copy())
        for row in range(rows):
            low, high = 0, end
            while low < high and column[row, low] == NEVER:
                low += 1
            while low < high and column[row, high - 1] == NEVER:
                high -= 1
            starts[end, row, 0], starts[end, row, 1] = low // _BLOCK, -(-high // _BLOCK)
            if low == high:
                row_here[symbol_of[row]] = -1
    return row_of, columns


@njit(cache=True, nogil=True)
def best_derivation(
    rules: tuple[Index, Index, Index, Index],
    tags: Ints,
    root: int,
    lexical: Scores,
    starting: Scores,
    ending: Scores,
    beam: float,
) -> tuple[float, Ints]:
    """The best score, and its nodes from the top down and left to right, as (symbol, start, end, children).

    `rules` are the binary ones by right child and by parent, then the unary ones by child and by parent.
    `lexical` is [words, tags]. With `starting` and `ending` added (see `around`), a symbol that scores
    `beam` less than the best of its span is dropped.
    """
    by_right, binary, by_child, unary = rules
    row_of, columns = _fill(by_right, by_child, tags, lexical, starting, ending, beam)

    def inside(symbol: int, start: int, end: int) -> np.float32:
        return columns[end][row_of[end, symbol], start] if row_of[end, symbol] >= 0 else NEVER

    total = inside(root, 0, len(lexical))
    nodes, stack = [(0, 0, 0, 0)][:0], [(root, 0, len(lexical))][: 1 if total > NEVER else 0]
    while stack:
        symbol, start, end = stack.pop()
        best, left, right, middle = NEVER, -1, -1, end
        if end - start == 1:
            for place, tag in enumerate(tags):
                if tag == symbol:
                    best = lexical[start, place]
        for rule in range(unary.first[symbol], unary.first[symbol + 1]):
            score = inside(unary.left[rule], start, end) + unary.score[rule]
            if score > best:
                best, left = score, unary.left[rule]
        for rule in range(binary.first[symbol], binary.first[symbol + 1]):
            if row_of[end, binary.right[rule]] >= 0:
                for at in range(start + 1, end):
                    score = inside(binary.right[rule], at, end) + binary.score[rule]
                    score += inside(binary.left[rule], start, at)
                    if score > best:
                        best, left, right, middle = score, binary.left[rule], binary.right[rule], at
        nodes.append((symbol, start, end, (left >= 0) + (right >= 0)))
        if right >= 0:
            stack.append((right, middle, end))
        if left >= 0:
            stack.append((left, start, middle))
    found = np.empty((len(nodes), 4), np.int32)
    for place, node in enumerate(nodes):
        found[place, 0], found[place, 1], found[place, 2], found[place, 3] = node
    return float(total), found
