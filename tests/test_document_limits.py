"""A document that is damaged, or made to do harm, gets a message."""

import re
import struct
import subprocess
import sys
from concurrent.futures import CancelledError
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agreeviz.errors import InputError
from agreeviz.formats.documents.markdown import markdown_text
from agreeviz.formats.documents.opening import text_of
from agreeviz.formats.reader import parse_treebank
from tests.documents import ELAN, FLEX, chapter, excel_file, paragraph, parts_of, word_file, zipped

BODY, SHEET = "word/document.xml", "xl/worksheets/sheet2.xml"
WORD = parts_of(chapter()) | {"word/stylesWithEffects.xml": b""}
WORD["word/styles.xml"] = re.sub(rb"(?s)<w:docDefaults.*</w:style>", b"", WORD["word/styles.xml"])  # quicker
EXCEL = parts_of(excel_file([["Example", "Gloss"], ["kutt-e", "dog-PL"]]))
UNDER_A_CAP = """
import resource, sys
from pathlib import Path
from agreeviz.errors import InputError
from agreeviz.formats.documents import excel, fieldwork, opening, word

pages = int(Path("/proc/self/statm").read_text().split()[0])
resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + 150_000_000, -1))
for path in sorted(Path(sys.argv[1]).glob("*.bomb")):
    try:
        opening.text_of(path.read_bytes(), path.stem)
    except InputError as error:
        assert not isinstance(error.__cause__, MemoryError)
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
def test_bombs_are_refused_under_a_cap_on_memory(tmp_path):
    large = zipped({BODY: b" " * 200_000_000})
    size = struct.pack("<I", 200_000_000)
    entities = "".join(f'<!ENTITY e{at + 1} "{f"&e{at};" * 10}">' for at in range(9))
    far = "".join(f'<row r="{at}"><c r="XFD{at}"><v>1</v></c></row>' for at in range(3, 9000))
    bombs = {
        "cells": zipped(
            EXCEL | {SHEET: EXCEL[SHEET].replace(b"</sheetData>", f"{far}</sheetData>".encode())}
        ),
        "entities": f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e9;</a>'.encode(),
        "large": large,
        "lying": large.replace(size, struct.pack("<I", 100)),
        "tags": zipped(WORD | {BODY: b"<a>" + b"<a/>" * 3_000_000}),
        "xml": b'<?xml version="1.0"?>' + b"<a>" * 3_000_000,
    }
    for name, data in bombs.items():
        (tmp_path / f"{name}.bomb").write_bytes(data)
    done = subprocess.run([sys.executable, "-c", UNDER_A_CAP, tmp_path], capture_output=True, text=True)
    assert [" ".join(line.split()[:4]) for line in done.stdout.splitlines()] == [
        "cells holds more than",
        "entities is XML with",
        "large holds more than",
        "lying is a damaged",
        "tags holds more than",
        "xml holds more than",
    ], done.stderr


def test_no_entity_link_or_formula_is_followed(tmp_path):
    (secret := tmp_path / "other.txt").write_text("elsewhere")
    doctype = f'?><!DOCTYPE a [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'.encode()
    for data in (
        FLEX.replace(b"?>", doctype).replace(b"kal", b"&e;"),
        zipped(WORD | {BODY: WORD[BODY].replace(b"?>", doctype).replace(b"roTii", b"&e;")}),
        zipped(EXCEL | {SHEET: b'<?xml version="1.0"' + doctype + EXCEL[SHEET]}),
    ):
        with pytest.raises(InputError, match="entities"):
            text_of(data, "it")
    field = f'<w:r><w:instrText>INCLUDETEXT "{secret}"</w:instrText></w:r>'
    assert text_of(word_file(paragraph(field, "as saved")), "it") == "as saved\n"
    assert text_of(excel_file([["dog", f'=HYPERLINK("{secret}")']]), "it") == "dog\n"


@st.composite
def altered(draw, xml):
    """Still XML, mostly: values and texts are swapped for odd ones, and tags go missing."""
    pieces = re.split(rb'("[^"<]*"|(?<=>)[^<]+|<[^<>"]*/>)', xml)
    odd = st.sampled_from([b"", b"-1", b"0", b"9" * 30, b"-", b"*", b"p", b"m2", b"\t=", "²".encode()])
    for at in draw(st.lists(st.sampled_from(range(1, len(pieces), 2)), max_size=6)):
        pieces[at] = b'"%b"' % draw(odd) if pieces[at].startswith(b'"') else draw(odd)
    return b"".join(pieces)


def altered_part(parts, name):
    return altered(parts[name]).map(lambda xml: zipped(parts | {name: xml}))


@st.composite
def damaged(draw, data):
    at = draw(st.integers(0, len(data)))
    return data[:at] + draw(st.binary(max_size=4)) + data[at + draw(st.sampled_from([0, 4, len(data)])) :]


@settings(max_examples=150, deadline=None)
@given(
    st.one_of(
        altered(FLEX),
        altered(ELAN),
        altered_part(WORD, BODY),
        altered_part(WORD, "word/numbering.xml"),
        altered_part(EXCEL, SHEET),
        *map(damaged, (FLEX, ELAN, zipped(WORD), zipped(EXCEL))),
    )
)
def test_any_document_gives_examples_or_a_message(data):
    with suppress(InputError):
        parse_treebank(text_of(data, "it"))


MARKUP = "\n|\n| |*|**|\\*|^*|::: ex|:::|```|---|(@)|a.|~i~|<!--|-->|# |> |kutt-e|dog-PL|[|]{.sc}|,|&#10;| "


@settings(deadline=None)
@given(st.lists(st.sampled_from([*MARKUP.split("|"), "|", "\n| "])).map("".join))
def test_markdown_keeps_its_lines_and_gives_examples_or_a_message(text):
    assert markdown_text(f"{text}\n\n").count("\n") == text.count("\n") + 2
    with suppress(InputError):
        parse_treebank(text)


@pytest.mark.parametrize(
    "make", [lambda: word_file(*[paragraph("a")] * 60), lambda: excel_file([["a"]] * 60)]
)
def test_reading_an_office_file_can_be_cancelled(make):
    def cancel(_):
        raise CancelledError

    with pytest.raises(CancelledError):
        text_of(make(), "long", cancel)
