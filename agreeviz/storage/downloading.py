"""Official files are downloaded when a user asks, and checked against their blob ids where those are known."""

import re
import ssl
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from http import HTTPStatus
from http.client import HTTPException
from string import ascii_lowercase
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.request import urlopen

from agreeviz.errors import InputError
from agreeviz.formats.reader import Progress
from agreeviz.storage.treebanks import TreebankStore, blob_id
from agreeviz.trees.catalogue import NO_WORDS, Entry
from agreeviz.trees.treebank import Treebank

Watcher = Callable[[Entry], AbstractContextManager[Progress]]  # shows one file's progress
_MOST_BYTES = 200_000_000
_TIMEOUT = 15
_NOT_CONLLU = re.compile(rb"^(?!#|\r?$|\d[^\t\n]*(?:\t[^\t\n]*){9}$)", re.MULTILINE)


class Fetched(NamedTuple):
    name: str | None  # among the user's treebanks, unless there is no such file
    said: str
    is_doubtful: bool = False  # it was not checked, lost sentences, or has no words


def fetch(entries: Sequence[Entry], store: TreebankStore, watch: Watcher) -> Iterator[Fetched]:
    """Some files of one treebank, each as it arrives. It is an error if the treebank has none of them."""
    missing = []
    for entry in entries:
        found = False
        for fetched in _whole_or_in_pieces(entry, store, watch):
            found = True
            yield fetched
        if not found:
            missing.append(entry)
    if missing:
        parts, first = " or ".join(entry.part for entry in missing), missing[0]
        said = f"The server has no {parts} file of {first.treebank} {first.tag}."
        if len(missing) == len(entries):
            raise InputError(f"{said} Not every treebank has every part: see {first.home}")
        yield Fetched(None, f"{said} Not every treebank has every part.")


def _whole_or_in_pieces(entry: Entry, store: TreebankStore, watch: Watcher) -> Iterator[Fetched]:
    if fetched := _one_file(entry, store, watch):
        yield fetched
    elif entry.part == "train":
        for letter in ascii_lowercase:
            if not (fetched := _one_file(entry.piece(letter), store, watch)):
                return
            yield fetched


def _one_file(entry: Entry, store: TreebankStore, watch: Watcher) -> Fetched | None:
    if copy := store.copy_of(entry.name, entry.git_blob_sha1):
        return Fetched(copy, f"{copy} is already here.")
    with watch(entry) as progress:
        treebank = download(entry, store, progress)
    if treebank is None:
        return None
    doubts = []
    if not entry.git_blob_sha1:
        doubts.append("It was not checked, as agreeviz has no checksum for it.")
    if all(word.form == "_" for sentence in treebank for word in sentence):
        doubts.append(NO_WORDS)
    return Fetched(treebank.name, " ".join([added(treebank), *doubts]), bool(doubts or treebank.problems))


def added(treebank: Treebank) -> str:
    said = f"Added {treebank.name}: {len(treebank):,} {'sentence' if len(treebank) == 1 else 'sentences'}."
    if problems := treebank.problems:
        said += f" Left out {len(problems):,}, which Explore lists. {problems[0]}"
    return said


def download(entry: Entry, store: TreebankStore, progress: Progress) -> Treebank | None:
    """Nothing is written until the whole file has arrived. None if the treebank turns out not to have it."""
    try:
        data = _receive(entry.url, lambda share: progress(0.8 * share))
    except (OSError, HTTPException, ValueError) as error:
        if isinstance(error, HTTPError) and error.code == HTTPStatus.NOT_FOUND and not entry.git_blob_sha1:
            return None
        cause = getattr(error, "reason", error)
        silent = isinstance(cause, TimeoutError)
        raise _failure(
            entry, f"the server sent nothing for {_TIMEOUT} seconds" if silent else str(cause)
        ) from None
    if not _is_whole(entry, data):
        raise _failure(entry, "what arrived is incomplete or not the official file")
    return store.add(entry.file, data, lambda share: progress(0.8 + 0.2 * share))


def _receive(url: str, progress: Progress) -> bytes:
    """Empty if less arrived than the server announced."""
    import truststore  # the system's certificates: python.org's Python for macOS comes with none

    data = bytearray()
    with urlopen(url, timeout=_TIMEOUT, context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)) as response:
        while chunk := response.read1(1 << 18):
            data += chunk
            if len(data) > _MOST_BYTES:
                raise InputError(f"it is larger than {_MOST_BYTES // 10**6} MB, which no official file is")
            progress(len(data) / (len(data) + (1 << 22 if response.length is None else response.length)))
        return b"" if data and response.length else bytes(data)


def _is_whole(entry: Entry, data: bytes) -> bool:
    if entry.git_blob_sha1:
        return blob_id(data) == entry.git_blob_sha1
    # A hotel's login page would otherwise be read as English sentences.
    return data.endswith(b"\n") and not _NOT_CONLLU.search(data)


def _failure(entry: Entry, cause: str) -> InputError:
    return InputError(
        f"Could not download {entry.file}: {cause}. It was not saved. To add it by hand, save {entry.url} "
        f"and upload it on the Treebanks page, or run: agreeviz treebanks add {entry.file}"
    )
