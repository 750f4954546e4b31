"""A mixture of Gaussians: its start, its constraints, and the floor under its variances."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from core.algorithms.mixture import NEGLIGIBLE
from core.base.errors import InputError
from core.base.notice import Notice, counted
from core.base.rows import Array, Rows
from core.em.mixture import validate_weights
from core.em.model import Sums
from core.em.parameters import Params, Shapes
from core.topics.points.algorithm import constrain, e_step, log_density
from core.topics.points.model.base import FLOOR, Fit, SoftModel
from core.topics.points.parameters import PointsParameters, TiedParameters, axis_letters
from core.topics.points.scene import Covariance
from core.topics.points.tuned_gaussians import Features, is_worth_tuning, posterior
from core.topics.points.units import Units

LEAST_CORRELATION_VARIANCE = 1e-12  # in any direction; with less, a matrix could not be inverted
KEPT_ENTRIES = 20_000_000  # of the covariances in a run's history


class Gaussians(SoftModel):
    """k Gaussians, whose covariances are all of one kind."""

    noun = "component"

    def __init__(
        self, rows: Rows, units: Units | None, k: int, fixed: Sequence[str], kind: Covariance
    ) -> None:
        d = rows.values.shape[1]
        shapes: Shapes = {"weights": (k,), "means": (k, d), "covariances": (k, d, d)}
        parameters = (TiedParameters if kind == "tied" else PointsParameters)(
            shapes, fixed, axis_letters(rows)
        )
        super().__init__(rows, units, k, parameters)
        self.kind = kind

    @property
    def cap(self) -> int:
        return min(super().cap, KEPT_ENTRIES // (self.k * self.d**2))

    def default_start(self, random: np.random.Generator) -> Params:
        weights = np.full(self.k, 1 / self.k)
        covariances = constrain(np.tile(np.diag(self.spread**2 / self.k), (self.k, 1, 1)), weights, self.kind)
        unit = np.sqrt(np.diag(self._unit))
        return {"weights": weights, "means": self.separated_points(random, unit), "covariances": covariances}

    def validate(self, params: Params) -> tuple[Params, list[Notice]]:
        params, notices = validate_weights(params)
        given = params["covariances"]
        for j, covariance in enumerate(given, start=1):
            if not _is_covariance(covariance):
                rule = {1: "above zero", 2: "symmetric and positive definite (xy² under xx·yy)"}
                cause = f"component {j}'s must be {rule.get(self.d, 'symmetric and positive definite')}"
                raise InputError(cause, where="covariances")
        covariances = constrain(given, params["weights"], self.kind)
        if np.allclose(covariances, given, rtol=1e-9, atol=0):
            covariances = given
        else:
            notices.append(
                Notice("normalised", f"The covariances were not {self.kind}, so they were made so.")
            )
        return params | {"covariances": self.floored(covariances)}, notices

    def log_density(self, params: Params, j: int, points: Array) -> Array:
        return log_density(points, params["means"][j], params["covariances"][j])

    def e_step(self, params: Params, points: Array) -> tuple[Array, float]:
        return e_step(points, params["weights"], params["means"], params["covariances"])

    def mean_log_densities(self, sums: Sums, params: Params) -> Array:
        """The log-density at the centroid, less half the points' mean squared distance from it."""
        at_centroids = [self.log_density(params, j, sums["centroids"][[j]])[0] for j in range(self.k)]
        distances = np.trace(np.linalg.solve(params["covariances"], sums["scatters"]), axis1=1, axis2=2)
        logs: Array = at_centroids - distances / 2
        return logs

    def data_notices(self) -> list[Notice]:
        n, notices = len(self.rows), super().data_notices()
        if self.kind in ("full", "tied") and self.d > 2 and 0 < n <= self.d:
            message = f"{counted(n, 'point')} cannot settle a {self.kind} covariance of {self.d} columns."
            notices.insert(0, Notice("too-many-columns", message))
        return notices

    def maximize(self, sums: Sums, old: Params) -> Params:
        means, scatters = self.means_and_scatters(sums, old)
        covariances = self.floored(constrain(scatters, sums["counts"], self.kind))
        idle = sums["counts"] <= NEGLIGIBLE
        if self.kind != "tied" or idle.all():
            covariances[idle] = old["covariances"][idle]
        new = {"weights": sums["weights"], "means": means, "covariances": covariances}
        return self.parameters.keeping_fixed(new, old)

    def means_and_scatters(self, sums: Sums, old: Params) -> tuple[Array, Array]:
        """The new means, and the scatter about them. That is wider where a mean is fixed off its centroid."""
        centroids, scatters = sums["centroids"], sums["scatters"]
        kept = self.parameters.is_fixed["means"] | (sums["counts"] <= NEGLIGIBLE)
        means = np.where(kept[:, None], old["means"], centroids)
        offsets = centroids - means
        return means, scatters + offsets[:, :, None] * offsets[:, None]

    @property
    def _unit(self) -> Array:
        """What the floor is a fraction of, for each entry of a covariance."""
        if self.kind == "spherical":
            return np.full((self.d, self.d), np.mean(self.spread**2))
        return np.outer(self.spread, self.spread)

    def _least_variance(self, covariances: Array) -> Array:
        least: Array = np.linalg.eigvalsh(covariances / self._unit)[:, 0]
        return least

    def collapsed(self, params: Params) -> Array:
        return self._least_variance(params["covariances"]) <= FLOOR * (1 + 1e-6)

    def floored(self, covariances: Array) -> Array:
        """No direction's variance under the floor. The likeliest such matrix has its eigenvalues raised."""
        low = self._least_variance(covariances) < FLOOR * (1 - 1e-6)
        low[~low] = _least_correlation_variance(covariances[~low]) < LEAST_CORRELATION_VARIANCE / 200
        result = covariances.copy()
        if low.any():
            variances, axes = np.linalg.eigh(covariances[low] / self._unit)
            raised = (axes * np.maximum(variances, FLOOR)[:, None]) @ axes.transpose(0, 2, 1)
            result[low] = _invertible((raised + raised.transpose(0, 2, 1)) / 2) * self._unit
        return result

    def scales(self, params: Params) -> dict[str, Array | float]:
        deviations = np.sqrt(params["covariances"].diagonal(0, 1, 2))
        products = deviations[:, :, None] * deviations[:, None]
        return {"weights": 1, "means": self.spread, "covariances": products}

    def signatures(self, params: Params) -> Array:
        covariances = (params["covariances"] / self._unit).reshape(self.k, -1)
        return np.hstack([params["means"] / self.spread, covariances])

    @property
    def free_parameters(self) -> int:
        k, d, full = self.k, self.d, self.d * (self.d + 1) // 2
        return k - 1 + k * d + {"full": k * full, "diagonal": k * d, "spherical": k, "tied": full}[self.kind]

    # Large data goes to the tuned form.

    @property
    def _is_tuned(self) -> bool:
        return self.is_large and is_worth_tuning(*self.points.shape)

    @cached_property
    def _features(self) -> Features:
        return Features(self.points, self.centre, self.spread)

    def iterate(self, params: Params) -> tuple[float, Fit]:
        if not self._is_tuned:
            return super().iterate(params)
        return self._features.iterate(self._features.coefficients(**params))

    def log_joint(self, params: Params, points: Array) -> Array:
        if not self._is_tuned:
            return super().log_joint(params, points)
        joint: Array = self._features.coefficients(**params) @ self._features.of(points)
        return joint

    def responsibilities(self, params: Params, points: Array) -> Array:
        if not self._is_tuned:
            return super().responsibilities(params, points)
        return posterior(self.log_joint(params, points))[0]


