"""The arguments that commands share, and reading what they name."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from agreeviz.cli.terminal import note, progress_bar
from agreeviz.errors import InputError, quoted
from agreeviz.search.encode import named_edits as editing
from agreeviz.search.model.model import Model
from agreeviz.trees.gallery import gallery
from agreeviz.trees.reader import read_treebank
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.store import TreebankStore
from agreeviz.trees.treebank import Problem, Treebank
from agreeviz.workspace import FolderWorkspace

File = Annotated[Path, typer.Argument(metavar="FILE", help="CoNLL-U or labelled brackets, gzipped or not.")]
Files = Annotated[
    list[Path], typer.Argument(metavar="FILE...", help="CoNLL-U or labelled brackets, gzipped or not.")
]
ModelName = Annotated[str, typer.Option("--model", metavar="M", help="A bundled model's name, or a file.")]
Edits = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change a weight, as in case:Erg=8.")
]
Switches = Annotated[
    list[str] | None,
    typer.Option(
        "--theory",
        metavar="SWITCH=SETTING",
        help="dialect=bhatt, conjuncts=mixed, direction=down or up, search=greedy, blockers=xcomp,CP.",
    ),
]
Steps = Annotated[int | None, typer.Option("--steps", metavar="N", help="How many moves the search makes.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the output file if it exists.")]
TreebankFolder = Annotated[
    Path | None,
    typer.Option(
        "--treebanks", metavar="FOLDER", envvar="AGREEVIZ_TREEBANKS", help="Where treebank files are."
    ),
]


def treebank_folders(named: Path | None) -> list[Path]:
    if named and not named.is_dir():
        raise InputError(f"{named} is not a folder.")
    return [*([named] if named else []), FolderWorkspace().folder / "treebanks"]


@contextmanager
def reading(paths: Sequence[Path]) -> Iterator[tuple[Sentence, ...]]:
    with reading_treebank(paths) as treebank:
        yield treebank.sentences


@contextmanager
def reading_treebank(paths: Sequence[Path]) -> Iterator[Treebank]:
    """The files as one treebank. If a sentence was left out, the command finishes its work and exits with 1."""
    sentences: list[Sentence] = []
    left_out: list[Problem] = []
    store = TreebankStore(FolderWorkspace())
    for path in paths:
        with progress_bar(f"Reading {path.name}") as progress:
            if not path.exists() and str(path) in store.names():
                treebank = store.load(str(path), progress)
            elif not path.exists() and str(path).lower() == "gallery":
                treebank = gallery()
            else:
                treebank = read_treebank(path, progress)
        report(treebank)
        left_out += [problem._replace(after=problem.after + len(sentences)) for problem in treebank.problems]
        sentences += treebank
    yield Treebank(", ".join(path.name for path in paths), tuple(sentences), tuple(left_out))
    if left_out:
        raise typer.Exit(1)


def report(treebank: Treebank) -> int:
    """Say what was left out, and return how many sentences."""
    for problem in treebank.problems:
        note(f"Left out of {treebank.name}: {problem}")
    for remark in treebank.notes():
        note(f"{treebank.name}: {remark}")
    return len(treebank.problems)


def with_edits(
    model: Model,
    edits: list[str] | None,
    steps: int | None,
    switches: list[str] | None,
    sentences: Sequence[Sentence],
) -> Model:
    if sentences[0].bracketed and model.weights and not model.knows_phrases:
        note(
            f"These are constituency trees, which {model.name} was not made for. Try --model phrase-structure."
        )
    weights = {}
    for assignment in edits or ():
        name, equals, number = assignment.rpartition("=")
        try:
            weights[name] = float(number.replace("−", "-") if equals else "")
        except ValueError:
            raise InputError(
                f"{quoted(assignment)} should be a weight and a number, like case:Erg=6.5."
            ) from None
    settings: dict[str, str] = {}
    for assignment in switches or ():
        name, equals, setting = assignment.partition("=")
        if not equals:
            raise InputError(f"{quoted(assignment)} should be a switch and its setting, like direction=down.")
        name = name.strip().lower()
        settings[name] = f"{settings[name]},{setting}" if name == "blockers" and name in settings else setting
    return editing.with_edits(model, sentences, weights, steps, settings)


def use_one_thread() -> None:
    """The tensors are small: more threads only wait for each other, and change sums in the last digit."""
    import torch

    torch.set_num_threads(1)
