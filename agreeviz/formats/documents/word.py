"""A Word document as text: what is seen on the page, with tabs between a table's cells."""

import io
import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby, zip_longest

from docx import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml

from agreeviz.errors import InputError
from agreeviz.formats.documents.limits import MOST_CELLS, MOST_CHARACTERS, PAUSE_EVERY, too_large
from agreeviz.formats.documents.word_numbering import Element, Numbering, W, setting

_CHARACTERS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_SYMBOLS = {"F02A": "*", "F03F": "?", "F023": "#", "F025": "%", "F0C6": "∅", "F066": "φ"}  # the Symbol font's
# Tracked deletions, and the second copy of a text box that is kept for old versions of Word.
_UNSEEN = (f"{W}del", f"{W}moveFrom", "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback")
_INDEX = re.compile(r"[*?#%]*[i-n\d]{1,2}(?:[/,+][*?#%]*[i-n\d])*")
_LONGEST_STYLE_CHAIN, _MOST_COLUMNS = 20, 63


def word_text(file: io.BytesIO, name: str, pause: Callable[[], None]) -> str:
    try:
        document = Document(file)
    except ValueError:
        raise InputError(f"{name} is a Word template or has macros. Save it as .docx.") from None
    parts = {link.reltype: link.target_part for link in document.part.rels.values() if not link.is_external}
    numbering, *notes = (
        parse_xml(parts[kind].blob) if kind in parts else None
        for kind in (RELATIONSHIP_TYPE.NUMBERING, RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
    )
    page = _Page(document.styles.element, Numbering(numbering), name, pause)
    blocks = [document.element.body, *(note for part in notes if part is not None for note in part)]
    return "\n\n".join("\n".join(page.lines(block)) for block in blocks).rstrip() + "\n"


def _within(element: Element, *tags: str) -> Iterator[Element]:
    """The outermost of these, through any links, fields, insertions and content controls."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _within(child, *tags)


class _Page:
    def __init__(self, styles: Element, numbering: Numbering, name: str, pause: Callable[[], None]) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in styles.findall(f"{W}style")}
        self._numbering, self._name, self._pause = numbering, name, pause
        self._inherited = cache(self._from_style)
        self._cells = self._characters = self._paragraphs = 0

    def lines(self, container: Element) -> Iterator[str]:
        for block in _within(container, f"{W}p", f"{W}tbl"):
            if block.tag == f"{W}tbl":
                for row in _within(block, f"{W}tr"):
                    yield from self._row(row)
            else:
                yield from self._paragraph(block).split("\n")
                for box in _within(block, f"{W}txbxContent"):
                    yield from self.lines(box)

    def _row(self, row: Element) -> Iterator[str]:
        """A cell may hold a word above its gloss, so a row may be several lines."""
        columns: list[list[str]] = [[]] * min(int(setting(row, "trPr/gridBefore") or 0), _MOST_COLUMNS)
        for cell in _within(row, f"{W}tc"):
            columns.append([line.strip() for line in self.lines(cell)])
            columns += [[]] * (min(int(setting(cell, "tcPr/gridSpan") or 1), _MOST_COLUMNS) - 1)
        for cells in zip_longest(*columns, fillvalue=""):
            self._cells += len(cells)
            if self._cells > MOST_CELLS:
                raise too_large(self._name)
            if any(cells):
                yield "\t".join(cells).rstrip()
        if not any(map(any, columns)):
            yield ""

    def _paragraph(self, paragraph: Element) -> str:
        self._paragraphs += 1
        if self._paragraphs % PAUSE_EVERY == 0:
            self._pause()
        style = setting(paragraph, "pPr/pStyle")
        number = self._numbering.next_label(
            setting(paragraph, "pPr/numPr/numId") or self._inherited(style, "pPr/numPr/numId"),
            setting(paragraph, "pPr/numPr/ilvl") or self._inherited(style, "pPr/numPr/ilvl"),
        )
        pieces = [f"{number}\t"] if number else []
        runs = (run for run in _within(paragraph, f"{W}r") if not self._is(run, style, "vanish"))
        for (is_lowered, is_struck), alike in groupby(runs, lambda run: self._look(run, style)):
            text = "".join(self._run(run, style) for run in alike)
            if is_lowered and _INDEX.fullmatch(index := text.strip()):
                text = text.replace(index, f"_{{{index}}}")
            elif is_struck:  # a copy that is not pronounced
                text = re.sub(r"\S+", r"⟨\g<0>⟩", text)
            pieces.append(text)
        self._characters += sum(map(len, pieces))
        if self._characters > MOST_CHARACTERS:
            raise too_large(self._name)
        return "".join(pieces)

    def _look(self, run: Element, style: str | None) -> tuple[bool, bool]:
        return self._property(run, style, "vertAlign") == "subscript", self._is(run, style, "strike")

    def _run(self, run: Element, style: str | None) -> str:
        text = "".join(map(_characters, run))
        return text.upper() if self._is(run, style, "smallCaps") or self._is(run, style, "caps") else text

    def _is(self, run: Element, style: str | None, name: str) -> bool:
        return self._property(run, style, name) not in (None, "0", "false", "off")

    def _property(self, run: Element, paragraph_style: str | None, name: str) -> str | None:
        path = f"rPr/{name}"
        return (
            setting(run, path)
            or self._inherited(setting(run, "rPr/rStyle"), path)
            or self._inherited(paragraph_style, path)
        )

    def _from_style(self, name: str | None, path: str) -> str | None:
        for _ in range(_LONGEST_STYLE_CHAIN):
            if (style := self._styles.get(name)) is None:
                break
            if value := setting(style, path):
                return value
            name = setting(style, "basedOn")
        return None


def _characters(element: Element) -> str:
    if element.tag == f"{W}t":
        return element.text or ""
    if element.tag == f"{W}sym":
        return _SYMBOLS.get(element.get(f"{W}char", "").upper(), "�")
    return _CHARACTERS.get(element.tag, "")
