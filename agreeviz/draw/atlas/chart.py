"""Languages as points, in SVG. The page shows what is saved, but for the credit and what can be clicked."""

import math
import textwrap
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from agreeviz.draw.atlas.labels import SIZE, Box, Spot, nearest_in, place_names, places_round
from agreeviz.draw.charts import GREY, PALETTE
from agreeviz.draw.text import clipped, escape, text_width
from agreeviz.rr.typology import Estimate
from agreeviz.survey.measures import Measure
from agreeviz.survey.rows import OWN, Row

_WIDTH = 800
_PLOT = Box(58, 12, _WIDTH - 10, 420)
_INSET = 16  # keeps points off the axes
_FEW = 25  # points; so few are all named, and all have their intervals
_LONGEST_NAME = 28
_BESIDE_ITS_POINT = 12
_SHAPES = (
    "M-4.5,0a4.5,4.5 0 1,0 9,0a4.5,4.5 0 1,0 -9,0",
    "M-4,-4h8v8h-8z",
    "M0,-5.5L5,4H-5z",
    "M0,-5.5L5.5,0L0,5.5L-5.5,0z",
    "M0,5.5L5,-4H-5z",
    "M-2,-5h4v3h3v4h-3v3h-4v-3h-3v-4h3z",
    "M5.5,0L-4,5V-5z",
)
_STAR = "M0,-8L2.1,-2.9L7.6,-2.5L3.4,1.1L4.7,6.5L0,3.6L-4.7,6.5L-3.4,1.1L-7.6,-2.5L-2.1,-2.9z"
_OTHERS = "Other families"


class _Point(NamedTuple):
    row: Row
    across: Estimate
    up: Estimate


class _Axis(NamedTuple):
    measure: Measure
    ticks: list[float]
    start: float
    end: float

    def at(self, value: float) -> float:
        least, most = self.ticks[0], self.ticks[-1]
        share = (value - least) / (most - least)
        return round(self.start + share * (self.end - self.start), 1)


def _ticks(values: Sequence[float]) -> list[float]:
    least, most = min(values, default=0), max(values, default=1)
    step = next((step for step in (0.02, 0.05, 0.1, 0.2, 0.5) if most - least <= 7 * step), 1)
    first, last = math.floor(round(least / step, 6)), math.ceil(round(most / step, 6))
    if first == last:  # one value, which may be the least or the most that there can be
        first, last = (first - 1, last) if first > 0 else (first, last + 1)
    return [round(index * step, 6) for index in range(first, last + 1)]


