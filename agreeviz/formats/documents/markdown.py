"""Markdown, with its tables and pandoc-ling's examples, as a plain handout that has the same lines."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import count, groupby
from typing import TYPE_CHECKING

from agreeviz.formats.examples.example import MARKS, QUOTES

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_RULE = r"[ |:+]*[-=]{3}[-= |:+]*$|[ :-]*\|[ |:]*-[ |:-]*$"
_SURE_SIGNS = re.compile(
    r"^:::|^```|^#{2,6} \w|^\(@[\w-]*\)|^ *\|.*\| *$|^ *:?-{3,}:? *\||\{\.smallcaps\}|<su[bp]>"
    r"|(?<!\S)[\\^]\*",
    re.MULTILINE,
)
_EMPHASIS = re.compile(
    r"\*\*\w[^*\n]{0,300}(?<=\S)\*\*|(?<![^\s(*])\*[^\s*(][^*\n]{0,300}(?<=[\w.?!])\*(?![\w(])"
    r"|(?<!\S)_[^\W_][^_\n]{0,300}(?<=[\w.?!])_(?!\S)"
)
_INDEX = r"(?:\\?[*?#])*[i-n\d](?:[/,+](?:\\?[*?#])*[i-n\d])*"
_SUBSCRIPT = re.compile(rf"~({_INDEX})~|<sub>([^<>]{{1,20}})</sub>")
_SMALL_CAPITALS = re.compile(
    r"\[([^\[\]]*)\]\{\.(?:smallcaps|sc)\}|<span [^<>]*small-?caps[^<>]*>([^<>]*)</span>|\\textsc\{([^{}]*)\}"
)
_JUDGEMENT = re.compile(rf"(?<!\S)\^((?:\\?[{MARKS}])+)\^? *")
_TAGS = re.compile(r"</?(?:b|i|u|em|strong|sup|span|br)(?: [^<>]*)?/?>|\[\^[\w-]+\]|\\$")
_NOTATION = re.compile(r"(?<=\w)\*(?=\()|(?<!\\)_(?=\{)|(?<=\])_")  # khaa*(-ii), Mira_{i}, [the dog]_i
_LONGEST_LINE = 5_000


def is_markdown(text: str) -> bool:
    return bool(_SURE_SIGNS.search(text) or _EMPHASIS.search(text))


def markdown_text(text: str) -> str:
    hidden = re.compile(r"\A---\n(?=\w+:).*?\n(?:---|\.\.\.)$|<!--.*?(?:-->|\Z)", re.DOTALL | re.MULTILINE)
    lines = hidden.sub(lambda match: "\n" * match[0].count("\n"), text).split("\n")
    if not _SURE_SIGNS.search(text):  # in a handout that only has emphasis, * and # are still judgements
        return "\n".join(line if len(line) > _LONGEST_LINE else _inline(line) for line in lines)
    return "\n".join(_lines(lines))


def _lines(lines: list[str]) -> Iterator[str]:
    numbers, is_code, is_example, rules = count(1), False, False, 0
    for is_barred, run in groupby(lines, lambda line: line.lstrip(" >").startswith("|")):
        block = list(run)
        if is_barred and is_example:
            yield from _interlinear([line.lstrip(" >")[1:] for line in block])
            continue
        for line in block:
            if line.lstrip().startswith(("```", "~~~")):
                is_code = not is_code
                yield ""
            elif is_code or len(line) > _LONGEST_LINE:
                yield line
            elif line.startswith(":::"):
                is_example = bool(re.search(r"(?<![\w#-])ex\b", line))
                yield f"({next(numbers)})" if is_example else ""
            elif "|" in line and re.match(_RULE, line):
                rules += 1  # it would part the words from their glosses, so it is made up for after the table
            else:
                yield _line(re.sub(r"^\s*\(@[\w-]*\)", lambda _: f"({next(numbers)})", line))
                if not line.strip():
                    yield from [""] * rules
                    rules = 0


def _interlinear(lines: list[str]) -> Iterator[str]:
    """pandoc-ling's four lines: a heading, the words, the glosses and the translation."""
    *aligned, last = (_inline(line).strip() for line in lines)
    yield from aligned
    yield f"‘{last}’" if len(lines) > 3 and last and last[0] not in QUOTES else last


def _line(line: str) -> str:
    line = re.sub(r"^(?: {0,3}> ?)+|^ *[-+*] +(?=\S)", "", line)
    if re.match(rf"#{{1,6}} |{_RULE}|[*_ ]{{3,}}$", line):
        return ""
    if line.lstrip().startswith("|") or " | " in line:
        cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
        return "\t".join(_inline(cell.strip()) for cell in cells).rstrip()
    return _inline(line)


def _inline(text: str) -> str:
    text = _JUDGEMENT.sub(lambda match: _escaped(match[1]), text)
    text = _SUBSCRIPT.sub(lambda match: rf"\_{{{_escaped(match[1] or match[2])}}}", text)
    text = _SMALL_CAPITALS.sub(lambda match: "".join(filter(None, match.groups())).upper(), text)
    text = _NOTATION.sub(r"\\\g<0>", _TAGS.sub("", text))
    tokens = (token for whole in _parser().parseInline(text) for token in whole.children or ())
    plain = "".join(token.content for token in tokens if token.type in ("text", "code_inline"))
    return plain.replace("\n", " ")  # from &#10;


def _escaped(marks: str) -> str:
    return marks.replace("\\", "").replace("*", r"\*")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).disable("autolink")  # <um> is an infix
