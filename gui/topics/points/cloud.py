"""Any number of points as one image. Which point owns each pixel is found once; a step only recolours."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from math import ceil, sqrt
from typing import Self

import numpy as np

from core.base.rows import Array, Rows
from core.em.model import State
from core.topics.points.explain.base import PointsNumbers
from core.topics.points.projection import Projection
from gui.picture.marks import Box, Mark, Path, Pixels, Style
from gui.picture.picture import Point
from gui.picture.rect import Rect
from gui.picture.theme import Look, Theme
from gui.topics.points.viewport import BoardAxes
from gui.views.axes import Span

BLOCK = 32_768  # points at a time, which stay in the processor's cache
MOST_DOTS = 20_000  # Past this, points that fall on the same pixel are drawn as one.
MOST_RESPONSIBILITIES = 1_000_000  # dots times k; past this, neighbouring pixels take one colour
COLOURED_AT_ONCE = 8_192  # points
SPECK = 0.12  # units; the radius of a dot among a few thousand
HOLE = 0.58  # of the radius, in a dot that has no responsibilities yet
LEAST_SLICE = 0.02  # of a dot, in a figure


def dot_radius(count: int, unit: float) -> float:
    return float(np.interp(np.log10(count + 1), [2, 2.5, 3.3, 4, 5], [0.3, 0.24, 0.14, 0.085, 0.04])) * unit


@cache
def _dot(radius: float) -> tuple[Array, Array, Array]:
    """The rows, columns and opacities of a dot's pixels."""
    reach = int(radius + 0.5)
    down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
    cover = (
        np.clip(radius + 0.5 - np.hypot(down, across), 0, 1) if radius > 1 else (down == 0) & (across == 0)
    )
    kept = cover > 0.1
    return down[kept], across[kept], np.round(255 * cover[kept]).astype(np.uint8)


