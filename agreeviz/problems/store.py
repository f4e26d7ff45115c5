"""The user's problem sets, each a file that is written at every change."""

from collections.abc import Callable
from typing import NamedTuple

from agreeviz.cache import SharedCache
from agreeviz.errors import InputError, quoted, suggestion
from agreeviz.files import decode
from agreeviz.problems.problem_set import ProblemSet, parse_problem_set
from agreeviz.storage.workspace import Workspace, free_name, safe_name

_parsed = SharedCache[ProblemSet](32, lambda _: 1)
_RENAMES = "sets"


class Rename(NamedTuple):
    old: str
    new: str  # empty if a new set took the name, so that whichever had it before is gone


class SetStore:
    """All of a user's tabs share one."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def names(self) -> list[str]:
        return self._workspace.names("sets")

    def load(self, name: str) -> ProblemSet:
        if name not in self.names():
            raise InputError(f"There is no problem set {quoted(name)}.{suggestion(name, self.names())}")
        stamp = self._workspace.stamp("sets", name)
        return _parsed.get(
            stamp, lambda: parse_problem_set(self._workspace.read("sets", name), f"{name}.json")
        )

    def add(self, name: str, problems: ProblemSet) -> str:
        """Returns its name, which replaces no other's."""
        with self._workspace.changing():
            name = free_name(name, self.names())
            self._note(Rename(name, ""))
            self._workspace.write("sets", name, problems.to_json().encode(), overwrite=False)
            return name

    def change(self, name: str, change: Callable[[ProblemSet], ProblemSet]) -> tuple[ProblemSet, ProblemSet]:
        """It applies to the set as it is now, so that another tab's work is kept. Returns it before and after."""
        with self._workspace.changing():
            before = self.load(name)
            if (after := change(before)) != before:
                self._workspace.write("sets", name, after.to_json().encode(), overwrite=True)
            return before, after

    def rename(self, name: str, typed: str) -> str:
        with self._workspace.changing():
            new, others = safe_name(typed), [other for other in self.names() if other != name]
            if new != free_name(new, others):
                raise InputError(f"You already have a problem set called {quoted(new)}.")
            # By way of a free name, as some systems take “a” and “A” for one file.
            passing = self.add(new, self.load(name))
            self._note(Rename(name, passing))
            self._workspace.delete("sets", name)
            return passing if passing == new else self.rename(passing, new)

    def renames(self) -> list[Rename]:
        """Oldest first. By them a tab of any process finds the set that it has open."""
        if _RENAMES not in self._workspace.names("renames"):
            return []
        lines = decode(self._workspace.read("renames", _RENAMES), f"{_RENAMES}.tsv").split("\n")
        return [Rename(*line.split("\t", 1)) for line in lines if "\t" in line]

    def _note(self, rename: Rename) -> None:
        text = "".join(f"{old}\t{new}\n" for old, new in [*self.renames(), rename])
        self._workspace.write("renames", _RENAMES, text.encode(), overwrite=True)
