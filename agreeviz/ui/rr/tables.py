"""The tabs of the parameter tables page."""

import re
from collections.abc import Callable, Collection
from functools import partial

import pandas as pd
import streamlit as st

from agreeviz.draw.rr.charts import BARS, difference_chart, probability_chart
from agreeviz.draw.rr.naming import proposed_notes
from agreeviz.draw.tables import Html, frame_html, html_table, markup, pick
from agreeviz.rr import tables
from agreeviz.rr.census import Census
from agreeviz.rr.clauses import MOODS, ON_SCREEN, on_screen
from agreeviz.rr.rules import BOX, PHASES, Design, Splits
from agreeviz.rr.tables import Table
from agreeviz.ui.rr.exports import credited_chart, downloads
from agreeviz.ui.rr.rows import count_opener, show_rows
from agreeviz.ui.rr.source import BUILT_IN, Source, load_rr, rr_names, splits_picker
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.controls import Bound, kept
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.panels import paged_table, panel
from agreeviz.ui.widgets.steps.adding import add_rr_to_lesson

NOTATION = (
    "SBJ is the subject, PRD the predicate (the head), OBJ the object, COM a complement, I-COM an infinitival "
    "complement and CNJ a conjunct. […] is a slot for anything else, such as modifiers and punctuation."
)
_PHASE_MEANING = {
    "projection": "Projection: which grammatical relations a phrase contains.",
    "configuration": "Configuration: the order of those relations. {PRD,SBJ}@S is that set of relations in an S.",
    "realization": "Realization: what fills each slot. OBJ@S is the object of an S; SBJ:PRD@S is the […] between "
    "subject and predicate, and # is the phrase's edge.",
    "spell-out": "Spell-out: which word a tag becomes.",
}
_MARKED = (
    "Marked is by an adposition, or by a Case that shows: the noun, or a determiner or adjective with it, differs "
    "from its Nominative or Absolutive. Where the treebank does not say, as of a pronoun with no Case, it is unknown."
)
_SPLIT_NOTATION = "In NP.Def⟨NOUN⟩^S, Def is a feature, NOUN the head's tag and S the phrase above."
_MOST_COUNT = 1_000_000_000
_SORTS = {
    "count": ("count", False),
    "probability": ("p", False),
    "outcome": ("outcome", True),
    "condition": ("given", True),
}
_VIEWS: dict[str, Callable[[Census], Table]] = {
    "word order": tables.word_order,
    "configurations of a transitive clause": tables.configurations,
    "realizations of the object": tables.object_realizations,
    "argument structure by clause type": tables.paradigm,
}


def _beside(source: Source, table: Table, key: str, printed: pd.DataFrame | None = None) -> None:
    figures, picture = st.columns([3, 2], gap="medium")
    with figures:
        show_rows(source, table, key)
    with picture:
        if printed is not None:
            shown = printed.dropna(axis=1).drop(columns="parameter").replace(BOX, ON_SCREEN, regex=True)
            panel(
                frame_html(
                    shown.set_axis(
                        ["The paper's Hebrew", *(["Order"] if "order" in shown else []), "Probability"],
                        axis=1,
                    )
                ),
                f"{key} paper",
            )
        elif len(table.rows):
            credited_chart(probability_chart(table.rows), f"{key} chart", [source.origin])


def order_tab(source: Source) -> None:
    _word_order(source)
    st.header("Argument structure by clause type")
    _paradigm(source)


def marking_tab(source: Source) -> None:
    _object_marking(source)
    st.header("Agreement")
    _agreement(source)


def _word_order(source: Source) -> None:
    st.caption(
        "Verbs with a nominal subject and a nominal object. V is the main verb, wherever its auxiliary stands. "
        "Click a count for its sentences."
    )
    _beside(source, tables.word_order(source.census), "word order")
    add_rr_to_lesson(current_state(), "word order", source.name)
    st.header("Configurations, beside the paper's Table 3")
    st.caption(f"Only those of the clauses above that have no other complement or conjunct. {NOTATION}")
    _beside(
        source, tables.configurations(source.census), "configurations", tables.papers_table3("configuration")
    )