class Cloud:
    """Points as dots on a board. It can be used once it has been laid out."""

    def __init__(self, points: Array, axes: BoardAxes, unit: float, density: float, stride: int = 1) -> None:
        """With a `stride`, only every so many of the points are drawn."""
        self._full, self.stride = points[::stride], stride
        self._points = axes.projection.of(self._full)
        self.axes, self.density, self.radius = axes, density, dot_radius(len(self._points), unit)
        self.is_specks = self.radius < SPECK * unit
        self.shape = round(axes.rect.height * density), round(axes.rect.width * density)
        self._patches: dict[int, tuple[Array, Array]] = {}
        self._work = self._find_owners()

    def lay_out(self, pause: Callable[[], object] = lambda: None) -> Self:
        """`pause` is called between pieces of the work. If it raises, the next call goes on from there."""
        for _ in self._work:
            pause()
        return self

    def _find_owners(self) -> Iterator[None]:
        points, (height, width) = self._points, self.shape
        if (every := self._all_on_board()) is None:
            yield from self._keep_one_for_each_pixel()
        else:
            self.indices, self.is_cropped = every, len(every) < len(points)
        self._merged = every is None
        self._x, self._y = (pixels - 1 for pixels in self._pixel_of(points.take(self.indices, axis=0)))
        yield
        down, across, cover = _dot(round(self.radius * self.density, 1))
        pad = int(down.max())
        stride = width + 2 * pad
        centres = (self._y + pad) * stride + self._x + pad
        owners = np.full((height + 2 * pad) * stride, -1, np.int32)
        opacity, order = np.zeros(len(owners), np.uint8), np.arange(len(centres), dtype=np.int32)[:, None]
        for part in (cover < 255, cover == 255):  # Soft rims first, so that none cuts into another dot.
            spots = centres[:, None] + (down * stride + across)[part]
            owners[spots], opacity[spots] = order, cover[part]
        yield
        inside = np.s_[pad : pad + height, pad : pad + width]
        shown = opacity.reshape(-1, stride)[inside].ravel()
        self._pixels = np.flatnonzero(shown > 0)
        self._owners = owners.reshape(-1, stride)[inside].ravel()[self._pixels]
        # A dense cloud is paler, so that the shapes drawn over it stand out.
        strength = np.interp(np.log10(len(points) + 1), [3, 4.5], [1, 0.5])
        self._alpha = round(255 * strength) << 24
        self._opacity = (shown[self._pixels] * strength).astype(np.uint32) << 24
        yield

    def _pixel_of(self, points: Array) -> tuple[Array, Array]:
        """Columns and rows, counted from 1. What is off the board falls on a rim around it."""
        corner, scale = self.axes.to_data(self.axes.rect[:2]), self.axes.scale
        x, y = (
            ((points[:, n] - corner[n]) * (scale[n] * self.density) + 1).clip(0, size + 1).astype(np.int32)
            for n, size in enumerate(self.shape[::-1])
        )
        return x, y

    def _all_on_board(self) -> Array | None:
        """The indices of the points on the board; None if they are too many."""
        (height, width), count, few = self.shape, 0, [np.empty(0, int)]
        for at in range(0, len(self._points), BLOCK):
            x, y = self._pixel_of(self._points[at : at + BLOCK])
            few.append(np.flatnonzero((x > 0) & (x <= width) & (y > 0) & (y <= height)) + at)
            if (count := count + len(few[-1])) > MOST_DOTS:
                return None
        return np.concatenate(few)

    def _keep_one_for_each_pixel(self) -> Iterator[None]:
        height, width = self.shape
        latest = np.full((height + 2, width + 2), -1, np.int32)
        for at in range(0, len(self._points), BLOCK):
            x, y = self._pixel_of(self._points[at : at + BLOCK])
            latest.ravel()[(y * (width + 2) + x).astype(np.intp)] = np.arange(at, at + len(x), dtype=np.int32)
            yield
        board = latest[1:-1, 1:-1]
        self.indices = np.sort(board[board >= 0])
        self.is_cropped = bool(np.count_nonzero(latest >= 0) > len(self.indices))
        yield

    def stand_ins(self, most: int) -> tuple[Array, Array]:
        """About so many points, one for each patch of pixels; and for every dot, which of them is its own."""
        side = ceil(sqrt(len(self.indices) / most)) if self._merged else 1
        if side == 1:
            return self._full.take(self.indices, axis=0), np.arange(len(self.indices))
        if side not in self._patches:
            patches = self._y // side * (self.shape[1] // side + 1) + self._x // side
            chosen = np.full(patches.max() + 1, -1, np.int32)
            chosen[patches] = self.indices
            self._patches[side] = (
                self._full[chosen[chosen >= 0]],
                (np.cumsum(chosen >= 0) - 1).take(patches),
            )
        return self._patches[side]

    def coloured(self, colours: Array) -> Pixels:
        """`colours` has 0xRRGGBB for each of `indices`."""
        image = np.zeros(self.shape, np.uint32)
        image.ravel()[self._pixels] = colours[self._owners] | self._opacity
        return Pixels(image, None if self._merged else partial(self._discs, colours))

    def sliced(self, responsibilities: Array, is_known: Array, palette: list[int], grey: int) -> Pixels:
        """Each dot as a pie of its responsibilities (k, n), clockwise from the top; hollow without any."""
        down, across = np.divmod(self._pixels, self.shape[1])
        down, across = down - self._y[self._owners], across - self._x[self._owners]
        turns = (np.arctan2(across, -down) / (2 * np.pi) % 1).clip(LEAST_SLICE, 1 - LEAST_SLICE)
        slices = np.zeros(len(turns), np.intp)
        for ends in responsibilities.cumsum(axis=0)[:-1]:
            slices += ends[self._owners] < turns
        colours = np.where(is_known[self._owners], np.array(palette, np.uint32)[slices], grey) & 0xFFFFFF
        rim = (np.hypot(down, across) + 0.5 - HOLE * self.radius * self.density).clip(0, 1)
        opacity = ((self._opacity >> 24) * np.where(is_known[self._owners], 1, rim)).astype(np.uint32)
        image = np.zeros(self.shape, np.uint32)
        image.ravel()[self._pixels] = colours | opacity << 24
        return Pixels(
            image, None if self._merged else partial(self._pies, responsibilities, is_known, palette, grey)
        )

    def _places(self) -> list[list[float]]:
        places: list[list[float]] = self.axes.to_screen(self._points[self.indices]).tolist()
        return places

    def _discs(self, colours: Array, _: Rect) -> Iterator[Box]:
        for (x, y), colour in zip(self._places(), colours.tolist(), strict=True):
            yield Box(Rect.around(x, y, self.radius), Style(colour | self._alpha), self.radius)

    def _pies(
        self, responsibilities: Array, is_known: Array, palette: list[int], grey: int, _: Rect
    ) -> Iterator[Mark]:
        for (x, y), own, known in zip(self._places(), responsibilities.T, is_known, strict=True):
            if not known:
                radius, hollow = self.radius * (1 + HOLE) / 2, Style(0, grey, self.radius * (1 - HOLE))
                yield Box(Rect.around(x, y, radius), hollow, radius)
                continue
            yield Box(Rect.around(x, y, self.radius), Style(palette[own.argmax()]), self.radius)
            for j in np.flatnonzero((own >= LEAST_SLICE) & (np.arange(len(own)) != own.argmax())):
                turns = 2 * np.pi * (own[:j].sum() + np.linspace(0, own[j], 12))
                arc = self.radius * np.column_stack([np.sin(turns), -np.cos(turns)])
                yield Path(np.add(np.vstack([(0, 0), arc]), (x, y)).tobytes(), Style(palette[j]))

    def nearest(self, point: Point, reach: float) -> int | None:
        """The index of the drawn point nearest to a place on the screen, if one is within reach."""
        x, y = (np.subtract(point, self.axes.rect[:2]) * self.density).tolist()
        distances = np.hypot(self._x - x, self._y - y) / self.density
        return int(self.indices[distances.argmin()]) if len(distances) and distances.min() <= reach else None


