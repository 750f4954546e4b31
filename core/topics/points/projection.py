"""The plane on which points of any number of columns are seen."""

from dataclasses import dataclass

import numpy as np

from core.base.rows import Array, Rows

SAMPLE = 20_000  # points from which the principal plane is found


@dataclass(frozen=True, eq=False)
class Projection:
    """Two directions at right angles. A lone column has only the first."""

    basis: Array  # (d, 2)
    origin: Array  # (d,)
    names: tuple[str, str]

    def of(self, points: Array) -> Array:
        """(..., d) → (..., 2)."""
        if np.array_equal(self.basis, np.eye(2)) and not self.origin.any():
            return points
        places: Array = (points - self.origin) @ self.basis
        return places

    def marginal(self, covariances: Array) -> Array:
        """(..., d, d) → (..., 2, 2): a Gaussian's shadow on the plane is a Gaussian."""
        marginals: Array = self.basis.T @ covariances @ self.basis
        return marginals

    def moved(self, point: Array, place: Array) -> Array:
        """The point, slid along the plane to this place on it."""
        slid: Array = point - self.of(point) @ self.basis.T + place @ self.basis.T
        return slid


def on_pair(rows: Rows, across: int, up: int) -> Projection:
    d = len(rows.names)
    basis = np.eye(d, d + 1)[:, [across, up]]
    return Projection(basis, np.zeros(d), (rows.names[across], rows.names[up] if up < d else ""))


def on_principal_plane(rows: Rows) -> Projection:
    """The plane of the first two principal components. Each points the way of its chief column."""
    points = rows.values[:: len(rows) // SAMPLE + 1]
    centre = points.mean(axis=0)
    basis = np.linalg.eigh((points - centre).T @ (points - centre))[1][:, [-1, -2]]
    basis *= np.sign(basis[np.abs(basis).argmax(axis=0), [0, 1]])
    return Projection(basis, centre, ("first principal axis", "second principal axis"))


def projection(rows: Rows, pair: tuple[int, int] | None) -> Projection:
    """`pair` counts from 1, and matters only among more than two columns."""
    if len(rows.names) <= 2 or not len(rows):
        return on_pair(rows, 0, 1)
    return on_pair(rows, pair[0] - 1, pair[1] - 1) if pair else on_principal_plane(rows)
