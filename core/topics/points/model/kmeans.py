"""k-means is hard EM: each point belongs wholly to its nearest mean."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from core.base.notice import Notice, counted
from core.base.rows import Array, Rows
from core.em.mixture import identical_notices, idle_notices
from core.em.model import Expectation, Sums
from core.em.parameters import Params
from core.topics.points.algorithm import assign, count_ties, move_means, squared_distances
from core.topics.points.model.base import PointsModel
from core.topics.points.parameters import PointsParameters, axis_letters
from core.topics.points.tuned_kmeans import Grid
from core.topics.points.units import Units


class KMeans(PointsModel):
    """k means, which lower the squared error."""

    noun = "cluster"
    objective_name = "squared_error"
    objective_sign = -1

    def __init__(self, rows: Rows, units: Units | None, k: int, fixed: Sequence[str]) -> None:
        parameters = PointsParameters({"means": (k, rows.values.shape[1])}, fixed, axis_letters(rows))
        super().__init__(rows, units, k, parameters)

    def default_start(self, random: np.random.Generator) -> Params:
        return {"means": self.separated_points(random, np.ones(self.d))}

    def responsibilities(self, params: Params, points: Array) -> Array:
        return assign(points, params["means"])[0]

    def expect(self, params: Params) -> Expectation:
        """Assignments are too many to keep, so `move_means` runs here."""
        step = self._grid.lloyd_step if self.is_large and self.d == 2 else self._lloyd_step
        error, counts, centroids, ties = step(params["means"])
        sums = {"counts": counts, "centroids": self.centre + centroids, "ties": np.array([ties])}
        return Expectation(float(error), sums)

    def _lloyd_step(self, means: Array) -> tuple[float, Array, Array, int]:
        """The squared error, each cluster's count and its centroid less the centre, and the ties."""
        steps = []
        for block in self.blocks():
            assignments, error = assign(self.points[block], means)
            moved = move_means(self.centred[block], assignments, means - self.centre)
            steps.append((error, *moved, count_ties(squared_distances(self.points[block], means))))
        errors, counts, centroids, ties = map(np.array, zip(*steps, strict=True))
        parts = counts / np.maximum(counts.sum(axis=0), 1)
        return errors.sum(), counts.sum(axis=0), np.einsum("bk,bkd->kd", parts, centroids), ties.sum()

    @cached_property
    def _grid(self) -> Grid:
        return Grid(self.points, self.centre)

    def maximize(self, sums: Sums, old: Params) -> Params:
        means = np.where(sums["counts"][:, None] > 0, sums["centroids"], old["means"])
        # Rounding alone must not move a mean, or it and an empty twin would swap their points for ever.
        still = np.abs(means - old["means"]) <= 1e-13 * self.spread
        return self.parameters.keeping_fixed({"means": np.where(still, old["means"], means)}, old)

    def notices(self, params: Params, sums: Sums) -> list[Notice]:
        notices = self.data_notices()
        if len(self.rows):
            notices += idle_notices(sums, "empty", self.noun, "point", "assigned")
            notices += identical_notices(
                params["means"] / self.spread, "mean", "they compete for the same points"
            )
        if ties := int(sums["ties"][0]):
            message = f"Two means are equally near to {counted(ties, 'point')}: the lower number wins."
            notices.append(Notice("tie", message))
        return notices
