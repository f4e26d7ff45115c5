"""What training found in each language's treebank. `agreeviz rebuild` writes it."""

import json
from functools import cache
from pathlib import Path

from agreeviz.paths import ASSETS
from agreeviz.schema import Record

SHIPPED = ASSETS / "atlas" / "agreement.json"


class SearchScores(Record):
    """On the test file. docs/results.md defines each."""

    probes: int
    goal_rate: float | None
    accuracy: float
    textbook_rule: float  # its accuracy
    always_default: float


class VerdictScores(Record):
    """Shares of the test sentences that have up to 25 words and an agreeing finite verb."""

    sentences: int
    derived: float
    ruled_out: float
    flipped_ruled_out: float | None  # with one verb's Number flipped


class Agreement(Record):
    """One language's."""

    trained_on: str  # a file's name
    tested_on: str
    credit: str
    model: str | None = None  # a bundled model's name
    why_no_model: str = ""  # in a sentence or two
    caution: str = ""  # what a user should know before trusting the model
    description: tuple[str, ...] = ()  # its agreement, in plain sentences
    search: SearchScores | None = None
    verdicts: VerdictScores | None = None
    # For WALS 101A: are pronoun subjects left out? Unknown without agreeing verbs.
    silent_subjects: bool | None = None
    # For WALS 102A, in its words: "Only the A argument", "No person marking" and so on. Unknown if not annotated.
    person_marking: str | None = None
    hierarchy_break: str = ""  # how the model breaks the Case hierarchy, if it does


def read_agreement(path: Path) -> dict[str, Agreement]:
    content = json.loads(path.read_text(encoding="utf-8"))
    return {code: Agreement.model_validate(entry) for code, entry in content.items()}


@cache
def learned_agreement() -> dict[str, Agreement]:
    """By UD's language code, for each language whose treebank was at hand."""
    return read_agreement(SHIPPED)
