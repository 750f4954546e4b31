"""What a finger means. Each control answers over a finger's breadth, in the free room around it."""

from collections.abc import Mapping, Sequence
from math import dist
from typing import NamedTuple

from gui.picture.picture import Point, Target
from gui.picture.rect import Rect
from gui.picture.surface import Surface
from gui.picture.theme import FINGER

Span = tuple[float, float]
Box = tuple[Span, Span]  # across, and down


class Spot(NamedTuple):
    """A target, and where it is drawn in the page."""

    surface: Surface
    target: Target
    rect: Rect

    @property
    def is_ground(self) -> bool:
        """A plot or a card, which gives way to whatever is on it or beside it."""
        return min(self.rect[2:]) > 2 * FINGER

    @property
    def is_control(self) -> bool:
        return not (self.target.quantity or self.is_ground)

    def is_behind(self, other: "Spot") -> bool:
        """As a row is behind its numbers."""
        mine, its = self.rect, other.rect
        return mine.width * mine.height > its.width * its.height and mine.contains(*its.centre)

    def nearest(self, point: Point) -> Point:
        core = self.rect.grown(-min(0.5, self.rect.width / 2), -min(0.5, self.rect.height / 2))
        return min(max(point[0], core.x), core.right), min(max(point[1], core.y), core.bottom)


def spots_of(panes: Mapping[Surface, Rect]) -> list[Spot]:
    """The topmost first."""
    return [
        Spot(surface, target, target.rect._replace(x=pane.x + target.rect.x, y=pane.y + target.rect.y))
        for surface, pane in panes.items()
        for target in reversed(surface.picture.targets)
        if target.action or target.click or target.drag
    ]


class Reach:
    """The controls' touch areas. They overlap only where controls cannot have `least` pixels each."""

    def __init__(self, spots: Sequence[Spot], page: Rect, least: float) -> None:
        self._spots, self._page, self._least = spots, page, least

    def meant(self, point: Point) -> list[Spot]:
        """The likeliest first. Of several, only the user knows which."""
        near = [spot for spot in self._spots if spot.rect.grown(FINGER, FINGER).contains(*point)]
        under = [spot for spot in near if spot.rect.contains(*point)]
        claims = [spot for spot in near if spot.is_control and self.area(spot).contains(*point)]
        claims += [spot for spot in under[:1] if spot.target.quantity and not spot.is_ground]
        claims = [spot for spot in claims if not any(map(spot.is_behind, claims))]
        if not claims and not (under and under[0].target.click):  # A click on a plot may add a point.
            claims = [spot for spot in near if not spot.is_ground and _padded(spot.rect).contains(*point)]
            return sorted(claims, key=lambda spot: dist(spot.nearest(point), point))[:1] or under[:1]
        return sorted(claims, key=lambda spot: dist(spot.nearest(point), point)) or under[:1]

    def area(self, spot: Spot) -> Rect:
        around = spot.rect.grown(2 * FINGER, 2 * FINGER)
        others = [
            other
            for other in self._spots
            if other.rect.meets(around) and not (other.is_ground or other.is_behind(spot))
        ]
        across, down = _box(spot.rect)
        across = self._grown((across, down), 0, others)
        down = self._grown((across, down), 1, others)
        return Rect(across[0], down[0], across[1] - across[0], down[1] - down[0])

    def _grown(self, box: Box, axis: int, others: list[Spot]) -> Span:
        (low, high), (first, last) = box[axis], box[1 - axis]
        if (wanted := FINGER - (high - low)) <= 0:
            return low, high
        start, end = _box(self._page)[axis]
        before, after, middle = low - start, end - high, (low + high) / 2
        for other in others:
            (its_low, its_high), beside = _box(other.rect)[axis], _box(other.rect)[1 - axis]
            if beside[0] < last - 1 and first + 1 < beside[1]:
                share = 0.5 if other.is_control and its_high - its_low < FINGER else 1  # It grows too.
                if its_low > middle:
                    after = min(after, max(0, share * (its_low - high)))
                elif its_high < middle:
                    before = min(before, max(0, share * (low - its_high)))
        low -= min(before, max(wanted / 2, wanted - after))
        high += min(after, max(wanted / 2, wanted - before))
        if (short := self._least - (high - low)) > 0:
            low = min(max(low - short / 2, start), end - self._least)
            high = low + self._least
        return low, high


def _box(rect: Rect) -> Box:
    return (rect.x, rect.right), (rect.y, rect.bottom)


def _padded(rect: Rect) -> Rect:
    return rect.grown(max(0, FINGER - rect.width) / 2, max(0, FINGER - rect.height) / 2)
