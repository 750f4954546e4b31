"""How each link would be drawn by the conventions of textbooks, before any label gets in its way."""

from cmath import phase
from math import atan, tan
from typing import NamedTuple

import numpy as np

from core.rows import Array
from gui.views.diagram.machine import Machine, States
from gui.views.diagram.shapes import direction

HEADINGS = np.exp(2j * np.pi * np.arange(24) / 24)
SLANT = np.tile([0, 0.3, 0.2, 0.12, 0.2, 0.3], 4)  # level and upright look best, then diagonal
BERTH = 1.2  # between an arc and a state that it passes
LOOP_SPREAD, STUB_SPREAD, ARC_SPREAD = 0.75, 0.4, 0.15  # radians either side


class Wishes(NamedTuple):
    bends: Array  # by link, for arcs
    headings: Array  # by link, for loops and stubs


def wishes_for(machine: Machine, states: States) -> Wishes:
    bends = _bends(machine, states)
    return Wishes(bends, _headings(machine, states, bends))


def _bends(machine: Machine, states: States) -> Array:
    bends, centres = np.zeros(len(machine.links)), states.centres.tolist()
    for (source, target), bundle in machine.bundles.items():
        chord = centres[target] - centres[source] or 0.1
        length = abs(chord)
        detours = _detours([(centre - centres[source]) / chord for centre in centres], length, states.radius)
        busy = max(len(machine.neighbours[source]), len(machine.neighbours[target])) > 1
        lens = min(length / 2 * tan((0.29 if busy else 0.44) / 2), 2.2)
        two_way = (target, source) in machine.bundles
        straight = not two_way and len(bundle) % 2 == 1 and not any(detours.values())
        reach = {side: max(detour, lens) for side, detour in detours.items()}
        first = 1 if two_way or detours[1] <= detours[-1] + 0.5 else -1
        for rank, arc in enumerate(bundle):
            width, height = machine.links[arc].label
            lane = 1.7 + (abs(chord.imag) * width + abs(chord.real) * height) / length
            if straight and rank == 0:
                reach = {1: lane, -1: lane}
                continue
            side = first if two_way or rank % 2 == 0 else -first
            bends[arc] = side * reach[side]
            reach[side] += lane
    return bends


def _detours(others: list[complex], length: float, radius: float) -> dict[int, float]:
    """The bend to either side that clears the states in the way of a chord from 0 to 1."""
    room = radius + BERTH
    inside = [z for z in others if 0.02 < z.real < 0.98 and abs(z.imag) * length < room - 0.4]
    return {
        side: max(((room - side * z.imag * length) / (4 * z.real * (1 - z.real)) for z in inside), default=0)
        for side in (1, -1)
    }


def _headings(machine: Machine, states: States, bends: Array) -> Array:
    """Shares out what the arcs leave of each rim."""
    taken: list[list[float]] = [[] for _ in range(machine.count)]
    for (source, target), bundle in machine.bundles.items():
        chord = complex(states.centres[target] - states.centres[source]) or 0.1
        for arc in bundle:
            angle = 1.8 * atan(2 * bends[arc] / abs(chord))
            taken[source].append(phase(chord) - angle)
            taken[target].append(phase(-chord) + angle)
    outwards = direction(states.centres - states.centres.mean()) * (machine.count > 1)
    in_a_row = bool(np.ptp(states.centres.imag) < states.radius)
    headings = np.ones(len(machine.links), complex)
    for state, angles in enumerate(taken):
        own = np.flatnonzero((machine.sources == state) & (machine.targets == state)).tolist()
        if not own:
            continue
        own.sort(
            key=lambda link: (
                not machine.entering[link],
                link not in machine.loops,
                -machine.halves[link].imag,
            )
        )
        spreads = np.array([LOOP_SPREAD if link in machine.loops else STUB_SPREAD for link in own])
        costs = np.array([_taste(machine, link, outwards[state], in_a_row) for link in own])
        costs += _crowding(np.exp(1j * np.array(angles))[:, None, None], spreads[:, None] + ARC_SPREAD).sum(
            axis=0
        )
        from_others = np.zeros((len(own), *costs.shape))
        for rank in [*range(len(own))] * min(len(own), 2):
            heading = HEADINGS[(costs[rank] + from_others[:, rank].sum(axis=0)).argmin()]
            from_others[rank] = _crowding(heading, spreads[:, None] + spreads[rank])
            from_others[rank, rank] = 0
            headings[own[rank]] = heading
    return headings


def _crowding(heading: Array, spread: Array) -> Array:
    apart = np.abs(np.angle(HEADINGS / heading)) / spread
    return np.asarray(8 * np.maximum(1.15 - apart, 0) ** 2 + 0.15 * np.maximum(2 - apart, 0))


def _taste(machine: Machine, link: int, outwards: complex, in_a_row: bool) -> Array:
    source, target, (width, height) = machine.links[link]
    if source is None:
        pull = -3 + 0j if target == 0 else 1.5 * outwards + outwards.real - 0.05j
    elif source == target:
        pull = 0.1 * outwards - 0.3j if in_a_row else 0.5 * outwards + 0.4 * outwards.real - 0.1j
    elif height > width / 2:  # A table hangs below.
        pull = 0.1 * outwards + 0.8j if in_a_row else 0.8 * outwards + 0.1j
    else:
        pull = 0.7 * outwards + 0.2j
    return np.asarray(SLANT - (HEADINGS * np.conj(pull)).real)
