"""Gaussians on large data. A log-density is a quadratic, so EM is two products of matrices."""

from functools import cached_property

import numpy as np

from core.algorithms.mixture import ln, ratio
from core.base.rows import Array

BLOCK = 8_192  # points of two columns at a time: a block's arrays stay in the processor's cache
MOST_FEATURES = 30_000_000  # of all the points together, as they are kept
LN_FAINT = -500.0  # a responsibility below exp of this, about 1e-217, counts as none
LN_ONE = -(2.0**-54)  # so near 0 that its exp is 1, to the last bit or the one before


def feature_count(d: int) -> int:
    return (d + 1) * (d + 2) // 2


def is_worth_tuning(n: int, d: int) -> bool:
    return d <= 2 or n * feature_count(d) <= MOST_FEATURES


class Features:
    """Points as 1, x, y, xx, xy, yy and so on, in standard units. Centring first keeps the squares exact."""

    def __init__(self, points: Array, centre: Array, spread: Array) -> None:
        self.points, self.centre, self.spread, self.d = points, centre, spread, len(centre)
        self.pairs = np.triu_indices(self.d)

    def of(self, points: Array) -> Array:
        """(features, n), for any points (n, d)."""
        features = np.empty((feature_count(self.d), len(points)))
        features[0] = 1
        columns, products = features[1 : self.d + 1], features[self.d + 1 :]
        np.subtract(points.T, self.centre[:, None], out=columns)
        columns *= 1 / self.spread[:, None]
        for a in range(self.d):
            np.multiply(columns[a], columns[a:], out=products[: self.d - a])
            products = products[self.d - a :]
        return features

    @cached_property
    def _blocks(self) -> list[Array]:
        size = max(BLOCK // 8, BLOCK * feature_count(2) // feature_count(max(2, self.d)))
        return [self.of(self.points[at : at + size]) for at in range(0, len(self.points), size)]

    def coefficients(self, weights: Array, means: Array, covariances: Array) -> Array:
        """(k, features). Their product with the features is ln P(component, point)."""
        means, standard = (means - self.centre) / self.spread, covariances / np.outer(*[self.spread] * 2)
        inverses, (a, b) = np.linalg.inv(standard), self.pairs
        linear = np.einsum("kab,kb->ka", inverses, means)
        log_volumes = self.d * np.log(2 * np.pi) + np.linalg.slogdet(covariances)[1]
        constant = _finite_ln(weights) - (log_volumes + np.vecdot(linear, means)) / 2
        return np.column_stack([constant, linear, inverses[:, a, b] * np.where(a == b, -0.5, -1)])

    def iterate(self, coefficients: Array) -> tuple[float, tuple[Array, Array, Array, Array]]:
        """The log-likelihood, and what `algorithm.m_step` gives for the points less their centre."""
        moments, log_likelihood = np.zeros_like(coefficients), 0.0
        for features in self._blocks:
            responsibilities, log_evidence = posterior(coefficients @ features)
            moments += responsibilities @ features.T
            log_likelihood += float(log_evidence.sum())
        counts = moments[:, 0]
        averages = ratio(moments, counts[:, None], np.zeros_like(moments))
        means, (a, b) = averages[:, 1 : self.d + 1], self.pairs
        squares = np.empty((len(counts), self.d, self.d))
        squares[:, a, b] = squares[:, b, a] = averages[:, self.d + 1 :]
        covariances = (squares - means[:, :, None] * means[:, None]) * np.outer(self.spread, self.spread)
        return log_likelihood, (counts, counts / len(self.points), means * self.spread, covariances)


def posterior(log_joint: Array) -> tuple[Array, Array]:
    """`bayes_rule`, with exp kept from 0 and from underflow: it is slow there, and half of the work."""
    largest = log_joint.max(axis=0)
    responsibilities = log_joint - largest
    counted = responsibilities > LN_FAINT
    responsibilities.clip(LN_FAINT, LN_ONE, out=responsibilities)
    np.exp(responsibilities, out=responsibilities)
    responsibilities *= counted
    total = responsibilities.sum(axis=0)
    responsibilities *= 1 / total
    return responsibilities, largest + np.log(total)


def _finite_ln(weights: Array) -> Array:
    """A stand-in for ln 0 keeps infinities out of the matrix products."""
    logs: Array = np.maximum(ln(weights), -1e300)
    return logs
