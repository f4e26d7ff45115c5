"""Rows as data for scripts and spreadsheets, and the credit that goes with them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import Any

from agreeviz.survey.measures import MEASURES
from agreeviz.survey.rows import Row, language_rows
from agreeviz.trees.catalogue import catalogue
from agreeviz.trees.languages import WALS_CREDIT, WALS_FEATURES

_ORDERS = ("SOV", "SVO", "VSO", "VOS", "OVS", "OSV")
_LEARNED = ("trained_on", "tested_on", "caution", "silent_subjects", "person_marking", "hierarchy_break")


def record(row: Row) -> dict[str, Any]:
    """Every row has the same fields, which are None where nothing is known."""
    summary, learned = row.summary, row.agreement.model_dump() if row.agreement else {}
    return {
        "code": None if row.is_own else row.key,
        "language": row.title,
        "family": None if row.is_own else row.family,
        "genus": row.language.genus or None if row.language else None,
        "model": row.model,
        "why_no_model": row.why_no_model,
        "word_order": dict(summary.word_order) if summary else None,
        "object_marking": deepcopy(summary.object_marking) if summary else None,
        "noun_order": dict(summary.noun_order) if summary else None,
        "dominant_order": row.dominant_order,
        "typology": _typology(row),
        "counted_in": row.counted.file if row.counted else None,
        "agreement": " ".join(learned.get("description", ())) or None,
        "search": learned.get("search"),
        "verdicts": learned.get("verdicts"),
        **{name: None if learned.get(name) == "" else learned.get(name) for name in _LEARNED},
        "wals": {feature: row.wals.get(feature) for feature in WALS_FEATURES},
        "treebanks": [treebank.name for treebank in row.treebanks],
        "credit": " | ".join(full_credit(row)) or None,
    }


def _typology(row: Row) -> dict[str, float] | None:
    estimates = {name: MEASURES[name].of(row) for name in ("freedom", "marking")}
    return {
        f"{name}{ending}": value
        for name, estimate in estimates.items()
        if estimate
        for ending, value in zip(("", "_low", "_high"), estimate, strict=True)
    } or None


def full_credit(row: Row) -> list[str]:
    credits = [source.credit for source in row.sources]
    return list(dict.fromkeys([*credits, *([WALS_CREDIT] if row.wals else [])]))


def short_credit(rows: Iterable[Row]) -> str:
    """For the foot of a table or a chart: each treebank once, under its licence."""
    official = {entry.name: entry for entry in catalogue()}
    by_terms, others = defaultdict[str, set[str]](set), set[str]()
    for source in (source for row in rows for source in row.sources):
        if entry := official.get(source.file):
            by_terms[entry.terms].add(f"{entry.treebank.removeprefix('UD_')} {entry.tag}")
        else:
            others.add(source.credit)
    lines = [f"{', '.join(sorted(names))} ({terms})." for terms, names in sorted(by_terms.items())]
    if lines:
        lines.insert(
            0,
            "From these Universal Dependencies treebanks, each the work of the annotators named in its README "
            "(https://github.com/UniversalDependencies):",
        )
    return " ".join(["Computed by agreeviz.", *lines, *sorted(others)])


def _cells(value: object, column: str) -> dict[str, object]:
    if isinstance(value, dict):
        inner = (_cells(each, f"{column} {name}") for name, each in value.items())
        return {name: cell for cells in inner for name, cell in cells.items()}
    return {} if value is None else {column: " ".join(value) if isinstance(value, list) else value}


def _columns(row: Row) -> dict[str, dict[str, object]]:
    """The cells of each field of its record. An order that was not met has a count of 0."""
    fields = record(row)
    for name in ("word_order", "noun_order") if row.summary else ():
        fields[name] = dict.fromkeys(_ORDERS, 0) | fields[name]
    return {name: _cells(value, name) for name, value in fields.items()}


def spreadsheet(rows: Sequence[Row]) -> list[list[object]]:
    """The records under a header. A nested field has a column for each part, whichever languages are chosen."""
    wanted = [_columns(row) for row in rows]
    every = [*map(_columns, language_rows()), *wanted]
    header = {
        column: field
        for field in every[0]
        for column in [column for each in every for column in each[field]] or [field]
    }
    return [
        [*header],
        *([each[field].get(column, "") for column, field in header.items()] for each in wanted),
    ]
