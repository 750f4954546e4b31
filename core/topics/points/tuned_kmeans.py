"""k-means on large data. The points are sorted into a grid, and a whole cell goes to a mean at once."""

import numpy as np

from core.base.rows import Array
from core.topics.points.algorithm import count_ties, squared_distances

POINTS_A_CELL, MOST_CELLS_A_SIDE, SLIVERS = 16, 200, 2_048
BLOCK, DISTANCES_A_BLOCK = 16_384, 120_000  # at a time, so that they stay in the processor's cache


class Grid:
    """Points in cells that are about equally full, with each cell's sums."""

    def __init__(self, points: Array, centre: Array) -> None:
        """`points` is (n, 2). Sums are of offsets from `centre`, which keeps them exact."""
        self.centre = centre
        side = int(np.clip(np.sqrt(len(points) / POINTS_A_CELL), 3, MOST_CELLS_A_SIDE))
        x, y = points[:, 0].copy(), points[:, 1].copy()
        (columns, self.across), (rows, self.up) = _slots(x, side), _slots(y, side)
        cells = columns * np.uint16(side) + rows
        order = cells.argsort(kind="stable")
        self.points = np.array([x.take(order), y.take(order)])
        counts = np.bincount(cells, minlength=side * side)
        self.filled = np.flatnonzero(counts)
        self.counts = counts[self.filled]
        self.starts = np.cumsum(self.counts) - self.counts
        self.offsets = np.array(
            [self._sums(axis - mid) for axis, mid in zip(self.points, centre, strict=True)]
        )
        self.centroids = centre[:, None] + self.offsets / self.counts
        self.scatters = sum(map(self._scatters, self.points, self.centroids))

    def lloyd_step(self, means: Array) -> tuple[float, Array, Array, int]:
        """The squared error, each cluster's count and its centroid less the centre, and the ties."""
        k, owners, ties = len(means), self.owners(means), 0
        totals = _totals(owners, k, self.counts, *self.offsets)
        counts, offsets = totals[:, 0].copy(), totals[:, 1:].copy()
        x, y = self.centroids - means.T.take(owners, axis=1)
        error = float((self.scatters + self.counts * (x * x + y * y))[owners >= 0].sum())
        borderline = self.points_in(owners < 0)
        for at in range(0, borderline.shape[1], BLOCK):
            x, y = block = borderline[:, at : at + BLOCK]
            across, up = x - self.centre[0], y - self.centre[1]
            nearest = _clearly_nearest(means - self.centre, across, up)
            if (close := nearest < 0).any():
                distances = squared_distances(block[:, close].T, means)
                nearest[close] = distances.argmin(axis=0)
                ties += count_ties(distances)
            counts += np.bincount(nearest, minlength=k)
            offsets += _totals(nearest, k, across, up)
            error += float(
                (np.square(x - means[:, 0].take(nearest)) + np.square(y - means[:, 1].take(nearest))).sum()
            )
        return error, counts, offsets / np.maximum(counts, 1)[:, None], ties

    def _sums(self, values: Array) -> Array:
        return np.add.reduceat(values, self.starts)

    def _scatters(self, values: Array, centroids: Array) -> Array:
        away = centroids.repeat(self.counts)
        return self._sums(np.square(np.subtract(values, away, out=away), out=away))

    def owners(self, means: Array) -> Array:
        """Each filled cell's nearest mean, or -1 near a border.

        A mean's region is convex, so a cell is in it if its four corners are. The margins are for rounding.
        """
        x, y = (self.across - means[:, :1]) ** 2, (self.up - means[:, 1:]) ** 2
        scale = max(x.max(), y.max()) or 1  # So that single precision will do.
        x, y = (x / scale).astype(np.float32), (y / scale).astype(np.float32)
        distances = x[:, :, None] + y[:, None, :]
        margin = 1e-9 * (x.min(axis=1) + y.min(axis=1)).max() + 1e-30
        owner = only_one(distances <= distances.min(axis=0) * (1 + 2e-6) + margin)
        first = owner[:-1, :-1]
        same = (first == owner[1:, :-1]) & (first == owner[:-1, 1:]) & (first == owner[1:, 1:])
        owners: Array = np.where(same, first, -1).take(self.filled).astype(np.intp)
        return owners

    def points_in(self, cells: Array) -> Array:
        """(2, n). `cells` is a mask over the filled ones."""
        counts = self.counts[cells]
        skipped = self.starts[cells] - (counts.cumsum() - counts)
        points: Array = self.points.take(skipped.repeat(counts) + np.arange(counts.sum()), axis=1)
        return points


def _totals(owners: Array, k: int, *columns: Array) -> Array:
    """(k, columns), leaving out what has the owner -1."""
    bins = owners + 1
    return np.stack([np.bincount(bins, column, k + 1)[1:] for column in columns], axis=1)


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


def only_one(close: Array) -> Array:
    """Where exactly one is true along the first axis, which; elsewhere -1."""
    ones = close.view(np.int8)
    numbers = np.arange(len(close), dtype=np.int8).reshape(-1, *[1] * (close.ndim - 1))
    return np.where(ones.sum(axis=0, dtype=np.int8) == 1, (ones * numbers).sum(axis=0, dtype=np.int8), -1)


def _slots(values: Array, side: int) -> tuple[Array, Array]:
    """Each value's slot, and the slots' edges. A slot is a run of slivers, and all are about as full."""
    slivers, edges = _slivers(values)
    counts = np.bincount(slivers, minlength=SLIVERS)
    slots = ((counts.cumsum() - counts) * side // (len(values) + 1)).astype(np.uint16)
    return slots.take(slivers), edges[slots.searchsorted(np.arange(side + 1))]


def _slivers(values: Array) -> tuple[Array, Array]:
    """Each value's sliver, and their edges. They have one width, but the outer two hold the outliers."""
    sample = np.sort(values[:: 1 + len(values) // 1000])
    low, high = sample[[len(sample) // 200, -1 - len(sample) // 200]]
    inner = np.linspace(low, high, SLIVERS - 1)
    edges = np.concatenate([[values.min()], inner, [values.max()]])
    if high - low <= 1e-6 * max(abs(low), abs(high), 1e-30):  # Too narrow to find a sliver by dividing.
        return inner.searchsorted(values), edges
    places = values - low
    places *= (SLIVERS - 2) / (high - low)
    places += 1
    return places.clip(0, SLIVERS - 1, out=places).astype(np.intp), edges
