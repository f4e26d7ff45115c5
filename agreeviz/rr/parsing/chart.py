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
Unsigned = NDArray[np.uint32]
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


class _Cell(NamedTuple):
    """One span, while it is worked on. Every array has room for all symbols."""

    score: Scores  # by symbol
    active: Unsigned  # the symbols that have one
    merit: Scores  # by row of the column
    agenda: Unsigned
    waiting: NDArray[np.bool_]  # by symbol: whether it is on the agenda


class _Column(NamedTuple):
    """The spans with one end, while they are worked on."""

    scores: Scores  # [rows, starts]
    symbol_of: Unsigned  # by row
    row_of: Ints  # by symbol; −1 for none
    width: int  # the starts in use, in whole blocks


_step = njit(nogil=True, fastmath={"nnan", "nsz"}, inline="always")  # as calls, they cost 7% more


@_step
def _open_cell(
    cell: _Cell,
    count: int,
    column: _Column,
    rows: int,
    start: int,
    to_start: Scores,
    to_end: Scores,
    beam: float,
) -> tuple[int, np.float32]:
    """Takes what binary rules built for the span, if it is within the beam. Also returns the beam's lower edge."""
    scores, symbol_of, merit, least = column.scores, column.symbol_of, cell.merit, NEVER
    for row in range(rows):
        merit[row] = scores[row, start] + to_start[symbol_of[row]] + to_end[symbol_of[row]]
        least = max(least, merit[row] - np.float32(beam))
    for row in range(rows):
        if scores[row, start] > NEVER:
            if merit[row] > least:
                cell.score[symbol_of[row]], cell.active[count] = scores[row, start], symbol_of[row]
                count += 1
            else:
                scores[row, start] = NEVER
    return count, least


@_step
def _apply_unary(
    cell: _Cell, count: int, rules: Index, to_start: Scores, to_end: Scores, least: np.float32
) -> int:
    """Until no score improves. Returns how many symbols are then active."""
    scores, active, _, agenda, waiting = cell
    # Unsigned, so that no index is checked for counting from the end.
    first, parents = rules.first.view(np.uint32), rules.parent.view(np.uint32)
    pending = count
    for place in range(count):
        agenda[place], waiting[active[place]] = active[place], True
    while pending:
        pending -= 1
        child = agenda[pending]
        waiting[child] = False
        for rule in range(first[child], first[child + 1]):
            parent, score = parents[rule], scores[child] + rules.score[rule]
            in_beam = score + to_start[parent] + to_end[parent] > least
            if (score > scores[parent]) & in_beam:
                if scores[parent] == NEVER:
                    active[count] = parent
                    count += 1
                scores[parent] = score
                if not waiting[parent]:
                    waiting[parent], agenda[pending] = True, parent
                    pending += 1
    return count


@_step
def _apply_binary(
    cell: _Cell,
    count: int,
    column: _Column,
    rows: int,
    start: int,
    rules: Index,
    before: tuple[Ints, Scores, NDArray[np.uint16]],
    to_end: Scores,
) -> int:
    """Moves the cell into the column, and joins it to all that ends `before` it. Returns the rows then in use."""
    scores, symbol_of, row_of, width = column
    row_before, earlier, blocks = before
    first, parents, lefts = (
        rules.first.view(np.uint32),
        rules.parent.view(np.uint32),
        rules.left.view(np.uint32),
    )
    for place in range(count):
        right = cell.active[place]
        inside, cell.score[right] = cell.score[right], NEVER
        if row_of[right] < 0:
            row_of[right], symbol_of[rows], scores[rows, :width] = rows, right, NEVER
            rows += 1
        scores[row_of[right], start] = inside
        for rule in range(first[right], first[right + 1]):
            source, parent = row_before[lefts[rule]], parents[rule]
            if (source < 0) | (to_end[parent] == NEVER):
                continue
            if row_of[parent] < 0:
                row_of[parent], symbol_of[rows], scores[rows, :width] = rows, parent, NEVER
                rows += 1
            target, held_in, score = np.uint32(row_of[parent]), np.uint32(source), inside + rules.score[rule]
            for block in range(blocks[held_in, 0], blocks[held_in, 1]):
                for lane in range(_BLOCK):
                    at = np.uint32(block * _BLOCK + lane)
                    offer, held = earlier[held_in, at] + score, scores[target, at]
                    scores[target, at] = offer if offer > held else held
    return rows


@_step
def _close_column(column: _Column, rows: int, end: int, blocks: NDArray[np.uint16]) -> Scores:
    """Notes each row's first and last block with a score, and forgets the rows that the beam emptied."""
    for row in range(rows):
        low, high = 0, end
        while low < high and column.scores[row, low] == NEVER:
            low += 1
        while low < high and column.scores[row, high - 1] == NEVER:
            high -= 1
        blocks[row, 0], blocks[row, 1] = low // _BLOCK, -(-high // _BLOCK)
        if low == high:
            column.row_of[column.symbol_of[row]] = -1
    return column.scores[:rows, : column.width].copy()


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
    blocks = np.empty((length + 1, symbols, 2), np.uint16)
    columns = List([np.empty((0, 0), np.float32)])
    scores, symbol_of = np.empty((symbols, length + _BLOCK), np.float32), np.empty(symbols, np.uint32)
    active, agenda = np.empty(symbols, np.uint32), np.empty(symbols, np.uint32)
    cell = _Cell(
        np.full(symbols, NEVER), active, np.full(symbols, NEVER), agenda, np.zeros(symbols, np.bool_)
    )

    for end in range(1, length + 1):
        column, rows, to_end = (
            _Column(scores, symbol_of, row_of[end], -(-end // _BLOCK) * _BLOCK),
            0,
            ending[end],
        )
        for start in range(end - 1, -1, -1):
            to_start, count = starting[start], 0
            if start == end - 1:
                for place, tag in enumerate(tags):
                    if lexical[start, place] > NEVER and to_start[tag] > NEVER and to_end[tag] > NEVER:
                        cell.score[tag], active[count] = lexical[start, place], tag
                        count += 1
            count, least = _open_cell(cell, count, column, rows, start, to_start, to_end, beam)
            count = _apply_unary(cell, count, by_child, to_start, to_end, least)
            before = row_of[start], columns[start], blocks[start]
            rows = _apply_binary(cell, count, column, rows, start, by_right, before, to_end)
        columns.append(_close_column(column, rows, end, blocks[end]))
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
