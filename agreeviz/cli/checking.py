"""`agreeviz check`."""

from collections import Counter
from typing import Annotated

import typer

from agreeviz.cli import inputs
from agreeviz.cli.terminal import note, print_json_list, print_table
from agreeviz.search.model.files import load_model
from agreeviz.search.wording.naming import name_result

_MARKS = {True: "✓", False: "✗", None: ""}


def check(
    files: inputs.Files,
    models: Annotated[
        list[str] | None,
        typer.Option("--model", metavar="M", help=f"{inputs.MODEL_HELP} It may be repeated."),
    ] = None,
    edits: inputs.Edits = None,
    steps: inputs.Steps = None,
    switches: inputs.Switches = None,
    as_json: inputs.AsJson = False,
) -> None:
    """Say whether each model derives each sentence, rules it out, or cannot tell."""
    loaded = {source: load_model(source).edited({}, steps) for source in models or ()}
    with inputs.reading_each(files, loaded.values()) as treebanks:
        jobs, edited = inputs.with_models(treebanks, loaded, edits, steps, switches, for_verdicts=True)
        from agreeviz.search.verdicts.report import reports_on

        inputs.prepare_for_work()
        reports = reports_on([(sentence, edited[source]) for sentence, source in jobs], treebanks)
        if as_json:
            print_json_list(report.to_dict() for report in reports)
            return
        names = {source: name_result(model) for source, model in edited.items()}
        rows, counts = [], Counter[tuple[str, bool | None]]()
        for (_, source), r in zip(jobs, reports, strict=True):
            rows.append([r.sent_id, names[source].short, r.judgement, r.outcome, _MARKS[r.fits], r.why])
            counts[source, r.fits] += 1
        print_table(["Sentence", "Model", "Mark", "Outcome", "Fits", "Why"], rows)
        for source, name in names.items():
            right, wrong, neither = (counts[source, fits] for fits in _MARKS)
            note(f"{name.full}: {right} ✓, {wrong} ✗ and {neither} with neither.")
