"""Points sorted into the cells of a grid, so that k-means can give a whole cell to a mean at once."""

import numpy as np

from core.rows import Array

POINTS_A_CELL, MOST_CELLS_A_SIDE = 16, 200


class Grid:
    def __init__(self, points: Array, centre: Array) -> None:
        """`points` is (n, 2). Sums are of offsets from `centre`, which keeps them exact."""
        side = int(np.clip(np.sqrt(len(points) / POINTS_A_CELL), 3, MOST_CELLS_A_SIDE))
        x, y = np.ascontiguousarray(points.T)
        (columns, self.across), (rows, self.up) = _slots(x, side), _slots(y, side)
        cells = columns * np.uint16(side) + rows
        self.points = points.take(cells.argsort(kind="stable"), axis=0)
        counts = np.bincount(cells, minlength=side * side)
        self.filled = np.flatnonzero(counts)
        self.counts = counts[self.filled]
        starts = np.cumsum(self.counts) - self.counts
        self.offsets = np.add.reduceat(self.points - centre, starts)
        self.centroids = centre + self.offsets / self.counts[:, None]
        squares = (self.points - self.centroids.repeat(self.counts, axis=0)) ** 2
        self.scatters = np.add.reduceat(squares, starts).sum(axis=1)

    def owners(self, means: Array) -> Array:
        """Each filled cell's nearest mean, or -1 near a border.

        A mean's region is convex, so a cell is in it if its four corners are. The margin is for rounding.
        """
        x, y = (self.across - means[:, :1]) ** 2, (self.up - means[:, 1:]) ** 2
        distances = x[:, :, None] + y[:, None, :]
        margin = 1e-9 * (x.min(axis=1) + y.min(axis=1)).max()
        owner = only_one(distances <= distances.min(axis=0) * (1 + 1e-6) + margin)
        first = owner[:-1, :-1]
        same = (first == owner[1:, :-1]) & (first == owner[:-1, 1:]) & (first == owner[1:, 1:])
        owners: Array = np.where(same, first, -1).ravel()[self.filled]
        return owners

    def points_in(self, cells: Array) -> Array:
        """`cells` is a mask over the filled ones."""
        return self.points.compress(cells.repeat(self.counts), axis=0)


def only_one(close: Array) -> Array:
    """Where exactly one is true along the first axis, which; elsewhere -1."""
    ones = close.view(np.int8)
    numbers = np.arange(len(close), dtype=np.int8).reshape(-1, *[1] * (close.ndim - 1))
    return np.where(ones.sum(axis=0, dtype=np.int8) == 1, (ones * numbers).sum(axis=0, dtype=np.int8), -1)


def _slots(values: Array, side: int) -> tuple[Array, Array]:
    """Each value's slot, and the slots' edges. The outer two stretch to hold the outliers."""
    low, high = np.quantile(values[:: 1 + len(values) // 1000], [0.005, 0.995])
    inner = np.linspace(low, high, side - 1)
    edges = np.concatenate([[values.min()], inner, [values.max()]])
    if high - low <= 1e-6 * max(abs(low), abs(high), 1e-30):  # Too narrow to find a slot by dividing.
        return inner.searchsorted(values).astype(np.uint16), edges
    places = (values - low) * ((side - 2) / (high - low)) + 1
    return places.clip(0, side - 1).astype(np.uint16), edges
