"""The shapes that parameters make: ellipses, bands and cells."""

import numpy as np

from core.rows import Array


def square_root(covariance: Array) -> Array:
    """The symmetric matrix that turns the unit circle into the ellipse of one standard deviation."""
    (xx, xy), (_, yy) = covariance
    root = np.sqrt(max(xx * yy - xy * xy, 0))
    result: Array = (covariance + root * np.eye(2)) / np.sqrt(xx + yy + 2 * root + 1e-300)
    return result


def cell_edges(means: Array, reach: float) -> Array:
    """The borders of the k-means cells, (edges, 2, 2). One that is endless stops at `reach`."""
    first, second = np.triu_indices(len(means), 1)
    middles, apart = (means[first] + means[second]) / 2, means[second] - means[first]
    lengths = np.hypot(*apart.T)
    along = apart[:, ::-1] * (-1, 1) / np.where(lengths > 0, lengths, 1)[:, None]
    # Along the bisector of two means, they stay nearer than each third mean while rate * t <= room.
    rivals = means - means[first, None]
    rate = np.einsum("ea,eka->ek", along, rivals)
    room = np.einsum("eka,eka->ek", rivals, (means + means[first, None]) / 2 - middles[:, None])
    own = (
        (np.arange(len(means)) == second[:, None])
        | ~rivals.any(axis=2)
        | (means == means[second, None]).all(axis=2)
    )
    rate[own], room[own] = 0, 0
    limit = room / np.where(rate == 0, 1, rate)
    low = np.where(rate < 0, limit, -reach).max(axis=1, initial=-reach)
    high = np.where(rate > 0, limit, reach).min(axis=1, initial=reach)
    real = (low < high) & (lengths > 0) & ~((rate == 0) & (room < 0)).any(axis=1)
    edges: Array = (middles[:, None] + np.column_stack([low, high])[:, :, None] * along[:, None])[real]
    return edges
