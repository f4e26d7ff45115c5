"""The core of Grew's request language (grew.fr/doc/request), and `or` between whole requests.

>>> parse_pattern("pattern { V -[1=nsubj]-> S; V.Number <> S.Number } without { S -[conj]-> C }")
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput

from agreeviz.errors import InputError, quoted, suggestion
from agreeviz.trees.labels import layered

MOST_CHARACTERS, MOST_NODES = 5_000, 12
EDGE_PARTS = ("1", "2", "deep")  # as in comp:obj@lvc

_GRAMMAR = r"""
start: request ("or" request)*
request: item+
item: (PATTERN | WITH | WITHOUT) "{" (_clause | SEMICOLON)* "}"
_clause: node | edge | order | comparison | constant | lacking
node: NAME "[" (test ("," test)*)? "]"
edge: NAME _arrow (NAME | ANY) | ANY _arrow NAME
_arrow: "->" | "-[" (labels | other_labels | edge_test ("," edge_test)*) "]->"
other_labels: "^" labels
order: NAME PRECEDES NAME
comparison: NAME "." NAME SIGN NAME "." NAME
constant: NAME "." NAME (SIGN values | SIGN "*")?
lacking: NOT NAME "." NAME
test: NAME SIGN values | NAME SIGN "*" | NOT? NAME
edge_test: label SIGN labels | label SIGN "*" | NOT label
values: (NAME | STRING) ("|" (NAME | STRING))*
labels: label ("|" label)*
?label: LABEL | STRING
PATTERN: "pattern"
WITH: "with"
WITHOUT: "without"
ANY: "*"
SEMICOLON: ";"
NOT: "!"
SIGN: "=" | "<>"
PRECEDES: /<<|<(?!>)/
NAME: /(?:[^\s\x00-\x2f:-@\[-^`{-~]|-(?![\[>]))+/
LABEL: /[\w:@.-]+/
STRING: /"(?:[^"\\\n]|\\.)*"/
%ignore /\s+|%[^\n]*/
"""
# Text that is copied from a page brings these along. The joiners U+200C and U+200D are spelling, and stay.
_INVISIBLE = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*"|%[^\n]*')
_NOT_HERE = {
    r"\b(?:global|meta)(?=\s*[{.])": "global and meta, which ask about the whole sentence",
    r"\b(?:commands|rule|strat|package)\b(?=\s*\w*\s*\{)": "commands and rules, which rewrite trees",
    r'\bre"|(?<=[=>\[])\s*/': "regular expressions. List the values, as in lemma=go|come",
    r"->>": "->>, for dominance. Write out the edges",
    r"(?<![^\n;{])\s*\w+\s*:(?=\s*\w+\s*-)": "named edges, such as e: A -> B",
    r"\$": "$, for matching that is not injective",
    r"\]\s*\|\s*\[": "[…]|[…], a disjunction of nodes. Put “or” between two whole patterns",
    r"><": "><, for crossing edges",
    r"(?<![-<>])>": "> and >>. Turn them round, to < and <<",
    r"\b(?:delta|length)(?=\s*\()": "delta and length",
    r"\b(?:__id__|textform|wordform)\b": "__id__, textform and wordform",
    r"\.\s*\w+\s*<(?!>)": "< between features",
}
_SPOKEN = {
    "NAME": "a name",
    "LABEL": "a relation",
    "STRING": "text in quotes",
    "SIGN": "= or <>",
    "PRECEDES": "<",
}


class Test(NamedTuple):
    """Of a word's feature, or of a part of its relation. Unless `absent`, the feature must be there."""

    feature: str
    values: frozenset[str] | None = None  # None is any value
    equal: bool = True
    absent: bool = False

    def holds(self, value: str | None) -> bool:
        if value is None or self.absent:
            return value is None and self.absent
        return self.values is None or (value in self.values) == self.equal


@dataclass(frozen=True)
class Clause:
    nodes: tuple[str, ...]


@dataclass(frozen=True)
class Has(Clause):
    tests: tuple[Test, ...]


@dataclass(frozen=True)
class Edge(Clause):
    """From a head to its dependent."""

    tests: tuple[Test, ...]


@dataclass(frozen=True)
class AnyEdge(Clause):
    """An edge with * at one end. That may be any word, even one that a name has."""

    tests: tuple[Test, ...]
    outgoing: bool


@dataclass(frozen=True)
class Precedes(Clause):
    immediately: bool


@dataclass(frozen=True)
class Compares(Clause):
    features: tuple[str, str]
    equal: bool


class Filter(NamedTuple):
    """A `with` keeps the matches that can be extended by its clauses, and a `without` the others."""

    clauses: tuple[Clause, ...]
    keeps: bool


class Request(NamedTuple):
    wanted: tuple[Clause, ...]
    filters: tuple[Filter, ...]


Pattern = tuple[Request, ...]  # any one of them


def names_in(clauses: tuple[Clause, ...]) -> list[str]:
    return list(dict.fromkeys(name for clause in clauses for name in clause.nodes))


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", propagate_positions=True)


@lru_cache(maxsize=128)
def parse_pattern(typed: str) -> Pattern:
    if len(typed) > MOST_CHARACTERS:
        raise InputError(f"A pattern may have {MOST_CHARACTERS:,} characters.")
    text = re.sub(r"\r\n?", "\n", visible(typed)).translate(str.maketrans("“”„", '"""'))
    bare = _STRING_OR_COMMENT.sub(lambda found: found[0][0].ljust(len(found[0])), text)
    for form, name in _NOT_HERE.items():
        if found := re.search(form, bare):
            raise _fault(text, found.end() - len(found[0].lstrip()), f"agreeviz does not have Grew's {name}")
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        raise _unexpected(text, error) from None
    return tuple(_request(text, request) for request in tree.children)


def _fault(text: str, place: int, cause: str) -> InputError:
    before, after = text[:place].rpartition("\n")[2], text[place:].partition("\n")[0]
    where = f"line {text.count(chr(10), 0, place) + 1}, column {len(before) + 1}"
    shown = f"{before[-30:].lstrip()}▶{after[:30]}"
    return InputError(f"The pattern, {where} ({shown}): {cause}{'' if cause[-1] in '.?' else '.'}")


def _unexpected(text: str, error: Any) -> InputError:
    token = getattr(error, "token", None)
    ended = token is not None and token.type == "$END"
    spelling = {terminal.name: f"“{terminal.pattern.value}”" for terminal in _parser().terminals} | _SPOKEN
    expected = (error.accepts or error.expected) if token is not None else error.allowed
    wanted = " or ".join(sorted(spelling[name] for name in expected if name in spelling))
    met = "it ends" if ended else f"{quoted(str(token or error.char))} stands"
    return _fault(
        text, len(text.rstrip()) if ended else error.pos_in_stream, f"{met} where {wanted} should be"
    )


def _request(text: str, request: Any) -> Request:
    wanted, filters = list[Clause](), list[Filter]()
    for item in request.children:
        keyword, *parts = item.children
        for one, other in pairwise(parts):
            if isinstance(one, Tree) and isinstance(other, Tree) and one.meta.end_line == other.meta.line:
                raise _fault(text, other.meta.start_pos, "a “;” should come between two clauses")
        clauses = tuple(_clause(text, part) for part in parts if isinstance(part, Tree))
        if not clauses:
            raise _fault(text, item.meta.start_pos, f"this {keyword} is empty")
        if keyword == "pattern":
            wanted += clauses
        else:
            filters.append(Filter(clauses, keeps=keyword == "with"))
    if not wanted:
        raise _fault(text, request.meta.start_pos, "it needs a pattern { … }")
    for clauses in [(), *(each.clauses for each in filters)]:
        _check_names(text, (*wanted, *clauses))
    return Request(tuple(wanted), tuple(filters))


def _check_names(text: str, clauses: tuple[Clause, ...]) -> None:
    if len(names := names_in(clauses)) > MOST_NODES:
        raise InputError(f"A pattern may have {MOST_NODES} nodes.")
    compared = tuple(clause for clause in clauses if isinstance(clause, Compares))
    declared = names_in(tuple(clause for clause in clauses if clause not in compared))
    for name in names:
        if name not in declared and isinstance(name, Token):
            raise _fault(text, name.start_pos or 0, f"there is no node {name}.{suggestion(name, declared)}")


def _clause(text: str, clause: Any) -> Clause:
    match clause.data, clause.children:
        case "node", [name, *written]:
            return Has((name,), tuple(_test(test.children) for test in written))
        case "constant", [name, *test]:
            return Has((name,), (_test(test),))
        case "lacking", [sign, name, feature]:
            return Has((name,), (_test([sign, feature]),))
        case "order", [first, sign, second]:
            return Precedes((first, second), sign == "<")
        case "comparison", [first, one, sign, second, other]:
            return Compares((first, second), (feature_name(one), feature_name(other)), sign == "=")
    head, *parts, dependent = clause.children
    tests = _edge_tests(text, parts)
    if head == "*":
        return AnyEdge((dependent,), tests, outgoing=False)
    if dependent == "*":
        return AnyEdge((head,), tests, outgoing=True)
    return Edge((head, dependent), tests)


def _edge_tests(text: str, parts: list[Any]) -> tuple[Test, ...]:
    match parts:
        case [Tree(data="labels") as labels]:
            return (Test("label", _values(labels)),)
        case [Tree(data="other_labels", children=[labels])]:
            return (Test("label", _values(labels), equal=False),)
    of_parts = tuple(_test(part.children) for part in parts)
    for part, (feature, *_) in zip(parts, of_parts, strict=True):
        if feature not in EDGE_PARTS:
            raise _fault(text, part.meta.start_pos, f"a relation has the parts 1, 2 and deep, not {feature}")
    return of_parts


def _test(parts: list[Any]) -> Test:
    match parts:
        case ["!", feature]:
            return Test(feature_name(feature), absent=True)
        case [feature, sign, values]:
            return Test(feature_name(feature), _values(values), sign == "=")
    return Test(feature_name(parts[0]))


def feature_name(written: str) -> str:
    """Grew writes Number__psor for Number[psor]."""
    name, _, layer = written.partition("__")
    return layered(name, layer)


def _values(values: Any) -> frozenset[str]:
    return frozenset(
        re.sub(r"\\(.)", r"\1", value[1:-1]) if value.type == "STRING" else str(value)
        for value in values.children
    )
