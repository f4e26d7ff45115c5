"""Rows of CoNLL-U into checked trees.

The `conllu` package's own reader merges sentences, accepts cycles and drops comments, so only its
parsers for single columns are used.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from sys import intern

from agreeviz.errors import MAX_WORDS, InputError, quoted
from agreeviz.formats.rows import COLUMNS, Kind, Row, read_rows
from agreeviz.formats.ud import OWN, as_it_was
from agreeviz.trees.labels import standard_feats, standard_relation
from agreeviz.trees.sentence import (
    EMPTY,
    Extra,
    PhraseNode,
    Sentence,
    Word,
    comment_value,
    find_cycle,
    word_of,
)
from agreeviz.trees.treebank import BARE_FEATS, Problem

# A spreadsheet that shows decimals writes 3 as 3.0; an empty node never ends in .0.
_INTEGER = re.compile(r"(\d{1,9})(?:[.,]0+)?")
_NOT_A_WORD = re.compile(r"\d+(?:-\d+|\.[1-9]\d*)")
_OPENS_SENTENCE = re.compile(r"0*1(?:[.,]0+|-\d+)?|0\.1")
_DATE = re.compile(r"\d+[-/. ]+[^\W\d]{3,}.*|[^\W\d]{3,}[-/. ]+\d+|\d+[-/.]\d+[-/.]\d+.*|\d+/\d+")
_FEATS, _HEAD = COLUMNS.index("FEATS"), COLUMNS.index("HEAD")
_MOST_ROWS = 4 * MAX_WORDS
_OWN_MISC = re.compile(r"(?<![^|])\s*(probe|case)\s*=\s*([^|]*)", re.IGNORECASE)


def read_conll(lines: Iterable[str]) -> Iterator[tuple[int, Sentence | Problem]]:
    for number, block in enumerate(_blocks(lines), 1):
        try:
            yield block.rows[0].line, _sentence(block, number)
        except _Broken as broken:
            sent_id = comment_value(block.comments, "sent_id") or str(number)
            yield block.rows[0].line, Problem(sent_id, broken.line, broken.cause)


@dataclass
class _Broken(Exception):
    line: int
    cause: str


@dataclass
class _Block:
    comments: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    last_id: int = 0  # 0 until the first word

    def take(self, comments: list[Row]) -> None:
        if self.rows:
            self.rows += comments
        else:
            self.comments += [comment.text for comment in comments]


def _blocks(lines: Iterable[str]) -> Iterator[_Block]:
    """Word numbers decide where a sentence ends, since blank lines get lost and doubled."""
    block, comments, gap = _Block(), list[Row](), False
    for row in read_rows(lines):
        if row.cells or row.kind is Kind.UNREADABLE:
            word_id = _integer(row.cells[0]) if row.cells else None
            if block.rows and _starts_anew(row, word_id, block, gap):
                yield block
                block = _Block()
            if comments:
                block.take(comments)
                comments = []
            if len(block.rows) <= _MOST_ROWS:  # enough to tell that it is too long, in bounded memory
                block.rows.append(row)
            block.last_id, gap = word_id or block.last_id, False
        elif row.kind is Kind.HEADER:
            if not block.last_id:
                block.rows.clear()  # a title above the table
        else:
            gap = True
            if row.kind is Kind.COMMENT:
                comments.append(row)
    if block.rows:
        block.take(comments)
        yield block


def _starts_anew(row: Row, word_id: int | None, block: _Block, after_gap: bool) -> bool:
    if not row.cells:
        return after_gap and bool(block.last_id)
    if word_id in (None, 1) and _OPENS_SENTENCE.fullmatch(row.cells[0]):
        return bool(block.last_id) or (after_gap and block.rows[-1].kind is Kind.UNREADABLE)
    return after_gap and word_id is not None and word_id != block.last_id + 1


@lru_cache(maxsize=1 << 12)
def _integer(cell: str) -> int | None:
    match = _INTEGER.fullmatch(cell)
    return int(match[1]) if match else None


def _sentence(block: _Block, number: int) -> Sentence:
    words: list[Word] = []
    word_rows: list[Row] = []
    extras = []
    named = any("=" in row.cells[_FEATS] for row in block.rows if row.cells)
    for row in block.rows:
        if not (cells := row.cells):
            if row.kind is Kind.UNREADABLE:
                raise _Broken(row.line, row.text)
            extras.append(Extra(len(words), row.text))
        elif not cells[0].isdecimal() and _NOT_A_WORD.fullmatch(cells[0]):
            extras.append(Extra(len(words), "\t".join(cells)))
        else:
            try:
                words.append(_word(cells if named else _without_bare_feats(cells), len(words) + 1))
            except InputError as error:
                raise _Broken(row.line, str(error)) from None
            word_rows.append(row)
    if len(words) > MAX_WORDS or len(block.rows) > _MOST_ROWS:
        raise _Broken(block.rows[0].line, f"it has more than {MAX_WORDS:,} words, which is the limit")
    if not words:
        raise _Broken(block.rows[0].line, "it has no words")
    _check_tree(words := _with_root(words, word_rows), word_rows)
    return Sentence(_with_phrases(words), tuple(block.comments), tuple(extras), number)


def _with_phrases(words: list[Word]) -> tuple[Word, ...]:
    """Phrase=Yes makes a phrase only in a constituency tree's shape. Anywhere else it is the user's own note."""
    if words[-1].misc_value("Phrase") != "Yes":
        return tuple(words)
    marked = {word.id for word in words if word.misc_value("Phrase") == "Yes"}
    first = len(words) - len(marked) + 1
    heads = {word.head for word in words} - {0}
    if not (1 < first == min(marked) and heads <= marked):
        return tuple(words)
    return tuple(PhraseNode(*word) if word.id in marked else word for word in words)


def _word(cells: tuple[str, ...], expected_id: int) -> Word:
    word_id, form, lemma, upos, xpos, feats, head_cell, deprel, deps, misc = cells
    if _integer(word_id) != expected_id:
        if _DATE.fullmatch(word_id):
            raise InputError(
                f"the ID {quoted(word_id)} looks like a range such as 3-4 that a spreadsheet turned into "
                "a date; format the column as text and retype it"
            )
        raise InputError(f"the ID is {quoted(word_id)} where word {expected_id} should come")
    if (head := 0 if head_cell == EMPTY else _integer(head_cell)) is None:
        raise InputError(f"the HEAD of {quoted(form)} is {quoted(head_cell)}, not a word's number")
    deprel = standard_relation(deprel)
    if head == expected_id and deprel == "root":  # how spaCy marks the root
        head = 0
    if deprel == EMPTY and head:
        raise InputError(f"{quoted(form)} has a HEAD but no relation in DEPREL")
    if "=" in misc:
        misc = standard_misc(misc)
    word = word_of(
        (expected_id, intern(form), intern(lemma), intern(upos.upper()), intern(xpos),
        standard_feats(feats), head, deprel, deps, misc)
    )  # fmt: skip
    return as_it_was(word) if OWN in misc else word


def _without_bare_feats(cells: tuple[str, ...]) -> tuple[str, ...]:
    """CoNLL-X has values without names, such as m|sg, which each treebank defines for itself."""
    if cells[_FEATS] == EMPTY:
        return cells
    misc = Word(0, "", misc=cells[-1]).with_misc(**{BARE_FEATS: cells[_FEATS].replace("|", ",")}).misc
    return (*cells[:_FEATS], EMPTY, *cells[_FEATS + 1 : -1], misc)


def _with_root(words: list[Word], rows: list[Row]) -> list[Word]:
    """People leave the root's HEAD empty. Any other empty HEAD means that there is no tree."""
    headless = [at for at, row in enumerate(rows) if row.cells[_HEAD] == EMPTY]
    if not headless:
        return words
    if sum(not word.head for word in words) > 1 or words[headless[0]].deprel not in (EMPTY, "root"):
        form = quoted(words[headless[0]].form)
        raise _Broken(
            rows[headless[0]].line, f"{form} has no HEAD, so the sentence is not parsed into a tree"
        )
    return [word if word.head else word._replace(deprel="root") for word in words]


