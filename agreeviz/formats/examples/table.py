"""Examples in a spreadsheet or a CLDF table, whose columns are found by their headings."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from agreeviz.english.recognising import is_english
from agreeviz.formats.examples.example import MARKS, NOTE, Example, leading_mark, unquoted
from agreeviz.formats.examples.plain import read_plain

SHEET_BREAK = "\f\n"
# For each column, its headings from the likeliest. The analysed words are the ones that the glosses fit.
_HEADINGS = {
    "words": "analyzedword analysedword morphemes segmented segmentation morphemebreaks words example examples "
    "sentence sentences primarytext text data utterance transcription objectlanguage original form",
    "text": "primarytext example sentence text",
    "glosses": "gloss glosses glossing glossline morphemegloss interlineargloss interlinear glosse glossen glose glosa",
    "number": "no number id nr num ex exampleno examplenumber ref item n",
    "judgement": "judgement judgment judgements judgments grammaticalityjudgement grammaticality grammatical "
    "acceptability acceptable star mark status rating ok",
    "starred": "ungrammatical starred",
    "translation": "translation translatedtext freetranslation english meaning trans übersetzung traduction traducción",
    "source": "source reference citation",
    "language": "language languagename lang sprache langue idioma",
    "note": NOTE,
}
_CSV_ROW = re.compile(r"^[,;]|[,;][^\s\d,;]*[^\W\d]|[,;]{2}")
_LINES_ABOVE = 20
_BAD = {"bad", "no", "n", "ungrammatical", "unacceptable", "false", "✗", "✘"}
_GOOD = {"", "good", "ok", "okay", "yes", "y", "grammatical", "acceptable", "true", "✓", "✔", "√", "-", "_"}


def _columns(cells: list[str]) -> dict[str, int]:
    spelt = ["no" if cell.strip() == "#" else re.sub(r"\(.*\)|[^\w=]|_", "", cell.lower()) for cell in cells]
    found = {
        column: next((spelt.index(name) for name in names.split() if name in spelt), None)
        for column, names in _HEADINGS.items()
    }
    are_headings = all(len(cell.split()) < 3 for cell in cells)
    if (
        are_headings
        and found["words"] is None
        and (glosses := found["glosses"])
        and (glosses - 1 not in found.values() or glosses - 1 == found["language"])
    ):
        found["words"] = glosses - 1  # headed by the language's name, perhaps
        if found["language"] == found["words"]:
            found["language"] = None
    return {column: place for column, place in found.items() if place is not None and "head" not in spelt}


def _header(text: str) -> tuple[int, str, dict[str, int]] | None:
    """Its line, the delimiter and the columns."""
    for number, line in enumerate(islice(io.StringIO(text), _LINES_ABOVE), 1):
        if line.startswith(("\\", "% \\")):  # LaTeX or Toolbox, in which a sentence may look like headings
            break
        for delimiter in "\t;," if "glos" in line[:2000].lower() else "":
            columns = _columns(next(csv.reader([line[:2000].replace("\0", "")], delimiter=delimiter)))
            if {"words", "glosses"} <= columns.keys() or ("glosses" in columns and len(columns) > 3):
                return number, delimiter, columns
    return None


def is_table(text: str) -> bool:
    return any(map(_header, text.split(SHEET_BREAK)))


def sheet_text(rows: Iterable[Sequence[str]]) -> str:
    """With headings, a table. Without, a handout that has a word to a cell."""
    rows, table = list(rows), io.StringIO()
    csv.writer(table, delimiter="\t", lineterminator="\n").writerows(rows)
    if is_table(table.getvalue()):
        return table.getvalue()
    return "".join("\t".join(row).rstrip() + "\n" for row in rows)


def is_unheaded_csv(text: str) -> bool:
    """In prose, a space follows a comma."""
    lines = [line for line in text.split("\n") if line.strip()]
    return 2 * sum(bool(_CSV_ROW.search(line)) and "\t" not in line for line in lines) > len(lines) > 1


def unheaded_csv_text(text: str) -> str:
    delimiter = max(",;", key=text.count)
    try:
        return sheet_text(csv.reader(io.StringIO(text, newline=None), delimiter=delimiter))
    except csv.Error:
        return text


def read_table(text: str) -> Iterator[Example]:
    """Each sheet of a workbook has its own headings, or none."""
    above = 0
    for sheet in text.split(SHEET_BREAK):
        for example in _read_sheet(sheet) if _header(sheet) else read_plain(sheet):
            yield example._replace(line=example.line + above)
        above += sheet.count("\n") + 1


def _read_sheet(text: str) -> Iterator[Example]:
    header = _header(text)
    assert header
    above, delimiter, columns = header
    if "words" not in columns:
        yield Example(above, (), fault="the table has no column headed Example")
        return
    rows, line = csv.reader(islice(io.StringIO(text), above, None), delimiter=delimiter), above + 1
    try:
        for row in rows:
            # A spreadsheet's own apostrophe keeps a cell such as =ne from being a formula.
            cells = {
                name: re.sub(r"^'(?=[-=+@*])", "", row[at].strip(" \r\n\xa0"))
                for name, at in columns.items()
                if at < len(row)
            }
            if (cells.get("words") or cells.get("text") or cells.get("glosses")) and _columns(row) != columns:
                unheaded = (cell.strip() for at, cell in enumerate(row) if at not in columns.values())
                is_starred = cells.get("starred", "").lower() not in ("", "no", "n", "false", "0")
                if not cells.get("judgement") and (is_starred or "*" in unheaded):
                    cells["judgement"] = "*"
                yield _example(line, cells)
            line = above + rows.line_num + 1
    except csv.Error as error:
        yield Example(line, (), fault=f"the table cannot be read from here on ({error})")


def _example(line: int, cells: dict[str, str]) -> Example:
    text, judged = cells.get("text", ""), cells.get("judgement", "")
    words, glosses = cells.get("words") or text, cells.get("glosses", "")
    mark = "*" if judged.lower() in _BAD else "".join(letter for letter in judged if letter in MARKS)
    fault = "" if glosses.strip() or cells.get("note") or is_english(words) else "it has no glosses"
    if not mark and judged.lower() not in _GOOD:
        fault = f"its judgement is “{judged[:20]}”; write *, ?, ?? or nothing"
    # CLDF divides the words by tabs, which some tables write as \t.
    tabbed = not cells.get("note") and all(re.search(r"\t|\\t", cell) for cell in (words, glosses))
    upper, lower = (
        re.split(r"\t|\\t", cell) if tabbed else _one_word(cell, glosses) for cell in (words, glosses)
    )
    return Example(
        line,
        upper,
        lower,
        re.sub(r"^[-(]|[).]$", "", cells.get("number", "")),  # a spreadsheet takes (1) for minus one
        mark or (leading_mark(text) if text != words else ""),
        unquoted(cells.get("translation", "")),
        cells.get("source", ""),
        fault,
        cells.get("note", ""),
        language=cells.get("language", ""),
    )


def _one_word(cell: str, glosses: str) -> list[str]:
    """By the Leipzig rules, a space and a hyphen join a morpheme that is pronounced apart."""
    return re.findall(r"\{[^{}/]*\}\S*|\S+", cell if " -" in glosses else cell.replace(" -", "-"))
