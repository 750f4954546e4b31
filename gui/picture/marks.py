"""The few things that pictures are made of. They are values, which a host paints."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from core.base.rows import Array
from core.explain.notation import figure
from gui.picture.fonts import Font, advance, ink
from gui.picture.rect import Rect
from gui.picture.theme import Colour, mix

FAR = 30_000  # pixels: a rasteriser may work in 16 bits
DASH = 2.5  # and the gap after it, in widths of the line


class Style(NamedTuple):
    """How a shape is filled and stroked. A colour of 0 is none."""

    fill: Colour = 0
    stroke: Colour = 0
    width: float = 1
    dashed: bool = False

    def toward(self, other: "Style", t: float) -> "Style":
        if self == other:
            return self
        width = round(4 * _between(self.width, other.width, t)) / 4  # Few enough pens to keep.
        return Style(mix(self.fill, other.fill, t), mix(self.stroke, other.stroke, t), width, other.dashed)


def _between(a: float, b: float, t: float) -> float:
    return a + (b - a) * t


class Text(NamedTuple):
    """One line of text."""

    x: float
    y: float  # of the baseline
    text: str
    font: Font
    colour: Colour
    align: float = 0  # 0 begins at x, 1 ends there
    value: float | None = None  # a number counts up or down as it glides
    decimals: int = 0
    tallies: tuple[float, ...] = ()  # on the way from this mark, the values at even steps; else they blend

    @property
    def left(self) -> float:
        return self.x - self.align * advance(self.text, self.font) if self.align else self.x

    @property
    def bounds(self) -> Rect:
        left, top, right, bottom = ink(self.text, self.font)
        return Rect(self.left + left, self.y + top, right - left, bottom - top)

    def counts_to(self, other: "Text") -> bool:
        return None not in (self.value, other.value) and (self.value != other.value or bool(self.tallies))

    def toward(self, other: "Text", t: float) -> "Text":
        x, y = _between(self.x, other.x, t), _between(self.y, other.y, t)
        text, value = other.text, other.value
        if self.value is not None and value is not None:
            value = (
                self.tallies[int(t * (len(self.tallies) - 1))]
                if self.tallies
                else _between(self.value, value, t)
            )
            text = figure(value, other.decimals)
        return Text(x, y, text, other.font, other.colour, other.align, value, other.decimals)


class Box(NamedTuple):
    """A rectangle, whose corners may be round."""

    rect: Rect
    style: Style
    radius: float = 0

    @property
    def bounds(self) -> Rect:
        return self.rect.grown(self.style.width, self.style.width)

    def toward(self, other: "Box", t: float) -> "Box":
        (x, y, w, h), (to_x, to_y, to_w, to_h) = self.rect, other.rect
        rect = Rect(x + (to_x - x) * t, y + (to_y - y) * t, w + (to_w - w) * t, h + (to_h - h) * t)
        return Box(rect, self.style.toward(other.style, t), other.radius)


Outline = Callable[[Array], Iterable[Array]]


class Path(NamedTuple):
    """Lines through points. With `outline`, it is the values that glide, and the lines are made from them."""

    packed: bytes  # the points or values, (n, 2), as bytes so that equal paths compare equal
    style: Style
    outline: Outline | None = None
    reach: Rect | None = None  # for an outline that does not keep between its two ends as it glides
    course: bytes = b""  # the whole line, if this is a part of one: along it, a change of length fades

    @property
    def values(self) -> Array:
        return np.frombuffer(self.packed).reshape(-1, 2)

    def lines_from(self, values: Array) -> Iterable[Array]:
        return self.outline(values) if self.outline else [values]

    @property
    def lines(self) -> Iterable[Array]:
        return self.lines_from(self.values)

    @property
    def bounds(self) -> Rect:
        if self.reach:
            return self.reach
        lines = list(self.lines)
        if not lines:
            return Rect(0, 0, 0, 0)
        points = np.concatenate(lines)
        (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
        return Rect(left, top, right - left, bottom - top).grown(self.style.width, self.style.width)


def as_points(*places: complex) -> Array:
    """For an outline of a few points, complex numbers are quicker than arrays."""
    return np.array(places).view(float).reshape(-1, 2)


class Pixels:
    """An image made from 0xAARRGGBB values. It equals only itself, so comparing two costs nothing."""

    def __init__(self, values: Array, shapes: "Callable[[Rect], Iterable[Mark]] | None" = None) -> None:
        """`shapes` gives the same as vectors, for a figure. It takes the place where the image lies."""
        self.values, self.shapes = values, shapes


class ServedPixels(Pixels):
    """An image that a web page fetches and decodes for itself."""

    def __init__(self, address: str) -> None:
        super().__init__(np.zeros((0, 0), np.uint32))
        self.address = address


class Image(NamedTuple):
    """Pixels, stretched over a rectangle."""

    rect: Rect
    pixels: Pixels

    @property
    def bounds(self) -> Rect:
        return self.rect


Mark = Text | Box | Path | Image


def shifted(mark: Mark, right: float, down: float) -> Mark:
    if isinstance(mark, Text):
        return mark._replace(x=mark.x + right, y=mark.y + down)
    if isinstance(mark, Path):
        return mark if mark.outline else mark._replace(packed=np.add(mark.values, (right, down)).tobytes())
    return mark._replace(rect=mark.rect._replace(x=mark.rect.x + right, y=mark.rect.y + down))


class Placed(NamedTuple):
    """A mark, with the rectangle that it is clipped to."""

    mark: Mark
    clip: Rect | None
