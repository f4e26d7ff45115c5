"""Our findings beside WALS's. It is an outside check: nothing is fitted to it."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from agreeviz.survey.rows import Row
from agreeviz.trees.languages import WALS_FEATURES

_LEFT_OUT, _REQUIRED = "Can be left out", "Required"
# A treebank shows only whether there is a subject. WALS's other two values do not say that.
_PRONOUNS = {
    "Obligatory pronouns in subject position": _REQUIRED,
    "Optional pronouns in subject position": _LEFT_OUT,
    "Subject affixes on verb": _LEFT_OUT,
    "Subject clitics on variable host": _LEFT_OUT,
}


def _pronouns(row: Row) -> str | None:
    if not row.agreement or row.agreement.silent_subjects is None:
        return None
    return _LEFT_OUT if row.agreement.silent_subjects else _REQUIRED


OURS: dict[str, Callable[[Row], str | None]] = {
    "81A": lambda row: row.dominant_order,
    "101A": _pronouns,
    "102A": lambda row: row.agreement.person_marking if row.agreement else None,
}


class Pair(NamedTuple):
    row: Row
    ours: str
    theirs: str  # WALS's value, in our terms

    @property
    def agrees(self) -> bool:
        return self.ours == self.theirs


def pair_of(row: Row, feature: str) -> Pair | None:
    value = row.wals.get(feature, "")
    theirs = _PRONOUNS.get(value) if feature == "101A" else value
    ours = OURS[feature](row) if feature in OURS else None
    return Pair(row, ours, theirs) if ours and theirs else None


class Comparison(NamedTuple):
    feature: str
    compared: int  # languages that have a value on both sides
    disagreements: list[Pair]
    commonest: str | None  # WALS's commonest value among them
    baseline: int  # how many have it

    @property
    def title(self) -> str:
        return f"{self.feature}: {WALS_FEATURES[self.feature]}"

    @property
    def agreeing(self) -> int:
        return self.compared - len(self.disagreements)

    @property
    def said(self) -> str:
        if not self.compared:
            return "No language has both a value in WALS and one here."
        return (
            f"The same in {self.agreeing} of {self.compared} languages. "
            f"Always answering “{self.commonest}” gets {self.baseline}."
        )


def compare(rows: Sequence[Row], feature: str) -> Comparison:
    pairs = [pair for row in rows if (pair := pair_of(row, feature))]
    counts = Counter(pair.theirs for pair in pairs)
    commonest = max(sorted(counts), key=counts.__getitem__, default=None)
    disagreements = [pair for pair in pairs if not pair.agrees]
    return Comparison(feature, len(pairs), disagreements, commonest, max(counts.values(), default=0))


class Hierarchy(NamedTuple):
    models: int
    breaks: list[tuple[Row, str]]  # with how each breaks it

    @property
    def said(self) -> str:
        return f"Learned models that break the Case hierarchy: {len(self.breaks)} of {self.models}."


class Report(NamedTuple):
    comparisons: list[Comparison]
    hierarchy: Hierarchy

    def as_dict(self) -> dict[str, Any]:
        features = [
            {
                "feature": each.feature,
                "title": WALS_FEATURES[each.feature],
                "same": each.agreeing,
                "of": each.compared,
                "baseline": {"value": each.commonest, "same": each.baseline},
                "disagreements": [
                    {"code": row.key, "language": row.name, "ours": ours, "wals": row.wals[each.feature]}
                    for row, ours, _ in each.disagreements
                ],
            }
            for each in self.comparisons
        ]
        breaks = [{"code": row.key, "model": row.model, "how": how} for row, how in self.hierarchy.breaks]
        return {"wals": features, "hierarchy": {"models": self.hierarchy.models, "breaks": breaks}}


def report(rows: Sequence[Row]) -> Report:
    learned = [(row, row.agreement.hierarchy_break) for row in rows if row.agreement and row.model]
    hierarchy = Hierarchy(len(learned), [(row, how) for row, how in learned if how])
    return Report([compare(rows, feature) for feature in OURS], hierarchy)
