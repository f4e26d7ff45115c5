"""`agreeviz convert`."""

from pathlib import Path
from typing import Annotated

import typer

from agreeviz.cli import inputs
from agreeviz.cli.terminal import note, print_json, print_table
from agreeviz.files import check_writable, decode, read_bytes, write_text
from agreeviz.trees.glossed.understanding import CLASSES, NUMBERS, unknown_labels
from agreeviz.trees.writer import NOT_UD, to_brackets, to_conllu, to_ud


def convert(
    file: inputs.File,
    out: Annotated[Path, typer.Option("--out", metavar="PATH", help="The CoNLL-U file to write.")],
    force: inputs.Force = False,
    as_json: inputs.AsJson = False,
) -> None:
    """Write CoNLL-U, from any format that is read. Glossed examples get the trees that their glosses suggest."""
    check_writable(out, overwrite=force)
    with inputs.reading_treebank([file]) as treebank:
        left_out = [{"line": problem.line, "why": problem.cause} for problem in treebank.problems]
        written = [sentence for sentence in treebank if not sentence.bracketed]
        if not written:
            written, text = list(treebank), "\n".join(map(to_brackets, treebank))
            note(f"{NOT_UD}, so {out.name} holds them as labelled brackets.")
        else:
            text = to_conllu(written)
            if not (file.is_file() and text == decode(read_bytes(file), file.name)):
                text = to_ud(written)
            if trees := [sentence.sent_id for sentence in treebank if sentence.bracketed]:
                note(f"{NOT_UD}, so these are not in {out.name}: {', '.join(trees)}.")
        write_text(out, text, overwrite=force)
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
