"""Patterns that the states might stand in (a row, columns, a ring, a zigzag), and who stands where."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from core.base.rows import Array
from gui.views.diagram.machine import Machine
from gui.views.diagram.shapes import distances_along

MOST_SHUFFLED = 12  # states; the table of crossings grows with the fourth power


class Arrangement(NamedTuple):
    """A pattern for the states, before it is fitted to the area."""

    points: Array  # by state, with neighbouring places about 1 apart
    cost: float


def arrangements(machine: Machine) -> list[Arrangement]:
    aspect = min(max(round(2 * machine.area.real / machine.area.imag) / 2, 1), 2.5)
    pairs = tuple(pair for pair, bundle in machine.bundles.items() for _ in bundle[:2])
    return list(_arrangements(machine.count, pairs, aspect))


@lru_cache(32)
def _arrangements(count: int, pairs: tuple[tuple[int, int], ...], aspect: float) -> tuple[Arrangement, ...]:
    order = _reading_order(count, pairs)
    ranks = np.argsort(order)
    onward = [(a, b) for a, b in pairs if ranks[a] < ranks[b]]
    flows = len(onward) == len(pairs)
    depths = [0] * count
    for a, b in sorted(onward, key=lambda pair: ranks[pair[0]]):
        depths[b] = max(depths[b], depths[a] + 1)
    found = []
    for points, oddness, rightwards in _patterns(depths, order, flows, aspect):
        if count > MOST_SHUFFLED or len(pairs) > 3 * MOST_SHUFFLED:
            found.append(Arrangement(points, oddness + np.ptp(points.real)))
        elif count > 2 and pairs:
            seats, cost = _seat(points, pairs, flows and rightwards)
            found.append(Arrangement(points[seats], oddness + cost))
        else:
            found.append(Arrangement(points, oddness))
    return tuple(sorted(found, key=lambda each: each.cost))


def _reading_order(count: int, pairs: tuple[tuple[int, int], ...]) -> list[int]:
    """The start first, and every arc forwards but those that close a cycle."""
    order: list[int] = []
    seen: set[int] = set()

    def visit(state: int, after: int) -> None:
        seen.add(state)
        for source, target in sorted(pairs):
            if source == state and target not in seen:
                visit(target, after)
        order.insert(after, state)

    for root in range(count):
        if root not in seen:
            visit(root, len(order))
    return order


def _patterns(
    depths: list[int], order: list[int], flows: bool, aspect: float
) -> Iterator[tuple[Array, float, bool]]:
    """Places by state, a handicap for being less plain, and whether the pattern reads rightwards."""
    count, ranks = len(order), np.argsort(order)
    yield ranks + 0j, 0, True
    if count < 3:
        return
    columns = [
        [state for state in range(count) if depths[state] == depth] for depth in range(max(depths) + 1)
    ]
    if 1 < max(map(len, columns)) <= 3 and columns[0] == [0]:
        heights = [
            columns[depth].index(state) - (len(columns[depth]) - 1) / 2 for state, depth in enumerate(depths)
        ]
        yield np.array(depths) + 1j * np.array(heights), 0.1 if flows else 1.5, True
    # The first ring lies flat, which suits a wide area.
    turn = {0: 0.5, 1: 0.25, 2: 0, 3: -0.25}[count % 4]
    aspect = aspect if count > 5 else 1
    yield _ring(count, turn, aspect)[ranks], 0.6 + flows, False
    yield _ring(count, 0 if turn else 0.5, aspect)[ranks], 1.1 + flows, False
    if count > 3:
        yield ranks * 0.55 - 0.85j * (ranks % 2), 2, True
    if count > 4:
        yield ranks // 2 + 1j * (ranks % 2), 1.5, True


def _ring(count: int, turn: float, aspect: float) -> Array:
    """Evenly spaced places on an ellipse, clockwise from `turn` places past its left end."""
    circle = -np.exp(2j * np.pi * np.linspace(0, 1, 97))
    ellipse = aspect * circle.real + 1j * circle.imag
    travelled = distances_along(ellipse)
    places = np.interp((np.arange(count) + turn) / count % 1 * travelled[-1], travelled, ellipse)
    return np.asarray(places / np.abs(np.diff(places)).mean())


@lru_cache(MOST_SHUFFLED)
def _shuffles(count: int) -> Array:
    """No change, then every swap, move and reversal that leaves the first in its place."""
    same = list(range(count))
    shuffles = [same]
    for a, b in combinations(range(1, count), 2):
        shuffles.append([*same[:a], b, *same[a + 1 : b], a, *same[b + 1 :]])
        shuffles.append([*same[:a], *same[b : a - 1 : -1], *same[b + 1 :]])
    for a, b in permutations(range(1, count), 2):
        rest = [*same[:a], *same[a + 1 :]]
        shuffles.append([*rest[:b], a, *rest[b:]])
    return np.unique(shuffles, axis=0)


def _seat(points: Array, pairs: tuple[tuple[int, int], ...], flows: bool) -> tuple[Array, float]:
    """Reseats the states for short arcs that go rightwards, cross no others and pass through no state."""
    count = len(points)
    chords = points[None, :] - points[:, None] + np.eye(count)
    relative = (points[None, None, :] - points[:, None, None]) / chords[:, :, None]
    lengths = np.abs(chords)
    in_the_way = (np.abs(relative.imag) * lengths[:, :, None] < 0.25) & (np.abs(relative.real - 0.5) < 0.49)
    backwards = chords.real < 0.01
    sparseness = min(1, 2 * count / len(pairs)) ** 2  # Where all meet all, some arcs must be long.
    per_length, per_obstacle, per_return = (0.1, 0.05, 1.5) if flows else (0.3 * sparseness, 1.2, 0.05)
    arc_costs = per_length * lengths + per_obstacle * in_the_way.sum(axis=2) + per_return * backwards
    parts = relative.imag[:, :, :, None] * relative.imag[:, :, None, :] < -1e-6
    crosses = (parts & parts.transpose(2, 3, 0, 1)).reshape(count**2, count**2)

    sources, targets = np.array(pairs).T
    ones, others = np.triu_indices(len(pairs), 1)
    seats = np.arange(count)
    while True:
        trials = _shuffles(count)[:, seats]
        arcs = trials[:, sources] * count + trials[:, targets]
        costs = arc_costs.ravel()[arcs].sum(axis=1)
        costs += min(1.2, 10 / len(pairs)) * crosses[arcs[:, ones], arcs[:, others]].sum(axis=1)
        if costs.min() > costs[0] - 0.12:
            return seats, float(costs[0])
        seats = trials[costs.argmin()]
