"""Reading a file of trees, glossed examples or plain English, in whichever format it is.

>>> treebank = read_treebank("hi_hdtb-ud-dev.conllu")
>>> treebank.problems                       # each sentence left out, with its line and cause
"""

import io
import os
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path

from agreeviz.errors import InputError
from agreeviz.files import read_bytes, read_lines, read_start
from agreeviz.formats.conll import read_conll
from agreeviz.formats.documents.opening import is_document, text_of
from agreeviz.formats.telling import LINES_THAT_TELL, reader_for
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Problem, Treebank

Progress = Callable[[float], None]
_REPORT_EVERY = 10
_TELLING_CHARACTERS = 2_000_000


def read_treebank(path: str | Path, progress: Progress | None = None) -> Treebank:
    path = Path(path)
    return parse_treebank(text_of(read_bytes(path), path.name, progress), path.name, progress)


def parse_treebank(text: str, name: str = "The text", progress: Progress | None = None) -> Treebank:
    """Every sound sentence of `text`. Raises InputError if there is none."""
    sentences, problems = list[Sentence](), list[Problem]()
    lines, starts = text.count("\n") + 1, list[int]()
    reader = reader_for(list(islice(_lines(text[:_TELLING_CHARACTERS]), LINES_THAT_TELL)), progress, name)
    for line, found in reader(text) if reader else read_conll(_lines(text)):
        starts.append(line)
        if isinstance(found, Problem):
            problems.append(found._replace(after=len(sentences)))
        else:
            sentences.append(found)
        if progress and len(starts) % _REPORT_EVERY == 0:
            progress(min(line / lines, 1))
    if not sentences:
        raise _nothing_usable(name, problems)
    return Treebank(
        name, tuple(sentences), _with_texts(problems, text, starts, bool(reader)) if problems else ()
    )


def is_sentence(argument: str) -> bool:
    """Whether what stands in the place of a file's name is itself a sentence."""
    is_named_as_a_file = re.search(r"\.\w+$|^\S*/(?!\*)|\\", argument)
    exists = os.path.exists(argument)  # noqa: PTH110 (Path.exists raises if the name is too long for a file)
    return " " in argument.strip() and not is_named_as_a_file and not exists


def first_lines(path: Path) -> list[int]:
    """The line that each sentence starts on, sound or not."""
    lines = list(_file_lines(path))
    reader = reader_for(lines[:LINES_THAT_TELL])
    return [line for line, _ in (reader("".join(lines)) if reader else read_conll(lines))]


def stream_treebank(path: Path) -> Iterator[Sentence | Problem]:
    """As `read_treebank`, but CoNLL-U is read only as it is used."""
    lines = _file_lines(path)
    head = list(islice(lines, LINES_THAT_TELL))
    reader, text = reader_for(head, name=path.name), chain(head, lines)
    problems, usable = [], False
    for _, found in reader("".join(text)) if reader else read_conll(text):
        if isinstance(found, Sentence):
            usable = True
        elif not usable:
            problems.append(found)
        yield found
    if not usable:
        raise _nothing_usable(path.name, problems)


def _file_lines(path: Path) -> Iterator[str]:
    if is_document(read_start(path)):
        return _lines(text_of(read_bytes(path), path.name))
    return read_lines(path)


def _lines(text: str) -> io.StringIO:
    """Only CR and LF end a line: str.splitlines would also cut at characters that words may hold."""
    return io.StringIO(text, newline=None)


def _nothing_usable(name: str, problems: list[Problem]) -> InputError:
    if not problems:
        return InputError(f"{name} holds no sentences.")
    if len(problems) > 2:
        causes = f"{problems[0]} The other {len(problems) - 1:,} cannot be read either."
    else:
        causes = " ".join(map(str, problems))
    return InputError(f"{name} has no usable sentence. {causes}")


def _with_texts(
    problems: list[Problem], text: str, starts: list[int], as_comments: bool
) -> tuple[Problem, ...]:
    """`starts` has the first line, after its comments, of every sentence, sound or not."""
    lines = _lines(text).readlines()

    def top(index: int) -> int:
        if index == len(starts):
            return len(lines)
        line = starts[index] - 1
        while line and (not lines[line - 1].strip() or lines[line - 1].lstrip("\ufeff").startswith("#")):
            line -= 1
        return line

    def written(index: int) -> str:
        own = "".join(lines[top(index) : max(top(index + 1), starts[index])]).strip("\n")
        return "\n".join(f"# left out: {line}" for line in own.split("\n")) if as_comments else own

    return tuple(problem._replace(text=written(problem.after + at)) for at, problem in enumerate(problems))
