"""Toolbox and its kin: a line for each tier, which starts with a marker such as \\tx."""

import re
from collections.abc import Iterator

from agreeviz.formats.examples.example import Example, leading_mark, unquoted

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
    for line, record in _records(_marked(text)):
        written = record.get("text", "")
        words = _words(record.get("morphemes") or written)
        if words or "glosses" in record:
            yield Example(
                line,
                words,
                _words(_hyphenated(record.get("glosses", ""), record.get("morphemes", ""))),
                record.get("number", ""),
                record.get("judgement") or leading_mark(written),
                unquoted(record.get("translation", "")),
                record.get("source", ""),
                "" if record.get("glosses") else "it has no line of glosses",
            )


def _marked(text: str) -> str:
    """FLEx names its tiers in words."""
    return _FLEX.sub(lambda name: f"\\{_FLEX_TIERS[name[1]]} ", text) if "Lex. Gloss" in text else text


def _hyphenated(glosses: str, morphemes: str) -> str:
    """The gloss of an affix may lack its hyphen."""
    if len(glosses.split()) != len(morphemes.split()):
        return glosses
    return " ".join(map(_as_affix, glosses.split(), morphemes.split()))


def _as_affix(gloss: str, form: str) -> str:
    if form[0] in "-=" and gloss[0] not in "-=":
        gloss = form[0] + gloss
    if form[-1] in "-=" and gloss[-1] not in "-=":
        gloss += form[-1]
    return gloss


def _records(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """A long record repeats its tiers, block by block."""
    record: dict[str, str] = {}
    start, tier, gap = 1, None, False
    for number, line in enumerate(text.split("\n"), 1):
        if not (field := _FIELD.fullmatch(line)):
            gap = not line.strip()
            if tier and not gap:
                record[tier] += f" {line.strip()}"
            continue
        if not (tier := _TIER.get(field[1])):
            continue
        again = tier in ("text", "morphemes") and tier in record
        ended = "translation" in record or (gap and "number" not in record)
        if record and (tier == "number" or (again and ended)):
            yield start, record
            record = {}
        start, gap = start if record else number, False
        record[tier] = f"{record.get(tier, '')} {field[2] or ''}".strip()
    if record:
        yield start, record


def _words(tier: str) -> list[str]:
    """Spaces align the morphemes, and a hyphen shows which belong together."""
    return re.sub(r"([-=~])\1", r"\1", re.sub(r"(?<=[-=~]) | (?=[-=~])", "", " ".join(tier.split()))).split()
