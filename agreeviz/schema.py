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
_SLIPS = {
    r"^\s*```": "Take out the lines of backticks.",
    r"\r.": "Its lines end in a bare carriage return: save it with Unix or Windows line ends.",
    r"(^|[=\[,{])\s*[“”‘’„«]|[”“]\s*([,\]}]|$)": "Use straight quotes, not curly quotes.",
    r"(^|[{,])\s*\w+:\w+ ?=": 'A name with a colon needs quotes, as in "case:Erg" = 8.',
    "[\u00a0\u202f]": "The line has a no-break space: type an ordinary one.",
    r"^\s*\w+( \w+)+\s*=": "Join the words of a name with an underscore.",
    r"^\s*\w+\s*:": "Write = after a name, not a colon.",
    r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\s*$": "Write true or false, in small letters.",
    r"""^[^=]*=\s*"[^"]*"\s*,""": "Several values go in square brackets.",
    r"^[^=]*=\s*\[?\s*(?!true|false)[^\W\d]": "Put each word in straight double quotes.",
    r"^\s*\[\w+\]": "A heading that is repeated needs double brackets.",
}


def parse_toml(data: bytes, name: str, limit: int) -> dict[str, Any]:
    text = decode(data, name, limit)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{name} is not valid TOML: {error}.{_advice(text, str(error))}") from None


def _advice(text: str, error: str) -> str:
    """For the line that the error names."""
    number = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(number[1]) - 1] if number else text.rstrip().rpartition("\n")[2]
    return next((f" {advice}" for slip, advice in _SLIPS.items() if re.search(slip, line)), "")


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
        entry = str(error["loc"][-1])
        nearest = suggestion(entry, _entries(kind, error["loc"][:-1]))
        if entry in kind.model_fields:
            nearest = " It belongs to the whole file: move its line above the first heading."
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
    cause = error["msg"].removeprefix("Value error, ")
    cause = re.sub("^(Input|String|Tuple) should", "it should", cause).replace(" after validation", "")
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
