"""Plain text: a handout pasted from a word processor or a PDF, or one sentence a line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from agreeviz.english.recognising import is_english
from agreeviz.formats.examples.columns import cells
from agreeviz.formats.examples.example import MARKS, QUOTES, Example, label_share, leading_mark, unquoted
from agreeviz.formats.examples.unglossed import NOT_ENGLISH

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
_LINES_PER_EXAMPLE, _WORDS_IN_PROSE = 6, 9
_NO_ENGLISH_WORD = re.compile(r"[a-z][-.=:](?:[123]?[A-Z]+|[123]?(?:sg|pl)|pst|prs)\b|[ᴀ-ᴫ]")  # as dog.PL
_UNMARKED_NUMBER = re.compile(rf"^ *(\d+[a-z]?)(?=\t| +[A-Z{MARKS}])", re.MULTILINE)
_COMMENT = re.compile(r"^# .*", re.MULTILINE)
# A mention of an example, a long line with several sentences, or one that runs on.
_PROSE = re.compile(r"\w \(\d+[a-z]?\)|^(?=.{70}).*[a-z]{4}[.?] +[A-Z]|^.{60,}[a-z,]\n[a-z]+ ", re.MULTILINE)


class _Line(NamedTuple):
    number: int
    text: str
    after_gap: bool
    indent: int = 0  # how many tabs stand before it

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
    runs_on: bool = False  # the line before it breaks off in the middle of a sentence
    lines: list[_Line] = field(default_factory=list)


def read_plain(text: str) -> Iterator[Example]:
    """A handout's glossed examples, and its numbered English ones. The text around them is passed over."""
    items, heading = _items(text), ""
    for item, following in zip(items, [*items[1:], _Item()], strict=True):
        found = list(_examples(item))
        if not item.lettered:
            heading = ""
        if not found and _is_heading(item, following):
            heading = " ".join(line.text for line in item.lines[:1])
        elif (
            not found and item.lines and (item.bracketed or (item.number and item.lines[0].text[0] in MARKS))
        ):
            found = [_unglossed(_unwrapped(item.lines), item.number)]
            if _is_mention(item):
                found = [found[0]._replace(fault="it has no line of glosses")]
        yield from (example._replace(source=example.source or heading) for example in found)


def read_sentences(text: str) -> Iterator[Example]:
    """Each line is a sentence, with or without a number or a mark."""
    items = _items(_UNMARKED_NUMBER.sub(r"\1.", _COMMENT.sub("", text)))
    for item, following in zip(items, [*items[1:], _Item()], strict=True):
        if not _is_heading(item, following):
            yield from (_unglossed(line, "" if at else item.number) for at, line in enumerate(item.lines))


def is_handout(text: str) -> bool:
    """It has glosses, or prose between numbered examples."""
    items = _items(text)
    glossed = [example for item in items for example in _examples(item)]
    # In a long list of sentences, two lines may pass for an example by chance.
    if any(map(_is_surely_glossed, glossed)) or _LINES_PER_EXAMPLE * len(glossed) > sum(
        len(item.lines) for item in items
    ):
        return True
    around = "\n".join(line.text[:1000] for item in items for line in item.lines[bool(item.number) :])
    return any(item.bracketed for item in items) and bool(_PROSE.search(around))


def _is_surely_glossed(example: Example) -> bool:
    labelled = label_share(example.glosses) and _NO_ENGLISH_WORD.search(" ".join(example.glosses))
    return bool(labelled or (example.number and example.translation))


def _is_heading(item: _Item, following: _Item) -> bool:
    return bool(item.number) and following.lettered and following.number.rstrip("a") == item.number


def _is_mention(item: _Item) -> bool:
    """A line of prose may begin with an example's number, as in “(3) shows that”."""
    start = item.lines[0].text
    if start[0] in MARKS:
        return False
    is_short = len(item.lines) == 1 and len(start.split()) < _WORDS_IN_PROSE
    return item.runs_on or start[0] in "(),;:" or (start[0].islower() and not is_short)


def _unwrapped(lines: Sequence[_Line]) -> _Line:
    whole = lines[0]
    for line in lines[1:]:
        if line.after_gap or whole.text[-1] in ".?!)" or not line.text[0].islower():
            break
        whole = whole._replace(text=f"{whole.text} {line.text}")
    return whole