def _object_marking(source: Source) -> None:
    factors = tables.factors_shown(source.census) or ["definiteness"]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        factor = controls.select("Marking by", factors, kept("marking by", "definiteness"), width=260)
        by_marker = controls.field(st.toggle, "Name the marker", kept("by marker", False))
    counted = "Nominal objects" if "pronoun" in factor else "Objects headed by a noun or a name"
    unknown = "" if factors[0] == "definiteness" else " This treebank does not show definiteness."
    st.caption(f"{counted}. {_MARKED}{unknown}")
    table = tables.object_marking(source.census, factor, by_marker)
    name = f"object marking by {factor}"
    _beside(source, table, f"{name}, with markers" if by_marker else name)
    if factor == "definiteness":
        add_rr_to_lesson(current_state(), "object marking", source.name)
    st.header("Realizations of the object, beside the paper's Table 3")
    st.caption(
        "All objects, pronouns and clauses too. Def is definite, and Acc accusative as annotated, shown or not; "
        "the head's tag is in angle brackets. The paper's NN, NNT, NNP and PRP "
        "are our NOUN, NOUN-cons (the construct state), PROPN and PRON."
    )
    _beside(source, tables.object_realizations(source.census), "objects", tables.papers_table3("object"))


def _paradigm(source: Source) -> None:
    st.caption(
        f"The paper's Figure 3: each clause type's argument structures, with their shares of it. {NOTATION}"
    )
    table = tables.paradigm(source.census)
    cells = {
        (given, outcome): Html(
            f"{pick(count, row, name=f'{given} {outcome}')} <small>{markup(f'{p:.1%}')}</small>"
        )
        for row, given, outcome, count, p in table.rows[["given", "outcome", "count", "p"]].itertuples()
    }
    structures = table.rows.groupby("outcome")["count"].sum().sort_values(ascending=False).index
    rows = [[structure, *(cells.get((mood, structure), "") for mood in MOODS)] for structure in structures]
    totals = table.rows.groupby("given")["count"].sum()
    panel(
        html_table(
            ["Argument structure", *(f"{mood.capitalize()}, of {totals.get(mood, 0):,}" for mood in MOODS)],
            rows,
        ),
        "paradigm",
        count_opener(source, table, "paradigm"),
    )
    downloads(table.rows, "paradigm", source)


def _agreement(source: Source) -> None:
    st.caption(
        "The gender of the subject (SBJ) given that of the predicate (PRD), in clauses where both show one."
    )
    _beside(source, tables.agreement(source.census), "agreement")


def _parameters(source: Source, splits: Splits) -> Table:
    return source.derived(
        ("parameters", splits), lambda: tables.parameters(source.grammar(Design("rr", splits)))
    )


def _nearest(wanted: str, conditions: Collection[str], otherwise: str) -> str:
    """The chosen condition, or the commonest that differs from it only in its splits. "" is any."""

    def unsplit(condition: str) -> str:
        return re.split(r"[.⟨^]", condition)[0]

    if not wanted or wanted in conditions:
        return wanted
    return next((each for each in conditions if unsplit(each) == unsplit(wanted)), otherwise)


