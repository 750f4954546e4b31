"""The best few ways through columns of choices, where a choice's score may depend on the one before."""

import heapq
from collections.abc import Callable
from functools import cache

import numpy as np

from core.rows import Array

# For a column: the logarithm of each choice's score, (choices before it, its own), or (1, its own).
Scores = Callable[[int], Array]


def log_total(scores: Scores, length: int) -> float:
    """Of the scores of all the ways."""
    so_far = np.zeros(1)
    for column in range(length):
        step = scores(column)
        before = np.logaddexp.reduce(so_far, keepdims=True) if len(step) == 1 else so_far
        so_far = np.logaddexp.reduce(before[:, None] + step, axis=0)
    return float(np.logaddexp.reduce(so_far))


def best_ways(scores: Scores, length: int, most: int) -> list[list[int]]:
    """Best first. Each further way follows an earlier one, turns off it once, and then does its best."""
    onward = [np.zeros(1)] * (length + 1)  # the best that can still be had, by the choice before
    for column in reversed(range(length)):
        onward[column] = (scores(column) + onward[column + 1]).max(axis=1)

    @cache
    def options(column: int, before: int) -> list[tuple[float, int]]:
        """Each with what it loses against the best."""
        step = scores(column)
        totals = step[min(before, len(step) - 1)] + onward[column + 1]
        order = np.argsort(-totals, kind="stable")[:most]
        order = order[totals[order] > -np.inf]
        return list(zip((totals[order[:1]] - totals[order]).tolist(), order.tolist(), strict=True))

    def at(column: int, way: list[int]) -> list[tuple[float, int]]:
        return options(column, way[column - 1] if column and len(onward[column]) > 1 else 0)

    if not length or not at(0, []):
        return [] if length else [[]]
    ways: list[list[int]] = []
    turns = [
        (0.0, 0, 0, 0)
    ]  # the loss, the way that it follows, the column where it turns, and to which option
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
        turns = heapq.nsmallest(most, turns)
        ways.append(way)
    return ways
