"""Witten and Bell's interpolation: trust counts more where they are many, and less where they are varied."""

import numpy as np

from core.rows import Array


def interpolated(counts: Array, fallback: Array, smoothing: float) -> Array:
    """Along the last axis: the relative frequencies, mixed with a coarser distribution."""
    weight = smoothing * np.maximum(1, np.count_nonzero(counts, axis=-1, keepdims=True))
    total = counts.sum(axis=-1, keepdims=True) + weight
    mixed: Array = (counts + weight * fallback) / np.where(total > 0, total, 1)
    return mixed
