"""`agreeviz whatif`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from agreeviz.cli import inputs
from agreeviz.cli.terminal import note, print_json, print_table
from agreeviz.errors import InputError
from agreeviz.files import atomic_file, check_writable
from agreeviz.search.model import DEFAULT_MODEL, load_model
from agreeviz.trees.treebank import Treebank
from agreeviz.trees.writer import to_conllu


def whatif(
    files: inputs.Files,
    model: inputs.ModelName = DEFAULT_MODEL,
    edits: inputs.Edits = None,
    steps: inputs.Steps = None,
    csv: Annotated[Path | None, typer.Option(metavar="PATH", help="Write a row for each probe.")] = None,
    conllu: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Write the sentences with goals and predictions in MISC."),
    ] = None,
    force: inputs.Force = False,
    as_json: inputs.AsJson = False,
) -> None:
    """See what a change of weights does to every probe."""
    if not (edits or steps is not None or csv or conllu):
        raise InputError("Say what to change, as in --set case:Erg=8.")
    before = load_model(model)
    for path in filter(None, (csv, conllu)):
        check_writable(path, overwrite=force)
    with inputs.reading(files) as sentences:
        after = inputs.with_edits(before, edits, steps, sentences)
        from agreeviz.draw.tables import to_csv
        from agreeviz.search.whatif import WhatIf

        inputs.use_one_thread()
        change = WhatIf(Treebank("", tuple(sentences)), before, after)
        writers = {
            csv: lambda: to_csv(change.table.drop(columns="position")),
            conllu: lambda: to_conllu(change.annotated()).encode(),
        }
        for path in filter(None, writers):
            with atomic_file(path, overwrite=force) as file:
                file.write(writers[path]())
            note(f"Wrote {path}.")
        counts, flows = asdict(change.counts), change.flows()
        if as_json:
            print_json(counts | {"flows": flows.to_dict("records"), "changes": change.changes()})
            return
        print_table([name.replace("_", " ").capitalize() for name in counts], [list(counts.values())])
        if len(flows):
            print()
            print_table(["Goal before", "Goal after", "Probes", "Fixed", "Broken"], flows.to_numpy().tolist())
