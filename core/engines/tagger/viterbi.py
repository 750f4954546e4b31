"""One sentence's trellis, kept whole so that every cell can be shown. All scores are logarithms."""

from collections.abc import Sequence
from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np

from core.engines.lattice import Step, best_ways
from core.errors import InputError
from core.ranking import Without
from core.rows import Array

MAX_STEPS = 3_000_000
Tags = tuple[int, ...]


class Greedy(NamedTuple):
    """A column of the path that never looks ahead."""

    before: Tags
    scores: Array  # of each tag that the word can have
    tag: int
    so_far: float


class Viterbi:
    """Column 0 is the start, 1 to n are the words, and n + 1 is the end.

    A state is a word's tag, and in a trigram model the tag before it too. Only tags that can give the
    word have states, and each column numbers its own.
    """

    def __init__(self, transitions: Array, emissions: Array, without: Without = "nothing") -> None:
        """`emissions` has a row for each word of the sentence."""
        self.transitions, self.emissions, self.without = transitions, emissions, without
        self.n, self.edge = emissions.shape
        self.memory, edge = transitions.ndim - 1, np.array([self.edge])
        # A word with no tag still needs a state, of probability zero.
        tags = (np.flatnonzero(row > -np.inf) if row.max() > -np.inf else edge * 0 for row in emissions)
        self.choices = [edge, *tags, edge]
        if sum(prod(map(len, self._axes(t))) for t in self.columns) > MAX_STEPS:
            raise InputError(f"its trellis is over the limit of {MAX_STEPS:,} steps: shorten the sentence")
        self._steps = {t: self._step(t) for t in self.columns}
        self.delta, self.back = [np.zeros(1)], [np.zeros(1, int)]
        for t in self.columns:
            ways = self._ways(t, self.delta[-1])
            self.delta.append(ways.max(axis=0).ravel())
            self.back.append(
                (ways.argmax(axis=0) * ways.shape[1] + np.arange(ways.shape[1])[:, None]).ravel()
            )

    @property
    def columns(self) -> range:
        return range(1, self.n + 2)

    @property
    def possible(self) -> bool:
        return bool(self.delta[-1][0] > -np.inf)

    @property
    def count(self) -> int:
        """Of the ways to give each word one of its tags."""
        return prod(map(len, self.choices))

    def _axes(self, t: int) -> list[Array]:
        return [self.choices[max(0, column)] for column in range(t - self.memory, t + 1)]

    def _emitted(self, t: int) -> Array:
        return self.emissions[t - 1, self.choices[t]] if t <= self.n else np.zeros(1)

    def _step(self, t: int) -> Array:
        """By the tag that is forgotten, the one that is kept, and the new one."""
        moves, emitted = self.transitions[np.ix_(*self._axes(t))], self._emitted(t)
        moves = np.zeros_like(moves) if self.without == "prior" else moves
        emitted = np.where(emitted > -np.inf, 0, emitted) if self.without == "likelihood" else emitted
        step: Array = moves + emitted
        return step.reshape(len(step), -1, len(emitted)) if t <= self.n else step.reshape(-1, 1, 1)

    def _ways(self, t: int, before: Array) -> Array:
        ways: Array = before.reshape(*self._steps[t].shape[:2], 1) + self._steps[t]
        return ways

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
        """The same for the states that it leads to."""
        _, kept, new = self._steps[t + 1].shape
        return s % kept * new + np.arange(new), self._steps[t + 1][s // kept, s % kept]

    @cached_property
    def path(self) -> list[int]:
        """The best path's state in each column."""
        states = [0]
        for back in reversed(self.back[1:]):
            states.append(int(back[states[-1]]))
        return states[::-1]

    def _tags(self, states: Sequence[int]) -> Tags:
        return tuple(self.state(t, s)[-1] for t, s in enumerate(states[: self.n], start=1))

    @cached_property
    def best(self) -> Tags:
        return self._tags(self.path[1:]) if self.possible else ()

    def best_few(self, most: int) -> list[Tags]:
        """Best first. In a tie, the path that the back-pointers give is the first."""
        steps = []
        for step in self._steps.values():
            (a, b, c), (forgotten, kept, new) = np.nonzero(step > -np.inf), step.shape
            nothing = np.full(kept * new, -np.inf)
            steps.append(Step(np.zeros(forgotten * kept), nothing, a * kept + b, b * new + c, step[a, b, c]))
        ways = map(self._tags, best_ways(steps.__getitem__, len(steps), most))
        return list(dict.fromkeys([self.best, *ways]))[:most] if self.possible else []

    @cached_property
    def alpha(self) -> list[Array]:
        columns = [np.zeros(1)]
        for t in self.columns:
            columns.append(np.logaddexp.reduce(self._ways(t, columns[-1]), axis=0).ravel())
        return columns

    @cached_property
    def beta(self) -> list[Array]:
        columns = [np.zeros(1)]
        for step in reversed(self._steps.values()):
            columns.append(np.logaddexp.reduce(step + columns[-1].reshape(step.shape[1:]), axis=2).ravel())
        return columns[::-1]

    @property
    def log_evidence(self) -> float:
        return float(self.alpha[-1][0])

    def through(self, t: int) -> Array:
        """All the paths through each state of a word, by the tag before and its own."""
        joint: Array = self.alpha[t] + self.beta[t]
        return joint.reshape(-1, len(self.choices[t]))

    def log_posteriors(self, t: int) -> Array:
        """Of each tag that this word can have."""
        tags = np.logaddexp.reduce(self.through(t), axis=0)
        shares: Array = tags - np.logaddexp.reduce(tags)
        return shares

    def posteriors(self, t: int) -> Array:
        shares: Array = np.exp(self.log_posteriors(t))
        return shares

    def pair_posteriors(self, t: int) -> Array:
        """The same, by the tag of the word before and this one's."""
        ways = self._ways(t, self.alpha[t - 1]) + self.beta[t].reshape(self._steps[t].shape[1:])
        shares: Array = np.exp(ways - self.log_evidence).sum(axis=0 if self.memory == 2 else 1)
        return shares

    def runs(self, tags: Tags) -> list[Tags]:
        """The n + 1 transitions of a path."""
        padded = (*[self.edge] * self.memory, *tags, self.edge)
        return [padded[t : t + self.memory + 1] for t in range(self.n + 1)]

    def factors(self, tags: Tags) -> tuple[Array, Array]:
        """A path's transitions and emissions, whatever is switched off."""
        return self.transitions[tuple(np.array(self.runs(tags)).T)], self.emissions[range(self.n), tags]

    @cached_property
    def greedy(self) -> dict[int, Greedy]:
        """By column. It ends early where no tag can follow its choices."""
        before, so_far, columns = self.state(0, 0), 0.0, {}
        for t in self.columns:
            scores = self.transitions[before][self.choices[t]] + self._emitted(t)
            so_far += float(scores.max())
            columns[t] = Greedy(before, scores, int(self.choices[t][scores.argmax()]), so_far)
            if so_far == -np.inf:
                break
            before = (*before[1:], columns[t].tag)
        return columns
