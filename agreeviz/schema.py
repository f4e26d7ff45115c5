"""Checking the files that users write (models, profiles and lessons), with messages in their terms."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from agreeviz.errors import InputError, quoted, suggestion
from agreeviz.files import decode


class Record(BaseModel):
    """A misspelt key is refused, because ignoring it would silently change the results."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


R = TypeVar("R", bound=Record)


def parse_toml(data: bytes, name: str, limit: int) -> dict[str, Any]:
    text = decode(data, name, limit)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        hint = " Use straight quotes, not curly quotes." if re.search("= ?[“‘„]", text) else ""
        if re.search(r"[{,\n] ?\w+:\w+ ?=", text):
            hint += ' A name with a colon needs quotes, as in "case:Erg" = 8.'
        raise InputError(f"{name} is not valid TOML: {error}.{hint}") from None


def validate(kind: type[R], content: Any, name: str) -> R:
    if not isinstance(content, dict):
        raise InputError(f"{name} is not a {kind.__name__.lower()} file: it should hold named entries.")
    try:
        return kind.model_validate(content)
    except ValidationError as invalid:
        # A misspelt key is also a missing one; the misspelling is the cause.
        error = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
    place = " → ".join(str(part + 1 if isinstance(part, int) else part) for part in error["loc"])
    if error["type"] == "extra_forbidden":
        nearest = suggestion(str(error["loc"][-1]), _entries(kind, error["loc"][:-1]))
        raise InputError(f"{name}: “{place}” is not a known entry.{nearest}")
    if error["type"] == "missing":
        raise InputError(f"{name}: the entry “{place}” is missing.")
    if error["type"] == "tuple_type":
        heading = (
            f", with double brackets round each heading: [[{place}]]"
            if isinstance(error["input"], dict)
            else ""
        )
        raise InputError(f"{name}: {place} should be a list in square brackets{heading}.")
    cause = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    raise InputError(
        f"{name}: {place + ': ' if place else ''}{cause.rstrip('.')}{'' if cause[-1] == '?' else '.'}"
    )


def _entries(kind: type[BaseModel], place: Sequence[str | int]) -> list[str]:
    """The names that are allowed at a place in a file."""
    for name in (part for part in place if isinstance(part, str)):
        annotation: Any = kind.model_fields[name].annotation
        kind = next(iter(get_args(annotation)), annotation)
    return list(kind.model_fields)


def check_format(version: int, current: int) -> int:
    """Each format so far only adds entries to the one before, so an older file is read as it is."""
    if not 1 <= version <= current:
        readable = f"formats 1 to {current}" if current > 1 else "format 1"
        raise ValueError(f"this agreeviz reads {readable}, not {version}; a newer file needs an upgrade")
    return version


def unique(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise InputError(f"{quoted(key)} is given twice")
        entries[key] = value
    return entries
