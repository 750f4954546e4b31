"""k-means is hard EM: each point belongs wholly to its nearest mean."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from core.engines import mixture
from core.model import Expectation, Params, Shapes
from core.notice import Notice, counted
from core.rows import Array
from core.topics.points.grid import Grid, only_one
from core.topics.points.plane import BLOCK, PlaneModel

DISTANCES_A_BLOCK = 120_000  # They stay in the processor's cache.


def squared_distances(means: Array, points: Array) -> Array:
    """(k, n). Plain differences, so that a tie is exactly a tie."""
    x, y = np.ascontiguousarray(points.T)
    across, up = x - means[:, :1], y - means[:, 1:]
    distances: Array = np.add(np.square(across, out=across), np.square(up, out=up), out=up)
    return distances


def _clearly_nearest(means: Array, x: Array, y: Array) -> Array:
    """Each point's nearest mean by one matrix product, or -1 where rounding could have chosen it."""
    scale = max(np.abs(values).max() for values in (means, x, y)) or 1  # So that single precision will do.
    sizes, points = ((means / scale) ** 2).sum(axis=1), np.ones((3, len(x)), np.float32)
    points[0], points[1] = x / scale, y / scale
    weights = np.column_stack([-2 * means / scale, sizes]).astype(np.float32)
    margins = 4e-6 * (points[0] ** 2 + points[1] ** 2 + float(sizes.max())) + 1e-30
    step = DISTANCES_A_BLOCK // len(means)
    nearest = np.empty(len(x), np.intp)
    for part in (slice(at, at + step) for at in range(0, len(x), step)):
        scores = weights @ points[:, part]
        nearest[part] = only_one(scores <= scores.min(axis=0) + margins[part])
    return nearest


class KMeans(PlaneModel):
    noun = "cluster"
    objective_name = "squared_error"
    objective_sign = -1

    @property
    def shapes(self) -> Shapes:
        return {"means": (self.k, 2)}

    def shares(self, params: Params, points: Array) -> Array:
        nearest = squared_distances(params["means"], points).argmin(axis=0)
        return np.eye(self.k)[:, nearest]

    def expect(self, params: Params) -> Expectation:
        means = params["means"]
        counts, offsets, error, borderline = self._whole_cells(means)
        ties = 0
        for at in range(0, borderline.shape[1], 2 * BLOCK):
            x, y = block = borderline[:, at : at + 2 * BLOCK]
            across, up = x - self.centre[0], y - self.centre[1]
            nearest = _clearly_nearest(means - self.centre, across, up)
            if (close := nearest < 0).any():
                distances = squared_distances(means, block[:, close].T)
                nearest[close] = distances.argmin(axis=0)
                ties += int(np.count_nonzero((distances == distances.min(axis=0)).sum(axis=0) > 1))
            counts += np.bincount(nearest, minlength=self.k)
            offsets += self._totals(nearest, across, up)
            error += float(
                (np.square(x - means[:, 0].take(nearest)) + np.square(y - means[:, 1].take(nearest))).sum()
            )
        return Expectation(error, {"counts": counts, "offsets": offsets, "ties": np.array([ties])})

    def _totals(self, owners: Array, *columns: Array) -> Array:
        """(k, columns), leaving out what has the owner -1."""
        bins = owners + 1
        return np.stack([np.bincount(bins, column, self.k + 1)[1:] for column in columns], axis=1)

    @cached_property
    def _grid(self) -> Grid:
        return Grid(self.rows.values, self.centre)

    def _whole_cells(self, means: Array) -> tuple[Array, Array, float, Array]:
        """The counts, offsets and error of the points that are far from any border; and the other points."""
        if len(self.rows) <= BLOCK:
            return np.zeros(self.k), np.zeros((self.k, 2)), 0.0, self.rows.values.T
        grid = self._grid
        owners = grid.owners(means)
        totals = self._totals(owners, grid.counts, *grid.offsets)
        x, y = grid.centroids - means.T.take(owners, axis=1)
        errors = grid.scatters + grid.counts * (x * x + y * y)
        error = float(errors[owners >= 0].sum())
        return totals[:, 0].copy(), totals[:, 1:].copy(), error, grid.points_in(owners < 0)

    def maximize(self, sums: Mapping[str, Array], old: Params) -> Params:
        counts = sums["counts"][:, None]
        means = np.where(counts > 0, self.centre + sums["offsets"] / np.maximum(counts, 1), old["means"])
        # Rounding alone must not move a mean, or it and an empty twin would swap their points for ever.
        still = np.abs(means - old["means"]) <= 1e-13 * self.spread
        return {"means": self.unless_held("means", np.where(still, old["means"], means), old)}

    def change(self, old: Params, new: Params) -> float:
        return float(np.abs((new["means"] - old["means"]) / self.spread).max())

    def default_start(self, random: np.random.Generator) -> Params:
        return {"means": self.separated_points(random, np.ones(2))}

    def admit(self, params: Params) -> tuple[Params, list[Notice]]:
        return params, []

    def notices(self, params: Params, sums: Mapping[str, Array]) -> list[Notice]:
        notices = self.data_notices()
        if len(self.rows):
            notices += mixture.idle_notices(sums, "empty", self.noun, "point")
            notices += mixture.identical_notices(
                params["means"] / self.spread, "mean", "they compete for the same points"
            )
        if ties := int(sums["ties"][0]):
            notices.append(
                Notice(
                    "tie", f"Two means are equally near to {counted(ties, 'point')}: the lower number wins."
                )
            )
        return notices
