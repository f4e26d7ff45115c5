"""Which kind of document some bytes are, and its text. A library is loaded only for its own kind."""

import json
import re
from collections.abc import Callable
from functools import partial

from agreeviz.errors import MAX_TEXT_BYTES, InputError
from agreeviz.files import START, decode, ungzipped

_PDF, _ZIP, _OLD_OFFICE = b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_XML = re.compile(r"\s*<(?:\?xml\s|!DOCTYPE\s|!--|(?i:html)[\s>]|[\w:-]+\s+[\w:-]+=[\"']|[\w:-]+>\s*<[\w!])")


def is_document(start: bytes) -> bool:
    """By a file's first bytes."""
    text = start[:START].decode(json.detect_encoding(start), "ignore")
    return start.startswith((_PDF, _ZIP, _OLD_OFFICE)) or bool(_XML.match(text))


def as_text_file(
    data: bytes, name: str, limit: int = MAX_TEXT_BYTES, progress: Callable[[float], None] | None = None
) -> bytes:
    """A text file as it is, and a document as its text: a row to a line, with tabs between the cells."""
    data = ungzipped(data, name, limit)
    return _text(data, name, progress).encode(errors="replace") if is_document(data) else data


def text_of(data: bytes, name: str, progress: Callable[[float], None] | None = None) -> str:
    return decode(as_text_file(data, name, progress=progress), name)


def _text(data: bytes, name: str, progress: Callable[[float], None] | None) -> str:
    if data.startswith(_OLD_OFFICE):
        raise InputError(
            f"{name} is an old Word or Excel file, or has a password. Save it as .docx or .xlsx, with no password."
        )
    if data.startswith(_PDF):
        from agreeviz.formats.documents.pdf.reading import pdf_text

        return pdf_text(data, name, progress)
    if data.startswith(_ZIP):
        from agreeviz.formats.documents.office import office_text

        return office_text(data, name, partial(progress or (lambda _: None), 0.0))
    from agreeviz.formats.documents.fieldwork import xml_text

    return xml_text(data, name)
