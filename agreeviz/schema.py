"""Checking the files that users write (models and profiles), with messages in their terms."""

from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from agreeviz.errors import InputError, suggestion


class Record(BaseModel):
    """A misspelt key is refused, because ignoring it would silently change the results."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


R = TypeVar("R", bound=Record)


def validate(kind: type[R], content: Any, name: str) -> R:
    if not isinstance(content, dict):
        raise InputError(f"{name} is not a {kind.__name__.lower()} file: it should hold named entries.")
    try:
        return kind.model_validate(content)
    except ValidationError as invalid:
        # A misspelt key is also a missing one; the misspelling is the cause.
        error = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
    place = " → ".join(str(part) for part in error["loc"])
    if error["type"] == "extra_forbidden":
        nearest = suggestion(place, kind.model_fields) if len(error["loc"]) == 1 else ""
        raise InputError(f"{name}: “{place}” is not a known entry.{nearest}")
    if error["type"] == "missing":
        raise InputError(f"{name}: the entry “{place}” is missing.")
    cause = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    raise InputError(
        f"{name}: {place + ': ' if place else ''}{cause.rstrip('.')}{'' if cause[-1] == '?' else '.'}"
    )


def check_format(version: int, current: int) -> int:
    if version != current:
        raise ValueError(
            f"this agreeviz reads format {current}, not {version}; a newer file needs an upgrade"
        )
    return version
