"""Matching a pattern. A row of a table binds each name so far to a node, and one name is added at a time."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from agreeviz.corpus.columns import Columns, Mask, Nodes
from agreeviz.corpus.grew import AnyEdge, Clause, Compares, Edge, Has, Pattern, Precedes, Request, names_in
from agreeviz.errors import InputError

MOST_MATCHES = 500_000
_NODES_AT_ONCE = 20_000
_MOST_TRIES = 150  # for each node of the treebank; a usual pattern needs one or two
_EXPLODES = (
    "This pattern has too many ways to match, and was stopped. Join its nodes by edges, or say more about each, "
    "as in N [upos=NOUN]."
)
Bindings = dict[str, Nodes]  # each is [rows]


def match(pattern: Pattern, columns: Columns) -> Bindings:
    """In the order of the text. A name that only another request has is −1."""
    names = names_in(tuple(clause for request in pattern for clause in request.wanted))
    starts = np.unique(columns.first[columns.sentence[::_NODES_AT_ONCE]])
    requests = [(request, _Matcher(columns)) for request in pattern]
    parts, total = [], 0
    for start, end in pairwise([*starts.tolist(), len(columns)]):
        tries = _Tries(_MOST_TRIES * max(end - start, _NODES_AT_ONCE))
        found = []
        for request, matcher in requests:
            rows = matcher.matches(request, start, end, tries)
            unbound = np.full(_count(rows), -1)
            found.append(np.stack([rows.get(name, unbound) for name in names], 1))
        if (total := total + sum(map(len, found))) > MOST_MATCHES:
            raise InputError(
                f"This pattern has more than {MOST_MATCHES:,} matches, and was stopped. Narrow it."
            )
        distinct = np.unique(np.concatenate(found), axis=0)
        parts.append(distinct[columns.sentence[distinct.max(1)].argsort(kind="stable")])
    return dict(zip(map(str, names), np.concatenate(parts).T, strict=True))


class _Tries:
    def __init__(self, left: int) -> None:
        self._left = left

    def spend(self, count: int) -> None:
        self._left -= count
        if self._left < 0:
            raise InputError(_EXPLODES)


_ROW = " row"  # no node's name: in a filter, which match a row extends


def _count(rows: Bindings) -> int:
    return len(next(iter(rows.values())))


def _taken(rows: Bindings, which: Nodes | Mask) -> Bindings:
    return {name: nodes[which] for name, nodes in rows.items()}


class _Matcher:
    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self._masks: dict[Clause, Mask] = {}
        self._ranks: dict[tuple[str, str], tuple[Nodes, Nodes]] = {}

    def matches(self, request: Request, start: int, end: int, tries: _Tries) -> Bindings:
        self._span, self._tries = np.arange(start, end), tries
        rows = self._extended({}, request.wanted)
        for clauses, keeps in request.filters:
            extends = np.zeros(_count(rows), dtype=bool)
            extends[self._extended(rows | {_ROW: np.arange(len(extends))}, clauses)[_ROW]] = True
            rows = _taken(rows, extends == keeps)
        return rows

    def _extended(self, rows: Bindings, clauses: tuple[Clause, ...]) -> Bindings:
        options = {name: self._options(name, clauses) for name in names_in(clauses) if name not in rows}
        waiting = list(clauses)
        while True:
            for clause in [each for each in waiting if rows.keys() >= set(each.nodes)]:
                rows = _taken(rows, self._holds(clause, rows))
                waiting.remove(clause)
            if not options:
                return rows
            links = {name: _link(name, rows, waiting) for name in options}
            name = min(options, key=lambda name: (links[name] is None, len(options[name])))
            rows = self._with(rows, name, options.pop(name), links[name])

    def _options(self, name: str, clauses: Sequence[Clause]) -> Nodes:
        """The nodes that fit all that is said of this name alone."""
        nodes = self._span
        for clause in clauses:
            if isinstance(clause, Has | Edge | AnyEdge) and clause.nodes[-1] == name:
                nodes = nodes[self._mask(clause)[nodes]]
        return nodes

    def _mask(self, clause: Has | Edge | AnyEdge) -> Mask:
        if clause not in self._masks:
            column = self._columns.feature if isinstance(clause, Has) else self._columns.relation
            mask = np.ones(len(self._columns), dtype=bool)
            for test in clause.tests:
                mask &= column(test.feature).passing(test)
            if isinstance(clause, AnyEdge):
                mask &= self._columns.head >= 0
                if clause.outgoing:
                    mask = np.bincount(self._columns.head[mask], minlength=len(mask)) > 0
            self._masks[clause] = mask
        return self._masks[clause]

    def _with(self, rows: Bindings, name: str, options: Nodes, link: Clause | None) -> Bindings:
        if not rows:
            return {name: options}
        wanted, offered = self._keys(rows, name, options, link)
        order = offered.argsort(kind="stable")
        low, high = (offered[order].searchsorted(wanted, side) for side in ("left", "right"))
        counts = high - low
        self._tries.spend(int(counts.sum()))
        row = np.repeat(np.arange(len(counts)), counts)
        new = options[order[np.arange(len(row)) + (high - counts.cumsum())[row]]]
        distinct = np.ones(len(row), dtype=bool)  # no two names have one node
        for other in rows.keys() - {_ROW}:
            distinct &= rows[other][row] != new
        return _taken(rows, row[distinct]) | {name: new[distinct]}

    def _keys(self, rows: Bindings, name: str, options: Nodes, link: Clause | None) -> tuple[Nodes, Nodes]:
        """One for each row and each option. They go together where these are equal."""
        head, sentence = self._columns.head, self._columns.sentence
        if link is None:
            return sentence[next(iter(rows.values()))], sentence[options]
        first, second = link.nodes
        if isinstance(link, Edge):
            return (rows[first], head[options]) if name == second else (head[rows[second]], options)
        beside = rows[first] + 1 if name == second else rows[second] - 1
        return beside, options

    def _holds(self, clause: Clause, rows: Bindings) -> Mask:
        first, second = rows[clause.nodes[0]], rows[clause.nodes[-1]]
        columns, holds = self._columns, np.ones(len(first), dtype=bool)
        if isinstance(clause, Has | Edge | AnyEdge):
            holds &= self._mask(clause)[second]
        if isinstance(clause, Edge):
            holds &= columns.head[second] == first
        elif isinstance(clause, Precedes):
            holds &= first + 1 == second if clause.immediately else first < second
            holds &= columns.sentence[first] == columns.sentence[second]
        elif isinstance(clause, Compares):
            ones, others = self._comparable(clause.features)
            one, other = ones[first], others[second]
            holds &= (one >= 0) & (other >= 0) & ((one == other) == clause.equal)
        return holds

    def _comparable(self, features: tuple[str, str]) -> tuple[Nodes, Nodes]:
        """Each node's value of both features, numbered alike, with −1 for none."""
        if features not in self._ranks:
            both, numbers = (
                [self._columns.feature(name) for name in features],
                dict[str | None, int]({None: -1}),
            )
            one, other = (
                np.array([numbers.setdefault(value, len(numbers)) for value in each.values])[each.codes]
                for each in both
            )
            self._ranks[features] = one, other
        return self._ranks[features]


def _link(name: str, rows: Bindings, clauses: Sequence[Clause]) -> Clause | None:
    """A clause that ties this name closely to one that is bound."""
    for clause in clauses:
        is_close = isinstance(clause, Edge) or (isinstance(clause, Precedes) and clause.immediately)
        if is_close and name in clause.nodes and any(other in rows for other in clause.nodes):
            return clause
    return None
