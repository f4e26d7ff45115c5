"""Parameter tables: each row is an outcome, with its count and its probability given what it is conditioned on."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from agreeviz.intervals import with_intervals
from agreeviz.paths import ASSETS
from agreeviz.rr.census import Census, Place
from agreeviz.rr.clauses import Clause, Object
from agreeviz.rr.grammar import Grammar
from agreeviz.rr.marking import UNKNOWN, UNMARKED
from agreeviz.rr.phrases import OBJ, PRD, SBJ
from agreeviz.rr.rules import BOX, outcome_text, symbol
from agreeviz.rr.summary import summarise
from agreeviz.trees.labels import value_name

_OBJECT_SPLITS = frozenset({"head", "def", "acc"})
_SPELT_OUT = {
    "Anim": "animate", "Inan": "inanimate", "Hum": "human", "Nhum": "not human", "Neg": "negative", "Pos": "positive",
    "Ela": "Elative", "Ill": "Illative", "Ade": "Adessive", "Ess": "Essive", "Tra": "Translative",
}  # fmt: skip
_RELATION_ORDER = [SBJ, PRD, OBJ, "COM", "I-COM"]


@dataclass(frozen=True)
class Table:
    rows: pd.DataFrame  # given, outcome, count, total, p, low, high; its index names a row for `places`
    places: Callable[[int], list[Place]]
    slots: Callable[[int], Collection[str]] = lambda _: ()  # those that a row is about, in the place's phrase


def _with_probabilities(rows: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    found = with_intervals(rows, rows.groupby(by)["count"].transform("sum"))
    return found.sort_values(["total", "given", "count", "outcome"], ascending=[False, True, False, True])


def parameters(grammar: Grammar) -> Table:
    counts = {**grammar.counts, **grammar.spell_out}
    rules = list(counts)
    cells = [(rule.phase, rule.given, outcome_text(rule), count) for rule, count in counts.items()]
    rows = pd.DataFrame(cells, columns=["phase", "given", "outcome", "count"])

    def slots(row: int) -> list[str]:
        names = rules[row].outcome if rules[row].phase == "configuration" else [rules[row].given]
        return [
            name.partition("@")[0] for name in names if rules[row].phase == "realization" or ":" not in name
        ]

    return Table(_with_probabilities(rows, ["phase", "given"]), lambda row: grammar.places(rules[row]), slots)


def _tally(
    census: Census,
    counts: Mapping[Any, int],
    describe: Callable[[Any], Iterable[tuple[str, str]]],
    slots: Collection[str] = (),
) -> Table:
    """`describe` gives the (given, outcome) pairs that a clause or an object counts for."""
    found: defaultdict[tuple[str, str], list[Clause | Object]] = defaultdict(list)
    for each in counts:
        for pair in describe(each):
            found[pair].append(each)
    cells = [(*pair, sum(map(counts.__getitem__, found[pair]))) for pair in found]
    groups = list(found.values())
    return Table(
        _with_probabilities(pd.DataFrame(cells, columns=["given", "outcome", "count"]), ["given"]),
        lambda row: sorted({place for each in groups[row] for place in census.places.get(each, [])}),
        lambda _: slots,
    )


def word_order(census: Census) -> Table:
    def describe(clause: Clause) -> list[tuple[str, str]]:
        return [("a transitive verb", clause.word_order)] if clause.word_order else []

    return _tally(census, census.clauses, describe, (SBJ, OBJ))


def configurations(census: Census) -> Table:
    """The left of the paper's Table 3."""

    def describe(clause: Clause) -> list[tuple[str, str]]:
        fits = clause.word_order and {*clause.configuration} - {BOX} == {SBJ, PRD, OBJ}
        return [("{OBJ,PRD,SBJ}", " ".join(clause.configuration))] if fits else []

    table = _tally(census, census.clauses, describe, (SBJ, OBJ))
    letters = {SBJ: "S", PRD: "V", OBJ: "O"}
    orders = [
        "".join(dict.fromkeys(letters.get(name, "") for name in row.split())) for row in table.rows["outcome"]
    ]
    return replace(table, rows=table.rows.assign(order=orders))


