"""Naming the points of a crowded chart, so that no name covers a point or another name."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agreeviz.draw.text import text_width

SIZE = 12
_RADIUS = 5  # of a point
_BESIDE, _FURTHER = 7, (22, 34, 50, 70, 95, 125)  # from a point to its name; further away, a line joins them
_CLEARANCE = 10  # from a name to any other point, or it could be taken for that one's
_NEIGHBOURHOOD = 70
_DIRECTIONS = (0, 180, 270, 90, 320, 40, 220, 140)  # in degrees, the most readable first


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom


class Spot(NamedTuple):
    x: float
    y: float
    name: str
    insists: bool  # its name is placed first, and further away if need be

    @property
    def box(self) -> Box:
        return Box(self.x - _RADIUS, self.y - _RADIUS, self.x + _RADIUS, self.y + _RADIUS)


def places_round(spot: Spot, distance: float = _BESIDE) -> Iterator[Box]:
    half_width, half_height = text_width(spot.name, SIZE) / 2, SIZE / 2 + 1
    for angle in map(math.radians, _DIRECTIONS):
        across, down = math.cos(angle), math.sin(angle)
        x = spot.x + distance * across + half_width * round(across)
        y = spot.y + distance * down + half_height * round(down)
        yield Box(x - half_width, y - half_height, x + half_width, y + half_height)


def nearest_in(box: Box, spot: Spot) -> tuple[float, float]:
    return min(max(spot.x, box.left), box.right), min(max(spot.y, box.top), box.bottom)


def place_names(spots: Sequence[Spot], frame: Box) -> list[Box | None]:
    """For each spot, where its name goes, or None if there is no room. Outliers come before the crowd."""
    placed: dict[int, Box] = {}

    def is_free(box: Box, spot: Spot) -> bool:
        if not frame.holds(box) or any(map(box.meets, placed.values())):
            return False
        near = Box(
            box.left - _CLEARANCE, box.top - _CLEARANCE, box.right + _CLEARANCE, box.bottom + _CLEARANCE
        )
        return not any(
            box.meets(other.box) or (_apart(spot, other) > 1 and _gap(other, box) < _CLEARANCE)
            for other in spots
            if near.left < other.x < near.right and near.top < other.y < near.bottom
        )

    def place(index: int, distances: Sequence[float]) -> None:
        boxes = (box for distance in distances for box in places_round(spots[index], distance))
        if index not in placed and (box := next((box for box in boxes if is_free(box, spots[index])), None)):
            placed[index] = box

    def crowding(index: int) -> int:
        return sum(_apart(spots[index], other) < _NEIGHBOURHOOD for other in spots)

    order = sorted(range(len(spots)), key=crowding)
    for index in order:
        if spots[index].insists:
            place(index, (_BESIDE, *_FURTHER))
    for distance in (_BESIDE, _FURTHER[0]):
        for index in order:
            place(index, [distance])
    return [placed.get(index) for index in range(len(spots))]


def _apart(one: Spot, other: Spot) -> float:
    return math.hypot(one.x - other.x, one.y - other.y)


def _gap(spot: Spot, box: Box) -> float:
    return math.dist((spot.x, spot.y), nearest_in(box, spot))
