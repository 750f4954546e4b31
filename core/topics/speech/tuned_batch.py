"""The E-step and the scores of algorithm.py for large data: each pass of numpy takes every recording on.

A word begins in its first state. After each frame it stays or moves on, and from the last state it ends.
Tables have a row for each frame of each recording in turn; recording r is bounds[r] : bounds[r + 1].
"""

import numpy as np

from core.algorithms.mixture import ln
from core.base.rows import Array


def emissions(frames: Array, means: Array, variances: Array) -> Array:
    """ln b_j(x_t), (frames, states): each state is a Gaussian whose features are independent."""
    distances = frames**2 @ (1 / variances).T - 2 * frames @ (means / variances).T
    logs: Array = -(distances + (means**2 / variances + np.log(2 * np.pi * variances)).sum(axis=1)) / 2
    return logs


def _forward(emitted: Array, lengths: Array, log_stays: Array) -> Array:
    """ln α, without the chances of moving on: every alignment has each of those once.

    `lengths` and `log_stays` have a row for each recording.
    """
    alpha, firsts = np.full_like(emitted, -np.inf), lengths.cumsum() - lengths
    alpha[firsts, 0] = emitted[firsts, 0]
    for t in range(1, lengths.max(initial=0)):
        going = np.flatnonzero(lengths > t)
        now = firsts[going] + t
        before = alpha[now - 1]
        arriving = before + log_stays[going]
        arriving[:, 1:] = np.logaddexp(arriving[:, 1:], before[:, :-1])
        alpha[now] = arriving + emitted[now]
    return alpha


def e_step(
    frames: Array, bounds: Array, word_of: Array, stay: Array, means: Array, variances: Array
) -> tuple[Array, Array, Array, float]:
    """The E-step of all the words together. The word is the first axis of the parameters and the sums."""
    lengths, log_stays = np.diff(bounds), ln(stay[word_of])
    word_of_frame = np.repeat(word_of, lengths)
    owned = [np.flatnonzero(word_of_frame == w) for w in range(len(stay))]
    emitted = np.empty((len(frames), stay.shape[1]))
    for w, own in enumerate(owned):
        emitted[own] = emissions(frames[own], means[w], variances[w])
    alpha = _forward(emitted, lengths, log_stays)
    # With time and the states reversed, it is a left-to-right model again.
    beta = np.flip(_forward(np.flip(emitted), np.flip(lengths), np.flip(log_stays))) - emitted
    ends = alpha[bounds[1:] - 1, -1]
    gamma = np.exp(alpha + beta - np.repeat(ends, lengths)[:, None])
    occupancy = np.array([gamma[own].sum(axis=0) for own in owned])
    sums = np.array([gamma[own].T @ frames[own] for own in owned])
    squares = np.array([gamma[own].T @ frames[own] ** 2 for own in owned])
    return occupancy, sums, squares, float(ends.sum() + ln(1 - stay[word_of]).sum())


def scores(frames: Array, bounds: Array, stay: Array, means: Array, variances: Array) -> Array:
    """ln P(recording | word) for every recording, under one word's model."""
    log_stays = np.tile(ln(stay), (len(bounds) - 1, 1))
    alpha = _forward(emissions(frames, means, variances), np.diff(bounds), log_stays)
    return np.asarray(alpha[bounds[1:] - 1, -1] + ln(1 - stay).sum())
