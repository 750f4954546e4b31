"""Stretches an arrangement over the area, leaving margins for its loops, stubs and labels."""

from typing import NamedTuple

import numpy as np

from core.base.rows import Array
from gui.views.diagram import shapes
from gui.views.diagram.machine import Drawing, Machine, States
from gui.views.diagram.preferences import preferences_for
from gui.views.diagram.shapes import GAP, MIDDLE, STUB

SMALLEST, LARGEST = 1.2, 2.4  # radii
MARGIN = 0.3
FLATTEST = 2.2  # how much more an arrangement may be stretched sideways than upright


def fit(machine: Machine, points: Array, least_radius: float, squeeze: float) -> States:
    """`squeeze`, from 0 to 1, gives up size and margins to leave more room between the states."""
    area = machine.area
    roomy = min(
        0.19 * np.sqrt(area.real * area.imag / (machine.count + len(machine.links) / 4)),
        0.12 * min(area.real, area.imag),
    )
    radius = max(min(roomy, LARGEST) * (1 - 0.35 * squeeze), SMALLEST, least_radius)
    widest = 2 * machine.halves[machine.arcs].real.max(initial=0)
    fullest = max(map(len, machine.bundles.values()), default=1)
    longest = 2 * radius + widest + 6 + 2 * min(fullest, 3) + len(machine.bundles) ** 2 / machine.count / 1.5
    across = min(longest, 0.7 * area.real / max(np.ptp(points.real), 0.1))
    down = min(across, 0.5 * area.imag / max(np.ptp(points.imag), 0.1))
    centres = across * points.real + 1j * down * points.imag
    for _ in range(2):  # Where things stick out depends on the stretch, and the stretch on that.
        level, upright = _boxes(machine, States(centres, radius), points, squeeze)
        across, left = _stretch(level, area.real, longest, radius)
        down, top = _stretch(upright, area.imag, min(longest, 1.3 * across), radius)
        if np.ptp(points.imag):
            across, left = _stretch(level, area.real, min(longest, (FLATTEST + squeeze) * down), radius)
        centres = left + across * points.real + 1j * (top + down * points.imag)
        radius = max(min(radius, _affordable_radius(machine, centres)), SMALLEST, least_radius)
    return States(centres, round(radius, 2) if radius > least_radius + 0.01 else radius)


def _affordable_radius(machine: Machine, centres: Array) -> float:
    apart = np.abs(centres - centres[:, None]) + 99 * np.eye(machine.count)
    return float(min(apart.min() / 4, spare_lengths(machine, centres).min(initial=99) / 2 - 0.25))


def spare_lengths(machine: Machine, centres: Array) -> Array:
    """What each arc's label leaves of the way between its states' centres."""
    chords = centres[machine.targets[machine.arcs]] - centres[machine.sources[machine.arcs]]
    return np.asarray(
        np.abs(chords) - 2 * shapes.depth(machine.halves[machine.arcs], shapes.direction(chords))
    )


def _as_preferred(machine: Machine, states: States) -> Drawing:
    bends, headings = preferences_for(machine, states)
    starts, ends = states.centres[machine.sources], states.centres[machine.targets]
    arcs, loops, stubs = machine.arcs, machine.loops, machine.stubs
    curves = shapes.stubs(
        starts, headings, np.full(len(starts), STUB), np.zeros(len(starts), bool), states.radius
    )
    curves[arcs] = shapes.arcs(starts[arcs], ends[arcs], bends[arcs], states.radius)
    curves[loops] = shapes.loops(starts[loops], headings[loops], states.radius)
    normals = shapes.leftwards(curves, np.array([MIDDLE]))[:, 0] * np.where(bends < 0, -1, 1)
    feet = curves[:, MIDDLE].copy()
    normals[stubs], feet[stubs] = headings[stubs], curves[stubs, -1]
    labels = shapes.beside(feet, normals, machine.halves, GAP)
    if not states.in_a_row:  # Height is scarce, so a loop's label can stand beside it.
        flanks = MIDDLE + np.array([0, -4, 4])
        petals, halves = curves[loops], machine.halves[loops, None]
        spots = shapes.beside(petals[:, flanks], shapes.leftwards(petals, flanks), halves, GAP)
        labels[loops] = spots[
            np.arange(len(loops)), np.abs((spots - starts[loops, None]).imag).argmin(axis=1)
        ]
    return Drawing(states, curves, labels)


def _corners(machine: Machine, drawing: Drawing) -> tuple[Array, Array]:
    """The top left and bottom right of each state, then each curve, then each label."""
    (centres, radius), curves, labels = drawing
    rim, stroke = radius * (1 + 1j), shapes.HALF_HEAD * (1 + 1j)
    lows = curves.real.min(axis=1) + 1j * curves.imag.min(axis=1) - stroke
    highs = curves.real.max(axis=1) + 1j * curves.imag.max(axis=1) + stroke
    return (
        np.concatenate([centres - rim, lows, labels - machine.halves]),
        np.concatenate([centres + rim, highs, labels + machine.halves]),
    )


class _Boxes(NamedTuple):
    """What must fit along one axis: spans, each about the point of the arrangement that it moves with."""

    anchors: Array
    lows: Array
    highs: Array


def _boxes(machine: Machine, states: States, points: Array, squeeze: float) -> tuple[_Boxes, _Boxes]:
    def anchors(places: Array) -> Array:
        middles = (places[machine.sources] + places[machine.targets]) / 2
        return np.concatenate([places, middles, middles])

    spans = np.array(_corners(machine, _as_preferred(machine, states))) - anchors(states.centres)
    spans[:, machine.count + machine.arcs] = 0  # An arc stretches; its label stands in for its bulge.
    # Side margins and the labels of arcs give way last: stubs look best when level, labels when midway.
    late = max(squeeze - 0.5, 0)
    upright = np.full(spans.shape[1], 0.6 * squeeze)
    upright[machine.count + len(machine.links) + machine.arcs] = late

    def squeezed(part: Array, share: Array | float) -> Array:
        return np.asarray(part - share * (part - np.clip(part, -states.radius, states.radius)))

    places = anchors(points)
    across = _Boxes(places.real, *squeezed(spans.real, 0.4 * late))
    return across, _Boxes(places.imag, *squeezed(spans.imag, upright))


def _stretch(boxes: _Boxes, room: float, most: float, radius: float) -> tuple[float, float]:
    """The largest scale at which the boxes fit, and the shift that centres them. States fit in any case."""
    anchors, lows, highs = boxes
    apart = anchors[:, None] - anchors
    limits = (room - 2 * MARGIN - highs[:, None] + lows)[apart > 0.01] / apart[apart > 0.01]
    span, bare = max(np.ptp(anchors), 0.01), max(room - 2 * (radius + MARGIN), 0)
    scale = min(most, max(limits.min(initial=most), 0.4 * bare / span))
    shift = (room - (scale * anchors + highs).max() - (scale * anchors + lows).min()) / 2
    first = (room - bare) / 2 - scale * anchors.min()
    return scale, float(np.clip(shift, first, first + max(bare - scale * span, 0)))


def centred(machine: Machine, drawing: Drawing) -> Drawing:
    lows, highs = _corners(machine, drawing)
    low, high = complex(lows.real.min(), lows.imag.min()), complex(highs.real.max(), highs.imag.max())
    shift, spare = (machine.area - low - high) / 2, machine.area - (high - low)
    shift = complex(shift.real if spare.real > 0 else 0, shift.imag if spare.imag > 0 else 0)
    (centres, radius), curves, labels = drawing
    return Drawing(States(centres + shift, radius), curves + shift, labels + shift)
