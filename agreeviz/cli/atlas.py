"""`agreeviz atlas`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agreeviz.cli import inputs
from agreeviz.cli.terminal import note, print_json, print_json_list, print_table
from agreeviz.errors import InputError
from agreeviz.files import check_writable, write_bytes, write_text
from agreeviz.trees.languages import WALS_CREDIT

if TYPE_CHECKING:
    from agreeviz.survey.rows import Row
    from agreeviz.survey.wals import Report


def atlas(
    languages: Annotated[
        list[str] | None, typer.Argument(metavar="[LANGUAGE...]", help="Names or UD codes. Default: all.")
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="PATH", help="Write every figure, with credit.")] = None,
    latex: Annotated[Path | None, typer.Option(metavar="PATH", help="Write the table for a paper.")] = None,
    wals: Annotated[
        bool, typer.Option("--wals", help="Compare with WALS, and test the Case hierarchy.")
    ] = False,
    force: inputs.Force = False,
    as_json: inputs.AsJson = False,
) -> None:
    """Each language's model, word order and object marking."""
    from agreeviz.draw.atlas.tables import table_latex
    from agreeviz.draw.tables import rows_to_csv
    from agreeviz.survey.records import record, spreadsheet
    from agreeviz.survey.rows import named_rows
    from agreeviz.survey.wals import report

    rows = named_rows(languages or [])
    if csv and latex and csv.resolve() == latex.resolve():
        raise InputError("--csv and --latex name the same file.")
    for path in filter(None, (csv, latex)):
        check_writable(path, overwrite=force)
    if csv:
        write_bytes(csv, rows_to_csv(spreadsheet(rows)), overwrite=force)
    if latex:
        write_text(latex, table_latex(rows), overwrite=force)
    if wals and as_json:
        print_json(report(rows).as_dict())
    elif wals:
        _print_report(report(rows))
    elif as_json:
        print_json_list(map(record, rows))
    elif csv or latex:
        note(f"Wrote {' and '.join(str(path) for path in (csv, latex) if path)}.")
    else:
        _print_rows(rows, explained=bool(languages))


def _print_rows(rows: Sequence["Row"], explained: bool) -> None:
    from agreeviz.draw.atlas.tables import COLUMNS, LEGEND

    print_table(
        ["Code", *(column.heading for column in COLUMNS.values()), "Model's name"],
        [[row.key, *(column.shown(row) or None for column in COLUMNS.values()), row.model] for row in rows],
    )
    for row in rows if explained else ():
        learned = (*row.agreement.description, row.agreement.caution) if row.agreement else ()
        print(f"\n{row.name}: {' '.join(filter(None, [row.why_no_model, *learned]))}")
    note(f"{LEGEND} Name a language to see its agreement in words, or why it has no model.")


def _print_report(found: "Report") -> None:
    for comparison in found.comparisons:
        print(f"{comparison.title}\n{comparison.said}")
        if pairs := comparison.disagreements:
            rows = [[row.name, ours, row.wals[comparison.feature]] for row, ours, _ in pairs]
            print_table(["Where they differ", "Our treebank", "WALS"], rows)
        print()
    print(found.hierarchy.said)
    for row, how in found.hierarchy.breaks:
        print(f"{row.name}: {how}")
    note(WALS_CREDIT)
