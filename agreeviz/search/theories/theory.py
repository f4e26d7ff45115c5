"""Theories as switches. Each is this project's extension: the defaults are the paper's model.

>>> Theory().switched(direction="down", blockers=["xcomp", "CP"])
"""

from typing import Annotated, Any, Literal

from pydantic import Field, field_validator, model_validator

from agreeviz.schema import Record, validate

# Each switch's settings in plain words, the paper's first.
SETTINGS = {
    "dialect": {"butt": "Butt's dialect", "bhatt": "Bhatt's dialect, with parasitic infinitives"},
    "conjuncts": {"first": "the first conjunct's features", "mixed": "resolved or closest-conjunct features"},
    "direction": {"both": "up and down", "down": "downward only", "up": "upward only"},
    "search": {"soft": "soft search", "greedy": "greedy search"},
}


class Theory(Record):
    dialect: Literal["butt", "bhatt"] = "butt"
    conjuncts: Literal["first", "mixed"] = "first"
    direction: Literal["both", "down", "up"] = "both"
    search: Literal["soft", "greedy"] = "soft"
    blockers: Annotated[tuple[str, ...], Field(max_length=100)] = ()  # relations and categories

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, content: Any) -> Any:
        if not isinstance(content, dict):
            return content
        return {
            key: value
            if not isinstance(value, str)
            else value.replace(",", " ").split()
            if key == "blockers"
            else value.strip().lower()
            for key, value in content.items()
        }

    @field_validator("blockers")
    @classmethod
    def _as_a_set(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(sorted({name.strip() for name in names} - {""}))

    def switched(self, **switches: object) -> "Theory":
        return validate(Theory, self.model_dump() | switches, "The theory")

    def departures(self) -> list[str]:
        """How it differs from the paper's model, in plain words."""
        changed = self.model_dump(exclude_defaults=True)
        return [
            f"blocked by {', '.join(value)}" if name == "blockers" else SETTINGS[name][value]
            for name, value in changed.items()
        ]
