"""Changing some words of a CoNLL-U file, and no other byte of it."""

import io
from collections.abc import Callable
from itertools import islice

from agreeviz.formats.conll import read_conll
from agreeviz.formats.rows import COLUMNS, Kind, read_rows
from agreeviz.formats.writer import to_conllu
from agreeviz.trees.sentence import Sentence, Word


def is_patchable(text: str) -> bool:
    """Whether its words are in CoNLL-U's ten columns, in their order and between tabs."""
    first = text.lstrip().partition("\n")[0]
    if "global.columns" in first and tuple(first.partition("=")[2].split()) != COLUMNS:
        return False
    rows = (line for line in io.StringIO(text, newline=None) if line[0].isdigit())
    return first[:1] in "#0123456789" and any(row.count("\t") + 1 == len(COLUMNS) for row in rows)


def patched(text: str, correct: Callable[[Sentence], Sentence]) -> str:
    lines = io.StringIO(text, newline="").readlines()
    plain = io.StringIO(text, newline=None).readlines()
    for start, old in read_conll(plain):
        if not isinstance(old, Sentence) or (new := correct(old)) == old:
            continue
        top, places = start - 1, _places(plain, start - 1, old)
        ending = "\r\n" if "\r\n" in lines[top] + lines[top - 1] else "\n"
        if (len(new), new.extras) == (len(old), old.extras):
            for before, after in zip(old, new, strict=True):
                place = places[before.id - 1 + sum(extra.after < before.id for extra in old.extras)]
                lines[place] = _with_cells(lines[place], before, after)
        else:
            body = to_conllu([Sentence(new.words, (), new.extras)]).removesuffix("\n")
            lines[top : places[-1] + 1] = [body.replace("\n", ending), *[""] * (places[-1] - top)]
        _change_comments(lines, top, old, new, ending)
    return "".join(lines)


def _places(lines: list[str], top: int, sentence: Sentence) -> list[int]:
    """Where its words are, with the multiword tokens, empty nodes and comments among them."""
    rows = read_rows(lines[place] for place in range(top, len(lines)))
    own = (top + row.line - 1 for row in rows if row.kind in (Kind.CELLS, Kind.COMMENT))
    return list(islice(own, len(sentence) + len(sentence.extras)))


def _change_comments(lines: list[str], top: int, old: Sentence, new: Sentence, ending: str) -> None:
    """A comment with a new value stays in its place, and a new comment comes last."""
    added = {_key(comment): comment for comment in new.comments if comment not in old.comments}
    for comment in (comment for comment in old.comments if comment not in new.comments):
        place = next(place for place in reversed(range(top)) if _key(comment) == _key(lines[place]))
        replacement = added.pop(_key(comment), None)
        lines[place] = replacement + ending if replacement else ""
    lines[top] = "".join(comment + ending for comment in added.values()) + lines[top]


def _key(comment: str) -> str:
    return comment.partition("=")[0].strip('#" \t\ufeff').lower()


def _with_cells(line: str, before: Word, after: Word) -> str:
    body = line.rstrip("\r\n")
    cells = body.split("\t") if body.count("\t") + 1 == len(COLUMNS) else list(map(str, before))
    changed = (cell if old == new else str(new) for cell, old, new in zip(cells, before, after, strict=True))
    return line if before == after else "\t".join(changed) + line[len(body) :]
