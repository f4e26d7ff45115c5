"""A theory is a setting of every switch. `Theory()` is the paper's model.

>>> Theory().switched(direction="down", blockers=["xcomp", "CP"]).departures()
['downward only', 'blocked by CP, xcomp']
"""

import pkgutil
from importlib import import_module
from typing import Any

from pydantic import ConfigDict, Field, RootModel, ValidationError, field_validator

from agreeviz.errors import InputError, quoted, suggestion
from agreeviz.search import theories
from agreeviz.search.constraints import Constraint
from agreeviz.search.theories.switch import Effects, Switch, Value
from agreeviz.search.visible import VisibleTree
from agreeviz.trees.sentence import Sentence


def _found_switches() -> dict[str, Switch]:
    names = {module.name for module in pkgutil.iter_modules(theories.__path__)} - {"switch"}
    switches = [import_module(f"{theories.__name__}.{name}").SWITCH for name in names]
    return {
        switch.name: switch for switch in sorted(switches, key=lambda switch: (switch.place, switch.name))
    }


SWITCHES = _found_switches()


class Theory(RootModel[dict[str, Value]]):
    """It holds only the switches that are off the paper's setting, and is stored so too."""

    model_config = ConfigDict(frozen=True)
    root: dict[str, Value] = Field(default_factory=dict)

    @field_validator("root", mode="before")
    @classmethod
    def _as_typed(cls, content: Any) -> dict[str, Value]:
        if not isinstance(content, dict):
            raise ValueError("it should hold switches and their settings")
        if unknown := [str(name) for name in content if name not in SWITCHES]:
            raise ValueError(f"{quoted(unknown[0])} is not a switch.{suggestion(unknown[0], SWITCHES)}")
        values = {name: switch.parse(content[name]) for name, switch in SWITCHES.items() if name in content}
        return {name: value for name, value in values.items() if value != SWITCHES[name].default}

    def __hash__(self) -> int:
        return hash(tuple(self.root.items()))

    def __getitem__(self, name: str) -> Value:
        return self.root.get(name, SWITCHES[name].default)

    def active(self) -> list[tuple[Switch, Value]]:
        return [(SWITCHES[name], value) for name, value in self.root.items()]

    def switched(self, **switches: object) -> "Theory":
        try:
            return Theory.model_validate(self.root | switches)
        except ValidationError as invalid:
            cause = str(invalid.errors()[0]["ctx"]["error"])
        raise InputError(f"The theory: {cause}" if cause[-1] in ".?" else f"The theory: {cause}.")

    def departures(self) -> list[str]:
        """How it differs from the paper's model, in plain words."""
        return [switch.in_words(value) for switch, value in self.active()]

    def alternatives(self, bracketed: bool, in_search: bool = False) -> dict[str, "Theory"]:
        """The theories that are one switch away, each named by it. `in_search` leaves out those for verdicts."""
        return {
            words: self.switched(**{name: value})
            for name, switch in SWITCHES.items()
            if not (in_search and switch.constraints)
            for words, value in switch.alternatives(self[name], bracketed).items()
        }

    @property
    def splits(self) -> bool:
        return any(switch.splits for switch, _ in self.active())

    @property
    def constraints(self) -> list[Constraint]:
        return [switch.constraints[value] for switch, value in self.active() if switch.constraints]

    def prepared(self, sentence: Sentence) -> Sentence:
        for switch, value in self.active():
            sentence = switch.on_sentence(value, sentence) if switch.on_sentence else sentence
        return sentence

    def effects_on(self, tree: VisibleTree) -> Effects:
        effects = Effects()
        for switch, value in self.active():
            if switch.on_tree:
                switch.on_tree(value, tree, effects)
        return effects
