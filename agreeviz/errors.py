"""The one error that users see, and the limits that raise it."""

from collections.abc import Iterable
from difflib import get_close_matches

MAX_TEXT_BYTES = 500_000_000
MAX_WORDS = 1_000
MAX_STEPS = 50
MAX_WEIGHT = 1_000


class InputError(ValueError):
    """Something the user gave cannot be used. The message is written for them."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or nothing if none is near."""
    by_lower = {candidate.lower(): candidate for candidate in known}
    nearest = get_close_matches(name.lower(), by_lower, n=1, cutoff=0.5)
    return f" Did you mean {by_lower[nearest[0]]}?" if nearest else ""


def quoted(text: str, limit: int = 40) -> str:
    """Users' text, short enough for a message."""
    return f"“{text[:limit]}…”" if len(text) > limit else f"“{text}”"
