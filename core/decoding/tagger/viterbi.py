"""One sentence's trellis, kept whole so that every cell can be shown. All scores are logarithms."""

from collections.abc import Sequence
from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np

from core.algorithms.hmm import backward, evidence, forward, trace_back, viterbi
from core.algorithms.tagging import greedy, score_tags, tag_posteriors
from core.base.errors import InputError
from core.base.rows import Array
from core.decoding.lattice import Step, best_ways
from core.decoding.ranking import Without

MAX_STEPS = 3_000_000
Tags = tuple[int, ...]


class Greedy(NamedTuple):
    """A column of the path that never looks ahead."""

    before: Tags
    scores: Array  # of each tag that the word can have
    tag: int
    so_far: float  # the path's score up to here

    @property
    def choice(self) -> int:
        """The place of its tag among the scores."""
        return int(self.scores.argmax())


class Viterbi:
    """A sentence's trellis. Column 0 is the start, 1 to n are the words, and n + 1 is the end.

    A state is a word's tag, and in a trigram model the tag before it too. Only tags that can give the
    word have states, and each column numbers its own.
    """

    def __init__(self, transitions: Array, emissions: Array, without: Without = "nothing") -> None:
        """`emissions` has a row for each word of the sentence."""
        self.transitions, self.emissions, self.without = transitions, emissions, without
        self.n, self.edge = emissions.shape
        self.memory, edge = transitions.ndim - 1, np.array([self.edge])
        # A word with no tag still needs a state, of probability zero.
        tags = (np.flatnonzero(row > -np.inf) if row.max() > -np.inf else np.array([0]) for row in emissions)
        self.choices = [edge, *tags, edge]
        if sum(prod(map(len, self._axes(t))) for t in self.columns) > MAX_STEPS:
            raise InputError(f"its trellis is over the limit of {MAX_STEPS:,} steps: shorten the sentence")
        self.start = np.zeros((1,) * self.memory)
        *self.steps, self.ending = map(self._step, self.columns)
        self.stop = self.ending[..., 0]
        # The same, by the tag that is forgotten, the one that is kept, and the new one.
        self._steps = {t: s.reshape(len(s), -1, s.shape[-1]) for t, s in enumerate(self.steps, start=1)}
        self._steps[self.n + 1] = self.stop.reshape(-1, 1, 1)
        log_delta, back = viterbi(self.start, self.steps)
        self.delta = [column.ravel() for column in log_delta]
        self.back = [np.zeros(1, int), *map(_numbered, back)]
        path, log_best = trace_back(self.delta[-1], self.back[1:], self.stop.ravel())
        self.path = [*path, 0]  # the best path's state in each column
        self.delta.append(np.array([log_best]))
        self.back.append(np.array(path[-1:]))

    @property
    def columns(self) -> range:
        return range(1, self.n + 2)

    @property
    def possible(self) -> bool:
        return bool(self.delta[-1][0] > -np.inf)

    @property
    def count(self) -> int:
        """The number of ways to give each word one of its tags."""
        return prod(map(len, self.choices))

    def choice(self, t: int, tag: int) -> int:
        """The place of a tag among those that this word can have."""
        return int(np.searchsorted(self.choices[t], tag))

    def _axes(self, t: int) -> list[Array]:
        return [self.choices[max(0, column)] for column in range(t - self.memory, t + 1)]

    def _emitted(self, t: int) -> Array:
        return self.emissions[t - 1, self.choices[t]] if t <= self.n else np.zeros(1)

    def _step(self, t: int) -> Array:
        """The scores of the steps into a column, with an axis for each tag before and for the new one."""
        transitions, emissions = self.transitions[np.ix_(*self._axes(t))], self._emitted(t)
        if self.without == "prior":
            transitions = np.zeros_like(transitions)
        elif self.without == "likelihood":
            emissions = np.where(emissions > -np.inf, 0, emissions)
        step: Array = transitions + emissions
        return step

    def state(self, t: int, s: int) -> Tags:
        before, own = divmod(s, len(self.choices[t]))
        tags = int(self.choices[max(0, t - 1)][before]), int(self.choices[t][own])
        return tags[-self.memory :] if t <= self.n else tags[-1:]

    def run(self, t: int, source: int, s: int) -> Tags:
        """The transition from a state of the column before."""
        return *self.state(t - 1, source), self.state(t, s)[-1]

    def sources(self, t: int, s: int) -> tuple[Array, Array]:
        """The states that lead to this one, and the score of each step."""
        forgotten, kept, new = self._steps[t].shape
        return np.arange(forgotten) * kept + s // new, self._steps[t][:, s // new, s % new]

    def targets(self, t: int, s: int) -> tuple[Array, Array]:
        """The states that this one leads to, and the score of each step."""
        _, kept, new = self._steps[t + 1].shape
        return s % kept * new + np.arange(new), self._steps[t + 1][s // kept, s % kept]

    def _tags(self, states: Sequence[int]) -> Tags:
        return tuple(self.state(t, s)[-1] for t, s in enumerate(states[: self.n], start=1))

    @cached_property
    def best(self) -> Tags:
        return self._tags(self.path[1:]) if self.possible else ()

    def best_few(self, most: int) -> list[Tags]:
        """The best paths, best first. In a tie, the path that the back-pointers give is the first."""
        steps = []
        for step in self._steps.values():
            (a, b, c), (forgotten, kept, new) = np.nonzero(step > -np.inf), step.shape
            nothing = np.full(kept * new, -np.inf)
            steps.append(Step(np.zeros(forgotten * kept), nothing, a * kept + b, b * new + c, step[a, b, c]))
        ways = map(self._tags, best_ways(steps.__getitem__, len(steps), most))
        return list(dict.fromkeys([self.best, *ways]))[:most] if self.possible else []

    @cached_property
    def alpha(self) -> list[Array]:
        columns = [column.ravel() for column in forward(self.start, self.steps)]
        return [*columns, np.array([evidence(columns[-1], self.stop.ravel())])]

    @cached_property
    def beta(self) -> list[Array]:
        return [*(column.ravel() for column in backward(self.steps, self.stop)), np.zeros(1)]

    @property
    def log_evidence(self) -> float:
        return float(self.alpha[-1][0])

    def alpha_and_beta(self, t: int) -> tuple[Array, Array]:
        """The forward and backward scores of a word's states, by the tag before and its own."""
        return self.alpha[t].reshape(-1, len(self.choices[t])), self.beta[t].reshape(-1, len(self.choices[t]))

    def through(self, t: int) -> Array:
        """The total score of the paths through each of a word's states."""
        joint: Array = np.add(*self.alpha_and_beta(t))
        return joint

    def log_posteriors(self, t: int) -> Array:
        """The log posterior of each tag that this word can have."""
        return tag_posteriors(*self.alpha_and_beta(t))

    def posteriors(self, t: int) -> Array:
        shares: Array = np.exp(self.log_posteriors(t))
        return shares

    def pair_posteriors(self, t: int) -> Array:
        """The posterior of each pair of tags: the word before's, and this word's."""
        step = self._steps[t]
        ways = self.alpha[t - 1].reshape(*step.shape[:2], 1) + step + self.beta[t].reshape(step.shape[1:])
        shares: Array = np.exp(ways - self.log_evidence).sum(axis=0 if self.memory == 2 else 1)
        return shares

    def runs(self, tags: Tags) -> list[Tags]:
        """The n + 1 transitions of a path."""
        padded = (*[self.edge] * self.memory, *tags, self.edge)
        return [padded[t : t + self.memory + 1] for t in range(self.n + 1)]

    def factors(self, tags: Tags) -> tuple[Array, Array]:
        """A path's transitions and emissions, whatever is switched off."""
        return score_tags(self.transitions, self.emissions, tags)[2:]

    @cached_property
    def greedy(self) -> dict[int, Greedy]:
        """The greedy path, by column. It ends early where no tag can follow its choices."""
        chosen, log_scores, log_path = greedy([*self.steps, self.ending])
        before, columns = self.state(0, 0), {}
        for t in self.columns:
            tag = int(self.choices[t][chosen[t - 1]])
            columns[t] = Greedy(before, log_scores[t - 1], tag, float(log_path[t]))
            if log_path[t] == -np.inf:
                break
            before = (*before[1:], tag)
        return columns

    @property
    def log_greedy(self) -> float:
        """The score of the whole greedy path."""
        return self.greedy[max(self.greedy)].so_far


def _numbered(forgotten: Array) -> Array:
    """From the tag that each state's best way forgets, to the state that the way comes from."""
    by_kept = forgotten.reshape(-1, forgotten.shape[-1])
    sources: Array = by_kept * len(by_kept) + np.arange(len(by_kept))[:, None]
    return sources.ravel()
