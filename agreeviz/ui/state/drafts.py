"""What a tab has under way in Build, beside the saved trees themselves."""

from dataclasses import dataclass, field
from typing import NamedTuple

from agreeviz.trees.sentence import Sentence

_MOST_DRAWINGS = 30


@dataclass
class Drawing:
    """A tree that was put on screen. Events name the drawing that they were made on, however late they come."""

    name: str | None  # None while it is not saved
    sentence: Sentence  # with this tab's later edits, and no other tab's unless they were merged
    numbers: list[int]  # for each word of `sentence`, its number on screen, or 0 if it came later


class BrokenText(NamedTuple):
    """Typed CoNLL-U that cannot be read."""

    text: str
    fault: str
    typed_over: Sentence


@dataclass
class Drafts:
    drawings: dict[int, Drawing] = field(default_factory=dict)
    selected: int = 1
    refusal: str = ""
    broken_texts: dict[str | None, BrokenText] = field(default_factory=dict)  # by the tree's name

    def draw(self, name: str | None, sentence: Sentence) -> int:
        """Returns the drawing's number."""
        drawing, last = Drawing(name, sentence, [word.id for word in sentence]), max(self.drawings, default=0)
        if self.drawings.get(last) == drawing:
            return last
        self.drawings[last + 1] = drawing
        self.drawings.pop(last - _MOST_DRAWINGS, None)
        return last + 1

    def follow(
        self, drawing: Drawing, name: str | None, after: Sentence, order: list[int] | None
    ) -> list[int]:
        """Bring the drawings up to date with this tab's own edit. `order` has each word's number before it."""
        old_name, before = drawing.name, drawing.sentence
        if order is None:
            same_order = sum(a.form != b.form for a, b in zip(before, after, strict=False)) <= 1
            order = [word.id if same_order and len(before) == len(after) else 0 for word in after]
        for other in self.drawings.values():
            if (other.name, other.sentence) == (old_name, before):
                other.name, other.sentence = name, after
                other.numbers = [other.numbers[number - 1] if number else 0 for number in order]
        return order
