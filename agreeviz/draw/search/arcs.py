"""The layout of an arc diagram: a row of cards under squared arcs, spaced so that every label fits."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from agreeviz.draw.search.cards import Box
from agreeviz.draw.text import clipped, escape, text_width
from agreeviz.trees.sentence import EMPTY, Sentence

MARGIN = 8
_GAP = 7
_FIRST_LEVEL = 36
_LEVEL = 21
_PORT = 16
_LEAST_PORT = 9
_LABEL_SIZE = 13
_CORNER = 8

Point = tuple[float, float]


class Route(NamedTuple):
    """The way along an edge, for drawing attention on it."""

    path: str
    start: Point
    end: Point
    turn: float = 0  # of its arrowhead, in degrees from straight down


@dataclass(frozen=True)
class Layout:
    width: float
    height: float
    boxes: dict[int, Box]  # by word ID
    routes: dict[tuple[int, int], Route]  # both ways along each edge
    edges: str  # SVG, under the attention
    labels: str  # SVG, over it


def arc_levels(spans: dict[int, tuple[int, int]], words: int) -> dict[int, int]:
    """Each arc lies one level above the shorter arcs that it overlaps. `spans` has the shortest first."""
    highest, levels = [0] * (words + 1), {}
    for dependent, (low, high) in spans.items():
        levels[dependent] = max(highest[low:high]) + 1
        highest[low:high] = [levels[dependent]] * (high - low)
    return levels


def _ports(sentence: Sentence, levels: dict[int, int]) -> dict[int, list[int]]:
    """For each word, its arcs (named by their dependent) from left to right, so that none cross."""
    ranked = defaultdict(list)
    for word in sentence:
        if not word.head:
            ranked[word.id].append((0, 0, word.id))
            continue
        for here, there in ((word.id, word.head), (word.head, word.id)):
            side = 1 if there > here else -1
            ranked[here].append((side, -side * levels[word.id], word.id))
    return {word: [arc for *_, arc in sorted(arcs)] for word, arcs in ranked.items()}


def _label_width(text: str) -> float:
    return text_width(text, _LABEL_SIZE) + 4


def arc_layout(sentence: Sentence, card_widths: list[float], card_height: float) -> Layout:
    by_length = sorted((word for word in sentence if word.head), key=lambda word: abs(word.id - word.head))
    spans = {word.id: (min(word.id, word.head), max(word.id, word.head)) for word in by_length}
    levels = arc_levels(spans, len(sentence))
    ports = _ports(sentence, levels)
    labels = {word.id: clipped(word.deprel, 24) for word in by_length}
    widths = {
        word: max(width, _LEAST_PORT * len(ports[word]) + 8) for word, width in enumerate(card_widths, 1)
    }

    offsets = {}
    for word, arcs in ports.items():
        spacing = min(_PORT, (widths[word] - 8) / len(arcs))
        for place, arc in enumerate(arcs):
            offsets[word, arc] = widths[word] / 2 + (place - (len(arcs) - 1) / 2) * spacing

    # Left to right, each card goes as far left as its neighbour and the labels that end on it allow.
    lefts: dict[int, float] = {}
    for word in widths:
        lefts[word] = lefts[word - 1] + widths[word - 1] + _GAP if word > 1 else MARGIN
        for arc in ports[word]:
            if arc in spans and spans[arc][1] == word:
                start = lefts[spans[arc][0]] + offsets[spans[arc][0], arc]
                room = _label_width(labels[arc]) + 2 * _CORNER + 4
                lefts[word] = max(lefts[word], start + room - offsets[word, arc])
    width = lefts[len(sentence)] + widths[len(sentence)] + MARGIN
    top = MARGIN + _FIRST_LEVEL + _LEVEL * (max(levels.values(), default=1) - 1) + 4
    mirrored = sentence.right_to_left

    def x_of(word: int, offset: float) -> float:
        return width - lefts[word] - offset if mirrored else lefts[word] + offset

    routes, edges, texts = {}, [], []
    for arc, level in levels.items():
        head = sentence[arc].head
        source, target = x_of(head, offsets[head, arc]), x_of(arc, offsets[arc, arc])
        y = top - _FIRST_LEVEL - _LEVEL * (level - 1)
        routes[head, arc], routes[arc, head] = _route(source, target, top, y), _route(target, source, top, y)
        edges.append(f'<path class="arc" d="{routes[head, arc].path}"/>{arrowhead((target, top), 4, "tip")}')
        texts.append(edge_label(labels[arc], ((source + target) / 2, y)))
    for root in (word for word in sentence.roots if word.deprel != EMPTY):  # the others are still loose
        x = x_of(root.id, offsets[root.id, root.id])
        edges.append(f'<path class="arc" d="M{x:.1f} 2V{top}"/>{arrowhead((x, top), 4, "tip")}')
    boxes = {
        word: Box(x_of(word, widths[word] if mirrored else 0), top, widths[word], card_height)
        for word in widths
    }
    return Layout(width, top + card_height, boxes, routes, "".join(edges), "".join(texts))


def _route(source: float, target: float, top: float, y: float) -> Route:
    turn = _CORNER if target > source else -_CORNER
    path = (
        f"M{source:.1f} {top}V{y + _CORNER}q0 {-_CORNER} {turn} {-_CORNER}"
        f"H{target - turn:.1f}q{turn} 0 {turn} {_CORNER}V{top - 4}"
    )
    return Route(path, (source, top - 12), (target, top))


def edge_label(text: str, centre: Point) -> str:
    x, y = centre
    box = Box(x - _label_width(text) / 2, y - 8, _label_width(text), 16)
    return f'{box.rect("plate")}<text class="relation" x="{x:.1f}" y="{y + 4:.1f}">{escape(text)}</text>'


def arrowhead(tip: Point, size: float, css: str, turn: float = 0) -> str:
    x, y = tip
    turned = f' transform="rotate({turn:.0f} {x:.1f} {y:.1f})"' if turn else ""
    return f'<path class="{css}"{turned} d="M{x:.1f} {y:.1f}l{-size:.1f} {-1.7 * size:.1f}h{2 * size:.1f}z"/>'
