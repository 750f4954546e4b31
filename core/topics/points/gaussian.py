"""A mixture of Gaussians in the plane. An iteration is two matrix products over the points' features."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

import numpy as np

from core.algorithms.mixture import NEGLIGIBLE, ratio
from core.engines import mixture
from core.errors import InputError
from core.model import Params, Shapes
from core.notice import Notice
from core.rows import Array, Rows
from core.topics.points.plane import FLOOR, Covariance, SoftModel


class Gaussians(SoftModel):
    noun = "component"

    def __init__(self, rows: Rows, k: int, fixed: Sequence[str], kind: Covariance) -> None:
        super().__init__(rows, k, fixed)
        self.kind = kind

    @cached_property
    def held(self) -> dict[str, Array]:
        held = super().held
        if self.kind == "tied":  # They are one matrix, so to fix one is to fix all.
            held["covariances"][:] = held["covariances"].any()
        return held

    @property
    def shapes(self) -> Shapes:
        return {"weights": (self.k,), "means": (self.k, 2), "covariances": (self.k, 2, 2)}

    def log_densities(self, params: Params, log_weights: Array) -> Callable[[Array], Array]:
        """A Gaussian's log-density is a quadratic, so it is linear in the features."""
        mx, my = ((params["means"] - self.centre) / self.spread).T
        xx, xy, _, yy = (params["covariances"] / np.outer(self.spread, self.spread)).reshape(-1, 4).T
        determinant = xx * yy - xy * xy
        a, b, c = yy / determinant, -xy / determinant, xx / determinant  # the inverse is [[a, b], [b, c]]
        x, y = a * mx + b * my, b * mx + c * my
        normaliser = np.log(2 * np.pi * self.spread.prod()) + np.log(determinant) / 2
        constant = log_weights - normaliser - (x * mx + y * my) / 2
        coefficients = np.column_stack([constant, x, y, -a / 2, -b, -c / 2])
        return lambda features: coefficients @ features

    def maximize(self, sums: Mapping[str, Array], old: Params) -> Params:
        means, scatters = self.means_and_scatters(sums, old)
        covariances = self.floored(self.of_kind(scatters, sums["counts"]))
        idle = sums["counts"] <= NEGLIGIBLE
        if self.kind != "tied" or idle.all():
            covariances[idle] = old["covariances"][idle]
        return {
            "weights": mixture.new_weights(sums["counts"], old["weights"], self.held["weights"]),
            "means": means,
            "covariances": self.unless_held("covariances", covariances, old),
        }

    def means_and_scatters(self, sums: Mapping[str, Array], old: Params) -> tuple[Array, Array]:
        """The new means, and the scatter about them, which is wider where a mean is held off its centroid."""
        centroids, scatters = self.centroids_and_scatters(sums)
        kept = self.held["means"] | (sums["counts"] <= NEGLIGIBLE)
        means = np.where(kept[:, None], old["means"], centroids)
        offsets = centroids - means
        return means, scatters + offsets[:, :, None] * offsets[:, None]

    def of_kind(self, scatters: Array, counts: Array) -> Array:
        """The likeliest covariances of this model's kind, (k, 2, 2)."""
        if self.kind == "diagonal":
            scatters = scatters * np.eye(2)
        elif self.kind == "spherical":
            scatters = (scatters[:, :1, :1] + scatters[:, 1:, 1:]) / 2 * np.eye(2)
        elif self.kind == "tied" and counts.any():
            scatters = np.repeat(np.average(scatters, axis=0, weights=counts)[None], self.k, axis=0)
        return scatters

    @property
    def _unit(self) -> Array:
        """What the floor is a share of, for each entry of a covariance."""
        if self.kind == "spherical":
            return np.full((2, 2), np.mean(self.spread**2))
        return np.outer(self.spread, self.spread)

    def _least_variance(self, covariances: Array) -> Array:
        xx, xy, _, yy = (covariances / self._unit).reshape(-1, 4).T
        larger = (xx + yy) / 2 + np.hypot((xx - yy) / 2, xy)
        return ratio(xx * yy - xy * xy, larger, np.zeros(self.k))

    def collapsed(self, params: Params) -> Array:
        return self._least_variance(params["covariances"]) <= FLOOR * (1 + 1e-6)

    def floored(self, covariances: Array) -> Array:
        """No direction's variance under the floor. The likeliest such matrix has its eigenvalues raised."""
        low = self._least_variance(covariances) < FLOOR * (1 - 1e-6)
        result = covariances.copy()
        if low.any():
            variances, axes = np.linalg.eigh(covariances[low] / self._unit)
            raised = (axes * np.maximum(variances, FLOOR)[:, None]) @ axes.transpose(0, 2, 1)
            # Beside a vast variance, rounding would swallow the floor and leave the matrix singular.
            most = (1 - 1e-12) * np.sqrt(raised[:, 0, 0] * raised[:, 1, 1])
            raised[:, 0, 1] = raised[:, 1, 0] = np.clip(raised[:, 0, 1], -most, most)
            result[low] = raised * self._unit
        return result

    def change(self, old: Params, new: Params) -> float:
        deviations = np.sqrt(np.diagonal(new["covariances"], axis1=1, axis2=2))
        scales = {
            "weights": 1,
            "means": self.spread,
            "covariances": deviations[:, :, None] * deviations[:, None],
        }
        return max(float(np.abs((new[name] - old[name]) / scale).max()) for name, scale in scales.items())

    def default_start(self, random: np.random.Generator) -> Params:
        weights = np.full(self.k, 1 / self.k)
        covariances = self.of_kind(np.tile(np.diag(self.spread**2 / self.k), (self.k, 1, 1)), weights)
        unit = np.sqrt(np.diag(self._unit))
        return {"weights": weights, "means": self.separated_points(random, unit), "covariances": covariances}

    def admit(self, params: Params) -> tuple[Params, list[Notice]]:
        weights, notices = mixture.admit_weights(params["weights"])
        given = params["covariances"]
        for j, (xx, xy, yx, yy) in enumerate(given.reshape(-1, 4), start=1):
            if xx <= 0 or yy <= 0 or xy * xy >= xx * yy or abs(xy - yx) > 1e-9 * np.sqrt(xx * yy):
                raise InputError(
                    f"component {j}'s must be symmetric and positive definite (xy² under xx·yy)",
                    where="covariances",
                )
        covariances = self.of_kind(given, weights)
        if np.allclose(covariances, given, rtol=1e-9, atol=0):
            covariances = given
        else:
            notices.append(
                Notice("normalised", f"The covariances were not {self.kind}, so they were made so.")
            )
        return params | {"weights": weights, "covariances": self.floored(covariances)}, notices

    def notices(self, params: Params, sums: Mapping[str, Array]) -> list[Notice]:
        if not len(self.rows):
            return self.data_notices()
        shapes = np.hstack(
            [params["means"] / self.spread, (params["covariances"] / self._unit).reshape(-1, 4)]
        )
        return [
            *self.data_notices(),
            *self.collapse_notices(params),
            *mixture.identical_notices(self.with_holds(shapes), self.noun),
            *mixture.idle_notices(sums, "unused", self.noun, "point"),
        ]

    @property
    def free_parameters(self) -> int:
        shape = {"full": 3 * self.k, "diagonal": 2 * self.k, "spherical": self.k, "tied": 3}[self.kind]
        return self.k - 1 + 2 * self.k + shape
