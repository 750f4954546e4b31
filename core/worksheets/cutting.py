"""Cutting a scene down for hand work. A topic offers cuts and scores each, and the best is taken."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from core.base.errors import InputError
from core.base.rows import Array

SEARCHED = 2_000  # rows or symbols
DRAWS = 24  # of cuts that are made at random
Way = TypeVar("Way")
Cut = TypeVar("Cut")


def best_cut(cuts: Iterable[Cut], merits: Callable[[Cut], Sequence[float]], lost: str) -> Cut:
    """The first merit is whether a cut still shows what the scene does; if none does, `lost` is raised.

    The others are what else is wanted, the most important first. Each is met in full at 1.
    """
    keeping: list[tuple[list[float], Cut]] = []
    for cut in cuts:
        scores = [min(1.0, merit) for merit in merits(cut)]
        if min(scores) == 1:
            return cut
        if scores[0] == 1:
            keeping.append((scores, cut))
    if not keeping:
        raise InputError(lost)
    return max(keeping, key=lambda scored: scored[0])[1]


def made(make: Callable[[Way], Cut], ways: Iterable[Way]) -> Iterator[Cut]:
    """The cut that each way makes. One that is refused is passed over, unless they all are."""
    refusal, is_made = None, False
    for way in ways:
        try:
            yield make(way)
            is_made = True
        except InputError as error:
            refusal = refusal or error
    if refusal and not is_made:
        raise refusal


def causes_used(shares: Array) -> int:
    """shares: (k, n). How many causes are the likeliest of some observation, without a tie."""
    return int((leads(shares) > 1e-9).any(axis=1).sum())


def leads(shares: Array) -> Array:
    """shares: (k, n). By how much each cause beats the best of the others, for each observation."""
    ordered = np.sort(np.vstack([np.zeros(shares.shape[1]), shares]), axis=0)
    lead: Array = shares - np.where(shares == ordered[-1], ordered[-2], ordered[-1])
    return lead


def speaks_for(shares: Array) -> Array:
    """(k, n): whether the observation gives that cause at least half of the best lead that any gives it."""
    lead = leads(shares)
    best = lead.max(axis=1, keepdims=True)
    telling: Array = lead >= best - np.abs(best) / 2
    return telling


def kept_rows(shares: Array, values: Array, count: int) -> Array:
    """Their indices, in order: one that speaks for each cause, one in doubt, and then the causes in turn."""
    doubtful = leads(shares).max(axis=0).argmin()
    order = np.array([*dict.fromkeys([*speaks_for(shares).argmax(axis=1), doubtful, *range(len(values))])])
    repeated = np.ones(len(order), bool)  # These come last: they would be the same sums.
    repeated[np.unique(values[order], axis=0, return_index=True)[1]] = False
    owners, turns = shares.argmax(axis=0)[order], np.zeros(len(order))
    for cause in range(len(shares)):
        own = np.flatnonzero(owners == cause)
        turns[own[np.argsort(repeated[own], kind="stable")]] = np.arange(len(own))
    turns[: len(shares)] = 0
    return np.sort(order[np.lexsort((turns, repeated))[:count]])
