"""What a constraint is. A verdict is a list of them, and a switch may bring its own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from agreeviz.search.visible import VisibleTree
from agreeviz.syntax.structure import Syntax
from agreeviz.trees.labels import VERBAL, Layer
from agreeviz.trees.sentence import Word


@dataclass(frozen=True, eq=False, kw_only=True)
class Check:
    """One search beside the one node that it found. Features go without their layer."""

    word: Word
    name: str  # of the probe, as a reason gives it
    layer: Layer
    goal: int
    shows: Mapping[str, str]
    gets: Mapping[str, str]
    clashing: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()  # the goal has these, but nothing says which
    left_open: tuple[str, ...] = ()  # a pronoun may have any value of these
    met: tuple[int, ...] = ()  # its goals in turn, where it can meet several
    rounds: str = ""  # the same in words
    is_unspoken: bool = False  # it searches, but has no marker
    choice: str = ""  # in words, where the grammar leaves open what a goal offers
    intervention: str = ""  # in words, what stopped the search


class Derivation(Protocol):
    """One analysis of a sentence, after its searches."""

    @property
    def syntax(self) -> Syntax: ...

    @property
    def tree(self) -> VisibleTree: ...

    @property
    def checks(self) -> Sequence[Check]: ...

    def name(self, node: int) -> str: ...

    def role(self, node: int) -> str: ...


class Finding(NamedTuple):
    violated: bool  # if not, it is a doubt
    reason: str
    marks: tuple[int, str] | None = None  # a node, and what the picture says of it
    constraint: str = ""


def violation(reason: str, marks: tuple[int, str] | None = None) -> Finding:
    return Finding(True, reason, marks)


def doubt(reason: str) -> Finding:
    return Finding(False, reason)


class Constraint(NamedTuple):
    name: str
    test: Callable[[Derivation, Check], Finding | None]


def argument_without_marker(derivation: Derivation, check: Check) -> Finding | None:
    """A verb that agrees at all must show this goal, in one marker or another."""
    if check.shows or not derivation.tree.nodes[check.goal].nominal:
        return None
    marked = [each for each in derivation.checks if each.word == check.word and each.shows]
    if any(each.goal == check.goal for each in marked) or (check.word.upos in VERBAL and not marked):
        return None
    marker = f"[{check.layer}] marker" if check.layer else "marker"
    argument = f"{derivation.role(check.goal)} {derivation.name(check.goal)}"
    return violation(f"{derivation.name(check.word.id)} has no {marker} for the {argument}.")


def marker_without_argument(derivation: Derivation, check: Check) -> Finding | None:
    if check.goal or not check.shows:
        return None
    marker = f"has a marker for [{check.layer}]" if check.layer else "agrees"
    return violation(f"{derivation.name(check.word.id)} {marker}, but finds no such argument.")


def marker_and_argument(derivation: Derivation, check: Check) -> Finding | None:
    return argument_without_marker(derivation, check) or marker_without_argument(derivation, check)
