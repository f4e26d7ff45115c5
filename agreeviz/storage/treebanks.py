"""The user's treebanks: one list for every page and command, each treebank read once."""

import hashlib
import re
from dataclasses import replace

from agreeviz.cache import SharedCache
from agreeviz.errors import MAX_TEXT_BYTES
from agreeviz.files import decode, ungzipped
from agreeviz.formats.documents.opening import as_text_file, text_of
from agreeviz.formats.reader import Progress, parse_treebank
from agreeviz.storage.workspace import Workspace, free_name, safe_name
from agreeviz.trees.catalogue import Entry, Official
from agreeviz.trees.treebank import BUILT_IN, Treebank

_ENDINGS = re.compile(
    r"(\.(conllup?|conllx?|txt|tex|tsv|csv|psd|mrg|docx|xlsx|pdf|flextext|eaf|md|gz))+$", re.IGNORECASE
)
_WORDS_IN_MEMORY = 700_000

_read = SharedCache[Treebank](_WORDS_IN_MEMORY, lambda treebank: sum(map(len, treebank)))
_blobs = SharedCache[str](256, lambda _: 1)


def blob_id(data: bytes) -> str:
    """As git has it, whichever line endings the file was checked out with."""
    data = data.replace(b"\r\n", b"\n")
    return hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()


def treebank_name(file_name: str) -> str:
    return safe_name(_ENDINGS.sub("", file_name))


class TreebankStore:
    def __init__(self, workspace: Workspace, limit: int = MAX_TEXT_BYTES) -> None:
        self.workspace, self.limit = workspace, limit

    def names(self) -> list[str]:
        return self.workspace.names("treebanks")

    def text(self, name: str) -> str:
        return text_of(self.workspace.read("treebanks", name), name)

    def copy_of(self, name: str, blob: str) -> str | None:
        """What the official file with this git blob ID is called here. Another file may have its name.

        Without an ID, the name has to do.
        """
        if not blob:
            return name if name in self.names() else None

        def own_blob(own: str) -> str:
            return _blobs.get(
                self.workspace.stamp("treebanks", own), lambda: blob_id(self.workspace.read("treebanks", own))
            )

        return next((own for own in self.names() if own.startswith(name) and own_blob(own) == blob), None)

    def copies(self, treebank: Official) -> dict[Entry, str | None]:
        """Each of its files, with what it is called here if it is here."""
        names = [name for name in self.names() if name.startswith(treebank.stem)]
        if not names:
            return dict.fromkeys(treebank.files)
        files = (*treebank.files, *treebank.pieces_among(names))
        return {entry: self.copy_of(entry.name, entry.git_blob_sha1) for entry in files}

    def is_loaded(self, name: str) -> bool:
        return self.workspace.stamp("treebanks", name) in _read

    def load(self, name: str, progress: Progress | None = None) -> Treebank:
        stamp = self.workspace.stamp("treebanks", name)
        return _read.get(stamp, lambda: parse_treebank(self.text(name), name, progress))

    def read(self, file_name: str, data: bytes, progress: Progress | None = None) -> Treebank:
        """Without keeping it."""
        data = as_text_file(data, file_name, self.limit, progress)
        return parse_treebank(decode(data, file_name, self.limit), file_name, progress)

    def keep(self, name: str, data: bytes, treebank: Treebank) -> Treebank:
        """`treebank` is what the text file `data` was read as. Another file of the same name is never replaced."""
        as_utf8 = decode(data, name, self.limit).encode()
        # As it came, so that a corrected copy keeps its encoding and its byte-order mark.
        content = ungzipped(data, name, self.limit)
        with self.workspace.changing():
            alike = (other for other in self.names() if other.startswith(name))
            same = (other for other in alike if self.workspace.read("treebanks", other) in (content, as_utf8))
            if not (kept := next(same, None)):
                kept = free_name(name, [*self.names(), *BUILT_IN])
                self.workspace.write("treebanks", kept, content, overwrite=False)
        return _read.get(self.workspace.stamp("treebanks", kept), lambda: replace(treebank, name=kept))

    def add(self, file_name: str, data: bytes, progress: Progress | None = None) -> Treebank:
        """Keep a file that has a usable sentence. Of a document, only its text is kept."""
        data = as_text_file(data, file_name, self.limit, progress)
        return self.keep(treebank_name(file_name), data, self.read(file_name, data, progress))
