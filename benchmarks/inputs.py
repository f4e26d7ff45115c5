"""Real inputs of a given size, in each format. Nothing was tuned to them."""

import gzip
import io
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium
from docx import Document

from benchmarks.machine import TREEBANKS

_FOLDER = TREEBANKS.parent / "glossed"


def _text(path: Path) -> str:
    return gzip.decompress(path.read_bytes()).decode()


def _blocks(path: Path, count: int) -> list[str]:
    """They start again where the file has fewer."""
    return list(islice(cycle(_text(path).strip().split("\n\n")), count))


def trees(sentences: int) -> bytes:
    """Urdu, with its dev set followed by its test set."""
    files = [TREEBANKS / f"ur_udtb-ud-{split}.conllu.gz" for split in ("dev", "test")]
    blocks = "".join(map(_text, files)).split("\n\n")
    return "".join(f"{block}\n\n" for block in blocks[:sentences]).encode()


def glossed(examples: int, first: int = 0) -> bytes:
    """Tsez, in Toolbox's format."""
    return "\n\n".join(_blocks(_FOLDER / "tsez-dev.txt.gz", first + examples)[first:]).encode()


def english(sentences: int) -> bytes:
    rows = [line.split("\t") for line in _text(_FOLDER / "blimp-subject-verb.tsv.gz").splitlines()[1:]]
    lines = [line for *_, good, bad in rows for line in (good, f"*{bad}")]
    return "".join(f"{line}\n" for line in islice(cycle(lines), sentences)).encode()


def word_file(examples: int) -> bytes:
    """The Tsez examples as a handout."""
    document, file = Document(), io.BytesIO()
    end = document.add_paragraph()  # python-docx takes ever longer to find the end
    for number, block in enumerate(_blocks(_FOLDER / "tsez-dev.txt.gz", examples), 1):
        _, words, glosses, translation = (line[3:] for line in block.splitlines())
        for line in (f"({number}) {words}".split(), ["", *glosses.split()], ["", f"‘{translation}’"]):
            end.insert_paragraph_before("\t".join(line))
    document.save(file)
    return file.getvalue()


def pdf(pages: int) -> bytes:
    """A chapter on Ganda, from its first page with examples."""
    chapter, document, file = (
        pdfium.PdfDocument(_FOLDER / "yoneda.pdf"),
        pdfium.PdfDocument.new(),
        io.BytesIO(),
    )
    document.import_pages(chapter, [(2 + place) % len(chapter) for place in range(pages)])
    document.save(file)
    return file.getvalue()


class Input(NamedTuple):
    name: str
    make: Callable[[int], bytes]
    small: int  # sentences, examples or pages

    def saved(self, folder: Path, scale: int) -> Path:
        file = folder / f"{scale}-{self.name}"
        file.write_bytes(self.make(self.small * scale))
        return file


TREES = Input("trees.conllu", trees, 100)
GLOSSED = Input("examples.txt", glossed, 15)
ENGLISH = Input("english.txt", english, 40)
WORD = Input("handout.docx", word_file, 15)
PDF = Input("chapter.pdf", pdf, 2)
