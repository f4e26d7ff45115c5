"""Markup that is not read. It is refused by name, so that none of it passes for an example."""

import re
from typing import NamedTuple

from agreeviz.errors import InputError


class _Markup(NamedTuple):
    name: str
    sign: str
    advice: str
    share: float = 0  # of the lines that must show the sign


_TIME = r"\d+(?::\d\d){1,2}(?:[.,]\d+)?|\d+\.\d+"
_PASTE = "Copy the examples as they are shown, and paste them."
_MARKUPS = (
    _Markup("Rich Text (RTF)", r"\A\{\\rtf", "Save it as .docx."),
    _Markup("a Praat TextGrid", r'\AFile type = "ooTextFile', "Import it into ELAN, and open the .eaf file."),
    _Markup("JSON", r'\A\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:', "A problem set's own file opens on its page."),
    _Markup("a CHAT transcript", r"^@Begin\s*$", "Import it into ELAN, and open the .eaf file."),
    _Markup(
        "Typst",
        r'^ *#(?:import "|(?:let|set) [\w.-]+ ?[=(]|show[: ].*[:a-z]'
        r'|[a-z][a-z.-]+(?:[(\[]\s*$|\(\s*(?:\w+:|[\[("])))',
        "Open its PDF.",
    ),
    _Markup("XML or HTML", r"</[\w:-]+>[ \t]*$", _PASTE, share=0.3),
    _Markup("subtitles, a table of times", rf"^(?:{_TIME}) --> \d", "Open an ELAN file with glosses."),
    _Markup(
        "a table of times",
        rf"(?:^|[\t,;])(?:{_TIME})[\t,; ]+(?:{_TIME})(?:[\t,; ]|$)|\t\d{{3,}}\t\d{{3,}}\t|^\[?\d+:\d\d",
        "If it is from ELAN, open the .eaf file itself.",
        share=0.5,
    ),
    _Markup(
        "text with backslash markers, none of which is known for glosses",
        r"^\\[A-Za-z_]\w*(?:\s|$)",
        r"In Toolbox, mark the morphemes \mb, the glosses \ge and the translation \ft.",
        share=0.5,
    ),
)


def refuse_other_markup(text: str, name: str) -> None:
    lines = sum(bool(line.strip()) for line in text.split("\n"))
    for markup in _MARKUPS:
        if len(re.findall(markup.sign, text, re.MULTILINE)) > markup.share * lines:
            raise InputError(f"{name} cannot be read: it is {markup.name}. {markup.advice}")
