"""Plain text: a handout pasted from a word processor or a PDF, or one sentence a line."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from agreeviz.english.lexicon import lemmas
from agreeviz.english.recognising import is_english
from agreeviz.formats.examples.columns import cells
from agreeviz.formats.examples.example import (
    MARKS,
    QUOTES,
    Example,
    has_label,
    label_share,
    leading_mark,
    unquoted,
)
from agreeviz.formats.examples.items import SURELY_GLOSSES, WORDS_IN_PROSE, Item, Line, blocks_of, items_of
from agreeviz.formats.examples.languages import language_in
from agreeviz.formats.examples.unglossed import NOT_ENGLISH, STATEMENT, is_statement

_TRANSLATION = re.compile(
    rf"[{MARKS}=≠]?\s*\(?(?i:(?:intended|int|lit|literally|meaning|for)[\w ]{{0,10}}[.:]+\s*)?[{QUOTES}]"
    r"|\(?(?i:intended|int\.|lit\.)"
    rf"|[{MARKS}]*[\w ]{{1,20}}:\s*[‘“]"  # Reading 2: ‘…’
)
_REFERENCE = re.compile(r"\s+[(\[](?:[^()\[\]]*\d{4}[^()\[\]]*|[A-Z][\w -]+)[)\]]\s*$")
_LINES_PER_EXAMPLE = 6
_NO_ENGLISH_WORD = re.compile(r"[a-z][-.=:](?:[123]?[A-Z]+|[123]?(?:sg|pl)|pst|prs)\b|[ᴀ-ᴫ]")  # as dog.PL
_UNMARKED_NUMBER = re.compile(rf"^ *(\d+[a-z]?)(?=\t| +[A-Z{MARKS}])", re.MULTILINE)
_COMMENT = re.compile(r"^# .*", re.MULTILINE)
# A mention of an example, a long line with several sentences, or one that runs on.
_PROSE = re.compile(r"\w \(\d+[a-z]?\)|^(?=.{70}).*[a-z]{4}[.?] +[A-Z]|^.{60,}[a-z,]\n[a-z]+ ", re.MULTILINE)


def read_plain(text: str) -> Iterator[Example]:
    """A handout's glossed examples, and its numbered English ones. The text around them is passed over."""
    items, heading, above = items_of(text), "", ""
    for item, following in zip(items, [*items[1:], Item()], strict=True):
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
            elif not found[0].fault and is_statement(" ".join(found[0].words)):
                found = [found[0]._replace(fault=STATEMENT)]
        for example in found:
            language = example.language or language_in(heading) or above
            yield example._replace(source=example.source or heading, language=language)
        yield from _strays(item, found)
        above = _language_after(item, above)


def _strays(item: Item, found: Sequence[Example]) -> Iterator[Example]:
    """A short block with a star or a translation looks like an example, so it is not passed over as prose."""
    starts = {example.line for example in found}
    for before, block in pairwise([[], *blocks_of(item.lines)]):
        first, last = block[0], block[-1]
        is_taken = any(line.number in starts for line in block) or (item.number and not before)
        if is_taken or len(block) > 2 or len(first.tokens) >= WORDS_IN_PROSE or first.labels:
            continue
        is_translated = len(block) == 2 and last.text[0] in "‘“" and last.text[-1] in "’”"
        is_pair = len(block) == 2 and _same_length(first, last) and _is_unsegmented(first, last)
        if is_pair or re.match(r"\*\w[^*]*$", first.text) or (is_translated and not is_english(first.text)):
            yield Example(first.number, first.tokens, fault="it has no number and no line of glosses")


def _language_of(line: Line) -> str:
    """On a line of its own, two names with no source are as likely to be the author's."""
    name = language_in(line.text) if len(line.tokens) < WORDS_IN_PROSE and not line.labels else ""
    return "" if " " in name and name == line.text and not lemmas(line.tokens[0]) else name


def _language_after(item: Item, language: str) -> str:
    """A heading between examples holds until other text comes."""
    blocks = blocks_of(item.lines)[bool(item.number) :]
    if not blocks or _is_translation(blocks[-1], len(blocks[-1]) - 1) or blocks[-1][-1].labels:
        return language
    return _language_of(blocks[-1][-1]) if len(blocks[-1]) <= 2 else ""


