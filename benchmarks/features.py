"""Each feature in Python and as a command, on a small input and on one ten times as large.

Each runs in a process of its own, forked once all is imported, so that nothing is remembered. Times are CPU.
Name features to run only those.
"""

import gc
import io
import multiprocessing
import sys
import warnings
from collections.abc import Callable
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import torch

import agreeviz
from agreeviz.cli import app
from benchmarks.inputs import ENGLISH, GLOSSED, PDF, TREES, WORD, Input
from benchmarks.timing import cpu_seconds, growth


class Feature(NamedTuple):
    given: Input
    in_python: Callable[[Path], object]
    command: str  # the file follows it


_CHANGE = {"case:Erg": 8.0}
FEATURES = {
    "convert": Feature(TREES, agreeviz.read, "convert --out out.conllu"),
    "evaluate": Feature(TREES, agreeviz.evaluate, "evaluate"),
    "search": Feature(TREES, lambda file: [each.probes for each in agreeviz.find_goals(file)], "search"),
    "check": Feature(TREES, agreeviz.check, "check"),
    "whatif": Feature(TREES, partial(agreeviz.what_if, weights=_CHANGE), "whatif --set case:Erg=8"),
    "find": Feature(TREES, partial(agreeviz.find, pattern="attractor"), "find --pattern attractor"),
    "audit": Feature(TREES, partial(agreeviz.audit, model="urdu"), "audit --model urdu"),
    "train": Feature(TREES, agreeviz.train, "train --out out.json"),
    "export": Feature(
        TREES,
        lambda file: agreeviz.find_goals(file)[9].save("out.html"),
        "export --position 10 --out out.html",
    ),
    "glosses": Feature(GLOSSED, agreeviz.read, "convert --out out.conllu"),
    "infer": Feature(GLOSSED, agreeviz.infer, "infer"),
    "paradigm": Feature(GLOSSED, agreeviz.paradigm, "paradigm"),
    "English": Feature(ENGLISH, agreeviz.check, "check"),
    "Word": Feature(WORD, agreeviz.read, "convert --out out.conllu"),
    "PDF": Feature(PDF, agreeviz.read, "convert --out out.conllu"),
}


def _forked(work: Callable[[], object]) -> float:
    context = multiprocessing.get_context("fork")
    seconds = context.Value("d")

    def timed() -> None:
        with (
            TemporaryDirectory() as folder,
            chdir(folder),
            redirect_stdout(None),
            redirect_stderr(io.StringIO()),
        ):
            seconds.value = cpu_seconds(work)

    process = context.Process(target=timed)
    process.start()
    process.join()
    if process.exitcode:
        sys.exit(process.exitcode)
    return float(seconds.value)


def _row(name: str, folder: Path) -> str:
    given, in_python, command = FEATURES[name]
    files = [given.saved(folder, scale) for scale in (1, 10)]
    scripts = [_forked(partial(in_python, file)) for file in files]
    commands = [_forked(partial(app, [*command.split(), str(file)], standalone_mode=False)) for file in files]
    return f"{name:9} {given.small * 10:5,}  {growth(*scripts)}   {growth(*commands)}"


def main() -> None:
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    gc.freeze()
    print(f"{'':9} {'Large':>5}  {'Python: small, large':23}   The command, after its imports")
    with TemporaryDirectory() as folder:
        for name in sys.argv[1:] or FEATURES:
            print(_row(name, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
