"""Which problem set a tab has open, and the changes that it made to it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from agreeviz.problems.problem_set import ProblemSet


@dataclass(frozen=True, eq=False)
class Change:
    name: str  # what follows “Undo”: “removing example 2”
    before: ProblemSet
    after: ProblemSet
    example: str | None = None  # its number, if the change edits one example
    on_undo: Callable[[], object] | None = None  # takes back what it did outside the set


@dataclass
class OpenSet:
    name: str
    content: ProblemSet  # as it was last seen
    saved: bool
    renames_seen: int = 0  # `name` is the set's name after this many
    past: list[Change] = field(default_factory=list)
    future: list[Change] = field(default_factory=list)

    def of_example(self, number: str) -> "OpenSet":
        """With only the changes that its tree's own Undo and Redo may reach."""
        return replace(
            self,
            past=[change for change in self.past if change.example == number],
            future=[change for change in self.future if change.example == number],
        )
