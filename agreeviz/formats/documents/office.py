"""The zip file that a Word document or an Excel workbook is."""

import io
import warnings
import zipfile
from collections.abc import Callable
from concurrent.futures import CancelledError

from agreeviz.errors import InputError
from agreeviz.formats.documents.limits import MOST_BYTES, check_xml, too_large

_MOST_PARTS = 5_000
_OTHERS = {
    "content.xml": "an OpenDocument file. Save it as .docx or .xlsx",
    "ppt/presentation.xml": "a PowerPoint file. Save it as a PDF",
    "Index/Document.iwa": "a Pages, Numbers or Keynote file. Export it as .docx, .xlsx or a PDF",
    "xl/workbook.bin": "a binary Excel workbook. Save it as .xlsx",
}
_ARCHIVE = "an archive. Unpack it, and choose a file inside, such as one that ends in .conllu"


def office_text(data: bytes, name: str, pause: Callable[[], None]) -> str:
    """`pause` is called now and then, so that other users get their turn. It may raise, to stop the reading."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            return _text(archive, name, pause)
    except (InputError, CancelledError):
        raise
    except Exception as error:  # the libraries raise every kind at a damaged file
        raise InputError(f"{name} is a damaged or incomplete Word, Excel or zip file.") from error


def _text(archive: zipfile.ZipFile, name: str, pause: Callable[[], None]) -> str:
    parts = archive.namelist()
    if any(part.startswith("word/document") for part in parts):
        from agreeviz.formats.documents.word import word_text

        return word_text(_only_xml(archive, name), name, pause)
    if "xl/workbook.xml" in parts:
        from agreeviz.formats.documents.excel import excel_text

        return excel_text(_only_xml(archive, name), name, pause)
    kind = next((kind for part, kind in _OTHERS.items() if part in parts), _ARCHIVE)
    raise InputError(f"{name} is {kind}.")


def _only_xml(archive: zipfile.ZipFile, name: str) -> io.BytesIO:
    """A copy within the limits, in which pictures, macros and embedded files are empty."""
    members = [each for each in archive.infolist() if each.filename.endswith((".xml", ".rels"))]
    if len(archive.infolist()) > _MOST_PARTS or sum(each.file_size for each in members) > MOST_BYTES:
        raise too_large(name)
    parts = dict.fromkeys(archive.namelist(), b"")
    for member in members:
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile  # Office uses no other, and they cannot be unpacked a little at a time
        with archive.open(member) as part:
            parts[member.filename] = part.read(member.file_size)  # no further, if its size is a lie
    check_xml(list(parts.values()), name)
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as unpacked:
        for part_name, content in parts.items():
            if b"<!DOCTYPE" in content.replace(b"\0", b""):
                raise InputError(f"{name} defines XML entities, which are not read.")
            unpacked.writestr(part_name, content)
    return copy
