"""Standard units: each column less its mean, over its deviation."""

from typing import NamedTuple

import numpy as np

from core.base.rows import Array
from core.topics.points.scene import MAX_COORDINATE


def column_means(points: Array) -> Array:
    """Measured from the first point, so that a column that does not vary is centred exactly."""
    return np.array([column[0] + (column - column[0]).mean() if len(column) else 0.0 for column in points.T])


def column_deviations(points: Array, means: Array) -> Array:
    """Each column's population deviation. It is 0 for a column that varies only by rounding."""
    deviations = np.array([(column - column[0]).std() if len(column) else 0.0 for column in points.T])
    deviations[deviations < np.maximum(1e-13 * np.abs(means), 1 / MAX_COORDINATE)] = 0
    return deviations


class Units(NamedTuple):
    """The mean and the deviation of each column, in the data as it was opened."""

    means: Array
    deviations: Array

    @classmethod
    def of(cls, points: Array) -> "Units":
        """A column that does not vary is only centred."""
        means = column_means(points)
        deviations = column_deviations(points, means)
        return cls(means, np.where(deviations > 0, deviations, 1))

    def standardised(self, points: Array) -> Array:
        standard: Array = (points - self.means) / self.deviations
        return standard

    def restored(self, standard: Array) -> Array:
        points: Array = standard * self.deviations + self.means
        return points
