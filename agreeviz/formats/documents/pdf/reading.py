"""A PDF as a plain handout. PDFium only lists the characters: no script is run, and no link is followed."""

import ctypes
import threading
from collections.abc import Callable, Iterator
from contextlib import closing

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from agreeviz.errors import InputError
from agreeviz.formats.documents.pdf.lines import Line, columns_of
from agreeviz.formats.documents.pdf.pages import running_text
from agreeviz.formats.documents.pdf.rows import handout
from agreeviz.formats.documents.pdf.words import UNKNOWN, Glyph, pieces_of
from agreeviz.formats.examples.scans import scan_line

MOST_PAGES = 300
MOST_ON_A_PAGE = 50_000  # characters; a page of small print has 10,000
_FEWEST_ON_A_SCAN = 80  # a library's stamp or a page number may be text
_LOCKED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
_PDFIUM = threading.RLock()  # it is not thread-safe, and each visitor has a thread


def pdf_text(data: bytes, name: str, progress: Callable[[float], None] | None = None) -> str:
    """A line for each row, with tabs between the words that stand in columns."""
    pages: list[list[list[Line]]] = []
    legible, unknown, scans = 0, 0, []
    for glyphs, is_scan in _pages(data, name, progress):
        pieces = pieces_of(glyphs)
        pages.append(columns_of(pieces))
        unknown += sum(piece.text.count(UNKNOWN) for piece in pieces)
        legible += sum(letter.isalpha() for piece in pieces for letter in piece.text)
        if is_scan:
            scans.append(len(pages))
    if unknown > legible:
        raise InputError(
            f"{name} has fonts that do not say which letters they show, so its text cannot be copied. "
            "Use the document that it was made from."
        )
    if not legible or 2 * len(scans) > len(pages):
        raise InputError(
            f"{name} is a scan, or has only pictures: it holds no text to read. Use the document that it was "
            "made from, or type the examples."
        )
    return handout(running_text(pages)) + "".join(f"\n{scan_line(page)}\n" for page in scans)


def _pages(
    data: bytes, name: str, progress: Callable[[float], None] | None
) -> Iterator[tuple[list[Glyph], bool]]:
    """Each page's characters, and whether it is a scan."""
    try:
        with _PDFIUM:
            document = pdfium.PdfDocument(data)
            count = len(document)
        try:
            if count > MOST_PAGES:
                raise InputError(
                    f"{name} has {count:,} pages, and the limit is {MOST_PAGES}. Save one chapter as a PDF."
                )
            for number in range(count):
                if progress:
                    progress(number / count)
                yield _page(document, number, name)
        finally:
            with _PDFIUM:
                document.close()
    except pdfium.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise InputError(f"{name} is encrypted. Save a copy without a password.") from None
        raise InputError(f"{name} is a damaged PDF. Download or save it again.") from None


def _page(document: pdfium.PdfDocument, number: int, name: str) -> tuple[list[Glyph], bool]:
    with _PDFIUM, closing(document[number]) as page, closing(page.get_textpage()) as text:
        count = text.count_chars()
        if count > MOST_ON_A_PAGE:
            raise InputError(
                f"{name} has more than {MOST_ON_A_PAGE:,} characters on page {number + 1}, which is the limit."
            )
        is_scan = count < _FEWEST_ON_A_SCAN and _is_filled_by_a_picture(page)
        return list(_glyphs(text, page.get_rotation())), is_scan


def _is_filled_by_a_picture(page: pdfium.PdfPage) -> bool:
    width, height = page.get_size()
    boxes = (picture.get_bounds() for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return bool(sum((right - left) * (top - low) for left, low, right, top in boxes) > width * height / 2)


def _glyphs(text: pdfium.PdfTextPage, rotation: int) -> Iterator[Glyph]:
    """Those that read from left to right as the page is shown. Points are complex, so that they can be turned."""
    turn = (1, -1j, -1, 1j)[rotation // 90]
    x, y, matrix, font = (
        ctypes.c_double(),
        ctypes.c_double(),
        raw.FS_MATRIX(),
        ctypes.create_string_buffer(128),
    )
    after_space = False
    for at in range(text.count_chars()):
        letter = _letter(text, at)
        if letter in " \t\r\n\xa0":
            after_space = after_space or letter not in "\r\n"
            continue
        raw.FPDFText_GetMatrix(text, at, matrix)
        along, up = complex(matrix.a, matrix.b) * turn, complex(matrix.c, matrix.d) * turn
        size = abs(raw.FPDFText_GetFontSize(text, at) * up.imag)
        if not (size > 0 and abs(along.imag) < along.real / 20):
            continue
        raw.FPDFText_GetCharOrigin(text, at, x, y)
        raw.FPDFText_GetFontInfo(text, at, font, len(font), None)
        origin = complex(x.value, y.value) * turn
        low, high = _corners(text.get_charbox(at), turn)
        _, end = _corners(text.get_charbox(at, loose=True), turn)
        yield Glyph(letter, font.value, size, origin.real, end.real, origin.imag, low, high, after_space)
        after_space = False


def _corners(box: tuple[float, float, float, float], turn: complex) -> tuple[complex, complex]:
    left, bottom, right, top = box
    one, other = complex(left, bottom) * turn, complex(right, top) * turn
    return (
        complex(min(one.real, other.real), min(one.imag, other.imag)),
        complex(max(one.real, other.real), max(one.imag, other.imag)),
    )


def _letter(text: pdfium.PdfTextPage, at: int) -> str:
    code = raw.FPDFText_GetUnicode(text, at)
    if code == 2 and raw.FPDFText_IsHyphen(text, at):  # PDFium's code for a hyphen that ends a line
        return "-"
    if 0xD800 <= code < 0xDC00:  # UTF-16's two halves of a character, such as a mathematical italic
        halves = chr(code) + chr(raw.FPDFText_GetUnicode(text, at + 1) & 0xFFFF)
        return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")[:1]
    if 0xDC00 <= code < 0xE000:
        return "\u200b"
    return chr(code) if 0 < code < 0x110000 else UNKNOWN