def _unglossed(line: _Line, number: str) -> Example:
    reference = _REFERENCE.search(line.text[-200:]) if number else None
    text, source = (
        (line.text.removesuffix(reference[0]), reference[0].strip()[1:-1]) if reference else (line.text, "")
    )
    return Example(
        line.number, text.split(), (), number, source=source, fault="" if is_english(text) else NOT_ENGLISH
    )


def _numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Word's Shift+Enter breaks a line too, though an editor does not count it."""
    for number, line in enumerate(text.split("\n"), 1):
        yield from ((number, part) for part in re.split("[\v\u2028\u2029]", line))


def _items(text: str) -> list[_Item]:
    items, main, gap, held = [_Item()], "", True, ""
    for number, raw in _numbered_lines(text):
        match = _NUMBER.match(raw)
        assert match
        own, letter = match["round"] or match["square"] or match["bare"], match["letter"] or ""
        if own or letter:
            main = own or main.rstrip("abcdefghijklmnopqrstuvwxyz")
            bracketed = bool(match["round"] or letter) if own else items[-1].bracketed
            before = items[-1].lines[1:] if items[-1].number else items[-1].lines
            runs_on = (
                bool(before)
                and not gap
                and len(before[-1].tokens) >= _WORDS_IN_PROSE
                and before[-1].text[-1].islower()
            )
            items.append(_Item(main + letter, bracketed, not own, runs_on))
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
            items[-1].lines.append(
                _Line(number, rest, gap, raw.removesuffix(raw[match.end() :].lstrip()).count("\t"))
            )
        gap = not raw.strip()
    return items


def _examples(item: _Item) -> Iterator[Example]:
    """The first has the item's number. Others may follow it, as in a file with no numbers."""
    lines, at, number = item.lines, 0, item.number
    while at < len(lines) - 1:
        if not _starts(lines, at, numbered=bool(number) and at < 3) or _are_two_sentences(lines, at):
            at += 1
            continue
        first, words, glosses = at, list[str](), list[str]()
        source = lines[0].text if number and 0 < at < 3 and not _is_unsegmented(*lines[:2]) else ""
        while at == first or _goes_on(lines, at):
            at += at > first and _is_third_from_glosses(lines, at)
            upper, lower, reference = _columns(lines[at], lines[at + 1])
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
    words, glosses, _ = _columns(upper, lower)
    spoken = [word for word in words if word.strip(f"{MARKS}[].,!")]
    return len(spoken) == len(glosses) or ("" in glosses and len(words) == len(glosses))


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


def _are_two_sentences(lines: Sequence[_Line], at: int) -> bool:
    """An English sentence under another may be as long, and have “U.S.” for a label."""
    upper, lower = lines[at], lines[at + 1]
    is_glossed = lower.labels > 0.5 or (lower.labels and _NO_ENGLISH_WORD.search(lower.text))
    if is_glossed or (
        _is_translation(lines, at + 2) and lines[at + 2].text[-1] in QUOTES and lower.text[-1].isalnum()
    ):
        return False
    return is_english(upper.text)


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


def _columns(upper: _Line, lower: _Line) -> tuple[list[str], list[str], str]:
    """The words, the glosses, and any reference at the right margin."""
    above, below, source = upper.text, lower.text, ""
    reference = _REFERENCE.search(above[-200:])
    if reference and len(upper.tokens) > len(lower.tokens):
        above, source = above.removesuffix(reference[0]), reference[0].strip()[1:-1]
    # The first word may have no gloss.
    is_indented = upper.indent and lower.indent - upper.indent == above.count("\t") - below.count("\t") > 0
    if is_indented:
        below = below.rjust(len(below) + lower.indent - upper.indent, "\t")
    if found := cells(above, below):
        return [cell.word for cell in found], [cell.gloss for cell in found], source
    words, glosses = above.split(), below.split()
    if len(words) != len(glosses):
        words, glosses = (re.findall(r"\{[^{}/]*\}\S*|\S+", line) for line in (above, below))
    return words, glosses, source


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