def _text(x: float, y: float, text: str, more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" fill="currentColor" {more}>{escape(text)}</text>'


def _line(x1: float, y1: float, x2: float, y2: float, opacity: float) -> str:
    return f'<path d="M{x1:.1f},{y1:.1f}L{x2:.1f},{y2:.1f}" stroke="currentColor" opacity="{opacity}"/>'


def _markers(rows: Sequence[Row]) -> dict[str, str]:
    """By family: a colour and a shape for each of the largest."""
    sizes = Counter(row.family for row in rows if not row.is_own)
    largest = [family for family, _ in sizes.most_common(len(_SHAPES))]
    markers = {
        family: f'd="{shape}" fill="{colour}"'
        for family, shape, colour in zip(largest, _SHAPES, PALETTE, strict=False)
    }
    if len(sizes) > len(largest):
        markers[_OTHERS] = f'd="{_SHAPES[0]}" fill="{GREY}" fill-opacity="0.3" stroke="{GREY}"'
    if any(row.is_own for row in rows):
        markers[OWN] = f'd="{_STAR}" fill="currentColor"'
    return markers


class Chart:
    """Of those rows that have both measures. The chosen ones, and uploads, are named before the others."""

    def __init__(
        self, rows: Sequence[Row], across: Measure, up: Measure, chosen: Collection[str] = ()
    ) -> None:
        points = [_Point(row, x, y) for row in rows if (x := across.of(row)) and (y := up.of(row))]
        self._points = sorted(points, key=lambda point: (point.across.value, point.up.value, point.row.key))
        self.rows = [point.row for point in self._points]
        self._marked = {row.key for row in self.rows if row.key in chosen or row.is_own}
        # These are named first, and drawn with their intervals.
        full = [point for point in points if point.row.key in self._marked or len(points) <= _FEW]
        xs = [*(point.across.value for point in points), *(end for point in full for end in point.across)]
        ys = [*(point.up.value for point in points), *(end for point in full for end in point.up)]
        self._across = _Axis(across, _ticks(xs), _PLOT.left + _INSET, _PLOT.right - _INSET)
        self._up = _Axis(up, _ticks(ys), _PLOT.bottom - _INSET, _PLOT.top + _INSET)
        self._markers = _markers(sorted(self.rows, key=lambda row: row.family))
        self._spots = [
            Spot(
                self._across.at(point.across.value),
                self._up.at(point.up.value),
                clipped(point.row.title, _LONGEST_NAME),
                any(point is each for each in full),
            )
            for point in self._points
        ]
        self._names = place_names(self._spots, _PLOT)
        self.has_intervals = any(each.low < each.high for point in full for each in (point.across, point.up))
        self.unnamed = self._names.count(None)

    def on_screen(self, opened: str) -> str:
        """Each point is a button, and shows its name when it is pointed at."""
        buttons, tips = [], []
        for point, spot, name in zip(self._points, self._spots, self._names, strict=True):
            key, pressed = escape(point.row.key), str(point.row.key == opened).lower()
            buttons.append(
                f'<g role="button" data-row="{key}" data-pick="open {key}" aria-pressed="{pressed}" '
                f'aria-label="{escape(self._reading(point))}">'
                f'<circle class="ring" cx="{spot.x}" cy="{spot.y}" r="8"/>{self._marker(point, spot)}</g>'
            )
            if not name:
                box = next(filter(_PLOT.holds, places_round(spot, _BESIDE_ITS_POINT)), spot.box)
                tips.append(f'<g class="tip" data-tip="{key}">{self._name(point, spot, box)}</g>')
        backdrop, height = self._backdrop()
        return (
            f'<svg class="av-languages" viewBox="0 0 {_WIDTH} {height}" font-size="{SIZE}" role="group" '
            f'aria-label="Chart of the languages">{backdrop}{"".join(buttons + tips)}</svg>'
        )

    def as_file(self, credit: str) -> str:
        backdrop, top = self._backdrop()
        lines = textwrap.wrap(credit, 160, break_on_hyphens=False)
        foot = [_text(10, top + 12 + 11 * index, line, 'font-size="8.5"') for index, line in enumerate(lines)]
        size = f'width="{_WIDTH}" height="{(height := top + 12 + 11 * len(lines))}"'
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {_WIDTH} {height}" color="#1d2129" '
            f'font-family="Arial, Helvetica, sans-serif" font-size="{SIZE}"><rect {size} fill="#fff"/>'
            f"{backdrop}{''.join(map(self._marker, self._points, self._spots))}{''.join(foot)}</svg>\n"
        )

    def _reading(self, point: _Point) -> str:
        across, up = self._across.measure, self._up.measure
        return (
            f"{point.row.title}: {across.heading} {across.shown(point.across.value)}, "
            f"{up.heading} {up.shown(point.up.value)}"
        )

    def _marker(self, point: _Point, spot: Spot) -> str:
        look = self._markers.get(point.row.family) or self._markers[_OTHERS]
        title = f"<title>{escape(self._reading(point))}</title>"
        return f'<path transform="translate({spot.x},{spot.y})" {look}>{title}</path>'

    def _name(self, point: _Point, spot: Spot, box: Box) -> str:
        """It keeps to the side of its box that its point is on, as the box is wider than the text."""
        x, anchor = (box.left + box.right) / 2, "middle"
        if box.left >= spot.x:
            x, anchor = box.left + 1, "start"
        elif box.right <= spot.x:
            x, anchor = box.right - 1, "end"
        weight = "bold" if point.row.key in self._marked else "normal"
        size = f'width="{box.right - box.left:.1f}" height="{box.bottom - box.top:.1f}"'
        plate = f'<rect class="plate" x="{box.left:.1f}" y="{box.top:.1f}" {size} fill="#fff" opacity="0.8"/>'
        look = f'class="name" text-anchor="{anchor}" font-weight="{weight}"'
        return plate + _text(x, box.bottom - 3, spot.name, look)

    def _backdrop(self) -> tuple[str, int]:
        """All but the points, and its height."""
        lines, names = self._axes(), []
        for point, spot, box in zip(self._points, self._spots, self._names, strict=True):
            if spot.insists:
                left, right = self._across.at(point.across.low), self._across.at(point.across.high)
                bottom, top = self._up.at(point.up.low), self._up.at(point.up.high)
                lines += [_line(left, spot.y, right, spot.y, 0.3), _line(spot.x, bottom, spot.x, top, 0.3)]
            if box:
                x, y = nearest_in(box, spot)
                if math.dist((x, y), (spot.x, spot.y)) > _BESIDE_ITS_POINT:
                    lines.append(f'<g stroke-dasharray="2 1">{_line(spot.x, spot.y, x, y, 0.8)}</g>')
                names.append(self._name(point, spot, box))
        legend, x, y = [], _PLOT.left, _PLOT.bottom + 58
        for family, look in self._markers.items():
            width = text_width(family, SIZE) + 22
            if x + width > _WIDTH:
                x, y = _PLOT.left, y + 18
            legend += [f'<path transform="translate({x:.1f},{y - 4})" {look}/>', _text(x + 10, y, family)]
            x += width
        return "".join([*lines, *names, *legend]), round(y + 8)

    def _axes(self) -> list[str]:
        parts = []
        for tick in self._across.ticks:
            x = self._across.at(tick)
            parts.append(_line(x, _PLOT.top, x, _PLOT.bottom, 0.1))
            parts.append(_text(x, _PLOT.bottom + 15, self._across.measure.tick(tick), 'text-anchor="middle"'))
        for tick in self._up.ticks:
            y = self._up.at(tick)
            parts.append(_line(_PLOT.left, y, _PLOT.right, y, 0.1))
            parts.append(_text(_PLOT.left - 5, y + 4, self._up.measure.tick(tick), 'text-anchor="end"'))
        title = 'text-anchor="middle" font-size="13.5"'
        middle, halfway = (_PLOT.left + _PLOT.right) / 2, (_PLOT.top + _PLOT.bottom) / 2
        return [
            *parts,
            _text(middle, _PLOT.bottom + 35, self._across.measure.title, title),
            _text(-halfway, 13, self._up.measure.title, f'{title} transform="rotate(-90)"'),
        ]
