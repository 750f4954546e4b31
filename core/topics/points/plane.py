"""What the three models of points share: standard units, weighted moments, and a well-spread start."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any, ClassVar, Literal

import numpy as np
from msgspec import Struct

from core.algorithms.mixture import ln, ratio
from core.engines import mixture
from core.errors import InputError
from core.model import Expectation, Model, Params
from core.notice import Notice, counted, listed
from core.rows import Array
from core.scene import Scene

MAX_COMPONENTS = 20
MAX_COORDINATE = 1e30
FLOOR = 1e-6  # the least variance, as a share of the data's own
RESOLUTION = 1e-10  # the least spread, as a share of the values; the floor must stay above rounding
BLOCK = 8_192  # points at a time: a block's arrays stay in the processor's cache
SAMPLE = 5_000  # points that a default start looks at
PARAMETERS = ("weights", "means", "covariances", "lines", "sigmas")

Covariance = Literal["full", "diagonal", "spherical", "tied"]
Distance = Literal["perpendicular", "vertical"]


class OtherPoints(Struct, frozen=True, forbid_unknown_fields=True):
    """Points that were put in while other columns were chosen. They wait for those."""

    columns: tuple[str, str]
    points: list[tuple[float, float]]


class PointsScene(Scene, frozen=True, kw_only=True, omit_defaults=True):
    columns: tuple[str | int, str | int] | None = None
    source: str | None = None  # the file that `data` came from, which may have other columns
    other_points: tuple[OtherPoints, ...] = ()
    model: Literal["gaussian", "kmeans", "lines"] = "gaussian"
    covariance: Covariance = "full"
    distance: Distance = "perpendicular"
    axes: Literal["auto", "equal", "free"] = "auto"  # whether both are drawn to one scale


class PlaneModel(Model):
    noun: ClassVar[str]
    entries: ClassVar = {
        "means": ("x", "y"),
        "covariances": ("xx", "xy", "xy", "yy"),
        "lines": ("x₁", "y₁", "x₂", "y₂"),
    }

    @cached_property
    def centre(self) -> Array:
        """Measured from the first point, so that a column that does not vary is centred exactly."""
        if not len(self.rows):
            return np.zeros(2)
        return np.array([column[0] + (column - column[0]).mean() for column in self.rows.values.T])

    @cached_property
    def spread(self) -> Array:
        """Each column's standard deviation. A column that does not vary borrows the other's, or 1."""
        spread = np.array(
            [(column - column[0]).std() if len(column) else 0.0 for column in self.rows.values.T]
        )
        spread[spread < np.maximum(1e-13 * np.abs(self.centre), 1 / MAX_COORDINATE)] = 0  # only rounding
        spread = np.where(spread > 0, spread, spread.max() or 1.0)
        resolvable: Array = np.maximum(spread, RESOLUTION * np.abs(self.centre))
        return resolvable

    @cached_property
    def corners(self) -> Array:
        """The lowest and the highest of each column, (2, 2); or none."""
        if not len(self.rows):
            return self.rows.values
        return np.array([[extreme(column) for column in self.rows.values.T] for extreme in (np.min, np.max)])

    def warm_up(self) -> None:
        _ = self.spread, self.corners

    def blocks(self) -> Iterator[Array]:
        return (self.rows.values[at : at + BLOCK] for at in range(0, len(self.rows), BLOCK))

    @abstractmethod
    def shares(self, params: Params, points: Array) -> Array:
        """(k, n), for any points (n, 2)."""

    def parse(self, given: Mapping[str, Any]) -> Params:
        """Another model's parameters are passed over, so that one scene serves all three."""
        params = super().parse({n: v for n, v in given.items() if n in self.shapes or n not in PARAMETERS})
        for name in {"means", "lines", "sigmas"} & params.keys():
            if np.abs(params[name]).max() > 100 * MAX_COORDINATE:
                raise InputError(f"numbers must be no larger than {MAX_COORDINATE:g}", where=name)
        return params

    def data_notices(self) -> list[Notice]:
        n = len(self.rows)
        if not n:
            return [Notice("no-data", "There are no points yet: click to add some, or drop a table here.")]
        if n < self.k:
            return [
                Notice(
                    "unidentifiable",
                    f"{counted(n, 'point')} cannot settle {self.k} {self.noun}s: add points, or lower k.",
                )
            ]
        return []

    def scattered_start(self, random: np.random.Generator) -> Params:
        """Its means, or the two points on each line, lie anywhere among the data."""
        start, points = self.default_start(random), self.sample(random)
        name = "lines" if "lines" in start else "means"
        low, high = np.quantile(points, [0.02, 0.98], axis=0)
        high = np.where(high > low, high, low + self.spread)
        return start | {name: random.uniform(low, high, start[name].shape)}

    def sample(self, random: np.random.Generator) -> Array:
        points = self.rows.values if len(self.rows) else np.zeros((1, 2))
        return points[random.choice(len(points), SAMPLE)] if len(points) > SAMPLE else points

    def separated_points(self, random: np.random.Generator, unit: Array) -> Array:
        """Greedy k-means++ (Arthur and Vassilvitskii, 2007), with each column measured in its `unit`."""
        points = self.sample(random)
        x, y = (points / unit).T
        chosen = [int(random.integers(len(points)))]
        nearest = (x - x[chosen]) ** 2 + (y - y[chosen]) ** 2
        for _ in range(self.k - 1):
            rivals = random.choice(len(points), 12, p=nearest / nearest.sum() if nearest.any() else None)
            outcomes = np.minimum(nearest, (x - x[rivals, None]) ** 2 + (y - y[rivals, None]) ** 2)
            best = outcomes.sum(axis=1).argmin()
            chosen.append(int(rivals[best]))
            nearest = outcomes[best]
        return points[chosen]


