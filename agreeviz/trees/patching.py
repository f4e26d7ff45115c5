"""Changing some words of a CoNLL-U file, and no other byte of it."""

import io
from collections.abc import Callable, Iterator

from agreeviz.trees.conll import read_conll
from agreeviz.trees.rows import COLUMNS
from agreeviz.trees.sentence import Sentence, Word
from agreeviz.trees.writer import to_conllu


def is_patchable(text: str) -> bool:
    """Whether its words are in CoNLL-U's ten columns, between tabs."""
    rows = (line for line in io.StringIO(text, newline=None) if line[0].isdigit())
    widths = {row.count("\t") + 1 for row in rows}
    return len(COLUMNS) in widths and text.lstrip()[:1] in "#0123456789"


def patched(text: str, correct: Callable[[Sentence], Sentence]) -> str:
    lines = io.StringIO(text, newline="").readlines()
    for start, old in read_conll(io.StringIO(text, newline=None)):
        if not isinstance(old, Sentence) or (new := correct(old)) == old:
            continue
        places = list(_rows(lines, start - 1, len(old)))
        if len(new) == len(old):
            for place, before, after in zip(places, old, new, strict=True):
                lines[place] = _with_cells(lines[place], before, after)
        else:
            body = to_conllu([Sentence(new.words, (), new.extras)]).removesuffix("\n")
            ending = "\r\n" if lines[start - 1].endswith("\r\n") else "\n"
            lines[start - 1 : places[-1] + 1] = [body.replace("\n", ending), *[""] * (places[-1] + 1 - start)]
        if new.meta("text") != old.meta("text"):
            for place in range(max(start - 1 - len(old.comments), 0), start - 1):
                if lines[place].startswith("# text ="):
                    lines[place] = lines[place].replace(old.text, new.text)
    return "".join(lines)


def _rows(lines: list[str], place: int, words: int) -> Iterator[int]:
    """Where a sentence's words are. Multiword tokens, empty nodes and comments may come between them."""
    while words and place < len(lines):
        if lines[place].partition("\t")[0].strip().isdecimal():
            words -= 1
            yield place
        place += 1


def _with_cells(line: str, before: Word, after: Word) -> str:
    body = line.rstrip("\r\n")
    cells = body.split("\t") if body.count("\t") + 1 == len(COLUMNS) else list(map(str, before))
    changed = (cell if old == new else str(new) for cell, old, new in zip(cells, before, after, strict=True))
    return line if before == after else "\t".join(changed) + line[len(body) :]
