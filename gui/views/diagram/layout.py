"""Lays out a state diagram: pure geometry, in pixels."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.base.rows import Array
from gui.picture.pausing import may_pause
from gui.picture.rect import Rect
from gui.views.diagram.arrangements import arrangements
from gui.views.diagram.clearance import is_clear
from gui.views.diagram.fitting import MARGIN, SMALLEST, centred, fit, spare_lengths
from gui.views.diagram.machine import Drawing, Link, Machine, States
from gui.views.diagram.routing import Routing, route

__all__ = ["Layout", "Link", "lay_out"]

# Work is counted in options tried, not in seconds, so that every computer draws the same picture.
EFFORT, EFFORT_PER_ROUTING, EFFORT_PER_FITTING = 130, 24, 10
MOST_LINKS = 48  # beyond this, links do not mind each other
FULLEST = 0.4  # the share of the area that labels and states can cover with any hope
GOOD, DIRE = 0.9, 15  # costs per link: not worth bettering, and past mending by a squeeze
SQUEEZES = {0.0: 0.0, 0.3: 0.45, 1.0: 2.5}  # and the handicap of each


@dataclass(frozen=True, eq=False)
class Layout:
    """Where the states, curves and labels of a diagram lie, in pixels."""

    centres: list[tuple[float, float]]
    radius: float
    curves: list[Array]  # by link: (POINTS, 2), evenly spaced from rim to rim
    labels: list[Rect]
    clear: bool  # nothing touches a label or the edge, and nothing a state but its own curves


@lru_cache(128)
def lay_out(
    area: Rect,
    unit: float,
    count: int,
    links: tuple[Link, ...],
    places: tuple[tuple[float, float] | None, ...] = (),
    least_radius: float = 0,
) -> Layout:
    """`places` are where states were dragged to, as fractions of the area; None leaves one where it was."""
    if not count:
        return Layout([], max(SMALLEST * unit, least_radius), [], [], True)
    scaled = tuple(link._replace(label=(link.label[0] / unit, link.label[1] / unit)) for link in links)
    machine = Machine(complex(max(area.width, 1), max(area.height, 1)) / unit, count, scaled)
    routing = _automatic(machine, least_radius / unit)
    if any(places):
        states = _dragged(machine, routing.drawing.states, places)
        routing = route(machine, states, _effort_per_routing(machine, states.radius), routing)
    return _in_pixels(routing.drawing, area, unit, links, is_clear(machine, routing.drawing))


def _effort_per_routing(machine: Machine, radius: float) -> int:
    covered = 4 * (machine.halves.real @ machine.halves.imag + machine.count * radius**2)
    hopeless = len(machine.links) > MOST_LINKS or covered > FULLEST * machine.area.real * machine.area.imag
    return 0 if hopeless else min(EFFORT_PER_ROUTING, 2 * len(machine.links))


@lru_cache(32)
def _ranked(machine: Machine, least_radius: float) -> list[tuple[float, Array]]:
    may_pause()
    return [(cost + _cramp(machine, points, least_radius), points) for points, cost in arrangements(machine)]


@lru_cache(32)
def _routed(machine: Machine, least_radius: float, which: int, squeeze: float, effort: int) -> Routing:
    may_pause()
    points = _ranked(machine, least_radius)[which][1]
    return route(machine, fit(machine, points, least_radius, squeeze), effort)


@lru_cache(32)
def _automatic(machine: Machine, least_radius: float) -> Routing:
    """Routes the most promising placings until one is good or the effort is spent."""
    effort = _effort_per_routing(machine, max(SMALLEST, least_radius))
    trials = sorted(
        (cost + handicap, which, squeeze)
        for which, (cost, _) in enumerate(_ranked(machine, least_radius))
        for squeeze, handicap in SQUEEZES.items()
    )
    results: list[tuple[bool, float, Routing]] = []
    spent, size = 0, max(len(machine.links), 1)
    while True:
        handicap, which, squeeze = trials.pop(0)
        routing = _routed(machine, least_radius, which, squeeze, effort)
        results.append((not is_clear(machine, routing.drawing), routing.cost + 2 * handicap, routing))
        if routing.cost > DIRE * size:
            trials.sort(key=lambda trial: trial[1] == which)
        unclear, _, best = min(results, key=lambda result: result[:2])
        spent += routing.effort + EFFORT_PER_FITTING
        good_enough = not unclear and (best.cost <= GOOD * size or spent > EFFORT / 2)
        if good_enough or not effort or not trials or spent > EFFORT:
            may_pause()  # The rest of the picture is still to come.
            return best._replace(drawing=centred(machine, best.drawing))


def _cramp(machine: Machine, points: Array, least_radius: float) -> float:
    """How badly an arrangement lacks room for its labels, even with slim margins."""
    radius = max(SMALLEST, least_radius)
    across = max(machine.area.real - 2 * radius - 5, 1) / max(np.ptp(points.real), 0.1)
    down = max(machine.area.imag - 2 * radius - 5, 1) / max(np.ptp(points.imag), 0.1)
    spare = spare_lengths(machine, across * points.real + 1j * down * points.imag)
    return float(np.maximum(2 * radius - spare, 0).sum() + 5 * max(2 * radius + 1.5 - min(across, down), 0))


def _dragged(machine: Machine, states: States, places: tuple[tuple[float, float] | None, ...]) -> States:
    """A state that is dragged over the edge stops at it."""
    centres, size = states.centres.copy(), np.array([machine.area.real, machine.area.imag])
    inset = np.minimum(states.radius + MARGIN / 3, size / 2)
    for state, place in enumerate(places[: machine.count]):
        if place and np.isfinite(place).all():
            centres[state] = complex(*np.clip(size * place, inset, size - inset))
    return States(centres, states.radius)


def _in_pixels(drawing: Drawing, area: Rect, unit: float, links: tuple[Link, ...], clear: bool) -> Layout:
    def pixels(points: Array) -> Array:
        return np.stack([area.x + unit * points.real, area.y + unit * points.imag], axis=-1)

    curves = pixels(drawing.curves)
    curves.flags.writeable = False  # They are cached.
    labels = [
        Rect(x - width / 2, y - height / 2, width, height)
        for (x, y), (_, _, (width, height)) in zip(pixels(drawing.labels).tolist(), links, strict=True)
    ]
    centres = [(x, y) for x, y in pixels(drawing.states.centres).tolist()]
    return Layout(centres, float(drawing.states.radius * unit), list(curves), labels, clear)
