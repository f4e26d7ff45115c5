"""The arguments that commands share, and reading what they name."""

import gc
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from agreeviz.cli.terminal import note, progress_bar
from agreeviz.errors import InputError, quoted
from agreeviz.formats.gallery import gallery
from agreeviz.formats.reader import is_sentence, parse_treebank, read_treebank, stream_treebank
from agreeviz.search.encode import named_edits
from agreeviz.search.model.choosing import model_for_files, pair_with_models, read_for
from agreeviz.search.model.files import load_model
from agreeviz.search.model.model import DEFAULT_MODEL, Model
from agreeviz.search.theories.switch import LabelSwitch
from agreeviz.search.theory import SWITCHES
from agreeviz.search.verdicts.unseen import LabelCounts
from agreeviz.search.wording.model_notes import (
    Openings,
    no_grammar_note,
    tree_kind_note,
    unasked_note,
)
from agreeviz.storage.treebanks import TreebankStore
from agreeviz.storage.workspace import FolderWorkspace
from agreeviz.syntax.clues import SAMPLE
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Oddities, Problem, Selection, Treebank

_FILE_HELP = (
    "CoNLL-U, labelled brackets, glossed examples or plain English: text, Word, Excel, PDF, FLEx or ELAN."
)
File = Annotated[Path, typer.Argument(metavar="FILE", help=_FILE_HELP)]
Files = Annotated[list[Path], typer.Argument(metavar="FILE...", help=_FILE_HELP)]
MODEL_HELP = "A bundled model's name, or a file. Default: the one that suits the trees."
ModelName = Annotated[str | None, typer.Option("--model", metavar="M", help=MODEL_HELP)]
Edits = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change a weight, as in case:Erg=8.")
]
Switches = Annotated[
    list[str] | None,
    typer.Option(
        "--theory",
        metavar="SWITCH=SETTING",
        help=f"{'; '.join(switch.usage() for switch in SWITCHES.values())}.",
    ),
]
Steps = Annotated[int | None, typer.Option("--steps", metavar="N", help="How many moves the search makes.")]
Pattern = Annotated[
    str | None,
    typer.Option(
        "--pattern",
        metavar="TEXT",
        help="Only the probes that this Grew pattern, or ready-made one, matches.",
    ),
]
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
def reading_each(paths: Sequence[Path], models: Iterable[Model | None] = ()) -> Iterator[list[Treebank]]:
    """In the chosen models' notation. If a sentence was left out, the command finishes and exits with 1."""
    treebanks = []
    for path in paths:
        treebanks.append(_read(path, models))
        report(treebanks[-1])
    yield treebanks
    if any(treebank.problems for treebank in treebanks):
        raise typer.Exit(1)


@contextmanager
def reading(paths: Sequence[Path]) -> Iterator[tuple[Sentence, ...]]:
    with reading_treebank(paths) as treebank:
        yield treebank.sentences


@contextmanager
def reading_treebank(paths: Sequence[Path], model: Model | None = None) -> Iterator[Treebank]:
    with reading_each(paths, [model]) as treebanks:
        yield joined(treebanks)


def joined(treebanks: Sequence[Treebank]) -> Treebank:
    sentences: list[Sentence] = []
    left_out: list[Problem] = []
    for treebank in treebanks:
        left_out += [problem._replace(after=problem.after + len(sentences)) for problem in treebank.problems]
        sentences += treebank
    return Treebank(", ".join(treebank.name for treebank in treebanks), tuple(sentences), tuple(left_out))


def _read(path: Path, models: Iterable[Model | None]) -> Treebank:
    return read_for(filter(None, models), _as_written(path))


def _as_written(path: Path) -> Treebank:
    store = TreebankStore(FolderWorkspace())
    if is_sentence(path.as_posix()) and str(path) not in store.names():
        return parse_treebank(path.as_posix())
    with progress_bar(f"Reading {path.name}") as progress:
        if not path.exists() and str(path) in store.names():
            return store.load(str(path), progress)
        if not path.exists() and str(path).lower() == "gallery":
            return gallery()
        return read_treebank(path, progress)


