"""The goal that a source names for a probe."""

from collections.abc import Sequence
from dataclasses import replace

from agreeviz.trees.labels import Layer, layered, unlayered
from agreeviz.trees.sentence import Sentence, Word, parse_pairs

CONTROLLER = "Controller"  # in MISC: the ID of the word that a probe should agree with, or 0 for the default


def stated_controller(sentence: Sentence, probe: Word, layer: Layer = None) -> int | None:
    stated = probe.misc_value(layered(CONTROLLER, layer)) or ""
    return int(stated) if stated.isdecimal() and len(stated) < 5 and int(stated) <= len(sentence) else None


def with_controller(sentence: Sentence, probe: int, layer: Layer, goal: int | None) -> Sentence:
    named = sentence[probe].with_misc(**{layered(CONTROLLER, layer): None if goal is None else str(goal)})
    return replace(sentence, words=tuple(named if word.id == probe else word for word in sentence))


def with_controllers_of(before: Sentence, after: Sentence, order: Sequence[int] | None) -> Sentence:
    """`after`, with the goals that were named before an edit. `order` has each word's old number, or 0."""
    old_ids = order or [word.id for word in before]
    if len(old_ids) != len(after):
        return after
    new_id = {"0": "0"} | {str(old): str(new) for new, old in enumerate(old_ids, 1) if old}

    def named(old: int) -> dict[str, str | None]:
        misc = parse_pairs(before[old].misc) if old else {}
        return {name: new_id.get(goal) for name, goal in misc.items() if unlayered(name) == CONTROLLER}

    words = (word.with_misc(**named(old)) for word, old in zip(after, old_ids, strict=True))
    return replace(after, words=tuple(words))
