"""What the three models of points share: the data's centre and spread, and a well-spread start."""

from abc import abstractmethod
from functools import cached_property
from itertools import compress
from typing import ClassVar

import numpy as np
from msgspec import structs

from core.algorithms.mixture import NEGLIGIBLE, ln, ratio
from core.base.notice import Notice, counted, listed, quoted
from core.base.rows import Array, Rows
from core.em.mixture import identical_notices, idle_notices
from core.em.model import Expectation, Learner, Sums
from core.em.parameters import Params
from core.topics.points.algorithm import m_step, squared_distances
from core.topics.points.image import CHANNELS, image_of
from core.topics.points.parameters import PointsParameters
from core.topics.points.units import Units, column_deviations, column_means

FLOOR = 1e-6  # the least variance, as a fraction of the data's own
RESOLUTION = 1e-10  # the least spread, as a fraction of the values; the floor must stay above rounding
LARGE = 10_000  # points; more go to a tuned form, or are taken so many at a time
SAMPLE = 5_000  # points that a default start looks at


Fit = tuple[Array, Array, Array, Array]  # what `m_step` gives: counts, weights, means and covariances


class PointsModel(Learner):
    """A model of points. Its sums include each component's count and centroid."""

    parameters: PointsParameters
    noun: ClassVar[str]
    placed_by: ClassVar[str] = "means"  # the parameter that is made of places among the points

    def __init__(self, rows: Rows, units: Units | None, k: int, parameters: PointsParameters) -> None:
        """With `units`, it fits the standardised points. Edits are made to `rows`, which are as given."""
        super().__init__(rows, parameters)
        self.units, self.k, self.d = units, k, int(rows.values.shape[1])

    @cached_property
    def fitted_rows(self) -> Rows:
        """The rows in the units of the parameters."""
        rows = structs.replace(self.rows, names=CHANNELS) if image_of(self.rows) else self.rows
        return structs.replace(rows, values=self.units.standardised(rows.values)) if self.units else rows

    @property
    def objective_scale(self) -> object:
        return type(self), self.rows.names, self.units is None

    @property
    def points(self) -> Array:
        return self.fitted_rows.values

    @cached_property
    def centre(self) -> Array:
        return column_means(self.points)

    @cached_property
    def _deviations(self) -> Array:
        return column_deviations(self.points, self.centre)

    @cached_property
    def spread(self) -> Array:
        """Each column's standard deviation. A column that does not vary borrows the widest's, or 1."""
        spread = np.where(self._deviations > 0, self._deviations, self._deviations.max() or 1.0)
        resolvable: Array = np.maximum(spread, RESOLUTION * np.abs(self.centre))
        return resolvable

    @cached_property
    def corners(self) -> Array:
        """The lowest and the highest of each column, (2, d); or none."""
        if not len(self.rows):
            return self.points
        return np.array([[extreme(column) for column in self.points.T] for extreme in (np.min, np.max)])

    @cached_property
    def different_points(self) -> int:
        """How many points differ, counted as far as k. A sample nearly always has that many."""
        sample = self.points[:: len(self.rows) // SAMPLE + 1]
        return self.k if _count_different(sample, self.k) == self.k else _count_different(self.points, self.k)

    def warm_up(self) -> None:
        _ = self.spread, self.corners, self.different_points

    @property
    def is_large(self) -> bool:
        return len(self.rows) > LARGE

    def blocks(self) -> list[slice]:
        """Slices of the points, so that memory does not grow as k x n. There is always at least one."""
        return [slice(at, at + LARGE) for at in range(0, len(self.rows) or 1, LARGE)]

    @cached_property
    def centred(self) -> Array:
        """Sums are taken of these, or points far from zero would lose their last digits."""
        points: Array = self.points - self.centre
        return points

    @abstractmethod
    def responsibilities(self, params: Params, points: Array) -> Array:
        """(k, n), for any points (n, d)."""

    def scales(self, params: Params) -> dict[str, Array | float]:
        """For each parameter, the size by which a move of it is judged."""
        return {"means": self.spread}

    def change(self, old: Params, new: Params) -> float:
        moves = ((new[name] - old[name]) / scale for name, scale in self.scales(new).items())
        return max(float(np.abs(move).max()) for move in moves)

    def data_notices(self) -> list[Notice]:
        n = len(self.rows)
        if not n:
            return [Notice("no-data", "There are no points yet: click to add some, or drop a table here.")]
        if n < self.k:
            message = f"{counted(n, 'point')} cannot settle {self.k} {self.noun}s: add points, or lower k."
            return [Notice("unidentifiable", message)]
        notices = []
        if self.different_points < self.k:
            points = counted(self.different_points, "colour" if image_of(self.rows) else "different point")
            notices.append(
                Notice("unidentifiable", f"{points} cannot settle {self.k} {self.noun}s: lower k.")
            )
        constant = [quoted(name) for name in compress(self.fitted_rows.names, self._deviations == 0)]
        if constant and n > 2:
            verb = "never vary" if constant[1:] else "never varies"
            notices.append(
                Notice("constant", f"{listed(constant)} {verb}, which tells no {self.noun}s apart.")
            )
        return notices

    def scattered_start(self, random: np.random.Generator) -> Params:
        """Its means, or the two points on each line, lie anywhere among the data."""
        start, points = self.default_start(random), self.sample(random)
        low, high = np.quantile(points, [0.02, 0.98], axis=0)
        high = np.where(high > low, high, low + self.spread)
        return start | {self.placed_by: random.uniform(low, high, start[self.placed_by].shape)}

    def sample(self, random: np.random.Generator) -> Array:
        points = self.points if len(self.rows) else np.zeros((1, self.d))
        return points[random.choice(len(points), SAMPLE)] if len(points) > SAMPLE else points

    def separated_points(self, random: np.random.Generator, unit: Array) -> Array:
        """Greedy k-means++ (Arthur and Vassilvitskii, 2007), with each column measured in its `unit`."""
        points = self.sample(random)
        scaled = points / unit
        chosen = [int(random.integers(len(points)))]
        nearest = squared_distances(scaled, scaled[chosen])[0]
        for _ in range(self.k - 1):
            rivals = random.choice(len(points), 12, p=nearest / nearest.sum() if nearest.any() else None)
            outcomes = np.minimum(nearest, squared_distances(scaled, scaled[rivals]))
            best = outcomes.sum(axis=1).argmin()
            chosen.append(int(rivals[best]))
            nearest = outcomes[best]
        return points[chosen]


class SoftModel(PointsModel):
    """A mixture whose M-step needs only each component's weighted moments."""

    @property
    @abstractmethod
    def free_parameters(self) -> int: ...

    @abstractmethod
    def log_density(self, params: Params, j: int, points: Array) -> Array:
        """(n,), for one component."""

    @abstractmethod
    def e_step(self, params: Params, points: Array) -> tuple[Array, float]:
        """The responsibilities (k, n), and the log-likelihood."""

    @abstractmethod
    def collapsed(self, params: Params) -> Array:
        """Which components have a variance at the floor."""

    @abstractmethod
    def signatures(self, params: Params) -> Array:
        """(k, m): numbers of about size 1, which are the same for components that are the same."""

    @abstractmethod
    def mean_log_densities(self, sums: Sums, params: Params) -> Array:
        """(k,): each component's log-density, averaged over the points by its responsibilities."""

    def expected_log_joints(self, sums: Sums, params: Params) -> Array:
        """(k,): each component's part of Q."""
        counts, logs = sums["counts"], ln(params["weights"]) + self.mean_log_densities(sums, params)
        parts: Array = np.where(counts > NEGLIGIBLE, logs, 0) * counts
        return parts

    def expected_log_joint(self, sums: Sums, params: Params) -> float:
        return float(self.expected_log_joints(sums, params).sum())

    def log_joint(self, params: Params, points: Array) -> Array:
        """ln P(component, point), (k, n)."""
        log_densities = np.array([self.log_density(params, j, points) for j in range(self.k)])
        joint: Array = ln(params["weights"])[:, None] + log_densities
        return joint

    def responsibilities(self, params: Params, points: Array) -> Array:
        return self.e_step(params, points)[0]

    def expect(self, params: Params) -> Expectation:
        """Responsibilities are too many to keep, so `m_step` runs here. `maximize` adds the constraints."""
        log_likelihood, (counts, weights, means, scatters) = self.iterate(params)
        sums = {"counts": counts, "weights": weights, "centroids": self.centre + means, "scatters": scatters}
        return Expectation(float(log_likelihood), sums)

    def iterate(self, params: Params) -> tuple[float, Fit]:
        """The log-likelihood, and the fit to the centred points."""
        if not len(self.rows):
            k, d = self.k, self.d
            return 0, (np.zeros(k), np.zeros(k), np.zeros((k, d)), np.zeros((k, d, d)))
        log_likelihood, fits = 0.0, []
        for block in self.blocks():
            responsibilities, own = self.e_step(params, self.points[block])
            fits.append(m_step(self.centred[block], responsibilities))
            log_likelihood += own
        return log_likelihood, fits[0] if len(fits) == 1 else _pooled(fits)

    def notices(self, params: Params, sums: Sums) -> list[Notice]:
        if not len(self.rows):
            return self.data_notices()
        return [
            *self.data_notices(),
            *self._collapse_notices(params),
            *identical_notices(self.parameters.with_fixed_flags(self.signatures(params)), self.noun),
            *idle_notices(sums, "unused", self.noun, "point"),
        ]

    def _collapse_notices(self, params: Params) -> list[Notice]:
        which, noun = np.flatnonzero(self.collapsed(params)) + 1, self.noun.title()
        if not len(which):
            return []
        subject = f"{noun} {which[0]} has" if len(which) == 1 else f"{noun}s {listed(which)} have"
        return [Notice("collapsed", f"{subject} collapsed: only a floor keeps the variance from zero.")]


def _count_different(points: Array, most: int) -> int:
    count = 0
    while len(points) and count < most:
        points, count = points[(points != points[0]).any(axis=1)], count + 1
    return count


def _pooled(fits: list[Fit]) -> Fit:
    """The fit to all the points, from those to its blocks, by the law of total covariance."""
    counts, _, means, covariances = map(np.array, zip(*fits, strict=True))
    total = counts.sum(axis=0)
    parts = ratio(counts, total, np.zeros_like(counts))
    mean = np.einsum("bk,bkx->kx", parts, means)
    offsets = means - mean
    covariance = np.einsum("bk,bkxy->kxy", parts, covariances + offsets[..., None] * offsets[..., None, :])
    return total, total / total.sum(), mean, covariance
