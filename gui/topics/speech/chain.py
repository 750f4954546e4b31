"""The shapes of arcs between states that lie in a row."""

import numpy as np

from core.base.rows import Array
from gui.picture.picture import Point
from gui.views.diagram.shapes import POINTS, distances_along

FINE = np.linspace(0, 1, 161)
LOOP = 1.75  # a loop's height above its state, in radii


def straight(left: float, right: float, y: float) -> Array:
    return np.linspace((left, y), (right, y), POINTS)


def _between_rims(points: Array, first: Point, last: Point, radius: float) -> Array:
    outside = points[(np.hypot(*(points - first).T) >= radius) & (np.hypot(*(points - last).T) >= radius)]
    travelled = distances_along(outside @ (1, 1j))
    return np.column_stack(
        [np.interp(np.linspace(0, travelled[-1], POINTS), travelled, v) for v in outside.T]
    )


def bow(left: float, right: float, y: float, rise: float, radius: float) -> Array:
    """Between the states centred at left and right. It is flat in the middle, where its caption is."""
    points = np.column_stack([left + FINE * (right - left), y - rise * (1 - np.abs(2 * FINE - 1) ** 3)])
    return _between_rims(points, (left, y), (right, y), radius)


def loop(x: float, y: float, radius: float) -> Array:
    turns = 2 * np.pi * FINE
    across, up = -0.85 * np.sin(turns), 0.5 + (LOOP + 0.5) * (1 - np.cos(turns)) / 2
    return _between_rims(np.column_stack([x + radius * across, y - radius * up]), (x, y), (x, y), radius)
