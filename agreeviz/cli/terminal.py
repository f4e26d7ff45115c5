"""Results go to standard output; progress and notes go to standard error."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich.cells import cell_len

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    """A word in a treebank must not be able to steer the terminal."""
    return _CONTROL.sub("\ufffd", text)


def note(text: str) -> None:
    print(plain(text), file=sys.stderr)


def print_json(content: Any) -> None:
    print(json.dumps(content, ensure_ascii=False))


def print_json_list(items: Iterable[Any]) -> None:
    """One item a line, without holding them all."""
    print("[", end="")
    for index, item in enumerate(items):
        print(("," if index else ""), json.dumps(item, ensure_ascii=False), sep="\n", end="")
    print("\n]")


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned and never cut to the window's width, so that it can be searched and piped."""
    table = [list(header), *([plain(_cell(value)) for value in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    table.insert(1, ["-" * width for width in widths])
    for row in table:
        cells = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        print("  ".join(cells).rstrip())


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return "-" if value is None else str(value)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share done."""
    # Here, so that the app starts without them.
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(escape(plain(label)), total=1)
        yield lambda share: bar.update(task, completed=share)