def _least_correlation_variance(covariances: Array) -> Array:
    """(k,): the least eigenvalue of each one's correlations. In two columns it is 1 − |ρ|."""
    deviations = np.sqrt(covariances.diagonal(0, 1, 2))
    least: Array = np.linalg.eigvalsh(covariances / deviations[:, :, None] / deviations[:, None])[:, 0]
    return least


def _is_covariance(matrix: Array) -> bool:
    variances = matrix.diagonal()
    if (variances <= 0).any() or (np.abs(matrix) > np.outer(*[np.sqrt(variances)] * 2) * (1 + 1e-9)).any():
        return False
    is_symmetric = (np.abs(matrix - matrix.T) <= 1e-9 * np.sqrt(np.outer(variances, variances))).all()
    return bool(is_symmetric and _least_correlation_variance(matrix[None])[0] > 1e-15)


def _invertible(covariances: Array) -> Array:
    """Beside a vast variance, rounding would swallow the floor. The correlations are weakened to keep it."""
    least = np.minimum(_least_correlation_variance(covariances), LEAST_CORRELATION_VARIANCE)
    weakened = covariances * ((1 - LEAST_CORRELATION_VARIANCE) / (1 - least))[:, None, None]
    return np.where(np.eye(covariances.shape[1], dtype=bool), covariances, weakened)
