"""The `agreeviz` command. Commands import Torch when they run, so that `--help` answers at once."""

import io
import signal
import sys

import typer

from agreeviz.cli import (
    atlas,
    checking,
    converting,
    corpus,
    exporting,
    inferring,
    launch,
    lessons,
    reproducing,
    rr,
    searching,
    training,
    treebanks,
    whatif,
)
from agreeviz.cli.terminal import note
from agreeviz.errors import InputError, quoted

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(launch.start)
for command in (
    searching.search,
    checking.check,
    inferring.infer,
    inferring.paradigm,
    searching.evaluate,
    whatif.whatif,
    corpus.find,
    corpus.audit,
    atlas.atlas,
    converting.convert,
    exporting.export,
    lessons.lesson,
    training.train,
    reproducing.reproduce,
    training.rebuild,
):
    app.command()(command)
app.add_typer(treebanks.app, name="treebanks")
app.add_typer(rr.app, name="rr")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Windows pipes default to a code page
    # Leave by an exception, as for Ctrl+C, so that a half-written file is removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="agreeviz")
    except InputError as error:
        note(f"Error: {error}")
        sys.exit(2)
    except OSError as error:  # a path that is too long, say, or a folder that may not be read
        note(
            f"Error: {error.strerror or error}{f': {quoted(str(error.filename), 200)}' if error.filename else ''}."
        )
        sys.exit(2)
