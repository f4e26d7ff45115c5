"""`agreeviz convert`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from agreeviz.cli import inputs
from agreeviz.cli.terminal import note, print_json, print_table
from agreeviz.errors import InputError
from agreeviz.files import check_writable, decode, read_bytes, read_start, write_text
from agreeviz.formats.documents.opening import is_document
from agreeviz.formats.reader import first_lines
from agreeviz.formats.writer import NOT_UD, to_brackets, to_conllu, to_ud
from agreeviz.glosses.understanding import CLASSES, NUMBERS, unknown_labels
from agreeviz.trees.sentence import Sentence


def convert(
    file: inputs.File,
    out: Annotated[Path, typer.Option("--out", metavar="PATH", help="The CoNLL-U file to write.")],
    brackets: Annotated[
        Path | None, typer.Option(metavar="PATH", help="A second file, for the constituency trees.")
    ] = None,
    force: inputs.Force = False,
    as_json: inputs.AsJson = False,
) -> None:
    """Write CoNLL-U, from any format that is read. Glossed examples get the trees that their glosses suggest."""
    for path in filter(None, (out, brackets)):
        check_writable(path, overwrite=force)
    if brackets and brackets.resolve() == out.resolve():
        raise InputError("--out and --brackets name the same file.")
    with inputs.reading_treebank([file]) as treebank:
        written = [sentence for sentence in treebank if not sentence.bracketed]
        trees = [sentence for sentence in treebank if sentence.bracketed]
        if not (written or brackets):
            note(f"{NOT_UD}, so {out.name} holds them as labelled brackets.")
        brackets = brackets if written else brackets or out
        dropped = [] if brackets else _dropped(file, trees)  # before `out` may replace `file`
        if written:
            write_text(out, _conllu(file, written), overwrite=force)
        if trees and brackets:
            write_text(brackets, "\n".join(map(to_brackets, trees)), overwrite=force)
            written += trees
        left_out = [{"line": problem.line, "why": problem.cause} for problem in treebank.problems]
        _report(written, [*left_out, *dropped], as_json)
        if dropped:
            names = ", ".join(tree.sent_id for tree in trees)
            note(f"Left out of {out.name}: {names}. {NOT_UD}; add --brackets PATH to write them too.")
    if dropped:
        raise typer.Exit(1)


def _conllu(file: Path, sentences: Sequence[Sentence]) -> str:
    """A file that is CoNLL-U already stays as it is."""
    text, is_text = to_conllu(sentences), file.is_file() and not is_document(read_start(file))
    return text if is_text and text == decode(read_bytes(file), file.name) else to_ud(sentences)


def _dropped(file: Path, trees: Sequence[Sentence]) -> list[dict[str, object]]:
    """A pipe or the gallery has no lines to name."""
    lines = dict(enumerate(first_lines(file), 1)) if trees and file.is_file() else {}
    return [
        {"line": lines.get(tree.number), "why": f"{tree.sent_id} is a constituency tree"} for tree in trees
    ]


def _report(written: Sequence[Sentence], left_out: Sequence[object], as_json: bool) -> None:
    if written[0].meta(NUMBERS) == CLASSES:
        note(
            "A bare 1, 2 or 3 in a gloss is read as a noun class, as other numbers here can only be classes."
        )
    if as_json:
        print_json(
            {"examples": len(written), "left_out": left_out, "unknown_labels": unknown_labels(written)}
        )
    else:
        proposed = sum(sentence.is_proposed for sentence in written)
        print_table(["Examples", "Proposed trees", "Left out"], [[len(written), proposed, len(left_out)]])
