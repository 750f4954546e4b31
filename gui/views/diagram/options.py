"""Every way of drawing each link, as a curve and a spot for its label, and what each costs by itself."""

from typing import NamedTuple

import numpy as np

from core.base.rows import Array
from gui.views.diagram import shapes
from gui.views.diagram.machine import Machine, States
from gui.views.diagram.preferences import HEADINGS, SLANT, Preferences
from gui.views.diagram.shapes import GAP, MIDDLE, STUB

CLASH = 30  # the least cost of anything that makes a drawing unclear
PROBES_PER_HEAD = 2

# A bend is the preferred one, perhaps mirrored, plus a shift.
MIRRORS = np.array([1] * 11 + [-1] * 2)
SHIFTS = np.array([0, 0.6, -0.6, 1.3, -1.3, 2.2, -2.2, 3.4, -3.4, 5, -5, 0, -1.3])
# A spot is a point of the curve, a side, and a lift that gets a wide label clear of close states.
ARC_POINTS = MIDDLE + np.tile([0, -2, 2, -4, 4, -6, 6, 0, 0], 2)
ARC_LIFTS = np.tile([0] * 7 + [0.3, 0.7], 2)
ARC_SIDES = np.repeat([1, -1], 9)
LOOP_POINTS = MIDDLE + np.array([0, -1, 1, -2, 2, -4, 4, -6, 6])
STUB_LENGTHS = np.array([STUB, 1.6, 3.6])


class _Kind(NamedTuple):
    """The candidate curves of the arcs, of the loops or of the stubs, with the spots for their labels."""

    links: Array  # by curve
    curves: Array
    spots: Array  # (curves, spots)
    costs: Array  # like the spots


class Options(NamedTuple):
    """Every way to draw each link, link by link. An option keeps its name when the states move."""

    curves: Array
    names: Array
    links: Array
    curve_of: Array
    labels: Array
    costs: Array


def clash(intrusions: Array) -> Array:
    """The cost of an overlap. It grows with the depth, so that a search can make it smaller."""
    return np.asarray((intrusions > 0) * (CLASH + 10 * intrusions))


def options_for(machine: Machine, states: States, preferences: Preferences) -> Options:
    kinds = [make(machine, states, preferences) for make in (_arcs, _loops, _stubs)]
    curves = np.concatenate([kind.curves for kind in kinds])
    curve_links = np.concatenate([kind.links for kind in kinds])
    spot_counts = np.concatenate([np.full(len(kind.links), kind.spots.shape[1]) for kind in kinds])
    curve_of = np.repeat(np.arange(len(curves)), spot_counts)
    labels = np.concatenate([kind.spots.ravel() for kind in kinds])
    costs = np.concatenate([kind.costs.ravel() for kind in kinds])
    costs += _curve_costs(machine, states, curves, curve_links)[curve_of]
    links = curve_links[curve_of]
    names = _hopeful(links, costs)
    costs[names] += _label_costs(machine, states, curves[curve_of[names]], labels[names], links[names])
    names = names[_hopeful(links[names], costs[names])]
    used, curve_of = np.unique(curve_of[names], return_inverse=True)
    return Options(curves[used], names, links[names], curve_of, labels[names], costs[names])


def _hopeful(links: Array, costs: Array) -> Array:
    least = np.full(links.max() + 1, np.inf)
    np.minimum.at(least, links, costs)
    return np.flatnonzero(costs < least[links] + 0.7 * CLASH)


def _arcs(machine: Machine, states: States, preferences: Preferences) -> _Kind:
    links = np.repeat(machine.arcs, len(SHIFTS))
    preferred = preferences.bends[links]
    mirrors, shifts = np.tile(MIRRORS, len(machine.arcs)), np.tile(SHIFTS, len(machine.arcs))
    bends = mirrors * preferred + shifts * np.where(preferred < 0, -1, 1)
    starts, ends = states.centres[machine.sources[links]], states.centres[machine.targets[links]]
    curves = shapes.arcs(starts, ends, bends, states.radius)
    costs = (
        0.45 * np.abs(shifts) + np.where(preferred, 0.4, 0.9) * (shifts != 0) + 1.2 * (bends * preferred < 0)
    )
    # Opposite arcs are seen as a pair, so they are stiffer, and go clockwise.
    two_way = np.array([(link.target, link.source) in machine.bundles for link in machine.links])[links]
    costs += two_way * (1.3 * costs + np.maximum(-bends - 0.7, 0)) + 0.01 * (bends < 0)
    if not machine.halves.any():
        return _Kind(links, curves, curves[:, [MIDDLE]], costs[:, None])

    halves, normals = machine.halves[links, None], shapes.leftwards(curves, ARC_POINTS) * ARC_SIDES
    curvatures = 8 * bends / (np.abs(ends - starts) ** 2 + 4 * bends**2 + 0.1)
    hollowness = np.maximum(-curvatures[:, None] * ARC_SIDES, 0)
    sag = 0.7 * hollowness * shapes.depth(halves, 1j * normals) ** 2
    spots = shapes.beside(curves[:, ARC_POINTS], normals, halves, GAP + ARC_LIFTS + sag)
    off_centre = (starts + ends) / 2 - states.centres.mean()
    outwards = shapes.direction(0.02 * off_centre.real + 1j * (off_centre.imag - 0.5))[:, None]
    inward = 1 - (normals * outwards.conj()).real
    spot_costs = (
        0.1 * np.abs(ARC_POINTS - MIDDLE)
        + ARC_LIFTS * np.abs(ends - starts)[:, None] / 7
        + 0.1 * inward
        + 0.9 * (hollowness > 1e-3)
    )
    return _Kind(links, curves, spots, costs[:, None] + spot_costs)


