"""The likelihood away from EM's path, as a surface over the first two coins."""

import numpy as np

from core.base.rows import Array
from core.em.parameters import Params
from core.topics.coins.algorithm import log_joint
from core.topics.coins.model import Coins

MAX_KINDS = 400  # of trial, by heads and tails; past it a picture would take too long


def is_drawable(model: Coins) -> bool:
    return 0 < len(model.kinds.times) <= MAX_KINDS


def surface(model: Coins, params: Params, grid: Array) -> Array:
    """The log-likelihood at [p2, p1] on the grid, with everything else as it is in `params`."""
    h, t, weights, heads = model.kinds.h, model.kinds.t, params["weights"], params["heads"]
    first, second = (log_joint(h, t, np.full(len(grid), weights[j]), grid) for j in (0, 1))
    others = np.logaddexp.reduce(log_joint(h, t, weights[2:], heads[2:]), axis=0)
    values: Array = np.logaddexp(first, np.logaddexp(second, others)[:, None]) @ model.kinds.times
    return values
