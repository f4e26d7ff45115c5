"""Which format a text is in. A file's name says little, and pasted text has none."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from agreeviz.formats.brackets import is_bracketed, read_brackets
from agreeviz.formats.documents.markdown import is_markdown, markdown_text
from agreeviz.formats.documents.other_markup import refuse_other_markup
from agreeviz.formats.examples.document import read_examples
from agreeviz.formats.examples.example import TEX_EXAMPLE, TEX_NOTE, Example, TexTree
from agreeviz.formats.examples.plain import is_handout, read_plain, read_sentences
from agreeviz.formats.examples.table import is_table, is_unheaded_csv, read_table, unheaded_csv_text
from agreeviz.formats.examples.toolbox import is_toolbox, read_toolbox
from agreeviz.formats.rows import COLUMNS, Kind, read_rows
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Problem

LINES_THAT_TELL = 10_000
_LONGEST_LINE = 20_000
_TEX_UNGLOSSED = r"ex\.|begin\{exe\}|p?ex\b[^\n]{0,2000}\s+\\(?:xe|a)\b|ea\b|documentclass"
_NUMBERED_ROWS = re.compile(r"^\W?1[\t ,;\"].*\n\W?2[\t ,;\"]", re.MULTILINE)
_TRANSLATED = re.compile(r"^\s*‘\w+ .*’", re.MULTILINE)
_CELLS = re.compile(
    r"^\W?\d+(?:\t.*\t|[,;\"][^\d\s]|.*\s(?:_|root|NOUN|VERB)(?:\s|$))|^# *\w+ *=", re.MULTILINE
)


Reader = Callable[[str], Iterator[tuple[int, Sentence | Problem]]]


def reader_for(
    lines: Sequence[str], progress: Callable[[float], None] | None = None, name: str = "The text"
) -> Reader | None:
    """By the first lines. None is for CoNLL-U, sound or broken: its reader says what is wrong."""
    if reader := notation_reader_for(lines, progress, name):
        return reader
    if _has_rows(lines) or _CELLS.search(_head(lines)):
        return None
    return partial(read_examples, reader=read_sentences, progress=progress)


def notation_reader_for(
    lines: Sequence[str], progress: Callable[[float], None] | None = None, name: str = "The text"
) -> Reader | None:
    """For brackets and glossed examples. None is for CoNLL-U, and for bare sentences."""
    head = _head(lines)
    if is_table(head):
        return partial(read_examples, reader=read_table, progress=progress)
    if _has_rows(lines):
        return None
    if re.search(rf"\\(?:{TEX_EXAMPLE}|{_TEX_UNGLOSSED})|{TEX_NOTE} ", head):
        return partial(read_examples, reader=_read_latex, progress=progress)
    if is_toolbox(head):
        return partial(read_examples, reader=read_toolbox, progress=progress)
    first = next(read_brackets(head), (0, None))[1] if is_bracketed(head) else None
    if isinstance(first, Sentence):
        return read_brackets
    refuse_other_markup(head, name)
    if first and ("outside the brackets" not in str(first) or not is_handout(_plain(head))):
        return read_brackets
    if not first and _NUMBERED_ROWS.search(head) and not _TRANSLATED.search(head):
        return None
    if is_markdown(head) or is_handout(_plain(head)):
        return partial(read_examples, reader=_read_handout, progress=progress)
    return None


def _plain(text: str) -> str:
    """With the same lines, but no markup."""
    if is_markdown(text):
        text = markdown_text(text)
    return unheaded_csv_text(text) if is_unheaded_csv(text) else text


def _read_handout(text: str) -> Iterable[Example]:
    plain = _plain(text)
    if is_table(plain):
        return read_table(plain)
    return read_plain(plain) if is_handout(plain) else read_sentences(plain)


def _head(lines: Sequence[str]) -> str:
    return "".join(line[:_LONGEST_LINE] for line in lines).replace("\ufeff", "")


def _has_rows(lines: Sequence[str]) -> bool:
    head = COLUMNS.index("HEAD")
    rows = read_rows(lines)
    return any(
        row.kind is Kind.CELLS and row.cells[0].isdecimal() and row.cells[head].isdecimal() for row in rows
    )


def _read_latex(text: str) -> Iterable[Example | TexTree]:
    from agreeviz.formats.examples.tex.reading import read_latex  # here, as only LaTeX needs its parser

    return read_latex(text)
