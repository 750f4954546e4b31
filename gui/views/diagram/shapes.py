"""Arcs, loops and stubs, many at a time, and the room that they and their labels take."""

from functools import lru_cache

import numpy as np

from core.base.rows import Array

POINTS = 25
MIDDLE = POINTS // 2
HALF_STROKE = 0.2  # of the widest stroke
GAP = 0.45  # from a curve to its label
STUB = 2.2
LOOP_OPENING = 0.75  # the most that a loop's feet are from its axis
ALONG = np.linspace(0, 1, POINTS)


def head_size(width: float) -> tuple[float, float]:
    """The length and half width of the arrowhead on a stroke of this width."""
    return 0.6 + 1.5 * width, 0.21 + 0.8 * width


HEAD, HALF_HEAD = head_size(2 * HALF_STROKE)


def direction(vectors: Array) -> Array:
    return np.asarray((vectors + 1e-12) / np.abs(vectors + 1e-12))


def distances_along(points: Array) -> Array:
    """How far each point of a line is from the first, along the line."""
    return np.append(0, np.abs(np.diff(points)).cumsum())


def arcs(starts: Array, ends: Array, bends: Array, radius: float) -> Array:
    """Circular arcs through two centres, cut at the rims. A bend is how far the middle lies to the left."""
    chords = np.maximum(np.abs(ends - starts), 0.1)
    angles = 2 * np.arctan(np.clip(2 * bends / chords, -1.4, 1.4)) + 1e-9
    curvatures = 2 * np.sin(angles) / chords
    lengths = 2 * angles / curvatures
    hidden = np.minimum(2 * np.arcsin(np.clip(radius * curvatures / 2, -1, 1)) / curvatures, 0.49 * lengths)
    turns = (hidden[:, None] + (lengths - 2 * hidden)[:, None] * ALONG) * curvatures[:, None] / 2
    scales = 2 * direction(ends - starts) / curvatures
    return np.asarray(
        starts[:, None] + scales[:, None] * np.sin(turns) * np.exp(1j * (turns - angles[:, None]))
    )


@lru_cache(64)
def _petal(radius: float) -> Array:
    """A clockwise loop on the right of a state at the origin."""
    foot = radius * np.exp(1j * min(np.arcsin(min(1, LOOP_OPENING / radius)), 0.42))
    control = foot + (1.9 + 0.36 * min(radius, 3)) * (4 / 3 + 1.3j)
    t = np.linspace(0, 1, 200)
    half = t**3 * foot + 3 * t**2 * (1 - t) * control
    dense = half + half[::-1].conj()
    travelled = distances_along(dense)
    return np.asarray(np.interp(ALONG * travelled[-1], travelled, dense))


def loops(centres: Array, headings: Array, radius: float) -> Array:
    return np.asarray(centres[:, None] + headings[:, None] * _petal(radius))


def stubs(centres: Array, headings: Array, lengths: Array, entering: Array, radius: float) -> Array:
    along = np.where(entering[:, None], ALONG[::-1], ALONG)
    return np.asarray(centres[:, None] + headings[:, None] * (radius + lengths[:, None] * along))


def leftwards(curves: Array, at: Array) -> Array:
    """Normals, to the left of someone who travels the curves."""
    return -1j * direction(curves[:, at + 1] - curves[:, at - 1])


def depth(halves: Array, normals: Array) -> Array:
    """How far a label reaches from its centre in a direction."""
    return np.asarray(np.abs(normals.real) * halves.real + np.abs(normals.imag) * halves.imag)


def beside(points: Array, normals: Array, halves: Array, gaps: Array | float) -> Array:
    """Centres of labels that turn a side to their points, or a corner where the normal is slanted."""
    offsets = (
        np.clip(1.6 * normals.real, -1, 1) * halves.real
        + 1j * np.clip(2.5 * normals.imag, -1, 1) * halves.imag
    )
    shortfall = depth(halves, normals) - (offsets * normals.conj()).real
    return np.asarray(points + offsets + normals * (gaps + shortfall))


def box_distance(offsets: Array, halves: Array) -> Array:
    """From a box to points at these offsets from its centre; 0 inside."""
    x = np.maximum(np.abs(offsets.real) - halves.real, 0)
    y = np.maximum(np.abs(offsets.imag) - halves.imag, 0)
    return np.asarray(np.sqrt(x * x + y * y))


def box_gap(offsets: Array, halves: Array) -> Array:
    """Between boxes whose half sizes add up to `halves`; negative if they overlap."""
    return np.asarray(np.maximum(np.abs(offsets.real) - halves.real, np.abs(offsets.imag) - halves.imag))


def overhang(centres: Array, halves: Array | complex, area: complex) -> Array:
    """How far boxes stick out of the area; negative inside it."""
    return box_gap(centres - area / 2, np.asarray(area / 2 - halves))


def girth(to_tip: Array) -> Array:
    """Half the width of the widest arrow at these distances from its tip."""
    return np.where(to_tip > HEAD + 1e-3, HALF_STROKE, 0.1 + (HALF_HEAD - 0.1) * to_tip / HEAD)


def probes(curves: Array, per_head: int) -> tuple[Array, Array, Array]:
    """Points along the curves, so many to an arrowhead's length; the curve of each; its way to the tip."""
    lengths, spacing = np.abs(np.diff(curves)).sum(axis=1) + 1e-9, HEAD / per_head
    counts = np.ceil(lengths / spacing).astype(int) + 1
    owners = np.repeat(np.arange(len(curves)), counts)
    steps = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
    to_tip = np.minimum(steps * spacing, lengths[owners])
    position = (1 - to_tip / lengths[owners]) * (POINTS - 1 - 1e-9)
    before = position.astype(int)
    share, index, flat = position - before, owners * POINTS + before, curves.ravel()
    return flat[index] * (1 - share) + flat[index + 1] * share, owners, to_tip
