"""Handouts as plain text, pasted from a word processor or a PDF."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from agreeviz.formats.examples.example import MARKS, QUOTES, Example, label_share, leading_mark, unquoted

_NUMBER = re.compile(
    rf"\s*(?:[•▪◦·]\s)?\s*(?:(?P<mark>[{MARKS}]+)\s*(?=\(\d|[a-z]\.\s))?(?:Example (?=\d))?"
    rf"(?:\((?P<round>\d+(?:\.\d+)?[a-z]?['’′]*|[ivx]{{1,4}})\)\.?|\[(?P<square>\d+[a-z]?)\]"
    rf"|(?P<bare>\d+[a-z]?)[.):](?=[\s{MARKS}]|$))?"
    rf"\s*(?:\(?(?P<letter>[a-z]['’′]*|i{{2,3}}|iv)[.)](?=\s|$|[{MARKS}]))?"
    r"(?:\s*(?:i{1,3}|iv)\.\s|\s*[ABQ]:\s)?"
)
_TRANSLATION = re.compile(
    rf"[{MARKS}=≠]?\s*\(?(?i:(?:intended|int|lit|literally|meaning|for)[\w ]{{0,10}}[.:]+\s*)?[{QUOTES}]"
    r"|\(?(?i:intended|int\.|lit\.)"
)
_REFERENCE = re.compile(r"\s+[(\[](?:[^()\[\]]*\d{4}[^()\[\]]*|[A-Z][\w -]+)[)\]]\s*$")
_SURELY_GLOSSES = 0.4  # of a line's words have labels


class _Line(NamedTuple):
    number: int
    text: str
    after_gap: bool

    @property
    def tokens(self) -> list[str]:
        return self.text.split()

    @property
    def labels(self) -> float:
        return label_share(self.tokens)


@dataclass
class _Item:
    """The lines from one example number to the next."""

    number: str = ""
    bracketed: bool = False  # (2) is an example, where 2. may be a question
    lettered: bool = False
    lines: list[_Line] = field(default_factory=list)


def read_plain(text: str) -> Iterator[Example]:
    items, heading = _items(text), ""
    for item, following in zip(items, [*items[1:], _Item()], strict=True):
        found = list(_examples(item))
        if not item.lettered:
            heading = ""
        if not found and following.lettered and following.number.rstrip("a") == item.number:
            heading = " ".join(line.text for line in item.lines[:1])
        elif (
            not found and item.lines and (item.bracketed or (item.number and item.lines[0].text[0] in MARKS))
        ):
            yield Example(item.lines[0].number, (), number=item.number, fault="it has no line of glosses")
        yield from (example._replace(source=example.source or heading) for example in found)


def _items(text: str) -> list[_Item]:
    items, main, gap, held = [_Item()], "", True, ""
    for number, raw in enumerate(text.split("\n"), 1):
        match = _NUMBER.match(raw)
        assert match
        own, letter = match["round"] or match["square"] or match["bare"], match["letter"] or ""
        if own or letter:
            main = own or main.rstrip("abcdefghijklmnopqrstuvwxyz")
            bracketed = bool(match["round"] or letter) if own else items[-1].bracketed
            items.append(_Item(main + letter, bracketed, not own))
        mark, rest = match["mark"] or "", raw[match.end() :].strip()
        if (
            held or mark or (rest and not rest.strip(MARKS) and (own or letter))
        ):  # it goes to the words that follow
            held, rest = ("", held + mark + rest) if rest.strip(MARKS) else (held + mark + rest, "")
        beside = (
            re.fullmatch(r"(.*\S)\s+([‘“][^‘“]*[’”]\.?)", rest[:2000])
            if rest[-2:].strip(".")[-1:] in ("’", "”")
            else None
        )
        if beside and label_share(beside[1].split()) >= _SURELY_GLOSSES:  # a translation after the glosses
            items[-1].lines += [_Line(number, beside[1], gap), _Line(number, beside[2], False)]
        elif rest:
            items[-1].lines.append(_Line(number, rest, gap))
        gap = not raw.strip()
    return items


def _examples(item: _Item) -> Iterator[Example]:
    """The first has the item's number. Others may follow it, as in a file with no numbers."""
    lines, at, number = item.lines, 0, item.number
    while at < len(lines) - 1:
        if not _starts(lines, at, numbered=bool(number) and at < 3):
            at += 1
            continue
        first, words, glosses = at, list[str](), list[str]()
        source = lines[0].text if number and 0 < at < 3 and not _is_unsegmented(*lines[:2]) else ""
        while at == first or _goes_on(lines, at):
            at += at > first and _is_third_from_glosses(lines, at)
            upper, lower, reference = _columns(lines[at].text, lines[at + 1].text)
            words, glosses, source, at = words + upper, glosses + lower, source or reference, at + 2
        translation, at = _translation(lines, at)
        is_spelt_above = first and ((number and first < 3) or _is_unsegmented(*lines[first - 1 : first + 1]))
        mark = leading_mark(lines[first - 1].text) if is_spelt_above else ""
        abreast = re.search(r"(\t|\s{3})(b\.|\(\d+\))\s", lines[first].text)
        fault = "two examples stand side by side; put one under the other" if abreast else ""
        yield Example(lines[first].number, words, glosses, number, mark, translation, source, fault)
        number = ""


