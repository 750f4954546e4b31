"""Which function of the algorithm is behind a step of Points, and behind each number."""

from collections.abc import Callable
from typing import Any

import numpy as np

from core.explain.formula import Address
from core.explain.listing import MOST_ROWS, Listing
from core.topics.points import algorithm
from core.topics.points.explain.base import PointsNumbers, SoftNumbers
from core.topics.points.model.gaussian import Gaussians
from core.topics.points.model.kmeans import KMeans
from core.topics.points.model.lines import Lines

E_STEP = {"responsibility": "responsibilities", "evidence": "log_evidence", "objective": "log_likelihood"}
ASSIGN = {"assignment": "assignments", "distance": "distances", "objective": "squared_error"}
DENSITY = {
    "density": "return",
    "distance": "distances",
    "offset": "offsets",
    "determinant": "log_determinant",
}
SUMS = {"count": "counts", "moment": "totals"}
# For each number that an M-step chooses: its parameter, and its variable.
LEARNED = {
    "weight": ("weights", "weights"),
    "mean": ("means", "means"),
    "learned_mean": ("means", "means"),
    "covariance": ("covariances", "covariances"),
    "scatter": ("", "covariances"),
    "centre": ("lines", "means"),
    "slope": ("lines", "slope"),
    "intercept": ("lines", "intercept"),
    "angle": ("lines", "direction"),
    "sigma": ("sigmas", "sigma"),
}


def listing(numbers: PointsNumbers, address: Address | None) -> Listing:
    if address:
        at, name = numbers.at(address.position), address.quantity
        if name == "sigma" and isinstance(at.model, Gaussians):  # It is the root of a lone column's.
            name = "covariance"
        if name in SUMS:
            return _m_step(at, SUMS[name])
        if name in DENSITY and isinstance(at, SoftNumbers):
            return _density(at, name, address.ids)
        if name in E_STEP or name in ASSIGN:
            return _e_step(at, name)
        if name in LEARNED and numbers.position.is_m_step and at.position.is_m_step:
            return _refit(at, name, address.ids[0])
    return _m_step(numbers.previous, "") if numbers.position.is_m_step else _e_step(numbers, "")


def score_listing(at: PointsNumbers) -> Listing:
    """What scores a choice of k. No line is lit: another k's score may be the one being explained."""
    if not isinstance(at, SoftNumbers):
        return _e_step(at, "")
    arguments = at.state.expectation.objective, at.model.free_parameters, len(at.rows)
    return Listing(algorithm.bic, arguments if len(at.rows) else None)


def _e_step(at: PointsNumbers, name: str) -> Listing:
    model, params = at.model, at.params
    function: Callable[..., Any]
    if isinstance(model, KMeans):
        function, variables, given = algorithm.assign, ASSIGN, [params["means"]]
    elif isinstance(model, Lines):
        function, variables = algorithm.lines_e_step, E_STEP
        given = [params["weights"], *model.components(params)]
    else:
        function, variables = algorithm.e_step, E_STEP
        given = [params["weights"], params["means"], params["covariances"]]
    arguments = (at.rows.values, *given) if len(at.rows) <= MOST_ROWS else None
    return Listing(function, arguments, variables.get(name, ""))


def _density(at: PointsNumbers, name: str, ids: tuple[int, ...]) -> Listing:
    """Lists the density of one point only, so that the arrays are small enough to show."""
    params = at.params
    if name == "determinant":
        point, j = at.rows.values[:1], ids[0]
    elif isinstance(at.model, Lines) and name == "distance" and ids[2]:  # to the refitted line
        point, j, params = at.previous.value_of(ids[0]), ids[1], at.learned
    else:
        point, j = at.value_of(ids[0]), ids[1]
    if isinstance(at.model, Lines):
        line = [values[j] for values in at.model.components(params)]
        return Listing(algorithm.line_log_density, (point, *line), DENSITY[name])
    gaussian = params["means"][j], params["covariances"][j]
    return Listing(algorithm.log_density, (point, *gaussian), DENSITY[name])


def _m_step(e: PointsNumbers, makes: str) -> Listing:
    """Lists the M-step that follows `e`. The model centres the points first, which changes only rounding."""
    x = e.rows.values
    arguments = (x, e.responsibilities(x)) if 0 < len(x) <= MOST_ROWS else None
    if isinstance(e.model, KMeans):
        return Listing(algorithm.move_means, arguments and (*arguments, e.params["means"]), makes)
    return Listing(algorithm.m_step, arguments, makes)


def _refit(at: PointsNumbers, name: str, j: int) -> Listing:
    e, (parameter, makes) = at.previous, LEARNED[name]
    model, sums = e.model, e.state.expectation.sums
    if not _is_fitted(at, parameter, j):
        return _m_step(e, "")
    if isinstance(model, Gaussians) and makes == "covariances":
        if name == "covariance" and model.kind != "full":
            full = model.means_and_scatters(sums, e.params)[1]
            return Listing(algorithm.constrain, (full, sums["counts"], model.kind), makes)
        if model.parameters.is_fixed["means"][j]:  # It is then taken about the fixed mean.
            return _m_step(e, "")
    if isinstance(model, Lines) and name in ("slope", "intercept", "angle", "sigma"):
        mean, covariance = (values[j] for values in model.centroids_and_scatters(sums))
        if name == "sigma":
            centres, normals, _ = model.components(at.learned)
            return Listing(algorithm.line_sigma, (mean, covariance, centres[j], normals[j]), makes)
        if not model.has_direction(covariance):
            return _m_step(e, "")
        if model.vertical:
            return Listing(algorithm.least_squares, (mean, covariance), "slope" if name == "angle" else makes)
        return Listing(algorithm.principal_axis, (covariance,), "direction")
    return _m_step(e, makes)


def _is_fitted(at: PointsNumbers, parameter: str, j: int) -> bool:
    """False if the component was idle, or its value was fixed, edited, or raised to the floor."""
    e = at.previous
    if e.is_idle(j):
        return False
    if not parameter:
        return True
    is_floored = isinstance(e, SoftNumbers) and e.model.collapsed(at.learned)[j]
    if is_floored and parameter in ("covariances", "sigmas"):
        return False
    mask = e.model.parameters.is_fixed[parameter]
    is_fixed = mask.any() if parameter == "weights" else mask[j]
    return not is_fixed and np.array_equal(at.learned[parameter][j], at.params[parameter][j])
