"""What belongs to a user and is shared by all their tabs: saved work, the trash, and running jobs."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from agreeviz.errors import MAX_TEXT_BYTES
from agreeviz.files import decode
from agreeviz.formats.reader import parse_treebank
from agreeviz.jobs import Job, Progress
from agreeviz.lessons.store import LessonStore
from agreeviz.problems.store import SetStore
from agreeviz.search.model.files import bundled_names
from agreeviz.search.model.model import Model
from agreeviz.search.model.provenance import Checkpoint
from agreeviz.storage.collection import Collection
from agreeviz.storage.trash import Deleted, Trash
from agreeviz.storage.treebanks import TreebankStore
from agreeviz.storage.workspace import (
    VISITOR_MEGABYTES,
    FolderWorkspace,
    Kind,
    MemoryWorkspace,
    Workspace,
    free_name,
)
from agreeviz.ui.server.streamlit_internals import is_connected

if TYPE_CHECKING:
    from agreeviz.corpus.audit import Audit

T = TypeVar("T")
VISITOR_BYTES = VISITOR_MEGABYTES * 1_000_000
_OWNER_SECONDS, _VISITOR_SECONDS = 6 * 3600, 60  # of work, for one job
_SECONDS_TO_RELOAD = 10


class TrainingRun(NamedTuple):
    job: Job[str]  # its result is the name that the model was saved under
    history: list[Checkpoint]
    epochs: int
    source: str


class AuditRun(NamedTuple):
    job: "Job[Audit]"
    treebank: int  # its identity
    model: Model | None


@dataclass
class BrowserCopies:
    """A visitor's tree files are also kept in their browser, each under a key of its own."""

    keys: dict[str, str] = field(default_factory=dict)  # by file
    deleted: set[str] = field(default_factory=set)


class User:
    def __init__(self, workspace: Workspace, trash: Workspace, *, is_owner: bool) -> None:
        self.is_owner, self.workspace, self.trash = is_owner, workspace, Trash(trash)
        self.treebanks = TreebankStore(workspace, MAX_TEXT_BYTES if is_owner else VISITOR_BYTES)
        self.trees = Collection(workspace)
        self.sets = SetStore(workspace)
        self.lessons = LessonStore(workspace, self.trash)
        self.training: TrainingRun | None = None
        self.audit: AuditRun | None = None
        self.downloads: dict[str, Job[str]] = {}  # by treebank; each result says what was added
        self.browser_copies = BrowserCopies()
        self._sessions, self._last_seen = set[str](), time.monotonic()

    def start(self, work: Callable[[Progress], T], *, takes_turns: bool = True) -> Job[T]:
        """A visitor's job ends when they leave. The owner's goes on, since its result is saved on their machine."""
        if self.is_owner:
            return Job(work, _OWNER_SECONDS, takes_turns=takes_turns)
        return Job(work, _VISITOR_SECONDS, self._is_here)

    def _is_here(self) -> bool:
        if any(map(is_connected, self._sessions)):
            self._last_seen = time.monotonic()
        return time.monotonic() - self._last_seen < _SECONDS_TO_RELOAD

    def note_session(self, session: str) -> None:
        self._sessions = {*filter(is_connected, self._sessions), session}
        self._last_seen = time.monotonic()

    def delete(self, kind: Kind, name: str) -> Deleted:
        with self.workspace.changing():
            if kind == "trees":
                item = self.trash.put(kind, self.trees.title(name), self.trees.as_text(name).encode())
                self.trees.remove(name)
            else:
                item = self.trash.put(kind, name, self.workspace.read(kind, name))
                self.workspace.delete(kind, name)
        return item

    def restore(self, item: Deleted) -> str:
        """Returns its name, which is the old one unless something else has taken that."""
        with self.workspace.changing():
            data = self.trash.read(item)
            if item.kind == "trees":
                name = self.trees.take_in(parse_treebank(decode(data, item.name)))[0]
            else:
                reserved = bundled_names() if item.kind == "models" else []
                name = free_name(item.name, [*self.workspace.names(item.kind), *reserved])
                self.workspace.write(item.kind, name, data, overwrite=False)
            self.trash.forget(item)
        return name


@cache
def owner() -> User:
    workspace = FolderWorkspace()
    return User(workspace, FolderWorkspace(workspace.folder / "deleted"), is_owner=True)


def new_visitor() -> User:
    return User(MemoryWorkspace(VISITOR_BYTES), MemoryWorkspace(VISITOR_BYTES), is_owner=False)
