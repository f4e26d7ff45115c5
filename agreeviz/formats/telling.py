"""Which format a text is in. A file's name says little, and pasted text has none."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from agreeviz.formats.brackets import is_bracketed, read_brackets
from agreeviz.formats.examples.document import read_examples
from agreeviz.formats.examples.example import TEX_EXAMPLE, TEX_NOTE, Example, TexTree
from agreeviz.formats.examples.plain import read_plain
from agreeviz.formats.examples.table import is_table, read_table
from agreeviz.formats.examples.toolbox import is_toolbox, read_toolbox
from agreeviz.formats.rows import COLUMNS, Kind, read_rows
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Problem

LINES_THAT_TELL = 10_000
_LONGEST_LINE = 20_000
_NUMBERED_ROWS = re.compile(r"^\W?1[\t ,;\"].*\n\W?2[\t ,;\"]", re.MULTILINE)


def reader_for(
    lines: Sequence[str], progress: Callable[[float], None] | None = None
) -> Callable[[str], Iterator[tuple[int, Sentence | Problem]]] | None:
    """By the first lines. None is for CoNLL-U, and for what is in no format: its reader says what is wrong."""
    head = "".join(line[:_LONGEST_LINE] for line in lines).replace("\ufeff", "")
    if is_table(head):
        return partial(read_examples, reader=read_table, progress=progress)
    if _has_rows(lines):
        return None
    if re.search(rf"\\(?:{TEX_EXAMPLE})|{TEX_NOTE} ", head):
        return partial(read_examples, reader=_read_latex, progress=progress)
    if is_toolbox(head):
        return partial(read_examples, reader=read_toolbox, progress=progress)
    if is_bracketed(head):
        first = next(read_brackets(head), (0, None))[1]
        if isinstance(first, Sentence) or "outside the brackets" not in str(first) or not _has_glosses(head):
            return read_brackets
    elif _NUMBERED_ROWS.search(head) or not _has_glosses(head):
        return None
    return partial(read_examples, reader=read_plain, progress=progress)


def _has_rows(lines: Sequence[str]) -> bool:
    head = COLUMNS.index("HEAD")
    rows = read_rows(lines)
    return any(
        row.kind is Kind.CELLS and row.cells[0].isdecimal() and row.cells[head].isdecimal() for row in rows
    )


def _has_glosses(text: str) -> bool:
    return any(example.glosses for example in read_plain(text))


def _read_latex(text: str) -> Iterable[Example | TexTree]:
    from agreeviz.formats.examples.latex import read_latex  # here, as only LaTeX needs its parser

    return read_latex(text)
