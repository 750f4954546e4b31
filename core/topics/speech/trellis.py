"""Forward, backward and Viterbi for a left-to-right HMM, in logarithms, on many recordings at once.

A word begins in its first state. After each frame it stays or moves on, and from the last state it ends.
Tables have a row for each frame of each recording in turn; recording r is bounds[r] : bounds[r + 1].
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core.algorithms.mixture import ln
from core.rows import Array


class Tables(NamedTuple):
    """Logarithms, except `gamma`. Each is (frames, states), except `log_likelihoods`."""

    emitted: Array
    alpha: Array
    beta: Array
    gamma: Array  # P(state j at frame t | the whole recording)
    log_likelihoods: Array  # of each recording


def emissions(frames: Array, means: Array, variances: Array) -> Array:
    """ln b_j(x_t), (frames, states): each state is a Gaussian whose features are independent."""
    distances = frames**2 @ (1 / variances).T - 2 * frames @ (means / variances).T
    logs: Array = -(distances + (means**2 / variances + np.log(2 * np.pi * variances)).sum(axis=1)) / 2
    return logs


def forward(
    emitted: Array, bounds: Array, stay: Array, combine: Callable[[Array, Array], Array] = np.logaddexp
) -> Array:
    """ln P(the frames up to t, state j). `stay` is (recordings, states)."""
    alpha, lengths, stays, moves = np.full_like(emitted, -np.inf), np.diff(bounds), ln(stay), ln(1 - stay)
    alpha[bounds[:-1], 0] = emitted[bounds[:-1], 0]
    for t in range(1, lengths.max(initial=0)):
        going = np.flatnonzero(lengths > t)
        now = bounds[going] + t
        before = alpha[now - 1]
        arriving = before + stays[going]
        arriving[:, 1:] = combine(arriving[:, 1:], (before + moves[going])[:, :-1])
        alpha[now] = arriving + emitted[now]
    return alpha


def backward(emitted: Array, bounds: Array, stay: Array) -> Array:
    """ln P(the frames after t, and the end | state j)."""
    beta, lengths, stays, moves = np.full_like(emitted, -np.inf), np.diff(bounds), ln(stay), ln(1 - stay)
    beta[bounds[1:] - 1, -1] = moves[:, -1]
    for t in range(lengths.max(initial=0) - 1, 0, -1):
        going = np.flatnonzero(lengths > t)
        now = bounds[going] + t
        onward = emitted[now] + beta[now]
        leaving = stays[going] + onward
        leaving[:, :-1] = np.logaddexp(leaving[:, :-1], moves[going, :-1] + onward[:, 1:])
        beta[now - 1] = leaving
    return beta


def log_likelihoods(alpha: Array, bounds: Array, stay: Array) -> Array:
    """Of each recording: be in the last state at the last frame, and leave it."""
    return np.asarray(alpha[bounds[1:] - 1, -1] + ln(1 - stay[:, -1]))


def forward_backward(emitted: Array, bounds: Array, stay: Array) -> Tables:
    alpha, beta = forward(emitted, bounds, stay), backward(emitted, bounds, stay)
    logs = log_likelihoods(alpha, bounds, stay)
    gamma = np.exp(alpha + beta - np.repeat(logs, np.diff(bounds))[:, None])
    return Tables(emitted, alpha, beta, gamma, logs)


def best_path(emitted: Array, stay: Array) -> Array:
    """One recording's likeliest state at each frame. `stay` is (states,)."""
    delta = forward(emitted, np.array([0, len(emitted)]), stay[None], np.maximum)
    stays, moves, path = ln(stay), ln(1 - stay), [len(stay) - 1]
    for before in delta[-2::-1]:
        j = path[-1]
        path.append(j - int(j > 0 and before[j - 1] + moves[j - 1] > before[j] + stays[j]))
    return np.array(path[::-1])
