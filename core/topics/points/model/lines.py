"""A mixture of lines, each with Gaussian noise across it. A line is two points, so it may be vertical."""

from collections.abc import Sequence

import numpy as np

from core.algorithms.mixture import NEGLIGIBLE
from core.base.errors import InputError
from core.base.notice import Notice
from core.base.rows import Array, Rows
from core.em.mixture import validate_weights
from core.em.model import Sums
from core.em.parameters import Params, Shapes
from core.topics.points.algorithm import (
    least_squares,
    line_log_density,
    line_sigma,
    lines_e_step,
    principal_axis,
)
from core.topics.points.geometry import angles
from core.topics.points.model.base import FLOOR, SoftModel
from core.topics.points.parameters import LineParameters
from core.topics.points.scene import Distance
from core.topics.points.units import Units

REACH = 1.2  # how far a fitted line's two points lie from its centroid, in standard deviations


class Lines(SoftModel):
    """k lines, from which distance is vertical or perpendicular."""

    noun = "line"
    placed_by = "lines"

    def __init__(
        self, rows: Rows, units: Units | None, k: int, fixed: Sequence[str], distance: Distance
    ) -> None:
        shapes: Shapes = {"weights": (k,), "lines": (k, 2, 2), "sigmas": (k,)}
        super().__init__(rows, units, k, LineParameters(shapes, fixed))
        self.vertical = distance == "vertical"

    def default_start(self, random: np.random.Generator) -> Params:
        """Each line in turn is the best of 30 through pairs of points: it passes near most that are left."""
        points, lines = self.sample(random), []
        near = (100 * self.least_sigma) ** 2
        missed = np.full(len(points), np.inf)
        for _ in range(self.k):
            chances = np.minimum(missed, near) + 1e-9 * near
            pairs = points[random.choice(len(points), (30, 2), p=chances / chances.sum())]
            steps = (pairs[:, 1] - pairs[:, 0]) / self.spread
            apart = np.abs(steps) > 1e-6
            useless = ~apart[:, 0] if self.vertical else ~apart.any(axis=1)
            steps[useless] = random.normal(size=(useless.sum(), 2))
            steps *= self.spread / np.hypot(*steps.T)[:, None]
            centres = pairs.mean(axis=1)
            rivals = np.stack([centres - steps, centres + steps], axis=1)
            rivals = rivals[[self._is_line(line) for line in rivals]]
            if not len(rivals):
                raise InputError("the points differ too little, for their size, to draw a line through them")
            squares = (
                np.einsum("ka,kna->kn", self.normals(rivals), points - rivals.mean(axis=1)[:, None]) ** 2
            )
            best = np.minimum(squares, np.minimum(missed, near)).sum(axis=1).argmin()
            lines.append(rivals[best])
            missed = np.minimum(missed, squares[best])
        sigmas = np.full(self.k, np.sqrt(max(missed.mean(), near)))
        return {"weights": np.full(self.k, 1 / self.k), "lines": np.array(lines), "sigmas": sigmas}

    def _is_line(self, line: Array) -> bool:
        run, rise = np.abs(line[1] - line[0])
        return bool(run > 1e-70 * max(rise, 1) if self.vertical else max(run, rise) > 1e-70)

    def validate(self, params: Params) -> tuple[Params, list[Notice]]:
        params, notices = validate_weights(params)
        for j, line in enumerate(params["lines"], start=1):
            if not self._is_line(line):
                apart = "with different x, as distance is vertical" if self.vertical else "that differ"
                raise InputError(f"line number {j} needs two points {apart}", where="lines")
        if (params["sigmas"] <= 0).any():
            raise InputError("each must be above zero", where="sigmas")
        sigmas = np.maximum(params["sigmas"], self.least_sigma)
        return params | {"sigmas": sigmas}, notices

    @property
    def least_sigma(self) -> float:
        return float(np.sqrt(FLOOR) * (self.spread[1] if self.vertical else self.spread.min()))

    def collapsed(self, params: Params) -> Array:
        return params["sigmas"] <= self.least_sigma * (1 + 1e-6)

    def normals(self, lines: Array) -> Array:
        """(k, 2): a point's signed distance is its offset from the line's centre, dotted with this."""
        run, rise = (lines[:, 1] - lines[:, 0]).T
        length = run if self.vertical else np.copysign(np.hypot(run, rise), np.where(rise == 0, run, rise))
        return np.column_stack([-rise / length, run / length])

    def components(self, params: Params) -> tuple[Array, Array, Array]:
        """The centres, normals and sigmas."""
        return params["lines"].mean(axis=1), self.normals(params["lines"]), params["sigmas"]

    def log_density(self, params: Params, j: int, points: Array) -> Array:
        centres, normals, sigmas = self.components(params)
        return line_log_density(points, centres[j], normals[j], sigmas[j])

    def e_step(self, params: Params, points: Array) -> tuple[Array, float]:
        return lines_e_step(points, params["weights"], *self.components(params))

    def mean_log_densities(self, sums: Sums, params: Params) -> Array:
        centres, normals, sigmas = self.components(params)
        fits = zip(sums["centroids"], sums["scatters"], centres, normals, strict=True)
        distances = np.array([line_sigma(*fit) for fit in fits])
        logs: Array = -((distances / sigmas) ** 2) / 2 - np.log(sigmas * np.sqrt(2 * np.pi))
        return logs

    def centroids_and_scatters(self, sums: Sums) -> tuple[Array, Array]:
        """Rounding noise is cleared, so that a level line is at 0 degrees and not at 179.999."""
        centroids, scatters = sums["centroids"], sums["scatters"]
        return centroids, np.where(np.abs(scatters) < 1e-13 * np.outer(self.spread, self.spread), 0, scatters)

    def has_direction(self, scatter: Array) -> bool:
        (xx, xy), (_, yy) = scatter
        return bool(xx > 0 if self.vertical else np.hypot(xx - yy, 2 * xy) > 1e-12 * abs(xx + yy))

    def _fit(self, centroid: Array, scatter: Array, old: Array) -> Array:
        """The line through the centroid: the regression of y on x, or the scatter's long axis."""
        step = (old[1] - old[0]) / 2
        if self.has_direction(scatter):
            if self.vertical:
                slope, _ = least_squares(centroid, scatter)
                direction, variance = np.array([1, slope]), scatter[0, 0]
            else:
                direction, variance = principal_axis(scatter)
            axis = REACH * np.sqrt(max(variance, 0)) * direction
            size = np.hypot(*(axis / self.spread))
            if size > 0:
                step = np.copysign(max(1, 0.1 / size), axis @ (step / self.spread**2)) * axis
        line = np.array([centroid - step, centroid + step])
        return line if self._is_line(line) else old

    def maximize(self, sums: Sums, old: Params) -> Params:
        centroids, scatters = self.centroids_and_scatters(sums)
        idle = sums["counts"] <= NEGLIGIBLE
        lines = old["lines"].copy()
        for j in np.flatnonzero(~idle & ~self.parameters.is_fixed["lines"]):
            lines[j] = self._fit(centroids[j], scatters[j], lines[j])
        fits = zip(centroids, scatters, lines.mean(axis=1), self.normals(lines), strict=True)
        sigmas = np.maximum([line_sigma(*fit) for fit in fits], self.least_sigma)
        new = {"weights": sums["weights"], "lines": lines, "sigmas": np.where(idle, old["sigmas"], sigmas)}
        return self.parameters.keeping_fixed(new, old)

    def scales(self, params: Params) -> dict[str, Array | float]:
        return {"weights": 1, "lines": self.spread, "sigmas": params["sigmas"]}

    def signatures(self, params: Params) -> Array:
        lines, sigmas = (params["lines"] - self.centre) / self.spread, params["sigmas"]
        turn = np.radians(angles(lines))
        normals = np.column_stack([-np.sin(turn), np.cos(turn)])
        feet = normals * (normals * lines[:, 0]).sum(axis=1, keepdims=True)
        return np.column_stack([feet, np.cos(2 * turn), np.sin(2 * turn), np.log(sigmas)])

    @property
    def free_parameters(self) -> int:
        return self.k - 1 + 3 * self.k