class Stream:
    """The files' sentences, read afresh each time and never all in memory.

    A pipe has to be held, and so do examples that are read in a model's notation, which looks at their neighbours.
    """

    def __init__(self, paths: Sequence[Path], model: Model | None) -> None:
        store = FolderWorkspace()
        stored = {name: store.path("treebanks", name) for name in store.names("treebanks")}
        files = [path if path.exists() else stored.get(str(path), path) for path in paths]
        is_reread = model and model.notation
        self._sources = [_read(file, [model]) if is_reread or not file.is_file() else file for file in files]
        self._messages, self._left_out, self.labels = list[str](), False, LabelCounts()

    def openings(self) -> Openings:
        return {
            source.name: list(
                islice((found for found in _contents(source) if isinstance(found, Sentence)), SAMPLE)
            )
            for source in self._sources
        }

    def __iter__(self) -> Iterator[Sentence]:
        self._messages, self.labels = [], LabelCounts()
        for source in self._sources:
            oddities = Oddities()
            for found in _contents(source):
                if isinstance(found, Problem):
                    self._messages.append(f"Left out of {source.name}: {found}")
                    self._left_out = True
                else:
                    oddities.add(found)
                    self.labels.add(found)
                    yield found
            self._messages += [f"{source.name}: {remark}" for remark in oddities.notes()]

    def report(self) -> bool:
        """Say what the last reading met, and return whether anything was left out."""
        for message in self._messages:
            note(message)
        return self._left_out


def _contents(source: Path | Treebank) -> Iterable[Sentence | Problem]:
    return stream_treebank(source) if isinstance(source, Path) else [*source.problems, *source]


def model_for(chosen: Model | None, openings: Openings) -> Model:
    if chosen:
        return chosen
    name = model_for_files(openings)
    if remark := unasked_note(name, openings, "--model"):
        note(remark)
    return load_model(name)


def report_no_grammar(taken: Iterable[str]) -> None:
    if remark := no_grammar_note(taken, "--model"):
        note(remark)


def with_models(
    treebanks: Sequence[Treebank],
    chosen: Mapping[str, Model],
    edits: list[str] | None,
    steps: int | None,
    switches: list[str] | None,
    for_verdicts: bool = False,
) -> tuple[list[tuple[Sentence, str]], dict[str, Model]]:
    """Each sentence with each chosen model, or else with the one that suits it, and those models as edited."""
    jobs, edited = pair_with_models(treebanks, list(chosen)), {}
    if not chosen:
        if for_verdicts:
            from agreeviz.grammars.unchosen import Judges

            judges = Judges(treebanks)
            jobs, chosen = judges.pairs, judges.found
            for remark in judges.notes:
                note(remark)
        report_no_grammar(name for _, name in jobs)
    for source in dict.fromkeys(source for _, source in jobs):
        sentences = [sentence for sentence, other in jobs if other == source]
        edited[source] = with_edits(
            chosen.get(source) or load_model(source), edits, steps, switches, sentences, not for_verdicts
        )
        report_unseen(LabelCounts(sentences), edited[source])
    return jobs, edited


def chosen_model(source: str | None, steps: int | None = None) -> Model | None:
    """Called first, so that a bad model or number of steps is refused before any file is read."""
    model = load_model(source or DEFAULT_MODEL)
    model.edited({}, steps)
    return model if source else None


def report_unseen(labels: LabelCounts, model: Model) -> None:
    if remark := labels.note(model):
        note(remark)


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
    sentences: Iterable[Sentence],
    scores: bool = True,
) -> Model:
    """A command that `scores` probes is refused a model for the other annotation scheme."""
    for remark in model.notes():
        note(f"{model.name}: {remark}")
    if remark := tree_kind_note(model, next(iter(sentences))):
        note(remark)
    if scores and (clash := model.scheme_clash(sentences)):
        report_unseen(LabelCounts(sentences), model)
        raise InputError(clash)
    weights = {}
    for assignment in edits or ():
        name, equals, number = assignment.rpartition("=")
        try:
            weights[name] = float(number.replace("−", "-") if equals else "")
        except ValueError:
            raise InputError(
                f"{quoted(assignment)} should be a weight and a number, like case:Erg=6.5."
            ) from None
    return named_edits.with_edits(model, sentences, weights, steps, parse_switches(switches))


def parse_switches(switches: list[str] | None) -> dict[str, str]:
    settings: dict[str, str] = {}
    for assignment in switches or ():
        name, equals, setting = assignment.partition("=")
        if not equals:
            raise InputError(f"{quoted(assignment)} should be a switch and its setting, like direction=down.")
        name = name.strip().lower()
        adds_up = isinstance(SWITCHES.get(name), LabelSwitch) and name in settings
        settings[name] = f"{settings[name]},{setting}" if adds_up else setting
    return settings


def prepare_for_work() -> None:
    import torch

    # The tensors are small: more threads only wait for each other, and change sums in the last digit.
    torch.set_num_threads(1)
    # Sentences are many small objects without cycles: looking through them, and Torch, for garbage is wasted.
    gc.freeze()
    gc.set_threshold(100_000)


def selector(pattern: str | None) -> Callable[[Treebank], Selection] | None:
    if pattern is None:
        return None
    from agreeviz.corpus.finding import find  # here, as it brings in pandas

    return lambda treebank: find(treebank, pattern).selection