def browse_tab(source: Source) -> None:
    with st.container(horizontal=True, gap="large"):
        phase = controls.one_of(st.segmented_control, "Phase", PHASES, kept("phase", "configuration"))
        splits = splits_picker("table splits", frozenset())
    st.caption(md(f"{_PHASE_MEANING[phase]} {NOTATION} {_SPLIT_NOTATION if splits else ''}"))
    table = _parameters(source, splits)
    rows = table.rows[table.rows["phase"] == phase]
    if rows.empty:
        st.info(
            "The built-in tables hold no words. Choose one of your own treebanks."
            if phase == "spell-out"
            else "None."
        )
        return
    state, totals = current_state(), dict(rows[["given", "total"]].drop_duplicates().to_numpy().tolist())
    start = next(
        (given for given in totals if given.startswith(("{OBJ,PRD,SBJ}@S", "OBJ@"))), next(iter(totals))
    )
    with st.container(horizontal=True):
        given = controls.select(
            "Conditioned on",
            ["", *totals],
            Bound(
                "given", _nearest(state.setting("given", start), totals, start), partial(state.set, "given")
            ),
            lambda name: f"{name} ({totals[name]:,})" if name else "anything",
        )
        text = controls.field(st.text_input, "Containing", kept("containing", ""))
        least_p = controls.number("Least probability", 0.0, 1.0, kept("least probability", 0.0), step=0.01)
        least_count = controls.number("Least count", 1, _MOST_COUNT, kept("least count", 1))
        column, ascending = _SORTS[controls.select("Sort by", _SORTS, kept("sort by", "count"))]
    rows = rows[
        ((rows["given"] == given) | (not given)) & (rows["p"] >= least_p) & (rows["count"] >= least_count)
    ]
    rows = rows[
        (rows["given"] + " " + rows["outcome"]).str.contains(
            text.strip().replace(ON_SCREEN, BOX), case=False, regex=False
        )
    ]
    rows = rows.sort_values(column, ascending=ascending, kind="stable")
    figures, picture = st.columns([3, 2], gap="medium")
    with figures:
        show_rows(source, table, phase, rows, (sorted(splits), given, text, least_p, least_count, column))
    if len(rows):
        with picture:
            credited_chart(probability_chart(rows), f"{phase} parameters chart", [source.origin])


def compare_tab(source: Source) -> None:
    names = [name for name in rr_names(current_state()) if name != source.choice]
    with st.container(horizontal=True):
        other = load_rr(
            current_state(),
            controls.select("Compare with", names, kept("compare with", f"English{BUILT_IN}")),
        )
        what = controls.select("In", [*_VIEWS, *PHASES[:3]], kept("compare in", "word order"))
        label = "Conditions seen at least this often in both"
        least = controls.number(label, 1, _MOST_COUNT, kept("least in both", 30))
    if note := proposed_notes(other.census):
        st.caption(md(note))
    both = [
        _VIEWS[what](one.census) if what in _VIEWS else _parameters(one, frozenset())
        for one in (source, other)
    ]
    one_rows, other_rows = (
        table.rows if what in _VIEWS else table.rows[table.rows["phase"] == what] for table in both
    )
    found = tables.differences(one_rows, other_rows, least)
    if found.empty:
        st.info("These two share no condition that is common enough.")
        return

    def row(index: int) -> list[object]:
        cells = found.iloc[index]
        shares = [
            pick(
                f"{cells[f'p_{side}']:.3f} ({cells[f'count_{side}']:,})",
                f"{place} {int(cells[f'row_{side}'])}",
            )
            if cells[f"count_{side}"]
            else 0
            for place, side in enumerate(("one", "other"))
        ]
        return [cells["given"], on_screen(cells["outcome"]), *shares, f"{cells['difference']:+.3f}"]

    openers = [count_opener(source, both[0], f"one {what}"), count_opener(other, both[1], f"other {what}")]

    def opened(value: str) -> None:
        place, index = value.split()
        openers[int(place)](index)

    figures, picture = st.columns([3, 2], gap="medium")
    with figures:
        header = ["Given", "Outcome", source.name, other.name, "Difference"]
        paged_table(
            "differences", header, len(found), row, opened, (source.name, other.name, what, least), BARS, ""
        )
        downloads(found.drop(columns=["row_one", "row_other"]), f"differences in {what}", source, other)
    with picture:
        figure = difference_chart(found, (source.name, other.name))
        credited_chart(figure, "difference chart", [source.origin, other.origin])
