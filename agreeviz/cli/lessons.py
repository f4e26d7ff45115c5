"""`agreeviz lesson`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from agreeviz.cli import inputs
from agreeviz.cli.terminal import note, print_json, print_table
from agreeviz.files import check_writable, read_bytes, write_text
from agreeviz.lessons.lesson import MAX_BYTES, bundled_lessons, parse_lesson
from agreeviz.problems.store import SetStore
from agreeviz.search.model.store import ModelStore
from agreeviz.storage.workspace import FolderWorkspace


def lesson(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A lesson file, or a bundled lesson's name.")],
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="PATH", help="Also write it as one HTML file, which works offline."),
    ] = None,
    force: inputs.Force = False,
    as_json: inputs.AsJson = False,
) -> None:
    """Check a lesson against the engine. It exits with 1 if an answer, or what a slider does, is not as stated."""
    bundled = None if file.exists() else bundled_lessons().get(str(file))
    parsed = parse_lesson(bundled or read_bytes(file, MAX_BYTES), file.name)
    if out:
        check_writable(out, overwrite=force)
    from agreeviz.lessons.answers import scenes
    from agreeviz.lessons.checking import faults, idle_sliders
    from agreeviz.lessons.offline import lesson_page, page_warnings

    made = scenes(parsed, ModelStore(FolderWorkspace()).load, SetStore(FolderWorkspace()).load)
    if out:
        write_text(out, lesson_page(parsed, made), overwrite=force)
    wrong = list(map(faults, made))
    rows: list[dict[str, Any]] = [
        {
            "step": scene.step.title,
            "expected": scene.step.expect,
            "answer": scene.quiz.answer,
            "agrees": not own,
            "warnings": own + idle_sliders(scene),
        }
        for scene, own in zip(made, wrong, strict=True)
    ]
    if as_json:
        print_json(rows)
    else:
        cells = [
            [row["step"], row["expected"], row["answer"], "yes" if row["agrees"] else "NO"] for row in rows
        ]
        print_table(["Step", "The file expects", "The engine gives", "Agrees"], cells)
    warnings = [f"Step {number}: {each}" for number, row in enumerate(rows, 1) for each in row["warnings"]]
    for warning in dict.fromkeys([*warnings, *(page_warnings(made) if out else ())]):
        note(f"Warning. {warning}")
    if any(wrong):
        raise typer.Exit(1)
