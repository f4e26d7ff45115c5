"""What a constraint is. A verdict is a list of them, and a switch may bring its own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from agreeviz.search.visible import VisibleTree
from agreeviz.syntax.features import shown_by
from agreeviz.syntax.structure import Syntax
from agreeviz.trees.labels import Layer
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
    intervention: str = ""  # in words, what stopped the search


class Derivation(Protocol):
    """One analysis of a sentence, after its searches."""

    @property
    def syntax(self) -> Syntax: ...

    @property
    def tree(self) -> VisibleTree: ...

    @property
    def checks(self) -> Sequence[Check]: ...

    @property
    def layers(self) -> tuple[Layer, ...]: ...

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


def marker_and_argument(derivation: Derivation, check: Check) -> Finding | None:
    """A verb that agrees at all has this marker if and only if it has the argument."""
    verb = derivation.name(check.word.id)
    if check.shows and not check.goal:
        return violation(f"{verb} has a marker for [{check.layer}], but finds no such argument.")
    agrees = any(shown_by(check.word, layer, derivation.layers) for layer in derivation.layers)
    if agrees and not check.shows and derivation.tree.nodes[check.goal].nominal:
        argument = f"{derivation.role(check.goal)} {derivation.name(check.goal)}"
        return violation(f"{verb} has no [{check.layer}] marker for the {argument}.")
    return None