class Clouds:
    """The latest few clouds, and three images of each. An E-step and its M-step have one image."""

    def __init__(self, count: int, most_points: int | None = None) -> None:
        self._laid, self._most_points = lru_cache(count)(_cloud), most_points
        self._images: dict[tuple[Cloud, State | None], Pixels] = {}
        self._kept = 3 * max(1, count - 1)

    def of(self, rows: Rows, axes: BoardAxes, look: Look) -> Cloud:
        stride = len(rows) // self._most_points + 1 if self._most_points else 1
        return self._laid(rows, axes.rect, axes.xs, axes.ys, axes.projection, look, stride)

    def image(self, cloud: Cloud, numbers: PointsNumbers, theme: Theme) -> Pixels:
        key = cloud, numbers.e_step.state if numbers.e_step else None
        if key not in self._images:
            self._images = dict([*self._images.items(), (key, _image(cloud, numbers, theme))][-self._kept :])
        return self._images[key]


def _cloud(rows: Rows, rect: Rect, xs: Span, ys: Span, plane: Projection, look: Look, stride: int) -> Cloud:
    return Cloud(rows.values, BoardAxes(rect, xs, ys, plane), look.unit, look.density, stride)


def _image(cloud: Cloud, numbers: PointsNumbers, theme: Theme) -> Pixels:
    """Colours the dots by responsibility. Specks are too small to slice, so their colours are mixed."""
    grey, palette, e = np.uint32(theme.muted & 0xFFFFFF), theme.fills[: numbers.k], numbers.e_step
    if cloud.is_specks and not e:
        return cloud.coloured(np.full(len(cloud.indices), grey))
    chosen, own = cloud.stand_ins(MOST_RESPONSIBILITIES // numbers.k)
    if not (cloud.is_specks and e):
        responsibilities = e.responsibilities(chosen)[:, own] if e else np.ones((1, len(own)))
        return cloud.sliced(
            responsibilities, numbers.in_e_step(cloud.indices * cloud.stride), palette, theme.muted
        )
    parts = np.array_split(chosen, len(chosen) // COLOURED_AT_ONCE + 1)
    colours = np.concatenate([_blend(e.responsibilities(part), palette) for part in parts]).take(own)
    if numbers.edits_since_e_step:
        colours[~numbers.in_e_step(cloud.indices * cloud.stride)] = grey
    return cloud.coloured(colours)


def _blend(responsibilities: Array, palette: list[int]) -> Array:
    """0xRRGGBB for each point: its components' colours, mixed by their responsibilities (k, n)."""
    channels = np.array([[colour >> shift & 255 for colour in palette] for shift in (16, 8, 0)], float)
    red, green, blue = (channels @ responsibilities + 0.5).astype(np.uint32)
    mixed: Array = red << 16 | green << 8 | blue
    return mixed
