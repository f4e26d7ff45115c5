"""The table of languages, on the page and in LaTeX, and the comparison with WALS."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from agreeviz.draw.fonts import under_preamble
from agreeviz.draw.latex import tex
from agreeviz.draw.tables import html_table, markup, pick
from agreeviz.draw.text import escape
from agreeviz.survey.measures import IN_TABLES, MEASURES, Measure
from agreeviz.survey.records import short_credit
from agreeviz.survey.rows import NO_DOMINANT_ORDER, Row
from agreeviz.survey.wals import Report
from agreeviz.trees.languages import WALS_CREDIT

_ROWS_ON_A_PAGE = 30  # a longer table must be able to break
_WIDTHS = {
    "language": 0.16,
    "family": 0.16,
    "order": 0.108,
    "freedom": 0.092,
    "marking": 0.092,
    "marked": 0.084,
}


class Column(NamedTuple):
    heading: str
    value: Callable[[Row], str | float | None]
    measure: Measure | None = None

    def shown(self, row: Row) -> str:
        value = self.value(row)
        if value is None:
            return ""
        return self.measure.shown(float(value)) if self.measure else str(value)


def _order(row: Row) -> str | None:
    order = row.dominant_order
    return "None" if order == NO_DOMINANT_ORDER else order


COLUMNS = {
    "language": Column("Language", lambda row: row.title),
    "family": Column("Family", lambda row: row.family),
    "order": Column("Dominant order", _order),
    **{name: Column(MEASURES[name].heading, MEASURES[name].value, MEASURES[name]) for name in IN_TABLES},
}
LEGEND = (
    "Order freedom is the entropy of the order of subject, verb and object, and role marking is what Case or an "
    "adposition tells about which is the subject, both in bits. Model, Rule and Default are the shares of test "
    "probes (agreeing verbs) given the right features by the learned model, by the textbook rule, and by always "
    "taking the default."
)


class Sorting(NamedTuple):
    column: str = ""  # with none, the languages that have figures come first
    descending: bool = False

    def then_by(self, column: str) -> "Sorting":
        """Figures start from the highest, and a second click reverses the order."""
        if column == self.column:
            return Sorting(column, not self.descending)
        return Sorting(column, bool(COLUMNS[column].measure))

    def applied(self, rows: Sequence[Row]) -> list[Row]:
        if not (column := COLUMNS.get(self.column)):
            return sorted(rows, key=lambda row: not row.has_figures)
        known = [row for row in rows if column.value(row) is not None]
        if column.measure:
            known.sort(key=lambda row: float(column.value(row) or 0), reverse=self.descending)
        else:
            known.sort(key=lambda row: column.shown(row).casefold(), reverse=self.descending)
        return [*known, *(row for row in rows if column.value(row) is None)]


def _css(column: Column) -> str:
    return ' class="number"' if column.measure else ""


def _header(sorting: Sorting) -> str:
    cells = ['<th scope="col"><span role="img" aria-label="Chosen">✓</span></th>']
    for name, column in COLUMNS.items():
        direction = "descending" if sorting.descending else "ascending"
        state = f' aria-sort="{direction}"' if name == sorting.column else ""
        hint = f' title="{escape(column.measure.title)}"' if column.measure else ""
        cells.append(
            f'<th scope="col"{_css(column)}{state}{hint}>{pick(column.heading, f"sort {name}")}</th>'
        )
    return f"<tr>{''.join(cells)}</tr>"


def _line(row: Row, is_chosen: bool, is_open: bool) -> str:
    key, checked = escape(row.key), " checked" if is_chosen else ""
    box = f'<input type="checkbox" data-pick="choose {key}" aria-label="Choose {escape(row.title)}"{checked}>'
    cells = [f"<td>{box}</td>", f"<td>{pick(row.title, f'open {row.key}', is_open)}</td>"]
    columns = [column for name, column in COLUMNS.items() if name != "language"]
    # A reason stands in place of the scores, or of all the figures.
    shown, reason = len(columns), ""
    if not row.has_figures:
        shown, reason = 1, "not yet counted, but it can be downloaded"
    elif MEASURES["accuracy"].of(row) is None:
        shown, reason = list(COLUMNS).index("accuracy") - 1, "not scored" if row.model else "no model"
    cells += [f"<td{_css(column)}>{markup(column.shown(row))}</td>" for column in columns[:shown]]
    if reason:
        cells.append(f'<td colspan="{len(columns) - shown}">{reason}</td>')
    return f'<tr data-row="{key}">{"".join(cells)}</tr>'


def table_html(rows: Sequence[Row], sorting: Sorting, chosen: Collection[str], opened: str) -> str:
    body = "".join(_line(row, row.key in chosen, row.key == opened) for row in rows)
    table = f'<table class="av-table"><thead>{_header(sorting)}</thead><tbody>{body}</tbody></table>'
    return f'<div class="av-rows">{table}</div>'


def _latex_column(name: str) -> str:
    """With fixed widths, long names wrap, and a long table is right after one run of LaTeX."""
    side = "raggedleft" if COLUMNS[name].measure else "raggedright"
    return rf">{{\{side}\arraybackslash\hspace{{0pt}}}}p{{{_WIDTHS.get(name, 0.076)}\linewidth}}"


def table_latex(rows: Sequence[Row]) -> str:
    def line(cells: Iterable[str]) -> str:
        return " & ".join(cells) + r" \\"

    is_long = len(rows) > _ROWS_ON_A_PAGE
    environment = "longtable" if is_long else "tabular"
    lines = [
        r"\begingroup\scriptsize\setlength{\tabcolsep}{1.5pt}\noindent",
        rf"\begin{{{environment}}}{{@{{}}",
        *(f"  {_latex_column(name)}" for name in COLUMNS),
        r"@{}}\toprule",
        line(column.heading for column in COLUMNS.values()),
        r"\midrule\endhead" if is_long else r"\midrule",
        *(line(tex(column.shown(row)) or "--" for column in COLUMNS.values()) for row in rows),
        r"\bottomrule",
        rf"\end{{{environment}}}",
        "",
        rf"\smallskip\raggedright {tex(LEGEND)} {tex(short_credit(rows))}\par\endgroup",
        "",
    ]
    return under_preamble("array,booktabs,longtable" if is_long else "array,booktabs", "\n".join(lines))


def report_html(found: Report) -> str:
    parts = []
    for comparison in found.comparisons:
        parts.append(f"<h3>{markup(comparison.title)}</h3><p>{markup(comparison.said)}</p>")
        rows = [
            [pick(row.name, f"open {row.key}"), ours, row.wals[comparison.feature]]
            for row, ours, _ in comparison.disagreements
        ]
        if rows:
            parts.append(html_table(["Where they differ", "Our treebank", "WALS"], rows))
    parts.append(f"<h3>The Case hierarchy</h3><p>{markup(found.hierarchy.said)}</p>")
    if rows := [[pick(row.name, f"open {row.key}"), how] for row, how in found.hierarchy.breaks]:
        parts.append(html_table(["Language", "How"], rows))
    return (
        f'<div class="av-language av-wals">{"".join(parts)}<p><small>{markup(WALS_CREDIT)}</small></p></div>'
    )
