"""Where a user's treebanks, models, trees and other work are kept: a folder, or memory for a visitor."""

import hashlib
import re
import threading
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from typing import Literal, get_args

from filelock import FileLock, Timeout

from agreeviz.errors import InputError
from agreeviz.files import read_bytes, write_bytes
from agreeviz.paths import data_folder

Kind = Literal["treebanks", "models", "trees", "lessons", "sets", "renames", "reviews"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_ENDINGS: dict[Kind, str] = {
    "treebanks": ".conllu",
    "models": ".json",
    "trees": ".conllu",
    "lessons": ".toml",
    "sets": ".json",
    "renames": ".tsv",
    "reviews": ".json",
}
_UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_LONGEST_NAME = 60
_LONGEST_WAIT = 60  # seconds, for another process
VISITOR_MEGABYTES = 10


def safe_name(name: str) -> str:
    """A name that can be a file's on Linux, macOS and Windows."""
    name = _UNSAFE.sub("-", unicodedata.normalize("NFC", name))[:_LONGEST_NAME].strip(". ") or "unnamed"
    return f"_{name}" if _WINDOWS_DEVICE.fullmatch(name) else name


def free_name(name: str, taken: Iterable[str]) -> str:
    """`name`, or `name (2)` and so on. Letter case does not tell files apart on every system."""
    used, name = {other.casefold() for other in taken}, safe_name(name)
    numbered = (f"{name[: _LONGEST_NAME - 7]} ({number})" if number > 1 else name for number in count(1))
    return next(candidate for candidate in numbered if candidate.casefold() not in used)


class OutOfRoom(InputError):
    pass


class Workspace(ABC):
    place: str  # where things are kept, in words

    def __init__(self) -> None:
        self.thread_lock = threading.RLock()  # enough for reading, as a file is replaced whole

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Keeps every other writer out. Hold it from reading something until what follows from it is written."""
        with self.thread_lock:
            yield

    @abstractmethod
    def names(self, kind: Kind) -> list[str]: ...

    @abstractmethod
    def read(self, kind: Kind, name: str) -> bytes: ...

    @abstractmethod
    def write(self, kind: Kind, name: str, data: bytes, *, overwrite: bool) -> None:
        """All or nothing."""

    @abstractmethod
    def delete(self, kind: Kind, name: str) -> None: ...

    @abstractmethod
    def stamp(self, kind: Kind, name: str) -> Hashable:
        """Equal stamps mean equal contents, so a stamp can key a cache."""


class FolderWorkspace(Workspace):
    def __init__(self, folder: Path | None = None) -> None:
        super().__init__()
        self.folder = folder or data_folder()
        self.place = str(self.folder)
        self._file_lock = FileLock(self.folder / ".lock", timeout=_LONGEST_WAIT)

    @contextmanager
    def changing(self) -> Iterator[None]:
        with self.thread_lock, ExitStack() as held:
            try:
                self.folder.mkdir(parents=True, exist_ok=True)
                held.enter_context(self._file_lock)
            except Timeout:
                raise InputError(f"Another agreeviz is still writing to {self.folder}. Try again.") from None
            except OSError as error:
                raise InputError(f"Cannot write to {self.folder}: {error.strerror}.") from None
            yield

    def path(self, kind: Kind, name: str) -> Path:
        if _UNSAFE.search(name):
            raise InputError(f'“{name}” cannot be a name: it has one of the characters <>:"/\\|?*.')
        return self.folder / kind / f"{name}{_ENDINGS[kind]}"

    def names(self, kind: Kind) -> list[str]:
        """Without folders, and links that lead nowhere."""
        found = (self.folder / kind).glob(f"*{_ENDINGS[kind]}")
        return sorted(path.stem for path in found if path.is_file() and not _UNSAFE.search(path.stem))

    def read(self, kind: Kind, name: str) -> bytes:
        return read_bytes(self.path(kind, name))

    def write(self, kind: Kind, name: str, data: bytes, *, overwrite: bool) -> None:
        with self.changing():
            write_bytes(self.path(kind, name), data, overwrite=overwrite)

    def delete(self, kind: Kind, name: str) -> None:
        with self.changing():
            self.path(kind, name).unlink(missing_ok=True)

    def stamp(self, kind: Kind, name: str) -> Hashable:
        path = self.path(kind, name)
        try:
            status = path.stat()
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from None
        return path, status.st_mtime_ns, status.st_size, status.st_ino


class MemoryWorkspace(Workspace):
    place = "the app's memory"

    def __init__(self, limit: int) -> None:
        super().__init__()
        self._limit = limit
        self._files: dict[tuple[Kind, str], tuple[bytes, bytes]] = {}  # the data and its hash

    def names(self, kind: Kind) -> list[str]:
        return sorted(name for other, name in list(self._files) if other == kind)

    def _entry(self, kind: Kind, name: str) -> tuple[bytes, bytes]:
        if (kind, name) not in self._files:
            raise InputError(f"There is nothing called “{name}” among your {kind}.")
        return self._files[kind, name]

    def read(self, kind: Kind, name: str) -> bytes:
        return self._entry(kind, name)[0]

    def write(self, kind: Kind, name: str, data: bytes, *, overwrite: bool) -> None:
        if (kind, name) in self._files and not overwrite:
            raise InputError(f"{name} already exists.")
        others = sum(len(held) for key, (held, _) in list(self._files.items()) if key != (kind, name))
        if others + len(data) > self._limit:
            raise OutOfRoom(f"A visitor can keep {self._limit / 1e6:g} MB in all. Remove something first.")
        self._files[kind, name] = data, hashlib.sha256(data).digest()

    def delete(self, kind: Kind, name: str) -> None:
        self._files.pop((kind, name), None)

    def stamp(self, kind: Kind, name: str) -> Hashable:
        return name, self._entry(kind, name)[1]