def object_realizations(census: Census) -> Table:
    """The right of the paper's Table 3."""
    return _tally(census, census.objects, lambda each: [("OBJ", symbol(each.label, "", _OBJECT_SPLITS))])


# What an object's marking may depend on. Each is empty where the treebank does not say.
FACTORS: dict[str, Callable[[Object], str]] = {
    "definiteness": lambda each: each.definiteness,
    "pronoun, name or noun": lambda each: each.kind,
    "animacy": lambda each: _SPELT_OUT.get(each.animacy, each.animacy),
    "the verb's aspect": lambda each: value_name("Aspect", each.aspect).lower(),
    "the clause's polarity": lambda each: _SPELT_OUT.get(each.polarity, each.polarity),
}


def factors_shown(census: Census) -> list[str]:
    return [
        name
        for name, value_of in FACTORS.items()
        if {value_of(each) for each in census.objects if each.kind} - {"", UNKNOWN}
    ]


def object_marking(census: Census, factor: str = "definiteness", by_marker: bool = False) -> Table:
    """By an adposition, or a Case that shows in the form. Pronouns count only where they are a factor."""

    def describe(each: Object) -> list[tuple[str, str]]:
        if not each.kind or (each.kind == "pronoun" and "pronoun" not in factor):
            return []
        marked = _SPELT_OUT.get(each.marker, value_name("Case", each.marker)) if by_marker else "marked"
        outcome = {UNMARKED: "unmarked", UNKNOWN: UNKNOWN}.get(each.marker, marked)
        return [(FACTORS[factor](each) or UNKNOWN, outcome)]

    return _tally(census, census.objects, describe)


def paradigm(census: Census) -> Table:
    """The paper's Figure 3: argument structure given clause type."""

    def describe(clause: Clause) -> list[tuple[str, str]]:
        return [(clause.mood, f"{{{','.join(sorted(clause.relations, key=_RELATION_ORDER.index))}}}")]

    return _tally(census, census.clauses, describe, _RELATION_ORDER)


def agreement(census: Census) -> Table:
    """The subject's gender given the predicate's, where both show one."""

    def describe(clause: Clause) -> list[tuple[str, str]]:
        genders = [
            value_name("Gender", gender) for gender in (clause.predicate_gender, clause.subject_gender)
        ]
        return [(f"{genders[0]} PRD", f"{genders[1]} SBJ")] if all(genders) else []

    return _tally(census, census.clauses, describe, (SBJ,))


def papers_table3(parameter: str) -> pd.DataFrame:
    printed = pd.read_csv(ASSETS / "papers" / "tsarfaty-table3.csv", comment="#")
    return printed[printed["parameter"] == parameter]


def differences(one: pd.DataFrame, other: pd.DataFrame, least_total: int) -> pd.DataFrame:
    """The outcomes of conditions that both have seen often enough, largest difference first."""
    shared = set.intersection(
        *(set(rows.loc[rows["total"] >= least_total, "given"]) for rows in (one, other))
    )
    sides = [
        rows.loc[rows["given"].isin(shared), ["given", "outcome", "count", "p"]].reset_index(names="row")
        for rows in (one, other)
    ]
    both = sides[0].merge(sides[1], how="outer", on=["given", "outcome"], suffixes=("_one", "_other"))
    both = both.fillna({"p_one": 0, "p_other": 0, "count_one": 0, "count_other": 0}).astype(
        {"count_one": int, "count_other": int}
    )
    both["difference"] = both["p_one"] - both["p_other"]
    return both.sort_values("difference", key=abs, ascending=False, kind="stable", ignore_index=True)


def as_dict(
    census: Census, rows: pd.DataFrame, columns: Sequence[str] = ("phase", "given", "outcome", "count", "p")
) -> dict[str, Any]:
    summary = summarise(census)
    return {
        "word_order": summary.word_order,
        "object_marking": summary.object_marking,
        "parameters": rows[list(columns)].to_dict("records"),
    }
