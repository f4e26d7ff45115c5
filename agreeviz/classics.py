"""The classic agreement systems. Each is a folder of data in assets/classics, so adding one touches no Python."""

from functools import cache
from pathlib import Path
from typing import Any

from pydantic import Field

from agreeviz.paths import ASSETS
from agreeviz.schema import Record, parse_toml, validate

FOLDER = ASSETS / "classics"


class Rival(Record):
    """Another bundled model, or the system's own with some switches or weights changed."""

    model: str | None = None
    theory: dict[str, Any] = Field(default_factory=dict)
    weights: dict[str, float] = Field(default_factory=dict)


class System(Record):
    """Beside its system.toml, a folder has grammar.toml, examples.conllu and perhaps lesson.toml."""

    place: int  # in the gallery
    phenomenon: str  # its heading in the menu of models
    claim: str = ""  # its name among its rivals in a lesson, where its own would give it away
    rivals: dict[str, Rival]


@cache
def systems() -> dict[str, System]:
    found = {path.parent.name: _read(path) for path in FOLDER.glob("*/system.toml")}
    return dict(sorted(found.items(), key=lambda entry: (entry[1].place, entry[0])))


def _read(path: Path) -> System:
    name = f"{path.parent.name}/{path.name}"
    return validate(System, parse_toml(path.read_bytes(), name, 100_000), name)
