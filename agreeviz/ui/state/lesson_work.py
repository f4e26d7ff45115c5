"""What a tab holds of lessons: those that links brought, and work on the user's own."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class LessonFile(NamedTuple):
    name: str
    data: bytes


@dataclass(eq=False)
class StepDraft:
    """What has been typed and chosen under Add to a lesson. The rest is as suggested."""

    number: int = 0  # a new one closes the menu
    lesson: str | None = None  # its name; "" is a new one
    lesson_title: str = ""
    ask: str = ""
    entries: dict[str, Any] = field(default_factory=dict)  # of the step


@dataclass(frozen=True, eq=False)
class LessonChange:
    lesson: str
    name: str  # what follows “Undo”: “moving step 2”
    undo: Callable[[], object]


@dataclass
class LessonWork:
    draft: StepDraft = field(default_factory=StepDraft)
    changes: list[LessonChange] = field(default_factory=list)
    lent: dict[str, bytes] = field(default_factory=dict)  # by links, for this visit only
    loaded: LessonFile | None = None  # it resembles a saved lesson, and waits to be told what to do
