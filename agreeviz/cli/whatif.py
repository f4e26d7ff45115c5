"""`agreeviz whatif`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from agreeviz.cli import inputs
from agreeviz.cli.terminal import note, plain, print_json, print_table, progress_bar
from agreeviz.errors import InputError
from agreeviz.files import check_writable, write_bytes, write_text
from agreeviz.formats.writer import to_ud
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.unseen import LabelCounts
from agreeviz.search.wording.model_notes import (
    openings_of,
)
from agreeviz.search.wording.naming import name_result
from agreeviz.trees.treebank import Selection, Treebank


def whatif(
    files: inputs.Files,
    model: inputs.ModelName = None,
    edits: inputs.Edits = None,
    steps: inputs.Steps = None,
    switches: inputs.Switches = None,
    pattern: inputs.Pattern = None,
    theories: Annotated[bool, typer.Option("--theories", help="Try each theory's switch in turn.")] = False,
    csv: Annotated[Path | None, typer.Option(metavar="PATH", help="Write a row for each probe.")] = None,
    conllu: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Write the sentences with goals and predictions in MISC."),
    ] = None,
    force: inputs.Force = False,
    as_json: inputs.AsJson = False,
) -> None:
    """See what a change of weights does to every probe."""
    if theories and (csv or conllu):
        raise InputError(
            "--theories prints a summary. To write a file for one switch, name it with --theory."
        )
    if not (edits or steps is not None or switches or theories or csv or conllu):
        raise InputError("Say what to change, as in --set case:Erg=8.")
    if csv and conllu and csv.resolve() == conllu.resolve():
        raise InputError("--csv and --conllu name the same file.")
    chosen = inputs.chosen_model(model, steps)
    for path in filter(None, (csv, conllu)):
        check_writable(path, overwrite=force)
    with inputs.reading_each(files, [chosen]) as parts:
        treebank, before = inputs.joined(parts), inputs.model_for(chosen, openings_of(parts))
        after = inputs.with_edits(before, edits, steps, switches, treebank.sentences)
        inputs.report_unseen(LabelCounts(treebank), after)
        name = name_result(after, *treebank)
        if not as_json:
            print(plain(str(name)))
        from agreeviz.draw.tables import to_csv
        from agreeviz.search.analysis.whatif import WhatIf

        inputs.prepare_for_work()
        among = select(treebank) if (select := inputs.selector(pattern)) else None
        if theories:
            _print_costs(treebank, after, among, as_json)
            return
        change = WhatIf(treebank, before, after, among)
        if csv:
            write_bytes(
                csv, to_csv(change.table.drop(columns="position").assign(**name.columns())), overwrite=force
            )
            note(f"Wrote {csv}.")
        if conllu:
            write_text(conllu, to_ud(change.annotated(), treebank.problems), overwrite=force)
            note(f"Wrote {conllu}.")
        counts, flows = asdict(change.counts), change.flows()
        if as_json:
            details = {"flows": flows.to_dict("records"), "changes": change.changes()}
            print_json(name.to_dict() | counts | details)
            return
        print_table([key.replace("_", " ").capitalize() for key in counts], [list(counts.values())])
        if len(flows):
            print()
            print_table(["Goal before", "Goal after", "Probes", "Fixed", "Broken"], flows.to_numpy().tolist())


def _print_costs(treebank: Treebank, model: Model, among: Selection | None, as_json: bool) -> None:
    from agreeviz.search.analysis.costs import theory_costs

    with progress_bar("Trying each switch") as progress:
        costs = theory_costs(treebank, model, progress, among)
    if as_json:
        name = name_result(model, *treebank).to_dict()
        print_json([cost | name for cost in costs.to_dict("records")])
    else:
        print_table([key.replace("_", " ").capitalize() for key in costs.columns], costs.to_numpy().tolist())
