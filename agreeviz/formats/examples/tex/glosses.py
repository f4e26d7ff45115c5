"""The aligned lines of one example in LaTeX, and its translation."""

import re
from itertools import zip_longest

from agreeviz.errors import InputError
from agreeviz.formats.examples.example import Example, gloss_line, label_share, leading_mark, unquoted
from agreeviz.formats.examples.languages import language_in
from agreeviz.formats.examples.tex.text import LINE_BREAK, Printer

TRANSLATION = re.compile(r"\\(?:glt|trans|glft|sn)(?![A-Za-z])")
_END_OF_TRANSLATION = re.compile(r"\n\s*\n|\\\\|//|\\(?:end|begin|hfill|jambox|glend)(?![A-Za-z])")
EXPEX_JUDGEMENT = re.compile(r"\\l?judge\s*(\{[^{}]*\}|[*?])")
_EXPEX_TIER = re.compile(r"\\gl([abc])(?![A-Za-z])(?:\[[^\]]*=[^\]]*\])?(.*?)//", re.DOTALL)
_SOURCE = re.compile(r"\\hfill\s*\((.*)\)")
_NLEVEL_WORD = re.compile(
    r"((?:[^\s\[\]{}]|\{(?:[^{}]|\{[^{}]*\})*\}){1,200})\[((?:[^\]{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\]"
)
_MARGIN = re.compile(r"\\(?:hfill|jambox\*?|rightcomment)[\s{]*[(\[](?:\\ili\{)?([^)\[\]{}\\]{1,80})")
_WORDS_IN_PROSE, _FEW_LABELS = 6, 0.25
_PREAMBLE = re.compile(r"\\glpreamble(.*?)(?://|\\endpreamble)", re.DOTALL)


def read_glossed(command: str, body: str, printer: Printer, is_noted: bool) -> Example:
    if command == "begingl":
        return _expex(body, printer, is_noted)
    if command in ("ex", "exi"):
        words, *translation = TRANSLATION.split(body, maxsplit=1)
        return _example([words, ""], "".join(translation), printer)
    return _aligned(command, body, printer)


def _aligned(command: str, body: str, printer: Printer) -> Example:
    count = command.count("l") if command.startswith("gl") else 2
    before, *after = TRANSLATION.split(
        re.sub(r"^\[\([^\]]*\]", "", body), maxsplit=1
    )  # without linguex's own number
    *lines, rest = LINE_BREAK.split(before, maxsplit=count)
    if not lines and len(written := rest.partition(r"\glend")[0].strip().split("\n")) == count:
        lines, rest = written, ""  # covington's end with the line
    if len(lines) == count - 1 and rest.strip():  # the last \\ is often left out
        lines, rest = [*lines, re.split(r"\n\s*\n", rest.strip())[0]], ""
    if len(lines) < count:
        raise InputError(f"\\{command} needs {count} lines that each end in \\\\")
    in_quotes = command.endswith(".") or rest.lstrip()[:1] in ("`", "‘", "“", "'", '"')
    translation = after[0] if after else rest if in_quotes and not re.match(r"[ \t]*\n\s*\n", rest) else ""
    return _example(lines, translation, printer)


def _expex(body: str, printer: Printer, is_noted: bool) -> Example:
    body = body.partition(r"\endgl")[0]
    judged = EXPEX_JUDGEMENT.search(body)
    tiers = [tier for _, tier in _EXPEX_TIER.findall(EXPEX_JUDGEMENT.sub("", body))]
    tiers = tiers or _nlevel_tiers(EXPEX_JUDGEMENT.sub("", body))
    if is_noted and len(tiers) == 1:
        tiers.append("")
    if len(tiers) < 2:
        raise InputError("it needs a \\gla and a \\glb line that each end in //")
    # In the first line, + breaks the line and @ closes up two words.
    tiers[0] = re.sub(r"(?<=\s)[+@](?=\s)", "", tiers[0])
    example = _example(tiers, "".join(TRANSLATION.split(body, maxsplit=1)[1:]), printer)
    preamble = printer.text("".join(_PREAMBLE.findall(body)))
    return example._replace(
        judgement=printer.text(judged[1]) if judged else leading_mark(preamble),
        language=example.language or language_in(preamble),
    )


def _nlevel_tiers(body: str) -> list[str]:
    """expex's other style has each word with what stands under it: `word[gloss/more]`."""
    body, *_ = TRANSLATION.split(_PREAMBLE.sub("", re.sub(r"^\s*\[[^\]]*\]", "", body)))
    columns = [[word, *re.split(r"/(?![^{]*\})", under)] for word, under in _NLEVEL_WORD.findall(body)]
    return [" ".join(f"{{{cell}}}" for cell in tier) for tier in zip_longest(*columns, fillvalue="")]


def _is_prose(cells: list[str]) -> bool:
    """Authors also set tables with \\gll."""
    return any(
        len(cell.split()) >= _WORDS_IN_PROSE and label_share(cell.split()) < _FEW_LABELS for cell in cells
    )


def _example(lines: list[str], translation: str, printer: Printer) -> Example:
    margin = _MARGIN.search(" ".join([*lines, translation]))
    lines = [re.sub(r"\\hfill\b.*", "", line, flags=re.DOTALL) for line in lines]
    tiers = [printer.words(line, glosses=True) for line in lines]
    if not translation.strip() and _is_prose([cell for tier in tiers for cell in tier]):
        raise InputError("it lines up prose, and has no glosses")
    at = gloss_line(tiers)
    words, first = printer.words(lines[at - 1]), printer.text(lines[0]) if at > 1 else ""
    written = _END_OF_TRANSLATION.split(translation := translation.strip(), maxsplit=1)[0]
    source = _SOURCE.match(translation, len(written))
    return Example(
        0,
        words,
        tiers[at],
        judgement=leading_mark(first),
        translation=unquoted(printer.text(written.replace("``", "“").replace("`", "‘"))),
        source=printer.text(source[1]) if source else "",
        language=language_in(printer.text(margin[1])) if margin else "",
    )
