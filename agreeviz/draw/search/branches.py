"""The layout of a phrase-structure tree: each node under its mother, and each word in a column of its own."""

import math

from agreeviz.draw.search.arcs import MARGIN, Layout, Route, arrowhead
from agreeviz.draw.search.cards import Box
from agreeviz.trees.movement import movements
from agreeviz.trees.sentence import Sentence

_GAP = 9
_BRANCH = 17
_ARROW = 12


def branch_layout(sentence: Sentence, widths: list[float], heights: list[float]) -> Layout:
    daughters = _daughters(sentence)
    boxes, width = _placed(daughters, widths, heights)
    routes, edges = {}, []
    for word in (word for word in sentence if word.head):
        mother, own = boxes[word.head], boxes[word.id]
        high, low = (mother.centre, mother.bottom), (own.centre, own.top)
        routes[word.head, word.id], routes[word.id, word.head] = _route(high, low), _route(low, high)
        edges.append(f'<path class="arc" d="{_line(high, low)}"/>')
    height = max(box.bottom for box in boxes.values())
    for trace, antecedent in movements(sentence).items():  # under the tree, each below the last
        height += _ARROW
        start, end = boxes[trace], boxes[antecedent]
        words = [
            box
            for node, box in boxes.items()
            if not daughters[node] and _is_under(sentence, node, antecedent)
        ]
        tip = end.centre, max(box.bottom for box in words) + 2
        path = f"M{start.centre:.1f} {start.bottom:.1f}V{height:.1f}H{tip[0]:.1f}V{tip[1] + 5:.1f}"
        edges.append(f'<path class="movement" d="{path}"/>')
        edges.append(arrowhead(tip, 4, "tip", 180))
    return Layout(width + 2 * MARGIN, height, dict(sorted(boxes.items())), routes, "".join(edges), "")


def _daughters(sentence: Sentence) -> dict[int, list[int]]:
    """Each node's, from left to right on the page."""
    daughters: dict[int, list[int]] = {node: [] for node in range(len(sentence) + 1)}
    for word in sentence:
        node = word.id
        while node and node not in daughters[sentence[node].head]:  # in the order of their first words
            daughters[sentence[node].head].append(node)
            node = sentence[node].head
    if sentence.right_to_left:
        daughters = {node: below[::-1] for node, below in daughters.items()}
    return daughters


def _placed(
    daughters: dict[int, list[int]], widths: list[float], heights: list[float]
) -> tuple[dict[int, Box], float]:
    """Each node's box, and the width of the whole tree."""
    spans: dict[int, float] = {}

    def measure(node: int) -> float:
        below = sum(measure(daughter) + _GAP for daughter in daughters[node]) - _GAP
        spans[node] = max(below, widths[node - 1] if node else 0)
        return spans[node]

    boxes: dict[int, Box] = {}

    def place(node: int, left: float, top: float) -> None:
        below, (width, height) = (
            daughters[node],
            (widths[node - 1], heights[node - 1]) if node else (0, -_BRANCH),
        )
        x = left + (spans[node] - sum(spans[daughter] + _GAP for daughter in below) + _GAP) / 2
        for daughter in below:
            place(daughter, x, top + height + _BRANCH)
            x += spans[daughter] + _GAP
        centre = (boxes[below[0]].centre + boxes[below[-1]].centre) / 2 if below else left + spans[node] / 2
        if node:
            boxes[node] = Box(
                min(max(centre - width / 2, left), left + spans[node] - width), top, width, height
            )

    measure(0)
    place(0, MARGIN, MARGIN + 2)
    return boxes, spans[0]


def _is_under(sentence: Sentence, node: int, phrase: int) -> bool:
    while node and node != phrase:
        node = sentence[node].head
    return node == phrase


def _line(start: tuple[float, float], end: tuple[float, float]) -> str:
    return f"M{start[0]:.1f} {start[1]:.1f}L{end[0]:.1f} {end[1]:.1f}"


def _route(start: tuple[float, float], end: tuple[float, float]) -> Route:
    across, down = end[0] - start[0], end[1] - start[1]

    def at(share: float) -> tuple[float, float]:
        return start[0] + share * across, start[1] + share * down

    # The line stops under its arrowhead.
    return Route(
        _line(start, at(1 - 7 / math.hypot(across, down))),
        at(0.4),
        end,
        math.degrees(math.atan2(-across, down)),
    )
