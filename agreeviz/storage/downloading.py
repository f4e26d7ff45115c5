"""Official files are downloaded when a user asks, and checked against their blob ids."""

import ssl
from http.client import HTTPException
from urllib.request import urlopen

from agreeviz.errors import InputError
from agreeviz.formats.reader import Progress
from agreeviz.storage.treebanks import TreebankStore, blob_id
from agreeviz.trees.catalogue import Entry
from agreeviz.trees.treebank import Treebank

_MOST_BYTES = 200_000_000
_TIMEOUT = 15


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