def standard_misc(column: str) -> str:
    """The entries of MISC that steer the search are typed by people, in any letter case."""
    lower = column.lower()
    return _OWN_MISC.sub(_standard_entry, column) if "probe" in lower or "case" in lower else column


def _standard_entry(entry: re.Match[str]) -> str:
    pair = standard_feats(f"{entry[1].lower()}={entry[2].lower() or EMPTY}")
    if pair.startswith("Probe=") and pair not in ("Probe=Yes", "Probe=No"):
        raise InputError(f"MISC has {quoted(entry[0])}, but it should be Probe=Yes or Probe=No")
    return pair


def _check_tree(words: list[Word], rows: list[Row]) -> None:
    widest, last = max([row.width for row in rows]), len(words)
    for word, row in zip(words, rows, strict=True):
        # A table may do without its last columns, but one short row has lost a cell or been cut off.
        if row.width < widest:
            raise _Broken(row.line, f"the row has {row.width} columns instead of {widest}")
        if word.head > last:
            raise _Broken(
                row.line,
                f"the HEAD of {quoted(word.form)} is {word.head}, out of range in a sentence of {last} words",
            )
    if cycle := find_cycle([word.head for word in words]):
        around = " → ".join(f"{node} {words[node - 1].form[:20]}" for node in [*cycle[:8], cycle[0]])
        raise _Broken(rows[cycle[0] - 1].line, f"its heads form a cycle ({around})")