class SoftModel(PlaneModel):
    """A mixture whose M-step needs only each component's weighted moments."""

    @property
    @abstractmethod
    def free_parameters(self) -> int: ...

    def features(self, points: Array) -> Array:
        """1, x, y, xx, xy and yy in standard units, (6, n). Centring first keeps the squares exact."""
        features = np.empty((6, len(points)))
        features[0] = 1
        np.subtract(points.T, self.centre[:, None], out=features[1:3])
        features[1:3] *= 1 / self.spread[:, None]
        np.multiply(features[1], features[1:3], out=features[3:5])
        np.multiply(features[2], features[2], out=features[5])
        return features

    @cached_property
    def _feature_blocks(self) -> list[Array]:
        return [self.features(points) for points in self.blocks()]

    @abstractmethod
    def log_densities(self, params: Params, log_weights: Array) -> Callable[[Array], Array]:
        """A function from features (6, n) to each component's log-density plus its log-weight, (k, n)."""

    def log_joint(self, params: Params) -> Callable[[Array], Array]:
        # A finite stand-in for ln 0 keeps infinities out of the matrix products.
        return self.log_densities(params, np.maximum(ln(params["weights"]), -1e300))

    def shares(self, params: Params, points: Array) -> Array:
        return mixture.posterior(self.log_joint(params)(self.features(points)))[0]

    def expect(self, params: Params) -> Expectation:
        log_joint, moments, log_likelihood = self.log_joint(params), np.zeros((self.k, 6)), 0.0
        for features in self._feature_blocks:
            shares, log_evidence = mixture.posterior(log_joint(features))
            moments += shares @ features.T
            log_likelihood += float(log_evidence.sum())
        return Expectation(log_likelihood, {"counts": moments[:, 0], "moments": moments})

    def centroids_and_scatters(self, sums: Mapping[str, Array]) -> tuple[Array, Array]:
        """Each component's weighted mean (k, 2), and its weighted covariance about that mean (k, 2, 2)."""
        averages = ratio(sums["moments"], sums["counts"][:, None], np.zeros((self.k, 6)))
        mean, squares = averages[:, 1:3], averages[:, [[3, 4], [4, 5]]]
        scatter = squares - mean[:, :, None] * mean[:, None]
        return self.centre + self.spread * mean, scatter * np.outer(self.spread, self.spread)

    @abstractmethod
    def collapsed(self, params: Params) -> Array:
        """Which components have a variance at the floor."""

    def collapse_notices(self, params: Params) -> list[Notice]:
        collapsed = self.collapsed(params)
        if not collapsed.any():
            return []
        which = listed(np.flatnonzero(collapsed) + 1)
        subject = (
            f"{self.noun.title()} {which} has"
            if collapsed.sum() == 1
            else f"{self.noun.title()}s {which} have"
        )
        return [Notice("collapsed", f"{subject} collapsed: only a floor keeps the variance from zero.")]
