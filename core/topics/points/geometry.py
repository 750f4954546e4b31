"""Shapes in the plane: ellipses, cells, lines, and sprays of points."""

from collections.abc import Sequence

import numpy as np

from core.base.rows import Array


def square_root(covariance: Array) -> Array:
    """The symmetric matrix that turns the unit circle into the ellipse of one standard deviation."""
    (xx, xy), (_, yy) = covariance
    root = np.sqrt(max(xx * yy - xy * xy, 0))
    result: Array = (covariance + root * np.eye(2)) / np.sqrt(xx + yy + 2 * root + 1e-300)
    return result


def cell_edges(means: Array, low: Array, high: Array) -> Array:
    """The borders of the k-means cells, (edges, 2, 2), within the rectangle that has these corners."""
    places = np.array(list(dict.fromkeys((means @ (1, 1j)).tolist())))
    first, second = np.tri(len(places), k=-1, dtype=bool).nonzero()
    a, b = places[first, None], places[second, None]
    middle, along = (a + b) / 2, 1j * (b - a) / np.abs(b - a)
    # A bisector is a border until it meets a wall: a side of the rectangle, or a third mean's bisector.
    normals, walls = np.empty((2, len(first), len(places) + 4), complex)
    normals[:, 4:], walls[:, 4:] = np.where(places == b, 0, places - a), (places + a) / 2
    normals[:, :4], walls[:, :4] = (-1, -1j, 1, 1j), (complex(*low),) * 2 + (complex(*high),) * 2
    rate, room = (along * normals.conj()).real, ((walls - middle) * normals.conj()).real
    limit = room / np.where(rate == 0, 1, rate)
    begins = limit.max(axis=1, where=rate < 0, initial=-np.inf)
    ends = limit.min(axis=1, where=rate > 0, initial=np.inf)
    real = (begins < ends) & ~((rate == 0) & (room < 0)).any(axis=1)
    edges: Array = middle[real] + np.array([begins, ends]).T[real] * along[real]
    return np.ascontiguousarray(edges).view(float).reshape(-1, 2, 2)


def angles(lines: Array) -> Array:
    """Each line's angle in degrees, from 0 to under 180."""
    run, rise = (lines[:, 1] - lines[:, 0]).T
    degrees: Array = np.degrees(np.arctan2(rise, run)) % 180 % 180  # The first % can round up to 180.
    return degrees


def slope_and_intercept(line: Array) -> tuple[float, float] | None:
    (x, y), (run, rise) = line.mean(axis=0), line[1] - line[0]
    return (float(rise / run), float(y - rise / run * x)) if abs(run) > 1e-200 else None


def spray(seed: Sequence[int], start: Array, end: Array, spread: Array, count: int) -> Array:
    """Points scattered about a segment; about one place, if its ends meet."""
    random = np.random.default_rng(list(seed))
    points: Array = (
        start + random.random((count, 1)) * (end - start) + random.normal(size=(count, 2)) * spread
    )
    return points
