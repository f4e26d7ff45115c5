"""A treebank's word order and marking in a few figures, to set beside other languages'.

>>> shipped_summaries()["ru"].dominant_order
'SVO'
"""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from agreeviz.rr.census import Census, shipped_index
from agreeviz.rr.marking import UNKNOWN, UNMARKED
from agreeviz.rr.typology import Estimate, Position, position

LEAST_FOR_DOMINANCE = 10  # clauses


class Summary(NamedTuple):
    name: str  # a built-in language's, or the treebank's own
    code: str  # UD's for the language; empty if that is not known
    treebank: str
    credit: str
    sentences: int
    transitive_clauses: int  # verbs with a nominal subject and a nominal object
    word_order: dict[str, int]  # of those, commonest first
    object_marking: dict[str, dict[str, int]]  # nouns and names: by definiteness, then marked or unmarked
    # Only of the clauses that WALS's 81A is about: declarative, with a noun or a name for both arguments.
    noun_order: dict[str, int]
    position: Position | None  # None with too few clauses whose marking is known

    @property
    def tells_dominant_order(self) -> bool:
        """If not, no `dominant_order` means too few clauses, and not that the language has none."""
        return sum(self.noun_order.values()) >= LEAST_FOR_DOMINANCE

    @property
    def dominant_order(self) -> str | None:
        """Dryer's rule: the order that is more than twice as frequent as the next."""
        if not self.tells_dominant_order:
            return None
        (order, count), *others = Counter(self.noun_order).most_common(2)
        return order if all(count > 2 * other for _, other in others) else None


def _commonest_first(counts: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def summarise(census: Census) -> Summary:
    orders, noun_orders = Counter[str](), Counter[str]()
    for clause, count in census.clauses.items():
        if clause.word_order:
            orders[clause.word_order] += count
            if clause.between_nouns and clause.mood == "affirmative":
                noun_orders[clause.word_order] += count
    marking = {kind: {"marked": 0, "unmarked": 0} for kind in ("definite", "indefinite", UNKNOWN)}
    for each, count in census.objects.items():
        if each.kind not in ("", "pronoun") and each.marker != UNKNOWN:
            marking[each.definiteness]["unmarked" if each.marker == UNMARKED else "marked"] += count
    about = census.about
    return Summary(
        about["name"],
        about["code"],
        about["treebank"],
        about["credit"],
        about["sentences"],
        orders.total(),
        _commonest_first(orders),
        marking,
        _commonest_first(noun_orders),
        position(census),
    )


def _from_index(name: str, entry: dict[str, Any]) -> Summary:
    figures = {field: entry[field] for field in Summary._fields if field != "name"}
    if entry["position"]:
        clauses, freedom, marking = entry["position"]
        figures["position"] = Position(clauses, Estimate(*freedom), Estimate(*marking))
    return Summary(name, **figures)


@cache
def shipped_summaries() -> dict[str, Summary]:
    """By UD's language code, from the index alone."""
    return {entry["code"]: _from_index(name, entry) for name, entry in shipped_index().items()}
