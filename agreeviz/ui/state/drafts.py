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
    understood: dict[str, list[list[str]]] = field(
        default_factory=dict
    )  # of a new tree's glosses, by its name
    broken_texts: dict[str | None, BrokenText] = field(default_factory=dict)  # by the tree's name

    def draw(self, name: str | None, sentence: Sentence) -> int:
        """Returns the drawing's number."""
        drawing, last = Drawing(name, sentence, [word.id for word in sentence]), max(self.drawings, default=0)
        if self.drawings.get(last) == drawing:
            return last
        self.drawings[last + 1] = drawing
        self.drawings.pop(last - _MOST_DRAWINGS, None)
        return last + 1
