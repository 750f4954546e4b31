"""What is to be laid out, and the result. Past `lay_out`, lengths are in units and points are x + iy."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.base.rows import Array


class Link(NamedTuple):
    """An arc, a loop or a stub, and the size of its label."""

    source: int | None  # None: a stub that enters the target from outside
    target: int | None  # None: a stub that leaves the source
    label: tuple[float, float] = (0, 0)  # width and height; a stub's label is at its far end


@dataclass(frozen=True)
class Machine:
    """The states and links to lay out in an area.

    `arcs`, `loops` and `stubs` index the links. In `sources` and `targets`, a stub has its state twice.
    """

    area: complex
    count: int
    links: tuple[Link, ...]

    @cached_property
    def sources(self) -> Array:
        return np.array([target if source is None else source for source, target, _ in self.links], int)

    @cached_property
    def targets(self) -> Array:
        return np.array([source if target is None else target for source, target, _ in self.links], int)

    @cached_property
    def halves(self) -> Array:
        """From each label's centre to its lower right corner."""
        return np.array([complex(*link.label) / 2 for link in self.links], complex)

    @cached_property
    def entering(self) -> Array:
        return np.array([link.source is None for link in self.links], bool)

    @cached_property
    def arcs(self) -> Array:
        return np.flatnonzero(self.sources != self.targets)

    @cached_property
    def loops(self) -> Array:
        return np.flatnonzero([link.source == link.target for link in self.links])

    @cached_property
    def stubs(self) -> Array:
        return np.flatnonzero([link.source is None or link.target is None for link in self.links])

    @cached_property
    def bundles(self) -> dict[tuple[int, int], list[int]]:
        """The arcs from each state to each other."""
        bundles: dict[tuple[int, int], list[int]] = {}
        for arc in self.arcs.tolist():
            bundles.setdefault((int(self.sources[arc]), int(self.targets[arc])), []).append(arc)
        return bundles

    @cached_property
    def neighbours(self) -> list[set[int]]:
        return [{a + b - state for a, b in self.bundles if state in (a, b)} for state in range(self.count)]


class States(NamedTuple):
    """The circles of the states."""

    centres: Array
    radius: float

    @property
    def in_a_row(self) -> bool:
        return bool(np.ptp(self.centres.imag) < self.radius)


class Drawing(NamedTuple):
    """The states, and a curve and a label for each link."""

    states: States
    curves: Array  # (links, POINTS)
    labels: Array  # their centres
