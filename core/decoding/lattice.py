"""The best few ways through columns of choices, where a choice's score may depend on the one before.

It is Viterbi's search, made sparse for large columns, and carried on to the next best ways.
"""

import heapq
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from core.base.rows import Array


class Step(NamedTuple):
    """A column in which the score of c after r is leaving[r] x arriving[c], and more for a few pairs.

    All are logarithms. A thousand choices after a thousand others then need no million cells.
    """

    leaving: Array  # one for each choice before, or one for them all
    arriving: Array
    rows: Array = np.zeros(0, int)  # ascending
    columns: Array = np.zeros(0, int)
    extras: Array = np.zeros(0)

    def row(self, before: int) -> Array:
        scores: Array = self.leaving[min(before, len(self.leaving) - 1)] + self.arriving
        if len(self.rows):
            run = slice(*np.searchsorted(self.rows, [before, before + 1])) if len(self.leaving) > 1 else ...
            scores[self.columns[run]] = np.logaddexp(scores[self.columns[run]], self.extras[run])
        return scores

    def best(self, onward: Array) -> Array:
        """For each choice before: the most that this column and what follows it can give."""
        onward = np.broadcast_to(onward, self.arriving.shape)
        best: Array = self.leaving + (self.arriving + onward).max()
        raised = np.logaddexp(self.leaving[self.rows] + self.arriving[self.columns], self.extras)
        np.maximum.at(best, self.rows, raised + onward[self.columns])
        return best

    def carried(self, so_far: Array) -> Array:
        """From the total of the ways to each choice before, to the same for each choice here."""
        before = so_far if len(self.leaving) > 1 else np.logaddexp.reduce(so_far, keepdims=True)
        totals: Array = np.logaddexp.reduce(before + self.leaving) + self.arriving
        np.logaddexp.at(totals, self.columns, before[self.rows] + self.extras)
        return totals


# For a column: the logarithm of each choice's score, (choices before it, its own), or (1, its own).
Scores = Callable[[int], Array | Step]


def _step(scores: Array | Step) -> Step:
    if isinstance(scores, Step):
        return scores
    rows, columns = np.nonzero(scores > -np.inf)
    nothing = np.full(scores.shape[1], -np.inf)
    return Step(np.zeros(len(scores)), nothing, rows, columns, scores[rows, columns])


def log_total(scores: Scores, length: int) -> float:
    """The logarithm of the total score of all the ways."""
    so_far = np.zeros(1)
    for column in range(length):
        so_far = _step(scores(column)).carried(so_far)
    return float(np.logaddexp.reduce(so_far))


def best_ways(scores: Scores, length: int, most: int) -> list[list[int]]:
    """The best ways, best first. Each further one leaves an earlier one once, and is optimal from there."""
    onward = [np.zeros(1)] * (length + 1)  # the best that can still be had, by the choice before
    for column in reversed(range(length)):
        onward[column] = _step(scores(column)).best(onward[column + 1])

    @cache
    def options(column: int, before: int) -> list[tuple[float, int]]:
        """The best choices, each with what it loses against the very best."""
        totals = _step(scores(column)).row(before) + onward[column + 1]
        order = np.argsort(-totals, kind="stable")[:most]
        order = order[totals[order] > -np.inf]
        return list(zip((totals[order[:1]] - totals[order]).tolist(), order.tolist(), strict=True))

    def at(column: int, way: list[int]) -> list[tuple[float, int]]:
        return options(column, way[column - 1] if column and len(onward[column]) > 1 else 0)

    if not length or not at(0, []):
        return [] if length else [[]]
    ways: list[list[int]] = []
    # The loss, the way that it follows, the column where it turns, and to which option.
    turns = [(0.0, 0, 0, 0)]
    while turns and len(ways) < most:
        loss, parent, column, rank = heapq.heappop(turns)
        way = ways[parent][:column] if ways else []
        for later in range(column, length):
            choices, taken = at(later, way), rank if later == column else 0
            way.append(choices[taken][1])
            if taken + 1 < len(choices):
                heapq.heappush(
                    turns, (loss + choices[taken + 1][0] - choices[taken][0], len(ways), later, taken + 1)
                )
        if len(turns) > 4 * most:
            turns = heapq.nsmallest(most, turns)
        ways.append(way)
    return ways
