"""The likelihood along the path that EM takes, and the bounds that it climbs on the way.

With one parameter the path is that parameter's axis. With more, it is the one slice on which
every bound is seen both to touch the likelihood and to peak.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from core.base.caching import cached_on_first
from core.base.errors import InputError
from core.base.rows import Array
from core.em.model import Learner, State
from core.em.parameters import Params
from core.em.position import Position
from core.em.run import Run

SAMPLES = 60
PAGE, LONGEST = 30, 40  # iterations: a path serves for a page of them, and goes on a little further
STILL = 1e-5  # a move too small to see
MARGIN, LEAST_MARGIN = 0.35, 0.04  # beyond the path's ends: as a share of it, and in the axis's units


class Coordinate(NamedTuple):
    """One number among the parameters, which may measure the way along the path."""

    parameter: str
    entry: tuple[int, ...]  # its index in that parameter
    symbol: str
    component: int | None = None
    against: tuple[int, ...] | None = None  # the entry that gives way to it, where they sum to 1


class Climb:
    """EM's path from one state, with the likelihood at `places` along it and beyond its ends."""

    def __init__(self, model: Learner, first: State, coordinates: Sequence[Coordinate]) -> None:
        self.model, self.states = model, _path(model, first)
        self.coordinate, self.stops = _measured(self.states, coordinates)
        self._samples = self._sampled(coordinates[0])
        self.places = np.array([place for place, _ in self._samples])
        self.likelihood = np.array([state.expectation.objective for _, state in self._samples])
        self._bounds: dict[int, Array] = {}

    def stop(self, n: int) -> tuple[float, float]:
        """The place and the likelihood after n iterations. Past the path's end, nothing moves."""
        n = min(n, len(self.states) - 1)
        return float(self.stops[n]), self.states[n].expectation.objective

    def bound(self, n: int) -> Array:
        """At `places`: the bound that touches the likelihood after n iterations."""
        n = min(n, len(self.states) - 1)
        if n not in self._bounds:
            self._bounds[n] = np.array([self._bound(n, state.params) for _, state in self._samples])
        return self._bounds[n]

    def peak(self, n: int) -> tuple[float, float]:
        """The place and the height of that bound's peak, where the next M-step goes."""
        last = len(self.states) - 1
        return self.stop(n + 1)[0], self._bound(min(n, last), self.states[min(n + 1, last)].params)

    def _bound(self, n: int, params: Params) -> float:
        old = self.states[n]
        new_q, old_q = (self.model.expected_log_joint(old.expectation.sums, p) for p in (params, old.params))
        assert new_q is not None
        assert old_q is not None
        return old.expectation.objective + (new_q - old_q)

    def _sampled(self, at_rest: Coordinate) -> list[tuple[float, State]]:
        """In the order of their places: the path's own states, and those between and beyond them."""
        places, order = np.unique(self.stops, return_index=True)
        corners = [self.states[n].params for n in order]
        samples = {float(place): self.states[n] for place, n in zip(places, order, strict=True)}
        if len(corners) == 1:
            places, corners = np.append(places, places + 1), [*corners, _nudged(corners[0], at_rest)]
        margin = max(MARGIN * float(np.ptp(self.stops)), LEAST_MARGIN)
        for place in np.linspace(min(samples) - margin, max(samples) + margin, SAMPLES).tolist():
            n = int(np.clip(np.searchsorted(places, place), 1, len(places) - 1))
            share = (place - places[n - 1]) / (places[n] - places[n - 1])
            if state := _state(self.model, _between(corners[n - 1], corners[n], share)):
                samples.setdefault(place, state)
        return sorted(samples.items())


def climb_at(run: Run, position: Position, coordinates: Sequence[Coordinate]) -> tuple[Climb, int]:
    """The path since the latest edit, and how many half-steps along it this position is.

    Of the `coordinates`, the one that moves furthest without turning back measures it.
    Where nothing moves, the slice is along the first.
    """
    edits = run.edits_until(position.moment)
    first = Position.at(edits[-1].moment) if edits else Position()
    pages = (position.iteration - first.moment.after - 1) // PAGE
    if pages and position.stop > first.stop:
        first = Position(2 * (first.moment.after + pages * PAGE))
    iteration = run.iterations[first.moment.after]
    state = iteration.last if first.is_e_step else iteration.at_m
    climb = _climb(run.learner(first.moment), state, tuple(coordinates))
    return climb, position.stop - 2 * first.moment.after


@cached_on_first(4)
def _climb(model: Learner, first: State, coordinates: tuple[Coordinate, ...]) -> Climb:
    return Climb(model, first, coordinates)


def _state(model: Learner, params: Params) -> State | None:
    """None for parameters that the model cannot have, or that make the data impossible."""
    with suppress(InputError, np.linalg.LinAlgError), np.errstate(all="ignore"):
        expectation = model.expect(params := model.validate(params)[0])
        if not expectation.fault and np.isfinite(expectation.objective):
            return State(params, expectation, ())
    return None


def _path(model: Learner, first: State) -> list[State]:
    states = [first]
    while len(states) <= LONGEST:
        old = states[-1]
        params = model.maximize(old.expectation.sums, old.params)
        if model.change(old.params, params) < STILL or not (state := _state(model, params)):
            break
        states.append(state)
    return states


def _measured(states: list[State], coordinates: Sequence[Coordinate]) -> tuple[Coordinate | None, Array]:
    """Each state's place. If every coordinate turns back, it is the distance travelled."""
    values = np.array([[state.params[c.parameter][c.entry] for state in states] for c in coordinates])
    moves = np.diff(values)
    lengths = np.linalg.norm(moves, axis=0)
    # One that all but stands still for a step would squeeze that step into no width.
    onward = (moves * np.sign(moves[:, :1]) > 0.05 * lengths).all(axis=1)
    if not onward.any():
        return None, np.append(0, lengths.cumsum())
    best = int(np.where(onward, np.ptp(values, axis=1), -1).argmax())
    return coordinates[best], values[best]


def _between(a: Params, b: Params, share: float) -> Params:
    return {name: np.asarray(a[name] + share * (b[name] - a[name])) for name in a}


def _nudged(params: Params, coordinate: Coordinate) -> Params:
    values = np.array(params[coordinate.parameter])
    values[coordinate.entry] += 1
    if coordinate.against is not None:
        values[coordinate.against] -= 1
    return params | {coordinate.parameter: values}
