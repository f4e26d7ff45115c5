"""See how grammatical agreement works. `agreeviz.api` has the names below; docs/python.md has examples."""

from typing import TYPE_CHECKING, Any

from agreeviz.errors import InputError

if TYPE_CHECKING:
    from agreeviz.api import (
        audit,
        check,
        evaluate,
        example,
        find,
        find_goals,
        infer,
        load_model,
        paradigm,
        rr_tables,
        train,
        what_if,
    )
    from agreeviz.api.inputs import read
    from agreeviz.api.languages import against_wals, atlas, download

__all__ = [
    "InputError",
    "against_wals",
    "atlas",
    "audit",
    "check",
    "download",
    "evaluate",
    "example",
    "find",
    "find_goals",
    "infer",
    "load_model",
    "paradigm",
    "read",
    "rr_tables",
    "train",
    "what_if",
]


def __getattr__(name: str) -> Any:
    """Late, so that commands that need no Torch do not wait for it."""
    if name not in __all__:
        raise AttributeError(f"module 'agreeviz' has no attribute {name!r}")
    from agreeviz import api
    from agreeviz.api import languages

    return getattr(api if hasattr(api, name) else languages, name)


def __dir__() -> list[str]:
    return __all__
