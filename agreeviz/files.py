"""Bytes to text within the size limit, and writes that are all or nothing."""

import codecs
import gzip
import io
import json
import os
import re
import stat
import sys
import time
import uuid
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from agreeviz.errors import MAX_TEXT_BYTES, InputError

_GZIP = b"\x1f\x8b"
START = 512  # bytes, which tell what a file is
_OR_WINDOWS_1252 = "agreeviz-windows-1252"
_NOT_WESTERN = re.compile(rb"[\xc0-\xff]{4}|.{0,20}\x00", re.DOTALL)  # a word in another alphabet, or no text
_CHUNK = 1 << 20
_LONGEST_WRITE, _PAUSES = 60, (0.02, 0.1, 0.3, 0.6, 1)  # seconds


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    try:
        _check_size(path.stat().st_size, path.name, limit)
        with path.open("rb") as file:
            data = file.read(limit + 1)  # a pipe has no size to check first
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    _check_size(len(data), path.name, limit)
    return data


def read_start(path: Path) -> bytes:
    """Gzipped or not. Nothing, if it cannot be read: reading it whole will say why."""
    with suppress(OSError, EOFError, zlib.error), path.open("rb") as file:
        return (gzip.GzipFile(fileobj=file) if file.peek().startswith(_GZIP) else file).read(START)
    return b""


def ungzipped(data: bytes, name: str, limit: int = MAX_TEXT_BYTES) -> bytes:
    if data.startswith(_GZIP):
        data = _gunzip(data, name, limit)
    _check_size(len(data), name, limit)
    return data


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """For the bytes that are not UTF-8, since Word and Excel save text in it."""
    if not isinstance(error, UnicodeDecodeError) or error.encoding != "utf-8":
        raise error
    if _NOT_WESTERN.match(error.object, error.start):
        raise error
    try:
        return error.object[error.start : error.end].decode("cp1252"), error.end
    except UnicodeDecodeError:
        raise error from None


codecs.register_error(_OR_WINDOWS_1252, _as_windows_1252)


def decode(data: bytes, name: str, limit: int = MAX_TEXT_BYTES) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file, gzipped or not."""
    data = ungzipped(data, name, limit)
    _refuse_archive(data[:START], name)
    try:
        return data.decode(json.detect_encoding(data), _OR_WINDOWS_1252)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name} is not UTF-8, UTF-16 or Windows-1252 text (line {line}). Save it as plain text with the "
            "encoding UTF-8; from a spreadsheet, choose “CSV UTF-8” or copy and paste the cells."
        ) from None


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a file that `decode` would take, without holding them all. The size is checked first."""
    try:
        with path.open("rb") as file:
            zipped = file.read(2) == _GZIP
            file.seek(0)
            stream = gzip.GzipFile(fileobj=file) if zipped else file
            while stream.read(_CHUNK):
                _check_size(stream.tell(), path.name, MAX_TEXT_BYTES)
            stream.seek(0)
            _refuse_archive(start := stream.read(START), path.name)
            encoding = json.detect_encoding(start[:4])
            stream.seek(0)
            yield from io.TextIOWrapper(stream, encoding, _OR_WINDOWS_1252)
    except (OSError, EOFError, zlib.error, UnicodeDecodeError):
        decode(read_bytes(path), path.name)  # fails too, with a message that names the cause and the line
        raise


def _refuse_archive(start: bytes, name: str) -> None:
    if start.startswith((b"PK\x03\x04", b"PK\x05\x06")) or start[257:262] == b"ustar":
        raise InputError(
            f"{name} is an archive. Unpack it, and choose a file inside, such as one that ends in .conllu."
        )


def _gunzip(data: bytes, name: str, limit: int) -> bytes:
    try:
        # Measure first and keep nothing, so that a file past the limit costs no memory.
        with gzip.open(io.BytesIO(data)) as stream:
            while stream.read(_CHUNK):
                _check_size(stream.tell(), name, limit)
        return gzip.decompress(data)
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{name} is a damaged or incomplete gzip file.") from None


def _check_size(size: int, name: str, limit: int) -> None:
    if size > limit:
        raise InputError(f"{name} holds more than {limit / 1e6:g} MB of text, which is the limit.")


def check_writable(path: Path, *, overwrite: bool) -> None:
    """Refuse before long work, not after it."""
    if path.is_dir():
        raise InputError(f"{path} is a folder: name a file to write.")
    if os.path.lexists(path) and not overwrite:
        raise InputError(f"{path} already exists. Choose another name, or add --force to replace it.")
    if _is_stream(path):
        return
    nearest = next(folder for folder in _target(path).parents if folder.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise InputError(f"Cannot write {path}: {nearest} is not a folder that you can write to.")


def write_bytes(path: Path, data: bytes, *, overwrite: bool) -> None:
    """A file appears whole or not at all. Only contents are replaced: a link, a pipe and permissions stay."""
    try:
        if os.path.lexists(path) and not overwrite:
            raise InputError(f"{path.name} already exists.")
        if _is_stream(path):
            path.write_bytes(data)
        else:
            _write_whole(_target(path), data, overwrite)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def _is_stream(path: Path) -> bool:
    """A pipe or a device, such as /dev/stdout."""
    return path.exists() and not path.is_file() and not path.is_dir()


def _target(path: Path) -> Path:
    """Where any links lead."""
    target = Path(os.path.realpath(path))
    if target.is_symlink():
        raise InputError(f"Cannot write {path}: it is a link that leads in a circle.")
    return target


def _write_whole(path: Path, data: bytes, overwrite: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_leftovers(path.parent)
    partial, old = path.with_name(f".{uuid.uuid4().hex}.part"), path.stat() if path.exists() else None
    try:
        # What replaces a private file is never readable, even for a moment.
        partial.touch(0o600 if old else 0o666, exist_ok=False)
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old:
            _copy_access(old, partial)
        if not overwrite and path.exists():
            raise InputError(f"{path.name} already exists.")
        _replace(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def _copy_access(old: os.stat_result, new: Path) -> None:
    if sys.platform == "win32":  # where a file takes its folder's access
        return
    with suppress(OSError):  # only root can give a file away, and a memory stick has no owners
        os.chown(new, -1, old.st_gid)
        os.chown(new, old.st_uid, -1)
    withheld = 0 if new.stat().st_gid == old.st_gid else stat.S_IRWXG  # from another group
    with suppress(OSError):
        new.chmod(stat.S_IMODE(old.st_mode) & ~withheld)


def _replace(new: Path, path: Path) -> None:
    """Windows refuses while another program, such as a virus scanner, has either file open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            new.replace(path)
            return
        time.sleep(pause)
    new.replace(path)


def _remove_leftovers(folder: Path) -> None:
    """A process that is killed outright cannot remove its own partial file."""
    for partial in folder.glob(f".{'[0-9a-f]' * 32}.part"):
        with suppress(OSError):
            if time.time() - partial.stat().st_mtime > _LONGEST_WRITE:
                partial.unlink()


def write_text(path: Path, text: str, *, overwrite: bool) -> None:
    write_bytes(path, text.encode(), overwrite=overwrite)
