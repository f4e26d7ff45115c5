"""`agreeviz infer` and `agreeviz paradigm`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agreeviz.cli import inputs
from agreeviz.cli.terminal import note, plain, print_json, print_json_list, print_table, progress_bar
from agreeviz.errors import InputError
from agreeviz.files import check_writable, write_bytes, write_text
from agreeviz.problems.languages import of_one_language
from agreeviz.search.model.files import load_model
from agreeviz.search.wording.naming import name_result
from agreeviz.trees.treebank import Treebank

if TYPE_CHECKING:
    from agreeviz.grammars.asking import OpenQuestions

Language = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Of a chapter's languages. Default: the one with most examples."),
]


def infer(
    files: inputs.Files,
    out: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Write the best as a model, or as a grammar if .toml.")
    ] = None,
    language: Language = None,
    force: inputs.Force = False,
    as_json: inputs.AsJson = False,
) -> None:
    """Find the simplest grammar that gives the examples' judgements, and what to ask a speaker next."""
    if out:
        check_writable(out, overwrite=force)
    with inputs.reading_treebank(files) as treebank:
        examples = _in_one_language(treebank, language)
        from agreeviz.grammars.asking import open_questions
        from agreeviz.grammars.finding import find_grammar

        inputs.prepare_for_work()
        with progress_bar("Finding the grammar") as progress:
            found = find_grammar(examples, progress)
        if out:
            model = found.best.model.named(out.stem)
            assert model.grammar
            grammar = model.grammar.model_copy(update={"name": out.stem[:60]})
            write_text(
                out, grammar.to_toml() if out.suffix.lower() == ".toml" else model.to_json(), overwrite=force
            )
            note(f"Wrote {out}.")
        if as_json:
            print_json(open_questions(found).to_dict())
        else:
            _print_grammars(open_questions(found))
        if warning := found.warning:
            note(warning)


def _in_one_language(treebank: Treebank, language: str | None) -> Treebank:
    examples, remark = of_one_language(treebank, language)
    if remark:
        note(f"{remark} Choose another with --language.")
    return examples


def _print_grammars(opened: "OpenQuestions") -> None:
    print(plain(opened.found.best.model.description or ""), plain(opened.found.scores), sep="\n")
    if others := opened.grammars[1:]:
        print("\nOther grammars that fit as well:")
        print(*(plain(f"{each.model.name}: {each.model.description}") for each in others), sep="\n")
    if opened.questions:
        print("\nWhat to ask a speaker next:")
        rows = (
            [each.translation, each.glosses, *(said.gloss for said in each.predictions)]
            for each in opened.questions
        )
        print_table(["How do you say", "Glosses", *(each.model.name for each in opened.grammars)], rows)


def paradigm(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE...]", help="Examples that attest or contradict it.")
    ] = None,
    model: Annotated[
        str | None, typer.Option("--model", metavar="M", help="Default: the one that judges the examples.")
    ] = None,
    edits: inputs.Edits = None,
    switches: inputs.Switches = None,
    language: Language = None,
    out: Annotated[Path | None, typer.Option(metavar="PATH", help="Also write it as .tex or .csv.")] = None,
    force: inputs.Force = False,
    as_json: inputs.AsJson = False,
) -> None:
    """Show the agreement that a model predicts for each subject and object, and whether the examples have it."""
    if not (files or model):
        raise InputError("Name a model with --model, or some examples to find a grammar from.")
    if out and out.suffix.lower() not in (".tex", ".csv"):
        raise InputError("A paradigm is written as .tex or .csv.")
    if out:
        check_writable(out, overwrite=force)
    loaded = [load_model(model)] if model else []
    with inputs.reading_each(files or [], loaded) as treebanks:
        from agreeviz.draw.paradigm import paradigm_csv, paradigm_latex, paradigm_rows
        from agreeviz.grammars.paradigm import paradigm_of
        from agreeviz.grammars.unchosen import one_judge

        inputs.prepare_for_work()
        examples = _in_one_language(inputs.joined(treebanks), language)
        chosen = loaded[0] if loaded else one_judge(examples)
        clauses = [entry.clause for entry in paradigm_of(examples, chosen)]
        edited = inputs.with_edits(chosen, edits, None, switches, [*clauses, *examples], scores=False)
        entries, name = paradigm_of(examples, edited), name_result(edited)
        if out:
            content = (
                paradigm_csv(entries, name)
                if out.suffix.lower() == ".csv"
                else paradigm_latex(entries, name).encode()
            )
            write_bytes(out, content, overwrite=force)
        if as_json:
            print_json_list(entry.to_dict() for entry in entries)
            return
        header, *rows = paradigm_rows(entries)
        print_table([each.capitalize() for each in header], rows)
        note(f"{name.full}.")
