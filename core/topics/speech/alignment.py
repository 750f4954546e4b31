"""One utterance's trellis under one word's model, kept so that every cell can be shown."""

from functools import cached_property

import numpy as np

from core.algorithms.gaussian_hmm import log_density
from core.algorithms.hmm import (
    backward,
    evidence,
    forward,
    forward_backward,
    hmm_steps,
    only_state,
    trace_back,
    viterbi,
)
from core.algorithms.mixture import ln
from core.base.rows import Array
from core.topics.speech.algorithm import left_to_right


class Alignment:
    """The tables of forward-backward, by frame and state. All but γ and ξ are logarithms."""

    def __init__(self, frames: Array, stay: Array, means: Array, variances: Array) -> None:
        self.start = only_state(0, len(stay))
        self.emitted = log_density(frames, means, variances)
        initial, transitions, final = left_to_right(stay)
        self.steps, self.stop = hmm_steps(initial, transitions, self.emitted), ln(final)

    @cached_property
    def alpha(self) -> Array:
        return np.array(forward(self.start, self.steps)[1:])

    @cached_property
    def beta(self) -> Array:
        return np.array(backward(self.steps, self.stop)[1:])

    @property
    def log_likelihood(self) -> float:
        return evidence(self.alpha[-1], self.stop)

    @cached_property
    def _posteriors(self) -> tuple[Array, Array, float]:
        return forward_backward(self.steps, self.stop)

    @property
    def gamma(self) -> Array:
        """P(state j at frame t | the whole utterance)."""
        return self._posteriors[0][1:]

    @property
    def xi(self) -> Array:
        """P(state i at the frame before t, and j at t | the whole utterance)."""
        return self._posteriors[1]

    @cached_property
    def best_path(self) -> list[int]:
        """The likeliest state at each frame."""
        log_delta, back = viterbi(self.start, self.steps)
        path, _ = trace_back(log_delta[-1], back, self.stop)
        return path[1:]
