"""Probabilities that must sum to 1, some of which are fixed."""

import numpy as np

from core.algorithms.mixture import ln
from core.base.errors import InputError
from core.base.rows import Array
from core.em.parameters import Params

FAINT = 1e-9  # an expected count whose probability may have been rounded to 0


def weighted_logs(counts: Array, probabilities: Array) -> Array:
    """The terms of Q: each count times the logarithm of its probability, with 0 ln 0 = 0."""
    terms: Array = counts * ln(np.where((probabilities > 0) | (counts > FAINT), probabilities, 1))
    return terms


def check_probabilities(params: Params, name: str) -> None:
    if ((params[name] < 0) | (params[name] > 1)).any():
        raise InputError("a probability must be from 0 to 1", where=name)


def with_chance(chances: Array, is_fixed: Array, place: int, value: float) -> Array:
    """One entry of a distribution set, and its free siblings rescaled to make room."""
    if not 0 <= value <= 1:
        raise InputError("a probability must be from 0 to 1")
    others = np.arange(len(chances)) != place
    if not others.any():
        if value != 1:
            raise InputError("this is the only choice here, so its probability is 1: add another first")
        return np.ones(1)
    if not (free := others & ~is_fixed).any():  # If all are fixed, they must give way.
        free = others
    room = 1 - chances[others & ~free].sum()
    if value > room + 1e-12:
        raise InputError(f"the fixed probabilities beside it leave only {max(0, room):.4g}")
    weights = chances * free if chances[free].any() else free.astype(float)
    changed = np.where(free, weights / weights.sum() * max(0, room - value), chances)
    changed[place] = value
    return changed