def read_sentences(text: str) -> Iterator[Example]:
    """Each line is a sentence, with or without a number or a mark."""
    items = items_of(_UNMARKED_NUMBER.sub(r"\1.", _COMMENT.sub("", text)))
    for item, following in zip(items, [*items[1:], Item()], strict=True):
        if not _is_heading(item, following):
            yield from (_unglossed(line, "" if at else item.number) for at, line in enumerate(item.lines))


def is_handout(text: str) -> bool:
    """It has glosses, or prose between numbered examples."""
    items = items_of(text)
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


def _is_heading(item: Item, following: Item) -> bool:
    return bool(item.number) and following.lettered and following.number.rstrip("a") == item.number


def _is_mention(item: Item) -> bool:
    """A line of prose may begin with an example's number, as in “(3) shows that”."""
    start = item.lines[0].text
    if start[0] in MARKS:
        return False
    is_short = len(item.lines) == 1 and len(start.split()) < WORDS_IN_PROSE
    return item.runs_on or start[0] in "(),;:" or (start[0].islower() and not is_short)


def _unwrapped(lines: Sequence[Line]) -> Line:
    whole = lines[0]
    for line in lines[1:]:
        if line.after_gap or whole.text[-1] in ".?!)" or not line.text[0].islower():
            break
        whole = whole._replace(text=f"{whole.text} {line.text}")
    return whole


def _unglossed(line: Line, number: str) -> Example:
    reference = _REFERENCE.search(line.text[-200:]) if number else None
    text, source = (
        (line.text.removesuffix(reference[0]), reference[0].strip()[1:-1]) if reference else (line.text, "")
    )
    return Example(
        line.number, text.split(), (), number, source=source, fault="" if is_english(text) else NOT_ENGLISH
    )


def _examples(item: Item) -> Iterator[Example]:
    """The first has the item's number. Others may follow it, as in a file with no numbers."""
    lines, at, number = item.lines, 0, item.number
    while at < len(lines) - 1:
        starts = _starts(lines, at, numbered=bool(number) and at < 3) and not _are_two_sentences(lines, at)
        if not starts and not _stands_alone(lines, at):
            at += 1
            continue
        first, words, glosses = at, list[str](), list[str]()
        source = lines[0].text if number and 0 < at < 3 and not _is_unsegmented(*lines[:2]) else ""
        while at == first or _goes_on(lines, at):
            at += at > first and _is_third_from_glosses(lines, at)
            upper, lower, reference = _columns(lines[at], lines[at + 1])
            words, glosses, source, at = words + upper, glosses + lower, source or reference, at + 2
        translation, at = _translation(lines, at + _is_third_line(lines, at))
        is_spelt_above = first and ((number and first < 3) or _is_unsegmented(*lines[first - 1 : first + 1]))
        mark = leading_mark(lines[first - 1].text) if is_spelt_above else ""
        abreast = re.search(r"(\t|\s{3})(b\.|\(\d+\))\s", lines[first].text)
        fault = "two examples stand side by side; put one under the other" if abreast else ""
        language = language_in(source) or _language_above(lines, first)
        yield Example(
            lines[first].number, words, glosses, number, mark, translation, source, fault, language=language
        )
        number = ""


def _language_above(lines: Sequence[Line], at: int) -> str:
    if not at or not lines[at - 1].after_gap or _is_unsegmented(lines[at - 1], lines[at]):
        return ""
    return _language_of(lines[at - 1])


def _is_third_line(lines: Sequence[Line], at: int) -> bool:
    """Whatever else is aligned under the glosses, the translation is still theirs."""
    if not _is_translation(lines, at + 1) or _is_translation(lines, at):
        return False
    return not lines[at].after_gap and not lines[at + 1].after_gap


def _is_translation(lines: Sequence[Line], at: int) -> bool:
    """A word may begin with an apostrophe too, but then its glosses follow."""
    if at >= len(lines) or not _TRANSLATION.match(lines[at].text):
        return False
    closed = any(quote in lines[at].text[-3:] for quote in QUOTES) or at + 1 == len(lines)
    below = lines[at + 1] if not closed else None
    return not (below and below.labels >= SURELY_GLOSSES and _same_length(lines[at], below))