def _is_translation(lines: Sequence[_Line], at: int) -> bool:
    """A word may begin with an apostrophe too, but then its glosses follow."""
    if at >= len(lines) or not _TRANSLATION.match(lines[at].text):
        return False
    closed = any(quote in lines[at].text[-3:] for quote in QUOTES) or at + 1 == len(lines)
    below = lines[at + 1] if not closed else None
    return not (below and below.labels >= _SURELY_GLOSSES and _same_length(lines[at], below))


def _same_length(upper: _Line, lower: _Line) -> bool:
    words, glosses, _ = _columns(upper.text, lower.text)
    return len([word for word in words if word.strip(f"{MARKS}[].,!")]) == len(glosses)


def _is_unsegmented(upper: _Line, lower: _Line) -> bool:
    """Whether the upper line is the lower one as it is spelt, without hyphens."""
    one, other = (re.sub(r"\W", "", line.text).lower() for line in (upper, lower))
    return one[:2] == other[:2] and abs(len(one) - len(other)) <= len(other) / 3


def _is_third_from_glosses(lines: Sequence[_Line], at: int) -> bool:
    return (
        at + 2 < len(lines)
        and lines[at + 2].labels > lines[at + 1].labels
        and not _is_translation(lines, at + 2)
    )


def _starts(lines: Sequence[_Line], at: int, numbered: bool) -> bool:
    upper, lower = lines[at], lines[at + 1]
    if _is_translation(lines, at) or _is_translation(lines, at + 1) or _is_third_from_glosses(lines, at):
        return False
    translated = _is_translation(lines, at + 2)
    is_prose = lower.text[-1] in ".," and not re.search(r"\w[-.=:]\w", lower.text)
    if is_prose and not translated:
        return False
    if lower.labels > upper.labels:
        surely = lower.labels >= _SURELY_GLOSSES
        return translated or (numbered and not lower.after_gap) or surely or _same_length(upper, lower)
    wrapped = _is_translation(lines, at + 4) or (at + 3 < len(lines) and lines[at + 3].labels > 0)
    alone = numbered and not lower.after_gap and upper.text[-1] not in "?:" and at + 2 == len(lines)
    return (translated and (numbered or _same_length(upper, lower))) or (
        (alone or (numbered and wrapped)) and _same_length(upper, lower)
    )


def _goes_on(lines: Sequence[_Line], at: int) -> bool:
    """Whether a long example is wrapped onto the next two lines."""
    if at + 1 >= len(lines) or _is_translation(lines, at) or _is_translation(lines, at + 1):
        return False
    if lines[at].text[0] in MARKS and "/" not in lines[at - 2].text[-1:]:
        return False
    if _is_third_from_glosses(lines, at):
        return _is_unsegmented(lines[at], lines[at + 1]) and not lines[at].after_gap
    upper, lower = lines[at], lines[at + 1]
    if upper.after_gap and not lines[at - 1].after_gap:  # a blank line may also part an example's halves
        unfinished = upper.text[0].islower() and (
            lines[at - 2].text.lstrip(MARKS)[:1].isupper()
            or (_is_translation(lines, at + 2) and lines[at - 2].text[0] in MARKS)
        )
        return unfinished and _same_length(upper, lower) and lines[at - 2].text[-1] not in ".?!"
    return _same_length(upper, lower) or lower.labels >= _SURELY_GLOSSES


def _columns(upper: str, lower: str) -> tuple[list[str], list[str], str]:
    """The words, the glosses, and any reference at the right margin. Tabs may keep two words in one column."""
    reference = _REFERENCE.search(upper[-200:])
    if reference and len(upper.split()) > len(lower.split()):
        upper = upper.removesuffix(reference[0])
    else:
        reference = None
    for divider in (r"\s+", r"\s*\t\s*", r"\s{2,}|\t"):
        words, glosses = re.split(divider, upper), re.split(divider, lower)
        if len(words) == len(glosses) > (divider != r"\s+"):
            break
    else:
        words, glosses = (re.findall(r"\{[^{}/]*\}\S*|\S+", line) for line in (upper, lower))
    return words, glosses, reference[0].strip()[1:-1] if reference else ""


def _translation(lines: Sequence[_Line], at: int) -> tuple[str, int]:
    """And the place of the line after it."""
    if not _is_translation(lines, at):
        last = (
            at < len(lines) and not lines[at].after_gap and (at + 1 == len(lines) or lines[at + 1].after_gap)
        )
        return (lines[at].text, at + 1) if last and not lines[at].labels else ("", at)
    end = at + 1
    while end < min(len(lines), at + 4) and not lines[end].after_gap:
        if re.search(rf"[{QUOTES}]\.?(\s*[(\[].*)?$", lines[end - 1].text[1:]) or _is_third_from_glosses(
            lines, end - 1
        ):
            break
        end += 1
    return unquoted(" ".join(line.text for line in lines[at:end])), end
