"""Toolbox and its kin: a line for each tier, which starts with a marker such as \\tx."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain

from agreeviz.errors import InputError
from agreeviz.formats.examples.columns import Cell, cells
from agreeviz.formats.examples.example import UNPARSED, Example, leading_mark, unquoted

_TIERS = {
    "number": "ref id no num",
    "text": "tx t txt tr ut",
    "morphemes": "mb m mr mo mph",
    "glosses": "ge g gl gls gloss",
    "translation": "ft l f fte fe eng",
    "source": "so src source",
    "judgement": "ju jdg judg gram judgement judgment",
}
_TIER = {marker: tier for tier, markers in _TIERS.items() for marker in markers.split()}
# A dictionary's other fields, \ge too, are about the headword.
_DICTIONARY_TIER = {"xv": "text", "xvm": "morphemes", "xeg": "glosses", "xg": "glosses", "xe": "translation"}
_JOINS = "-=~"
_MARKER = re.compile(r"^\\\w+", re.MULTILINE)
_FLEX_TIERS = {
    "Word": "tx",
    "Morphemes": "mb",
    "Lex. Gloss": "ge",
    "Free": "ft",
    "Lex. Entries": "x",
    "Lex. Gram. Info.": "x",
    "Word Gloss": "x",
    "Word Cat.": "x",
}
_FLEX = re.compile(
    rf"^[\d. \t]*({'|'.join(map(re.escape, sorted(_FLEX_TIERS, reverse=True)))})[ \t]", re.MULTILINE
)
_FIELD = re.compile(r"\s*\\(\w+)(?:@\S+)?(?:\s+(.*)|$)")
_GLOSSES = re.compile(rf"^\s*\\({_TIERS['glosses'].replace(' ', '|')})(@\S+)?[ \t]", re.MULTILINE)


def is_toolbox(text: str) -> bool:
    return bool(_GLOSSES.search(_marked(text)))


def read_toolbox(text: str) -> Iterator[Example]:
    is_dictionary = bool(re.search(r"^\\lx\s", text, re.MULTILINE))
    if is_dictionary and "\\xv" not in text:
        raise InputError("This is a Toolbox dictionary (\\lx) without example sentences (\\xv).")
    tiers = _DICTIONARY_TIER if is_dictionary else _TIER
    unknown = [marker for marker in dict.fromkeys(_MARKER.findall(text)) if marker[1:] not in tiers]
    hint = f" (these markers are not known: {', '.join(unknown[:8])})" if unknown else ""
    for line, record in _records(_marked(text), tiers):
        whole = {tier: " ".join(lines).strip() for tier, lines in record.items()}
        words, glosses = _aligned(
            record.get("morphemes" if whole.get("morphemes") else "text", []), record.get("glosses", [])
        )
        if not words and not glosses:
            continue
        fault = ""
        if not words or set(glosses) <= {UNPARSED}:
            fault = f"it has no line of {'glosses' if words else 'words'}{hint}"
        is_unparsed = glosses[:1] == [UNPARSED] and not whole.get("morphemes")  # so the star is Toolbox's
        yield Example(
            line,
            words,
            glosses,
            whole.get("number", ""),
            whole.get("judgement") or ("" if is_unparsed else leading_mark(whole.get("text", ""))),
            unquoted(whole.get("translation", "")),
            whole.get("source", ""),
            fault,
        )


def _marked(text: str) -> str:
    """FLEx names its tiers in words, among marks of the direction of writing."""
    if "Lex. Gloss" not in text:
        return text
    return _FLEX.sub(lambda name: f"\\{_FLEX_TIERS[name[1]]} ", re.sub("[\u200e\u200f]", "", text))


def _aligned(upper: list[str], lower: list[str]) -> tuple[list[str], list[str]]:
    """The words and their glosses, from the lines of two tiers."""
    blocks = [_morphemes(*pair) for pair in zip(upper, lower, strict=False)]
    if len(upper) != len(lower) or not all(blocks):
        blocks = [_morphemes(*(" ".join(" ".join(lines).split()) for lines in (upper, lower)))]
    if not all(blocks):
        return _words(" ".join(upper)), _words(" ".join(lower))
    words, glosses = list[str](), list[str]()
    for form, gloss in chain.from_iterable(blocks):
        gloss = _as_affix(gloss, form) if gloss else gloss
        if words and (form[0] in _JOINS or words[-1][-1] in _JOINS):
            words[-1], glosses[-1] = _joined(words[-1], form), _joined(glosses[-1], gloss)
        else:
            words.append(form)
            glosses.append(gloss)
    return words, glosses


def _morphemes(upper: str, lower: str) -> list[Cell]:
    forms, glosses = upper.split(), lower.split()
    found = cells(upper, lower) or (list(map(Cell, forms, glosses)) if len(forms) == len(glosses) else [])
    # Where the upper line has whole words, one may stand over the glosses of its morphemes.
    return [Cell(*(" ".join(_words(text)) for text in cell)) for cell in found]


def _joined(before: str, after: str) -> str:
    return before + (after[1:] if after[:1] in _JOINS and before.endswith(after[:1]) else after)


def _as_affix(gloss: str, form: str) -> str:
    if form[0] in "-=" and gloss[0] not in "-=":
        gloss = form[0] + gloss
    if form[-1] in "-=" and gloss[-1] not in "-=":
        gloss += form[-1]
    return gloss


def _records(text: str, tiers: Mapping[str, str]) -> Iterator[tuple[int, dict[str, list[str]]]]:
    """A long record repeats its tiers, block by block."""
    record: dict[str, list[str]] = {}
    start, tier, gap = 1, None, False
    for number, line in enumerate(text.split("\n"), 1):
        if not (field := _FIELD.fullmatch(line)):
            gap = not line.strip()
            if tier and not gap:
                record[tier][-1] += f" {line.strip()}"
            continue
        if not (tier := tiers.get(field[1])):
            continue
        again = tier in ("text", "morphemes") and tier in record
        ended = "translation" in record or (gap and "number" not in record)
        if record and (tier == "number" or (again and ended)):
            yield start, record
            record = {}
        start, gap = start if record else number, False
        record.setdefault(tier, []).append((field[2] or "").strip())
    if record:
        yield start, record


def _words(tier: str) -> list[str]:
    """Spaces align the morphemes, and a hyphen shows which belong together."""
    return re.sub(r"([-=~])\1", r"\1", re.sub(r"(?<=[-=~]) | (?=[-=~])", "", " ".join(tier.split()))).split()
