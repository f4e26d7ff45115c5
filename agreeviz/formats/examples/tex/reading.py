"""Examples in LaTeX: gb4e, langsci-gb4e, linguex, covington and expex."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from agreeviz.english.recognising import is_english
from agreeviz.errors import InputError
from agreeviz.formats.examples.example import (
    MARKS,
    TEX_EXAMPLE,
    TEX_NOTE,
    Example,
    TexTree,
    leading_mark,
)
from agreeviz.formats.examples.languages import language_in
from agreeviz.formats.examples.tex.glosses import EXPEX_JUDGEMENT, TRANSLATION, read_glossed
from agreeviz.formats.examples.tex.packages import in_common_commands
from agreeviz.formats.examples.tex.text import Printer, group_end, without_comments
from agreeviz.formats.examples.tex.trees import forest_brackets, qtree_brackets
from agreeviz.formats.examples.unglossed import ABOUT_GRAMMAR, MOST_WORDS

_LANDMARK = re.compile(
    rf"\\({TEX_EXAMPLE}|(?:ex|[a-fz])\.|(?:begin|end)\{{(?:exe|xlist\w*)\}}|"
    r"(?:ex[irp]?|pex|sn|ea[ls]?|z[ls]?|xe|a|xlist|endxlist)(?![A-Za-z]))"
)
_UNREAD = re.compile(
    r"\\begin\{(comment|verbatim|lstlisting)\}.*?\\end\{\1\}|\\iffalse\b.*?\\fi\b|\\verb(\W).*?\2", re.DOTALL
)
_FOOTNOTE = re.compile(r"\\footnote(?:text)?\s*(?:\[\w*\])?(?=\{)")
_FOOTNOTE_LINE = "\x01\n"  # keeps the count of lines, and is no space
_JUDGEMENT = re.compile(r"\s*(?:\\label\{[^{}]*\}\s*)?\[([^\]=]*)\]")
_NOTE = re.compile(rf"(?:^[ \t]*{TEX_NOTE} .*\n)+\s*", re.MULTILINE)
_LANGUAGE = re.compile(r"\\(?:langinfo|ili|il)\s*(?=\{)")
_LONGEST_HEADING = 400
# What makes the text before it a heading: glosses, a tree or sub-examples.
_UNDER_A_HEADING = re.compile(r"\\(?:gl{2,8}\b|begingl|Tree\b|begin\{(?:forest|xlist)|xlist|ag?\.|ea[ls]?\b)")
_END_OF_SENTENCE = re.compile(r"\n\s*\n|\\\\|\\(?:hfill|jambox|end)(?![A-Za-z])")


class _Counter:
    """The number that LaTeX would print."""

    def __init__(self) -> None:
        self._counts, self._depth = [0, 0, 0, 0], 0

    def meet(self, command: str) -> bool:
        """Whether the command starts an example."""
        if command in ("begin{exe}", "ex.", "exg.", "pex") or (command == "ex" and not self._depth):
            self._depth = 1
        elif command in ("end{exe}", "xe"):
            self._depth = 0
        elif command.startswith(("begin{xl", "xlist")) or command in ("ea", "eas", "eal", "a.", "ag."):
            self._depth = min(self._depth + 1, len(self._counts))
        elif command.startswith(("end", "z")):
            self._depth = max(self._depth - 1 - (command == "zl"), 0)
        elif command == "a":
            self._depth = 2
        if not re.fullmatch(r"ex|pex|ea[ls]?|a|(ex|[a-f])g?\.", command):
            return command in ("exi", "exr", "exp", "sn")
        level = max(self._depth, 1) - 1
        self._counts[level:] = [self._counts[level] + 1, *[0] * (len(self._counts) - level - 1)]
        self._depth += command == "eal"
        return True

    @property
    def is_inside(self) -> bool:
        return bool(self._depth)

    @property
    def is_inner(self) -> bool:
        return bool(self._counts[1])

    def __str__(self) -> str:
        main, letter, inner, _ = self._counts
        number = str(main or "")
        if letter:
            number += chr(ord("a") + (letter - 1) % 26)
        return f"{number}.{inner}" if inner else number


def read_latex(text: str) -> Iterator[Example | TexTree]:
    """A footnote is read apart, as it may hold an example inside an example."""
    tex = _UNREAD.sub(lambda match: re.sub(r"[^\n]", "", match[0]), without_comments(text))
    tex = in_common_commands(tex)
    printer, parts, done, line = Printer(tex), list[str](), 0, 0
    while (note := _FOOTNOTE.search(tex, done)) and (end := group_end(tex, note.end())) > 0:
        before, inside = tex[done : note.start()], tex[note.start() : end]
        line += before.count("\n")
        for each in _examples(inside, printer, {}):
            yield each._replace(line=each.line + line, number="note")
        parts += [before, _FOOTNOTE_LINE * inside.count("\n")]
        done, line = end, line + inside.count("\n")
    yield from _examples("".join([*parts, tex[done:]]), printer, _notes(text))


def _notes(text: str) -> dict[int, str]:
    """By the line of the example under each."""
    notes, line, done = {}, 1, 0
    for found in _NOTE.finditer(text):
        line, done = line + text.count("\n", done, found.end()), found.end()
        notes[line] = "\n".join(re.findall(f"{TEX_NOTE} (.*)", found[0]))
    return notes


def _examples(tex: str, printer: Printer, notes: Mapping[int, str]) -> Iterator[Example | TexTree]:
    counter, breaks = _Counter(), [found.start() for found in re.finditer("\n", tex)]
    landmarks = list(_LANDMARK.finditer(tex))
    opening, outer, note, held = _Opening(), _Opening(), "", None
    for found, following in zip(
        landmarks, [*(each.start() for each in landmarks[1:]), len(tex)], strict=False
    ):
        command, body, line = (
            found[1],
            tex[found.end() : following].replace(_FOOTNOTE_LINE, ""),
            bisect_right(breaks, found.start()) + 1,
        )
        is_glossed = bool(re.fullmatch(TEX_EXAMPLE, command))
        if held and not _goes_on(held, command, body):
            yield held
            held = None
        if starts := counter.meet(command):
            opening = _Opening() if is_glossed else _opening(command, body, printer)
            outer, note = outer if counter.is_inner else opening, notes.get(line, "")
        elif command.startswith(("end", "z", "xe")):  # its mark ends with it
            opening, outer = _Opening(), outer if counter.is_inside else _Opening()
        # An example without glosses is skipped like prose, unless it is English or was exported with a note.
        is_noted = note and opening.words and not re.compile(rf"\\(?:{TEX_EXAMPLE})").match(tex, following)
        if not (is_glossed or (is_noted and command in ("ex", "exi"))):
            if (
                starts
                and not _is_heading(command, body, tex, following)
                and (words := _english(command, body, printer))
            ):
                yield Example(line, words, (), opening.number or str(counter), opening.mark)
            continue
        number = opening.number or str(counter)
        try:
            if command in ("Tree", "begin{forest}"):
                convert = qtree_brackets if command == "Tree" else forest_brackets
                brackets = f"{opening.mark} {convert(body, printer)}"
                yield TexTree(line, number if counter.is_inside else "", brackets)
                continue
            example = read_glossed(command, body if is_glossed else opening.words, printer, bool(note))
        except InputError as error:
            example = Example(line, (), fault=str(error))
        example = example._replace(
            line=line,
            number=number,
            judgement=example.judgement or opening.mark,
            source=(opening.heading or outer.heading or example.source) if is_glossed else example.source,
            language=opening.language or outer.language or example.language,
            note=note,
        )
        held = _joined(held, example) if held else example
    if held:
        yield held


def _is_heading(command: str, body: str, tex: str, end: int) -> bool:
    """A blank line and then prose may also end an example, before the next opens with \\ea."""
    has_ended = re.search(r"\S\s*\n\s*\n\s*\w", body)
    return command == "pex" or (not has_ended and bool(_UNDER_A_HEADING.match(tex, end)))


def _english(command: str, body: str, printer: Printer) -> list[str]:
    """The words of an example without glosses, if it is an English sentence."""
    _, body = _own_number(command, body)
    body = re.sub(r"^~?\s*(?:\[[^\]]*=[^\]]*\]|<[^>]*>)*", "", body)  # expex's options
    if (judged := _JUDGEMENT.match(body)) and not re.search(r"(?<![\\\w])\w", judged[1]):
        body = body[judged.end() :]
    written, *_ = _END_OF_SENTENCE.split(EXPEX_JUDGEMENT.sub("", body).strip())
    if "\\begin" in written or TRANSLATION.search(body):
        return []
    try:
        text = printer.text(written.replace("``", "“").replace("`", "‘"))
    except InputError:
        return []
    text = re.sub(r"(?<=[.?!])\s+\([^()]*\)$|\s*\(\)", "", text).lstrip(
        f"{MARKS} "
    )  # its source and its mark
    words = text.split()
    is_sentence = len(words) <= MOST_WORDS and re.match(r"(\[\S* )?\[?[A-Z].* [a-z]", text)
    return words if is_sentence and not ABOUT_GRAMMAR.search(text) and is_english(text) else []


def _goes_on(held: Example, command: str, body: str) -> bool:
    """Whether a long example is wrapped by hand. A mark begins another."""
    if not command.startswith("gll") or not held.words or held.translation or leading_mark(body.lstrip()):
        return False
    return not held.words[-1].endswith((".", "?", "!"))


def _joined(first: Example, rest: Example) -> Example:
    return rest._replace(
        line=first.line,
        words=[*first.words, *rest.words],
        glosses=[*first.glosses, *rest.glosses],
        judgement=first.judgement or rest.judgement,
    )


class _Opening(NamedTuple):
    """What stands between \\ex and the glossed lines."""

    number: str = ""  # if the author gives one
    mark: str = ""
    heading: str = ""
    language: str = ""
    words: str = ""  # as TeX: gb4e's argument, which is the whole example if it has no glosses


def _own_number(command: str, body: str) -> tuple[str, str]:
    """The TeX of the number in `\\exi{(2a)}` or `\\ex[exno=2a]`, and the body without it."""
    body = body.lstrip()
    if command in ("exi", "exr", "exp") and body.startswith("{") and (end := group_end(body, 0)) > 0:
        bracketed = re.fullmatch(r"\{\((.*)\)\}", body[:end]) if command == "exi" else None
        return bracketed[1] if bracketed else "", body[end:]
    if not (option := re.match(r"(\[[^\]{}]*?)exno=\s*(\{|[^,\]]*)", body)):
        return "", body
    end = group_end(body, option.start(2)) if option[2] == "{" else option.end()
    return body[option.start(2) : end], f"{option[1]}exno={body[end:]}"


def _opening(command: str, body: str, printer: Printer) -> _Opening:
    written, body = _own_number(command, body)
    number, mark, heading, words = "", "", "", ""
    with suppress(InputError):
        number = "" if "\\ref" in written else printer.text(written)
        if judged := _JUDGEMENT.match(body) or EXPEX_JUDGEMENT.search(body):
            mark, body = printer.text(judged[1]), body[: judged.start()] + body[judged.end() :]
            words = body[1 : group_end(body, 0) - 1] if body.startswith("{") else ""
        # In linguex, prose may follow an example after a blank line.
        if len(body) >= _LONGEST_HEADING:
            mark = mark or leading_mark(re.sub(r"\\label\{[^{}]*\}", "", body).lstrip())
        else:
            heading = printer.text(
                re.sub(r"^~?\s*(\[[^\]]*\]|<[^>]*>)*|\\begin\{\w+\}(\[[^\]]*\])?", "", body)
            )
    # It may also stand before a line without glosses, or just before \gll.
    if not (words and group_end(body, 0) > 0):
        mark = mark or leading_mark(heading) or leading_mark(heading.rpartition(" ")[2])
    heading = heading.strip(f"{MARKS} ").removesuffix("()").strip()
    mark = "".join(letter for letter in mark if letter in MARKS)
    return _Opening(number, mark, heading, _language(body, heading, printer), words)


def _language(body: str, heading: str, printer: Printer) -> str:
    """An index entry such as `Swahili!Old` is less exact than the heading."""
    found = _LANGUAGE.search(re.split(r"\n\s*\n", body.strip())[0], endpos=_LONGEST_HEADING)
    if not found or ("langinfo" not in found[0] and language_in(heading)):
        return language_in(heading)
    with suppress(InputError):
        entry = printer.text(found.string[found.end() : group_end(found.string, found.end())])
        return entry.partition("!")[0].rpartition("@")[2]
    return ""
