"""`agreeviz lesson`."""

from pathlib import Path
from typing import Annotated

import typer

from agreeviz.cli import inputs
from agreeviz.cli.terminal import print_json, print_table
from agreeviz.files import read_bytes
from agreeviz.lessons.lesson import MAX_BYTES, bundled_lessons, parse_lesson
from agreeviz.problems.store import SetStore
from agreeviz.search.model.store import ModelStore
from agreeviz.workspace import FolderWorkspace


def lesson(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A lesson file, or a bundled lesson's name.")],
    as_json: inputs.AsJson = False,
) -> None:
    """Check a lesson against the engine. It exits with 1 if an answer is not the one expected."""
    bundled = None if file.exists() else bundled_lessons().get(str(file))
    parsed = parse_lesson(bundled or read_bytes(file, MAX_BYTES), file.name)
    from agreeviz.lessons.answers import scenes

    rows = [
        {
            "step": scene.step.title,
            "expected": scene.step.expect,
            "answer": scene.quiz.answer,
            "agrees": scene.as_expected,
        }
        for scene in scenes(parsed, ModelStore(FolderWorkspace()).load, SetStore(FolderWorkspace()).load)
    ]
    if as_json:
        print_json(rows)
    else:
        cells = [
            [row["step"], row["expected"], row["answer"], "yes" if row["agrees"] else "NO"] for row in rows
        ]
        print_table(["Step", "The file expects", "The engine gives", "Agrees"], cells)
    if not all(row["agrees"] for row in rows):
        raise typer.Exit(1)
