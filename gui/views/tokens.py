"""A token that walks a state diagram, and splits wherever the path is in doubt."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from math import ceil, sqrt

import numpy as np

from core.base.rows import Array
from gui.picture.marks import Path, Style
from gui.picture.picture import Picture
from gui.picture.theme import mix
from gui.views.diagram.shapes import distances_along
from gui.views.state_diagram import StateDiagram

FAINTEST = 0.004
CIRCLE = np.array([(np.cos(turn), np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 28)])

Shares = Sequence[tuple[int, float]]


def draw_token(
    picture: Picture,
    diagram: StateDiagram,
    column: int,
    resting: Callable[[int], Shares],
    moving: Callable[[int], Shares],
    key: Hashable,
    origin: int | None = None,
) -> None:
    """Its area is its share: of each state in a column (`resting`), or of each arc into one (`moving`)."""
    layout, arcs = diagram.layout, diagram.arcs  # The diagram holds the picture, so the mark must not.
    resting, moving = cache(resting), cache(moving)
    large, small = layout.radius, 0.62 * picture.unit

    @cache
    def route(n: int) -> tuple[Array, Array, Array]:
        """The points from centre to centre, how far along each is, and the token's radius there."""
        arc, curve = arcs[n], layout.curves[n]
        ends = [
            curve[end] if i is None else layout.centres[i] for i, end in ((arc.source, 0), (arc.target, -1))
        ]
        points = np.vstack([ends[0], curve, ends[1]])
        travelled = distances_along(points @ (1, 1j))
        radii = np.array([small if arc.source is None else large, *[small] * len(curve), large])
        return points, travelled / max(travelled[-1], 1), radii

    def discs(values: Array) -> Iterator[Array]:
        time = float(values[0, 0])
        step = ceil(time - 1e-9)
        if abs(time - step) < 1e-9:
            yield from (
                layout.centres[j] + CIRCLE * large * sqrt(p) for j, p in resting(step) if p > FAINTEST
            )
            return
        for n, share in moving(step):
            if share > FAINTEST:
                points, along, radii = route(n)
                x, y, radius = (np.interp(time - step + 1, along, values) for values in (*points.T, radii))
                yield np.array([x, y]) + CIRCLE * radius * sqrt(share)

    theme = picture.theme
    style = Style(mix(theme.lit, theme.notice, 0.16))
    token = Path(np.array([[column, 0.0]]).tobytes(), style, discs, diagram.area)
    picture.add(token, key)
    if origin is not None:
        picture.begin_as(token._replace(packed=np.array([[origin, 0.0]]).tobytes()), key)
