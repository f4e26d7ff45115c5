"""Word's automatic numbers, which its files do not hold as text."""

import re
from functools import cache
from string import ascii_lowercase
from typing import Any, NamedTuple

Element = Any  # of lxml
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_LEVELS, _LONGEST_PATTERN = 9, 100
_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def setting(element: Element, path: str) -> str | None:
    """The value at a path such as rPr/smallCaps. An element with no value means “on”."""
    for name in path.split("/"):
        if (element := next(element.iterchildren(f"{W}{name}"), None)) is None:
            return None
    return str(element.get(f"{W}val", "on"))


class _Level(NamedTuple):
    start: int = 1
    style: str = "decimal"
    pattern: str = ""  # as (%1)


class _List(NamedTuple):
    series: str  # lists of one series count on from each other
    levels: dict[int, _Level]
    restarts: dict[int, int]


class Numbering:
    def __init__(self, part: Element | None) -> None:
        self._lists = _by(part, "num", "numId")
        self._series = _by(part, "abstractNum", "abstractNumId")
        self._of_style = {setting(series, "styleLink"): key for key, series in self._series.items()}
        self._counts: dict[str, dict[int, int]] = {}
        self._list = cache(self._read_list)

    def next_label(self, list_id: str | None, level: str | None) -> str:
        """Of the next paragraph in this list. A bullet has none."""
        if list_id not in self._lists:
            return ""
        (series, levels, restarts), depth = self._list(list_id), int(level or 0)
        if depth not in levels:
            return ""
        counts = self._counts.setdefault(series, {})
        counts[depth] = restarts.pop(depth, counts.get(depth, levels[depth].start - 1) + 1)
        for deeper in range(depth + 1, _LEVELS):
            counts.pop(deeper, None)

        def number(place: re.Match[str]) -> str:
            own = levels.get(at := int(place[1]) - 1, _Level())
            return _written(counts.get(at, own.start), own.style)

        is_numbered = levels[depth].style not in ("bullet", "none")
        return re.sub(r"%([1-9])", number, levels[depth].pattern[:_LONGEST_PATTERN]) if is_numbered else ""

    def _read_list(self, list_id: str) -> _List:
        own = self._lists[list_id]
        series = setting(own, "abstractNumId") or ""
        if series in self._series and (style := setting(self._series[series], "numStyleLink")):
            series = self._of_style.get(style, series)
        defined = _by(self._series.get(series), "lvl", "ilvl")
        restarts = {}
        for depth, override in _by(own, "lvlOverride", "ilvl").items():
            defined |= _by(override, "lvl", "ilvl")
            if start := setting(override, "startOverride"):
                restarts[int(depth)] = int(start)
        levels = {
            int(depth): _Level(
                int(setting(level, "start") or 0),
                setting(level, "numFmt") or "decimal",
                setting(level, "lvlText") or "",
            )
            for depth, level in defined.items()
        }
        return _List(series, levels, restarts)


def _by(parent: Element | None, tag: str, key: str) -> dict[str, Element]:
    return {} if parent is None else {each.get(f"{W}{key}"): each for each in parent.findall(f"{W}{tag}")}


def _written(number: int, style: str) -> str:
    if style.endswith("Letter") and 0 < number <= len(ascii_lowercase):
        written = ascii_lowercase[number - 1]
    elif style.endswith("Roman") and 0 < number < 40:
        written = "x" * (number // 10) + _ROMAN[number % 10]
    else:
        written = str(number)
    return written.upper() if style.startswith("upper") else written
