"""k-means is hard EM: each point belongs wholly to its nearest mean."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from core.engines import mixture
from core.model import Expectation, Params, Shapes
from core.notice import Notice, counted
from core.rows import Array
from core.topics.points.grid import Grid
from core.topics.points.plane import BLOCK, PlaneModel

DISTANCES_A_BLOCK = 40_000  # They stay in the processor's cache.


def squared_distances(means: Array, points: Array) -> Array:
    """(k, n). Plain differences, so that a tie is exactly a tie."""
    x, y = np.ascontiguousarray(points.T)
    across, up = x - means[:, :1], y - means[:, 1:]
    distances: Array = np.add(np.square(across, out=across), np.square(up, out=up), out=up)
    return distances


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
        counts, offsets, error, borderline = self._whole_cells(params["means"])
        ties, block = 0, min(BLOCK, DISTANCES_A_BLOCK // self.k)
        for at in range(0, len(borderline), block):
            points = borderline[at : at + block]
            distances = squared_distances(params["means"], points)
            least = distances.min(axis=0)
            members = distances == least
            if np.count_nonzero(members) > len(points):
                ties += int(np.count_nonzero(members.sum(axis=0) > 1))
                members = self.shares(params, points)
            shares = members.astype(float)
            counts += shares.sum(axis=1)
            offsets += shares @ (points - self.centre)
            error += float(least.sum())
        return Expectation(error, {"counts": counts, "offsets": offsets, "ties": np.array([ties])})

    @cached_property
    def _grid(self) -> Grid:
        return Grid(self.rows.values, self.centre)

    def _whole_cells(self, means: Array) -> tuple[Array, Array, float, Array]:
        """The counts, offsets and error of the points that are far from any border; and the other points."""
        if len(self.rows) <= BLOCK:
            return np.zeros(self.k), np.zeros((self.k, 2)), 0.0, self.rows.values
        grid = self._grid
        owners = grid.owners(means)
        shares = (owners == np.arange(self.k)[:, None]).astype(float)
        x, y = (grid.centroids - means.take(owners, axis=0)).T
        errors = grid.scatters + grid.counts * (x * x + y * y)
        error = float(errors[owners >= 0].sum())
        return shares @ grid.counts, shares @ grid.offsets, error, grid.points_in(owners < 0)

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
