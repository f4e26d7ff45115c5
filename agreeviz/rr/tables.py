"""Parameter tables: each row is an outcome, with its count and its probability given what it is conditioned on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from agreeviz.intervals import with_intervals
from agreeviz.paths import ASSETS
from agreeviz.rr.census import Census, Place
from agreeviz.rr.clauses import BOX, Clause
from agreeviz.rr.grammar import Grammar
from agreeviz.rr.phrases import OBJ, PRD, SBJ
from agreeviz.rr.rules import Rule, symbol
from agreeviz.trees.labels import value_name

_OBJECT_SPLITS = frozenset({"head", "def", "acc"})
_RELATION_ORDER = [SBJ, PRD, OBJ, "COM", "I-COM"]


@dataclass(frozen=True)
class Table:
    rows: pd.DataFrame  # given, outcome, count, total, p, low, high; its index names a row for `places`
    places: Callable[[int], list[Place]]


def _with_probabilities(rows: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    found = with_intervals(rows, rows.groupby(by)["count"].transform("sum"))
    return found.sort_values(["total", "given", "count", "outcome"], ascending=[False, True, False, True])


def outcome_text(rule: Rule) -> str:
    """As the paper writes it: a configuration has □ for each realizational slot."""
    if rule.phase not in ("projection", "configuration"):
        return " ".join(rule.outcome)
    names = [name.partition("@")[0] for name in rule.outcome]
    return " ".join(BOX if ":" in name else name for name in names)


def parameters(grammar: Grammar) -> Table:
    counts = {**grammar.counts, **grammar.spell_out}
    rules = list(counts)
    cells = [(rule.phase, rule.given, outcome_text(rule), count) for rule, count in counts.items()]
    rows = pd.DataFrame(cells, columns=["phase", "given", "outcome", "count"])
    return Table(_with_probabilities(rows, ["phase", "given"]), lambda row: grammar.places(rules[row]))


def _tally(census: Census, describe: Callable[[Clause], Iterable[tuple[str, str]]]) -> Table:
    """`describe` gives the (given, outcome) pairs that a clause counts for."""
    found: defaultdict[tuple[str, str], list[Clause]] = defaultdict(list)
    for clause in census.clauses:
        for key in describe(clause):
            found[key].append(clause)
    cells = [(*key, sum(census.clauses[clause] for clause in clauses)) for key, clauses in found.items()]
    groups = list(found.values())
    return Table(
        _with_probabilities(pd.DataFrame(cells, columns=["given", "outcome", "count"]), ["given"]),
        lambda row: sorted({place for clause in groups[row] for place in census.places.get(clause, [])}),
    )


def word_order(census: Census) -> Table:
    return _tally(
        census, lambda clause: [("a transitive verb", order)] if (order := clause.word_order) else []
    )


def configurations(census: Census) -> Table:
    """The left of the paper's Table 3."""

    def describe(clause: Clause) -> list[tuple[str, str]]:
        fits = clause.word_order and {*clause.configuration} - {BOX} == {SBJ, PRD, OBJ}
        return [("{OBJ,PRD,SBJ}", " ".join(clause.configuration))] if fits else []

    table = _tally(census, describe)
    letters = {SBJ: "S", PRD: "V", OBJ: "O"}
    orders = [
        "".join(dict.fromkeys(letters.get(name, "") for name in row.split())) for row in table.rows["outcome"]
    ]
    return Table(table.rows.assign(order=orders), table.places)


def object_realizations(census: Census) -> Table:
    """The right of the paper's Table 3."""

    def describe(clause: Clause) -> list[tuple[str, str]]:
        return [("OBJ", symbol(found.label, "", _OBJECT_SPLITS)) for found in clause.objects]

    return _tally(census, describe)


def object_marking(census: Census) -> Table:
    """Of objects headed by a noun or a name."""

    def describe(clause: Clause) -> list[tuple[str, str]]:
        labels = [found.label for found in clause.objects if found.noun]
        return [
            ("definite" if x.definite else "indefinite", "marked" if x.accusative else "unmarked")
            for x in labels
        ]

    return _tally(census, describe)


def paradigm(census: Census) -> Table:
    """The paper's Figure 3: argument structure given clause type."""

    def describe(clause: Clause) -> list[tuple[str, str]]:
        return [(clause.mood, f"{{{','.join(sorted(clause.relations, key=_RELATION_ORDER.index))}}}")]

    return _tally(census, describe)


def agreement(census: Census) -> Table:
    """The subject's gender given the predicate's, where both show one."""

    def describe(clause: Clause) -> list[tuple[str, str]]:
        genders = [
            value_name("Gender", gender) for gender in (clause.predicate_gender, clause.subject_gender)
        ]
        return [(f"{genders[0]} PRD", f"{genders[1]} SBJ")] if all(genders) else []

    return _tally(census, describe)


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
    marking = {kind: {"marked": 0, "unmarked": 0} for kind in ("definite", "indefinite")}
    for given, outcome, count in (
        object_marking(census).rows[["given", "outcome", "count"]].to_numpy().tolist()
    ):
        marking[given][outcome] = count
    orders = dict(word_order(census).rows[["outcome", "count"]].to_numpy().tolist())
    return {
        "word_order": orders,
        "object_marking": marking,
        "parameters": rows[list(columns)].to_dict("records"),
    }
