"""Only a PDF's text is kept, so that text has a line for each page that could not be read."""

import re

from agreeviz.formats.examples.example import Example

_LINE = re.compile(r"Page (\d+) is a scan or a picture\.")


def scan_line(page: int) -> str:
    return f"Page {page} is a scan or a picture."


def without_scans(text: str) -> tuple[str, list[Example]]:
    """The text with those lines blank, and each page as something that was left out."""
    lines, scans = text.split("\n"), []
    for at, line in enumerate(lines):
        if found := _LINE.fullmatch(line):
            fault = f"page {found[1]} is a scan or a picture, so any examples on it must be typed"
            scans.append(Example(at + 1, (), fault=fault))
            lines[at] = ""
    return "\n".join(lines), scans
