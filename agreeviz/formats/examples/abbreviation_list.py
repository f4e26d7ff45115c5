"""A document's own list of abbreviations, as a table or in running text, in LaTeX or plain."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from agreeviz.glosses.definitions import understood_wholly
from agreeviz.glosses.leipzig import in_plain_letters

_HEADING = re.compile(r"\b(?:abbreviations?|glossing conventions|(?:glosses|key)(?= ?:))\b", re.IGNORECASE)
_END = re.compile(r"\s*(?:\(\d+[a-z]?\)|\d+\.\s|\\(?:(?:sub)*section|chapter|ea\b|ex\b|gll|begin\{exe))")
_LABEL = r"[^\W_][\w()]{0,9}(?:[./-][\w()]{1,9})?"
_DEFINITION = r"(?P<definition>[(‘'\"]?(?:[^\W\d]|[123](?:st|nd|rd))[\w '’\"()/-]*?)[.’'\"]*"
_ENTRY = re.compile(rf"(?P<label>{_LABEL})(?:(?P<sign> ?[=:\t] ?| [-–—] )| ){_DEFINITION}")
_BARE_ENTRY = re.compile(r"\s*[A-Z]+ = [a-z]")
_NUMBERS_ARE_CLASSES = re.compile(
    r"(?:\b(?:numbers|numerals)\b|1, 2, 3|1 ?[-–]+ ?\d\d)[^.;\n]{0,60}?(?:etc\.)?[^.;\n]{0,30}?\b(?<!not )noun class",
    re.IGNORECASE,
)
_LEIPZIG = re.compile(r"\\(?:re)?newleipzig\s*\{\w+\}\s*\{([^{}]*)\}\s*\{([^{}]*)\}")
_TEX = (
    (
        re.compile(r"(?<!\\)%.*|.*\\kill|\\begin\{\w+\}(?:\[\w*\]|\{(?:[^{}]|\{[^{}]*\})*\})*|\\end\{\w+\}"),
        "",
    ),
    (re.compile(r"\\item\s*\[([^\]]*)\]"), r";\1="),
    (re.compile(r"\\\\|\\newline"), ";"),
    (re.compile(r"\\>|(?<!\\)&"), "="),
    (re.compile(r"\\[ ,]|~"), " "),
    (re.compile(r"--+"), "–"),
    (re.compile(r"\\[A-Za-z]+\*?|[{}$`]"), ""),
)
_SMALL_CAPITALS = re.compile(r"\\textsc\{([^{}]*)\}|\{\\sc(?:shape)? ([^{}]*)\}")
_LONGEST_LIST, _LONGEST_LINE, _LONGEST_INTRODUCTION = 300, 5_000, 8  # lines, characters, lines


class AbbreviationList(NamedTuple):
    definitions: dict[str, str]  # by the label in capitals
    numbers_are_classes: bool
    lines: frozenset[int]  # which are no examples, however much they look like glosses


NO_LIST = AbbreviationList({}, False, frozenset())


def abbreviation_list(text: str) -> AbbreviationList:
    definitions = {short.upper(): long for short, long in _LEIPZIG.findall(text)}
    lines, taken, classes = [line[:_LONGEST_LINE] for line in text.split("\n")], set[int](), False
    for at, line in enumerate(lines):
        if at + 1 in taken:
            continue
        if heading := _HEADING.search(line):
            block = [line[heading.end() :], *lines[at + 1 : at + _LONGEST_LIST]]
            rows = list(_rows(block))
            classes |= any(_NUMBERS_ARE_CLASSES.search(_printed(row)) for row in block[: len(rows)])
            entries = {label: definition for row in rows for label, definition in row.items()}
            if any(map(understood_wholly, entries.values())) or "class" in " ".join(entries.values()):
                definitions = entries | definitions
                taken |= {at + 1 + place for place, row in enumerate(rows) if row and place}
                if not line[: heading.start()].strip():
                    taken.add(at + 1)
        elif _BARE_ENTRY.match(line):  # with no heading, only what cannot be anything else
            entries = _entries(_printed(line), loosely=False)
            if entries and all(map(understood_wholly, entries.values())):
                definitions = entries | definitions
                taken.add(at + 1)
    return AbbreviationList(definitions, classes, frozenset(taken))


def _rows(lines: list[str]) -> Iterator[dict[str, str]]:
    """The entries of each line, until the list ends."""
    has_begun, after_gap = False, False
    for place, line in enumerate(lines):
        printed = _printed(line)
        entries = _entries(printed, loosely=not (has_begun and after_gap))
        is_prose = printed and not entries and "=" not in printed
        if (place and _END.match(line)) or (is_prose and (has_begun or place > _LONGEST_INTRODUCTION)):
            return
        has_begun, after_gap = has_begun or bool(entries), not line.strip()
        yield entries


def _printed(line: str) -> str:
    """Roughly, and with the cells of a table as `label = definition;`."""
    is_tex = re.search(r"[\\&{}]|^\s*%", line)
    line = _SMALL_CAPITALS.sub(lambda found: (found[1] or found[2] or "").upper(), line)
    if is_tex:
        line = line.replace("\t", " ")
        for pattern, printed in _TEX:
            line = pattern.sub(printed, line)
    line = re.sub(r" *\t\s*| {3,}", "=", in_plain_letters(line.replace("–", "=").replace("—", "=")).strip())
    return " ".join(re.sub(r"\s*=[\s=]*", " = ", line).split()).strip("; ")


def _entries(line: str, loosely: bool) -> dict[str, str]:
    """`loosely` allows “ERG ergative”, with no sign between them. Labels may share a definition: V, J = class."""
    entries, waiting = {}, list[str]()
    for part in _parts(line):
        found = _ENTRY.fullmatch(part)
        if found and _is_entry(found, loosely):
            for label in (*waiting, *_spellings(found["label"])):
                entries[label] = found["definition"].strip("‘'\"")
        waiting = [*waiting, part] if part.isupper() and part.isalpha() else []
    return entries


def _parts(line: str) -> Iterator[str]:
    for part in re.split(r"[;,]|\.(?: |$)| and (?=\S+ =)", line):
        cells = part.strip().split(" = ")
        if len(cells) > 2:  # a table with several pairs of columns
            yield from map(" = ".join, zip(cells[::2], cells[1::2], strict=False))
        else:
            # Without the words that introduce the list.
            yield re.sub(r"^.*: ?(?=\S+ \S)(?![a-z]+ [a-z])|^.* (?=\S+ = )|^[:•*-] ?", "", part.strip())


def _is_entry(found: re.Match[str], loosely: bool) -> bool:
    if found["sign"]:
        return True
    is_written_as_one = found["label"].isupper() or found["label"].isdecimal()
    has_label = re.search("[A-Z]{2}", found["definition"])
    return loosely and not has_label and (is_written_as_one or bool(understood_wholly(found["definition"])))


def _spellings(label: str) -> list[str]:
    """FS/FV is two labels, and so is PR(E)S."""
    spellings = (re.sub(r"\(.*\)", "", label), re.sub("[()]", "", label))
    return [each for spelling in spellings for each in spelling.upper().split("/") if each]
