"""What a user deleted or replaced, kept so that it can be brought back."""

import time
from typing import NamedTuple

from agreeviz.errors import InputError
from agreeviz.storage.workspace import KINDS, Kind, OutOfRoom, Workspace, safe_name

DAYS_KEPT = 30


class Deleted(NamedTuple):
    nanoseconds: int  # when it was deleted
    kind: Kind
    name: str

    @property
    def file(self) -> str:
        return f"{self.nanoseconds} {self.name}"


class Trash:
    def __init__(self, store: Workspace) -> None:
        self._store = store

    def items(self, *kinds: Kind) -> list[Deleted]:
        """The newest first."""
        parts = [(kind, *file.partition(" ")) for kind in kinds for file in self._store.names(kind)]
        found = [Deleted(int(when), kind, name) for kind, when, _, name in parts if when.isdecimal() and name]
        return sorted(found, reverse=True)

    def put(self, kind: Kind, name: str, data: bytes) -> Deleted:
        item = Deleted(time.time_ns(), kind, safe_name(name))
        for old in self.items(*KINDS):
            if item.nanoseconds - old.nanoseconds > DAYS_KEPT * 86_400 * 10**9:
                self.forget(old)
        while True:
            try:
                self._store.write(kind, item.file, data, overwrite=False)
                return item
            except OutOfRoom:
                if not (older := self.items(*KINDS)):
                    raise
                self.forget(older[-1])

    def read(self, item: Deleted) -> bytes:
        if item not in self.items(item.kind):
            raise InputError(f"“{item.name}” has already been brought back.")
        return self._store.read(item.kind, item.file)

    def forget(self, item: Deleted) -> None:
        self._store.delete(item.kind, item.file)
