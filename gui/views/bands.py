"""A shaded surface as vectors: a filled polygon and a line for each contour."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from core.base.rows import Array
from gui.picture.marks import Box, Mark, Path, Style
from gui.picture.rect import Rect
from gui.picture.theme import Colour

SAMPLES = 100  # along each side

Node = tuple[int, int]  # of the grid
Crossing = tuple[Node, Node]  # two neighbours: one under the level, then one that is not


def bands(level: Array, fills: Sequence[Colour], strokes: Sequence[Colour], rect: Rect) -> Iterator[Mark]:
    """Band n is where `level`, whose row 0 is at the top, is from n to n + 1."""
    rows, columns = (np.linspace(0, size - 1, SAMPLES).round().astype(int) for size in level.shape)
    # A high rim closes every contour.
    field = np.pad(level[np.ix_(rows, columns)].T.astype(float), 1, constant_values=1e6)
    yield Box(rect, Style(fills[-1]))
    contours = [(_signed_area(loop), n, loop) for n in range(1, len(fills)) for loop in _loops(field, n)]
    # Contours never cross, so painting the larger first leaves each band visible, holes and all.
    for area, n, loop in sorted(contours, key=lambda contour: -abs(contour[0])):
        points = (np.clip((loop - 1) / (SAMPLES - 1), 0, 1) * rect[2:] + rect[:2]).tobytes()
        yield Path(points, Style(fills[n - 1] if area < 0 else fills[n]))
        yield Path(points, Style(stroke=strokes[n], width=0.6))


def _signed_area(loop: Array) -> float:
    """The shoelace formula. It is negative if the field inside the contour is lower than outside."""
    x, y = loop.T
    return float(x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2


def _loops(field: Array, level: float) -> Iterator[Array]:
    """The contours at a level, in the grid's coordinates. Each ends where it began."""
    following = _segments(field < level)
    while following:
        crossings = [next(iter(following))]
        while crossings[-1] in following:
            crossings.append(following.pop(crossings[-1]))
        under, over = np.array(crossings).transpose(1, 0, 2)
        low, high = field[*under.T], field[*over.T]
        yield under + (over - under) * ((level - low) / (high - low))[:, None]


def _segments(is_under: Array) -> dict[Crossing, Crossing]:
    """Marching squares: for each side by which a contour enters a square, the side by which it leaves."""
    corners = np.array([is_under[:-1, :-1], is_under[1:, :-1], is_under[1:, 1:], is_under[:-1, 1:]])
    following: dict[Crossing, Crossing] = {}
    for x, y in np.argwhere(corners.any(axis=0) & ~corners.all(axis=0)).tolist():
        sides = list(pairwise([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]))
        entries = [(b, a) for a, b in sides if is_under[b] and not is_under[a]]
        exits = [(a, b) for a, b in sides if is_under[a] and not is_under[b]]
        following.update(zip(entries, exits, strict=True))
    return following
