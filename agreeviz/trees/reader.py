"""Reading CoNLL-U into checked trees.

>>> treebank = read_treebank("hi_hdtb-ud-dev.conllu")
>>> treebank.problems                       # each sentence left out, with its line and cause

The `conllu` package's own reader merges sentences, accepts cycles and drops comments, so only its
parsers for single columns are used.
"""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from sys import intern

from agreeviz.errors import MAX_WORDS, InputError, quoted
from agreeviz.files import decode, read_bytes, read_lines
from agreeviz.trees.brackets import is_bracketed, read_brackets
from agreeviz.trees.labels import standard_feats, standard_relation
from agreeviz.trees.rows import Kind, Row, read_rows
from agreeviz.trees.sentence import EMPTY, Extra, PhraseNode, Sentence, Word, comment_value, find_cycle
from agreeviz.trees.treebank import Problem, Treebank

Progress = Callable[[float], None]

# A spreadsheet that shows decimals writes 3 as 3.0; an empty node never ends in .0.
_INTEGER = re.compile(r"(\d{1,9})(?:[.,]0+)?")
_NOT_A_WORD = re.compile(r"\d+(?:-\d+|\.[1-9]\d*)")
_OPENS_SENTENCE = re.compile(r"0*1(?:[.,]0+|-\d+)?|0\.1")
_DATE = re.compile(r"\d+[-/. ]+[^\W\d]{3,}.*|[^\W\d]{3,}[-/. ]+\d+|\d+[-/.]\d+[-/.]\d+.*|\d+/\d+")
_OWN_MISC = re.compile(r"(?<![^|])\s*(probe|case)\s*=\s*([^|]*)", re.IGNORECASE)
_REPORT_EVERY = 500
_LINES_THAT_TELL = 10_000  # whether a file holds brackets, however long its opening comments


def read_treebank(path: str | Path, progress: Progress | None = None) -> Treebank:
    path = Path(path)
    return parse_treebank(decode(read_bytes(path), path.name), path.name, progress)


def parse_treebank(text: str, name: str = "The text", progress: Progress | None = None) -> Treebank:
    """Every sound sentence of `text`. Raises InputError if there is none."""
    sentences, problems = list[Sentence](), list[Problem]()
    lines, starts = text.count("\n") + 1, list[int]()
    for line, found in read_brackets(text) if is_bracketed(text) else _read_rows(_lines(text)):
        starts.append(line)
        if isinstance(found, Problem):
            problems.append(found._replace(after=len(sentences)))
        else:
            sentences.append(found)
        if progress and len(starts) % _REPORT_EVERY == 0:
            progress(min(line / lines, 1))
    if not sentences:
        raise _nothing_usable(name, problems)
    return Treebank(name, tuple(sentences), _with_texts(problems, text, starts) if problems else ())


def stream_treebank(path: Path) -> Iterator[Sentence | Problem]:
    """As `read_treebank`, but CoNLL-U is read only as it is used."""
    lines = read_lines(path)
    head = list(islice(lines, _LINES_THAT_TELL))
    text = chain(head, lines)
    problems, usable = [], False
    for _, found in read_brackets("".join(text)) if is_bracketed("".join(head)) else _read_rows(text):
        if isinstance(found, Sentence):
            usable = True
        elif not usable:
            problems.append(found)
        yield found
    if not usable:
        raise _nothing_usable(path.name, problems)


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


def _with_texts(problems: list[Problem], text: str, starts: list[int]) -> tuple[Problem, ...]:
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
        return "".join(lines[top(index) : max(top(index + 1), starts[index])]).strip("\n")

    return tuple(problem._replace(text=written(problem.after + at)) for at, problem in enumerate(problems))


def _read_rows(lines: Iterable[str]) -> Iterator[tuple[int, Sentence | Problem]]:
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

    def add(self, row: Row) -> None:
        if len(self.rows) <= 4 * MAX_WORDS:  # enough to tell that it is too long, in bounded memory
            self.rows.append(row)
        if row.kind is Kind.CELLS:
            self.last_id = _integer(row.cells[0]) or self.last_id


def _blocks(lines: Iterable[str]) -> Iterator[_Block]:
    """Word numbers decide where a sentence ends, since blank lines get lost and doubled."""
    block, comments, gap = _Block(), list[Row](), False
    for row in read_rows(lines):
        if row.kind is Kind.BLANK:
            gap = True
        elif row.kind is Kind.COMMENT:
            comments.append(row)
        elif row.kind is Kind.HEADER:
            if not block.last_id:
                block.rows.clear()  # a title above the table
        else:
            if block.rows and _starts_anew(row, block, gap or bool(comments)):
                yield block
                block = _Block()
            if block.rows:
                block.rows += comments
            else:
                block.comments += [comment.text for comment in comments]
            block.add(row)
            comments, gap = [], False
    if block.rows:
        block.rows += comments
        yield block


def _starts_anew(row: Row, block: _Block, after_gap: bool) -> bool:
    if row.kind is not Kind.CELLS:
        return after_gap and bool(block.last_id)
    word_id = _integer(row.cells[0])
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
    for row in block.rows:
        if row.kind is Kind.UNREADABLE:
            raise _Broken(row.line, row.text)
        if row.kind is Kind.COMMENT:
            extras.append(Extra(len(words), row.text))
        elif not row.cells[0].isdecimal() and _NOT_A_WORD.fullmatch(row.cells[0]):
            extras.append(Extra(len(words), "\t".join(row.cells)))
        else:
            try:
                words.append(_word(row.cells, len(words) + 1))
            except InputError as error:
                raise _Broken(row.line, str(error)) from None
            word_rows.append(row)
    if len(words) > MAX_WORDS or len(block.rows) > 4 * MAX_WORDS:
        raise _Broken(block.rows[0].line, f"it has more than {MAX_WORDS:,} words, which is the limit")
    if not words:
        raise _Broken(block.rows[0].line, "it has no words")
    _check_tree(words, word_rows)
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
    if head_cell == EMPTY:
        raise InputError(f"{quoted(form)} has no HEAD, so the sentence is not parsed into a tree")
    if (head := _integer(head_cell)) is None:
        raise InputError(f"the HEAD of {quoted(form)} is {quoted(head_cell)}, not a word's number")
    deprel = standard_relation(deprel)
    if head == expected_id and deprel == "root":  # how spaCy marks the root
        head = 0
    if deprel == EMPTY and head:
        raise InputError(f"{quoted(form)} has a HEAD but no relation in DEPREL")
    if "=" in misc:
        misc = standard_misc(misc)
    return Word(
        expected_id, intern(form), intern(lemma), intern(upos.upper()), intern(xpos),
        standard_feats(feats), head, deprel, deps, misc,
    )  # fmt: skip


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
    widest = max(row.width for row in rows)
    for word, row in zip(words, rows, strict=True):
        # A table may do without its last columns, but one short row has lost a cell or been cut off.
        if row.width < widest:
            raise _Broken(row.line, f"the row has {row.width} columns instead of {widest}")
        if word.head > len(words):
            raise _Broken(
                row.line,
                f"the HEAD of {quoted(word.form)} is {word.head}, out of range in a sentence of "
                f"{len(words)} words",
            )
    if cycle := find_cycle([word.head for word in words]):
        around = " → ".join(f"{node} {words[node - 1].form[:20]}" for node in [*cycle[:8], cycle[0]])
        raise _Broken(rows[cycle[0] - 1].line, f"its heads form a cycle ({around})")