def _same_length(upper: Line, lower: Line) -> bool:
    words, glosses, _ = _columns(upper, lower)
    spoken = [word for word in words if word.strip(f"{MARKS}[].,!")]
    return len(spoken) == len(glosses) or ("" in glosses and len(words) == len(glosses))


def _is_unsegmented(upper: Line, lower: Line) -> bool:
    """Whether the upper line is the lower one as it is spelt, without hyphens."""
    one, other = (re.sub(r"\W", "", line.text).lower() for line in (upper, lower))
    return one[:2] == other[:2] and abs(len(one) - len(other)) <= len(other) / 3


def _is_third_from_glosses(lines: Sequence[Line], at: int) -> bool:
    if at + 2 >= len(lines) or _is_translation(lines, at + 2):
        return False
    second, third = lines[at + 1], lines[at + 2]
    if third.labels == second.labels > 0 and _is_translation(lines, at + 3):  # N-ki-ba-wa seems to have one
        return _label_count(third) > _label_count(second)
    return third.labels > second.labels


def _label_count(line: Line) -> int:
    return sum(map(has_label, re.split(r"[-=.\s]", line.text)))


def _starts(lines: Sequence[Line], at: int, numbered: bool) -> bool:
    upper, lower = lines[at], lines[at + 1]
    if _is_translation(lines, at) or _is_translation(lines, at + 1) or _is_third_from_glosses(lines, at):
        return False
    translated = _is_translation(lines, at + 2)
    is_prose = lower.text[-1] in ".," and not re.search(r"\w[-.=:]\w", lower.text)
    if is_prose and not translated:
        return False
    if lower.labels > upper.labels:
        surely = lower.labels >= SURELY_GLOSSES
        return translated or (numbered and not lower.after_gap) or surely or _same_length(upper, lower)
    wrapped = _is_translation(lines, at + 4) or (at + 3 < len(lines) and lines[at + 3].labels > 0)
    alone = numbered and not lower.after_gap and upper.text[-1] not in "?:" and at + 2 == len(lines)
    return (translated and (numbered or _same_length(upper, lower))) or (
        (alone or (numbered and wrapped)) and _same_length(upper, lower)
    )


def _stands_alone(lines: Sequence[Line], at: int) -> bool:
    """Two lines between blank ones may be an example with neither a number nor a label."""
    upper, lower = lines[at], lines[at + 1]
    is_translated = _is_translation(lines, at + 2)
    is_last = is_translated or at + 2 == len(lines) or lines[at + 2].after_gap
    if not (upper.after_gap and is_last) or lower.after_gap or not lower.text[-1].isalnum():
        return False
    if _is_translation(lines, at) or _is_translation(lines, at + 1) or upper.labels > lower.labels:
        return False
    if is_english(upper.text):  # glossed with its own stems
        is_lowered = upper.text.lstrip(MARKS)[:1].isupper() and lower.text[0].islower()
        return is_lowered and _same_length(upper, lower) and _is_unsegmented(upper, lower)
    is_marked = is_translated or upper.text[0] in MARKS
    is_sentence = is_marked or (
        len(upper.tokens) > 1 and _same_length(upper, lower) and not lower.text.istitle()
    )
    return is_sentence and (is_translated or is_english(lower.text))


def _are_two_sentences(lines: Sequence[Line], at: int) -> bool:
    """An English sentence under another may be as long, and have “U.S.” for a label."""
    upper, lower = lines[at], lines[at + 1]
    is_glossed = lower.labels > 0.5 or (lower.labels and _NO_ENGLISH_WORD.search(lower.text))
    if is_glossed or (
        _is_translation(lines, at + 2) and lines[at + 2].text[-1] in QUOTES and lower.text[-1].isalnum()
    ):
        return False
    return is_english(upper.text)


def _goes_on(lines: Sequence[Line], at: int) -> bool:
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
    return _same_length(upper, lower) or lower.labels >= SURELY_GLOSSES


def _columns(upper: Line, lower: Line) -> tuple[list[str], list[str], str]:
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


def _translation(lines: Sequence[Line], at: int) -> tuple[str, int]:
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