def _turned(links: Array, preferences: Preferences) -> tuple[Array, Array, Array]:
    """Each link in each heading, and the cost of that."""
    headings, slants = np.tile(HEADINGS, len(links)), np.tile(SLANT, len(links))
    links = np.repeat(links, len(HEADINGS))
    turns = np.abs(np.angle(headings / preferences.headings[links]))
    return links, headings, np.sqrt(turns.round(6)) + slants * (turns > 0.01)


def _loops(machine: Machine, states: States, preferences: Preferences) -> _Kind:
    links, headings, costs = _turned(machine.loops, preferences)
    curves = shapes.loops(states.centres[machine.sources[links]], headings, states.radius)
    normals = shapes.leftwards(curves, LOOP_POINTS)
    spots = shapes.beside(curves[:, LOOP_POINTS], normals, machine.halves[links, None], GAP)
    askew = np.abs(normals.real * normals.imag)
    return _Kind(links, curves, spots, costs[:, None] + 0.1 * np.abs(LOOP_POINTS - MIDDLE) + 0.5 * askew)


def _stubs(machine: Machine, states: States, preferences: Preferences) -> _Kind:
    links, headings, costs = (
        np.repeat(each, len(STUB_LENGTHS)) for each in _turned(machine.stubs, preferences)
    )
    lengths = np.resize(STUB_LENGTHS, len(links))
    centres, entering = states.centres[machine.sources[links]], machine.entering[links]
    curves = shapes.stubs(centres, headings, lengths, entering, states.radius)
    spots = shapes.beside(
        centres + headings * (states.radius + lengths), headings, machine.halves[links], 0.35
    )
    costs = costs * np.where(entering & (machine.targets[links] == 0), 3, 1) + 0.7 * (lengths != STUB)
    return _Kind(links, curves, spots[:, None], costs[:, None])


def _curve_costs(machine: Machine, states: States, curves: Array, links: Array) -> Array:
    points, owners, to_tip = shapes.probes(curves, PROBES_PER_HEAD)
    girths, firsts = shapes.girth(to_tip), np.searchsorted(owners, np.arange(len(curves)))
    outside = np.maximum.reduceat(shapes.overhang(points, 0j, machine.area) + girths, firsts)
    distances = np.abs(points.astype(np.complex64) - states.centres.astype(np.complex64)[:, None])
    gaps = np.minimum.reduceat(distances - girths.astype(np.float32), firsts, axis=1) - states.radius
    for ends in (machine.sources, machine.targets):
        gaps[ends[links], np.arange(len(curves))] = 9
    return np.asarray(
        clash(outside + 0.05) + (clash(0.15 - gaps) + 4 * np.maximum(0.9 - gaps, 0)).sum(axis=0)
    )


def _label_costs(machine: Machine, states: States, curves: Array, labels: Array, links: Array) -> Array:
    halves = machine.halves[links].astype(np.complex64)
    offsets = (labels - states.centres[:, None]).astype(np.complex64)
    gaps = shapes.box_distance(offsets, halves) - states.radius
    costs = (clash(0.12 - gaps) + 1.5 * np.maximum(0.5 - gaps, 0)).sum(axis=0)
    to_curve = shapes.box_distance((curves[:, ::2].T - labels).astype(np.complex64), halves).min(axis=0)
    barbs = curves[:, -1] + shapes.HEAD * shapes.direction(curves[:, -3] - curves[:, -1])
    to_head = shapes.box_distance(barbs - labels, halves)
    costs += clash(np.maximum(shapes.HALF_STROKE + 0.12 - to_curve, shapes.HALF_HEAD + 0.08 - to_head))
    return np.asarray((costs + clash(shapes.overhang(labels, halves, machine.area) + 0.05)) * (halves != 0))
