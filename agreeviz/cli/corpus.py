"""`agreeviz find` and `agreeviz audit`."""

from pathlib import Path
from typing import Annotated

import typer

from agreeviz.cli import inputs
from agreeviz.cli.terminal import note, print_json, print_json_list, print_table, progress_bar
from agreeviz.errors import InputError
from agreeviz.files import check_writable, write_bytes, write_text
from agreeviz.formats.writer import to_ud
from agreeviz.search.verdicts.unseen import LabelCounts
from agreeviz.syntax.profile import bundled_profile

_GROUPS_SHOWN = 50


def find(
    files: inputs.Files,
    pattern: Annotated[
        str,
        typer.Option(
            metavar="TEXT", help="A Grew pattern, or a ready-made one's name, such as long-distance."
        ),
    ],
    group_by: Annotated[
        list[str] | None,
        typer.Option(metavar="NODE.FEATURE", help="Count the matches by this. It may be repeated."),
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="PATH", help="Write a row for each match.")] = None,
    conllu: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Write the sentences, with Match=NAME in MISC.")
    ] = None,
    force: inputs.Force = False,
    as_json: inputs.AsJson = False,
) -> None:
    """Find a construction by its structure, in the basic trees: the edges in DEPS are not searched."""
    from agreeviz.corpus import finding
    from agreeviz.corpus.constructions import pattern_text
    from agreeviz.corpus.grew import parse_pattern
    from agreeviz.draw.tables import to_csv

    parse_pattern(pattern_text(pattern, ()))  # before a long file is read
    if csv and conllu and csv.resolve() == conllu.resolve():
        raise InputError("--csv and --conllu name the same file.")
    for path in filter(None, (csv, conllu)):
        check_writable(path, overwrite=force)
    keys = list(dict.fromkeys(group_by or ()))
    with inputs.reading_treebank(files) as treebank:
        found = finding.find(treebank, pattern)
        for remark in found.notes() if found.text == pattern else ():
            note(remark)
        if csv:
            write_bytes(csv, to_csv(found.table(keys)), overwrite=force)
        if conllu:
            write_text(conllu, to_ud(found.marked_sentences(range(len(found)))), overwrite=force)
        if keys and as_json:
            print_json(found.counts(keys).to_dict("records"))
        elif as_json:
            print_json_list(found)
        elif len(found):
            table = found.counts(keys) if keys else found.table().drop(columns="text")
            print_table(
                list(table.columns), table.astype(object).where(table.notna(), None).to_numpy().tolist()
            )
        note(f"Matches: {len(found):,}, in {len(set(found.positions)):,} of {len(treebank):,} sentences.")
        if proposed := found.tree_note:
            note(proposed)


def audit(
    files: inputs.Files,
    model: Annotated[
        str | None,
        typer.Option(
            "--model", metavar="M", help="A bundled model's name, or a file. Default: train on the files."
        ),
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The profile to train with, such as hi.")
    ] = None,
    as_json: inputs.AsJson = False,
) -> None:
    """Rank the likely errors in the annotation of agreement."""
    if model and language:
        raise InputError("A model has its own language, so give either --model or --language.")
    chosen, profile = (
        inputs.chosen_model(model),
        bundled_profile(language.strip().lower()) if language else None,
    )
    with inputs.reading_treebank(files, chosen) as treebank:
        from agreeviz.corpus import audit as auditing

        inputs.prepare_for_work()
        with progress_bar("Auditing") as progress:
            result = auditing.audit(treebank, chosen, profile, progress)
        if chosen:
            inputs.report_unseen(LabelCounts(treebank), chosen)
        note(f"{result.summary()} {result.credit}")
        if as_json:
            print_json_list(result.to_dicts())
        elif result.groups:
            rows = [
                [first.confidence, len(group.suspects), group.cause, first.sentence.sent_id, *first.pair[1:3]]
                for group in result.groups[:_GROUPS_SHOWN]
                for first in group.suspects[:1]
            ]
            print_table(["Confidence", "Times", "What", "First in", "Probe", "Goal"], rows)
            if len(result.groups) > _GROUPS_SHOWN:
                note(f"These are the first {_GROUPS_SHOWN} groups. --json lists every suspect.")
