"""Official Universal Dependencies files, downloaded when a user asks and checked against their blob ids."""

import csv
import os
import ssl
from functools import cache
from http.client import HTTPException
from typing import NamedTuple
from urllib.request import urlopen

from agreeviz.errors import InputError, suggestion
from agreeviz.paths import ASSETS
from agreeviz.trees.reader import Progress
from agreeviz.trees.store import TreebankStore, blob_id, treebank_name
from agreeviz.trees.treebank import Treebank

_SOURCE = "https://raw.githubusercontent.com/UniversalDependencies"
_MOST_BYTES = 200_000_000
_TIMEOUT = 15


class Entry(NamedTuple):
    treebank: str
    tag: str
    licence: str
    file: str
    git_blob_sha1: str

    @property
    def name(self) -> str:
        """Among the user's treebanks."""
        return treebank_name(self.file)

    @property
    def url(self) -> str:
        source = os.environ.get("AGREEVIZ_MIRROR") or _SOURCE
        return f"{source.rstrip('/')}/{self.treebank}/{self.tag}/{self.file}"

    @property
    def credit(self) -> str:
        return f"The annotators named at https://github.com/UniversalDependencies/{self.treebank}"


@cache
def catalogue() -> list[Entry]:
    lines = (ASSETS / "catalogue.tsv").read_text(encoding="utf-8").splitlines()
    return [
        Entry(**row) for row in csv.DictReader((x for x in lines if not x.startswith("#")), delimiter="\t")
    ]


def find_entries(name: str) -> list[Entry]:
    """One file by its name, or all of a treebank's by UD_Hindi-HDTB, Hindi-HDTB or hi_hdtb."""

    def names(entry: Entry) -> list[str]:
        return [entry.treebank, entry.treebank[3:], entry.name.partition("-")[0], entry.name, entry.file]

    if found := [entry for entry in catalogue() if name.casefold() in map(str.casefold, names(entry))]:
        return found
    known = [known for entry in catalogue() for known in names(entry)]
    raise InputError(f"“{name}” is not in the catalogue.{suggestion(name, known)}")


def download(entry: Entry, store: TreebankStore, progress: Progress) -> Treebank:
    """Nothing is written until the whole file has arrived and proved to be the official one."""
    import truststore  # the system's certificates: python.org's Python for macOS comes with none

    data = bytearray()
    try:
        with urlopen(
            entry.url, timeout=_TIMEOUT, context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        ) as response:
            while len(data) <= _MOST_BYTES and (chunk := response.read1(1 << 18)):
                data += chunk
                progress(
                    0.8 * len(data) / (len(data) + (1 << 22 if response.length is None else response.length))
                )
    except (OSError, HTTPException, ValueError) as error:
        cause = getattr(error, "reason", error)
        silent = isinstance(cause, TimeoutError)
        raise _failure(
            entry, f"the server sent nothing for {_TIMEOUT} seconds" if silent else str(cause)
        ) from None
    if blob_id(bytes(data)) != entry.git_blob_sha1:
        raise _failure(entry, "what arrived is incomplete or not the official file")
    return store.add(entry.file, bytes(data), lambda share: progress(0.8 + 0.2 * share))


def _failure(entry: Entry, cause: str) -> InputError:
    return InputError(
        f"Could not download {entry.file}: {cause}. Nothing was saved. To add it by hand, save {entry.url} "
        f"and upload it on the Treebanks page, or run: agreeviz treebanks add {entry.file}"
    )
