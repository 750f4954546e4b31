"""A picture or a template as a grid of grey squares, and how several share an area."""

from collections.abc import Hashable, Iterator
from functools import lru_cache, partial
from math import ceil, floor
from typing import NamedTuple

import numpy as np

from core.base.caching import cached_while_referenced
from core.base.rows import Array
from gui.picture.marks import Box, Image, Pixels, Style
from gui.picture.picture import Picture, Point
from gui.picture.rect import Rect
from gui.picture.theme import Colour, Theme, mix

GREYS = 64
MOST_SQUARES = 1_024  # that a figure has as vectors

Shape = tuple[int, int]  # height and width, in pixels


class Grid(NamedTuple):
    """Where a picture's pixels are on the stage."""

    rect: Rect
    shape: Shape

    @classmethod
    def within(cls, room: Rect, shape: Shape, align: float = 0.5) -> "Grid":
        """The largest grid at the top of the room. Large squares are whole pixels, so that all are equal."""
        side = min(room.height / shape[0], room.width / shape[1])
        side = floor(side) if side >= 4 else side
        width, height = side * shape[1], side * shape[0]
        return cls(Rect(room.x + align * (room.width - width), room.y, width, height).rounded(), shape)

    @property
    def side(self) -> float:
        return self.rect.width / self.shape[1]

    def cell(self, d: int) -> Rect:
        line, column = divmod(d, self.shape[1])
        return Rect(self.rect.x + column * self.side, self.rect.y + line * self.side, self.side, self.side)

    def pixel_at(self, point: Point) -> int:
        """The pixel that is nearest to a place on the stage."""
        line, column = (point[1] - self.rect.y) // self.side, (point[0] - self.rect.x) // self.side
        return self._clamped(int(line), int(column))

    def beside(self, d: int, right: int, up: int) -> int:
        line, column = divmod(d, self.shape[1])
        return self._clamped(line - up, column + right)

    def _clamped(self, line: int, column: int) -> int:
        height, width = self.shape
        return min(max(line, 0), height - 1) * width + min(max(column, 0), width - 1)


def tiles(
    area: Rect, count: int, shape: Shape, gap: float, footer: float = 0, least: float = 0
) -> list[Rect]:
    """Room for each of so many pictures, as large as they can be, with `footer` left below each.

    Neighbours are at least `least` apart, if that can be.
    """

    def side(across: int) -> float:
        down = ceil(count / across)
        width, height = (area.width + gap) / across - gap, (area.height + gap) / down - gap - footer
        return min(width / shape[1], height / shape[0])

    across = max(range(1, max(1, min(count, int((area.width + gap) / (least or 1)))) + 1), key=side)
    height, pitch = max(1, side(across) * shape[0]), (area.width + gap) / across
    pitch = min(pitch, max(least, 1.5 * side(across) * shape[1] + gap))
    places = (divmod(n, across) for n in range(count))
    return [
        Rect(area.x + column * pitch, area.y + line * (height + footer + gap), max(1, pitch - gap), height)
        for line, column in places
    ]


@lru_cache(2)
def _greys(paper: Colour, ink: Colour) -> Array:
    return np.array([mix(paper, ink, n / GREYS) for n in range(GREYS + 1)], np.uint32)


def _squares(colours: Array, rect: Rect) -> Iterator[Box]:
    """Each reaches under the next ones, or a viewer would show seams between them."""
    grid = Grid(rect, colours.shape)
    for d, colour in enumerate(colours.ravel().tolist()):
        x, y, side, _ = grid.cell(d)
        square = Rect(x, y, min(1.5 * side, rect.right - x), min(1.5 * side, rect.bottom - y))
        yield Box(square, Style(colour))


@cached_while_referenced
def _image(levels: bytes, shape: Shape, times: int, theme: Theme) -> Pixels:
    """The same from step to step while its greys are, so that a prediction leaves it on show."""
    colours = _greys(theme.paper, theme.ink)[np.frombuffer(levels, np.uint8)].reshape(shape)
    squares = partial(_squares, colours) if colours.size <= MOST_SQUARES else None
    return Pixels(colours.repeat(times, axis=0).repeat(times, axis=1), squares)


def draw_bitmap(picture: Picture, grid: Grid, values: Array, frame: Colour = 0, key: Hashable = None) -> None:
    """Ink is 1 and paper is 0. A template has a `frame` in its own colour."""
    theme, rect = picture.theme, grid.rect
    levels, times = np.rint(values * GREYS).astype(np.uint8), max(1, round(grid.side * picture.look.density))
    edge = max(2, round(min(0.2 * picture.unit, 0.04 * rect.width))) if frame else 1
    picture.box(rect.grown(edge, edge), Style(frame or theme.rule), key=key and (key, "frame"))
    picture.add(Image(rect, _image(levels.tobytes(), grid.shape, times, theme)), key)


def outline_pixel(picture: Picture, grid: Grid, d: int, is_chosen: bool = True) -> None:
    """The outline has two colours, so that it shows on any grey."""
    cell, u = grid.cell(d), picture.unit
    picture.box(cell, Style(stroke=picture.theme.lit, width=(0.3 if is_chosen else 0.16) * u), 0.05 * u)
    picture.box(cell, Style(stroke=picture.theme.notice, width=(0.12 if is_chosen else 0.06) * u), 0.05 * u)
