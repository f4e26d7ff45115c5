"""What the user has decided about a treebank's suspects."""

import hashlib
import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from pydantic import Field, field_validator

from agreeviz.corpus.audit import Suspect
from agreeviz.errors import InputError
from agreeviz.files import decode
from agreeviz.formats.writer import to_conllu
from agreeviz.schema import Record, check_format, validate
from agreeviz.storage.workspace import Workspace, safe_name
from agreeviz.trees.labels import unlayered
from agreeviz.trees.sentence import Sentence

FORMAT = 2  # adds with_row
Decision = Literal["probe", "goal", "fine"]


@lru_cache(maxsize=1 << 12)
def fingerprint(sentence: Sentence) -> str:
    """A mark is on a sentence as it was, so it cannot reach another that takes its place or its ID."""
    return hashlib.sha256(to_conllu([sentence]).encode()).hexdigest()[:16]


class Mark(Record):
    decision: Decision
    word: int = 0  # the word to correct, with its feature and the new value
    feature: str = ""
    value: str = ""
    with_row: bool = False  # made for a row of several suspects at once


class Review(Record):
    format: int
    marks: dict[str, dict[str, Mark]] = Field(default_factory=dict)  # by sentence, then by probe and feature

    @field_validator("format")
    @classmethod
    def _readable(cls, version: int) -> int:
        return check_format(version, FORMAT)

    def mark(self, suspect: Suspect) -> Mark | None:
        return self.marks.get(fingerprint(suspect.sentence), {}).get(mark_key(suspect))

    def decision(self, suspect: Suspect) -> Decision | None:
        mark = self.mark(suspect)
        return mark.decision if mark else None

    def decided_alone(self, suspect: Suspect) -> bool:
        mark = self.mark(suspect)
        return mark is not None and not mark.with_row

    def left_to_row(self, row: Sequence[Suspect]) -> Sequence[Suspect]:
        """Whom a row's buttons decide for: not those decided one by one, unless the row shows their decision."""
        left = [each for each in row if not self.decided_alone(each)]
        return left if left or len(set(map(self.decision, row))) > 1 else row

    def shown(self, row: Sequence[Suspect]) -> Decision | None:
        """Which of the row's buttons is down."""
        decisions = set(map(self.decision, self.left_to_row(row)))
        return decisions.pop() if len(decisions) == 1 else None

    def pressed(self, row: Sequence[Suspect], decision: Decision, grouped: bool) -> "Review":
        """A second press takes the decision back."""
        again = self.shown(row) == decision
        if grouped and not again and all(map(self.decided_alone, row)):
            raise InputError("Each of these has its own decision. Press “See all” to change them.")
        marks = {sentence: dict(own) for sentence, own in self.marks.items()}
        for suspect in self.left_to_row(row):
            own = marks.setdefault(fingerprint(suspect.sentence), {})
            own.pop(mark_key(suspect), None)
            if not again:
                own[mark_key(suspect)] = _mark(suspect, decision).model_copy(update={"with_row": grouped})
        return Review(format=FORMAT, marks={sentence: own for sentence, own in marks.items() if own})


def mark_key(suspect: Suspect) -> str:
    return f"{suspect.pair.probe} {suspect.pair.feature}"


def _mark(suspect: Suspect, decision: Decision) -> Mark:
    pair = suspect.pair
    if decision == "probe":
        return Mark(decision=decision, word=pair.probe, feature=pair.feature, value=pair.expected)
    if decision == "goal":
        return Mark(decision=decision, word=pair.goal, feature=unlayered(pair.feature), value=pair.has)
    return Mark(decision=decision)


def load_review(workspace: Workspace, treebank: str) -> Review:
    if (name := safe_name(treebank)) not in workspace.names("reviews"):
        return Review(format=FORMAT)
    try:
        return validate(
            Review, json.loads(decode(workspace.read("reviews", name), name)), f"The review of {name}"
        )
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"The review of {name} is not valid JSON: {error}.") from None


def decide(
    workspace: Workspace, treebank: str, row: Sequence[Suspect], decision: Decision, grouped: bool = False
) -> None:
    with workspace.changing():
        review = load_review(workspace, treebank).pressed(row, decision, grouped)
        content = review.model_dump_json(indent=1, exclude_defaults=True)
        workspace.write("reviews", safe_name(treebank), content.encode(), overwrite=True)
