"""The figures by which languages can be sorted and charted."""

from collections.abc import Callable
from typing import NamedTuple

from agreeviz.intervals import wilson
from agreeviz.rr.typology import LEAST_CLAUSES, Estimate
from agreeviz.survey.rows import Row


class Measure(NamedTuple):
    heading: str  # of its column
    title: str  # of its axis
    of: Callable[[Row], Estimate | None]
    is_share: bool = True

    def shown(self, value: float) -> str:
        return f"{value:.1%}" if self.is_share else f"{value:.2f}"

    def tick(self, value: float) -> str:
        return f"{value:.0%}" if self.is_share else f"{value:g}"

    def value(self, row: Row) -> float | None:
        estimate = self.of(row)
        return estimate.value if estimate else None


def _share(count: int, total: int) -> Estimate | None:
    if total < LEAST_CLAUSES:
        return None
    low, high = map(float, wilson(count / total, total))
    return Estimate(count / total, low, high)


def _freedom(row: Row) -> Estimate | None:
    return row.summary.position.freedom if row.summary and row.summary.position else None


def _marking(row: Row) -> Estimate | None:
    return row.summary.position.marking if row.summary and row.summary.position else None


def _before(first: str, second: str) -> Callable[[Row], Estimate | None]:
    def share(row: Row) -> Estimate | None:
        orders = row.summary.word_order if row.summary else {}
        count = sum(count for order, count in orders.items() if order.index(first) < order.index(second))
        return _share(count, sum(orders.values()))

    return share


def _marked(*kinds: str) -> Callable[[Row], Estimate | None]:
    def share(row: Row) -> Estimate | None:
        marking = row.summary.object_marking if row.summary else {}
        counts = [marking[kind] for kind in kinds or marking if kind in marking]
        marked = sum(each["marked"] for each in counts)
        return _share(marked, marked + sum(each["unmarked"] for each in counts))

    return share


def _score(name: str) -> Callable[[Row], Estimate | None]:
    def share(row: Row) -> Estimate | None:
        if not (row.model and row.agreement and (scores := row.agreement.search)):
            return None
        value = getattr(scores, name)
        return None if value is None else Estimate(value, value, value)

    return share


MEASURES = {
    "freedom": Measure("Order freedom", "Freedom of word order (bits)", _freedom, is_share=False),
    "marking": Measure("Role marking", "What marking tells about the role (bits)", _marking, is_share=False),
    "object_first": Measure("Object before verb", "Object before verb", _before("O", "V")),
    "subject_first": Measure("Subject before verb", "Subject before verb", _before("S", "V")),
    "marked": Measure("Objects marked", "Objects that are marked", _marked()),
    "definite": Measure("Definite marked", "Definite objects that are marked", _marked("definite")),
    "indefinite": Measure("Indefinite marked", "Indefinite objects that are marked", _marked("indefinite")),
    "accuracy": Measure("Model", "Accuracy of the model", _score("accuracy")),
    "textbook_rule": Measure("Rule", "Accuracy of the textbook rule", _score("textbook_rule")),
    "always_default": Measure("Default", "Accuracy of always taking the default", _score("always_default")),
    "goal_rate": Measure(
        "Goal rate", "How often the model finds the rule's goal, where the rule works", _score("goal_rate")
    ),
}
IN_TABLES = ("freedom", "marking", "marked", "accuracy", "textbook_rule", "always_default")
