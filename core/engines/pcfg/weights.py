"""A grammar's probabilities as each pass needs them, with every chain of unary rules worked out once."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.engines.pcfg.binary import Binarised
from core.engines.pcfg.loops import BEST, LOG_SUM, SUM
from core.rows import Array

TOLL = 1e-8  # on each step of a cycle that costs nothing, or a best parse could go round it for ever


class Chains(NamedTuple):
    """A -> ... -> B in one step or more, sorted by B."""

    firsts: Array
    tops: Array
    weights: Array


class Semiring(NamedTuple):
    mode: int
    rules: Array  # a weight for each rule, and a last one for the helpers
    chains: Chains


class Weights:
    def __init__(self, grammar: Binarised, chances: Array) -> None:
        self.grammar, self.chances = grammar, chances
        with np.errstate(divide="ignore"):
            self.logs = np.log(np.append(chances, 1.0))

    @cached_property
    def best(self) -> Semiring:
        grammar, logs = self.grammar, self.logs.copy()
        closure = self._closure(logs, BEST)
        if len(free := grammar.chained[closure.diagonal() > -TOLL]):
            logs[grammar.unary.rules[np.isin(grammar.unary.parents, free)]] -= TOLL
            closure = self._closure(logs, BEST)
        return Semiring(BEST, logs, self._chains(closure))

    @cached_property
    def inside(self) -> Semiring:
        return Semiring(LOG_SUM, self.logs, self._chains(self._closure(self.logs, LOG_SUM)))

    @cached_property
    def plain_inside(self) -> Semiring:
        chains = self.inside.chains
        return Semiring(SUM, np.exp(self.logs), chains._replace(weights=np.exp(chains.weights)))

    @cached_property
    def counting(self) -> Semiring:
        ones = (self.logs > -np.inf).astype(float)
        return Semiring(SUM, ones, self._chains(self._closure(ones, SUM), 0.0))

    @cached_property
    def cyclic(self) -> set[int]:
        """The symbols that can be rewritten as themselves."""
        firsts, tops, _ = self.best.chains
        return set(tops[tops == np.repeat(np.arange(self.grammar.size), np.diff(firsts))].tolist())

    def _closure(self, weights: Array, mode: int) -> Array:
        """Floyd-Warshall: allow one more symbol in the middle of a chain, any number of times."""
        unary, chained = self.grammar.unary, self.grammar.chained
        zero = 0.0 if mode == SUM else -np.inf
        times = np.multiply if mode == SUM else np.add
        plus = {BEST: np.maximum, LOG_SUM: np.logaddexp, SUM: np.add}[mode]
        tops, bottoms = np.searchsorted(chained, unary.parents), np.searchsorted(chained, unary.lefts)
        paths = np.full((len(chained), len(chained)), zero)
        paths[tops, bottoms] = weights[unary.rules]
        for m in sorted(set(tops.tolist()) & set(bottoms.tolist())):
            into, out = np.flatnonzero(paths[:, m] != zero)[:, None], np.flatnonzero(paths[m] != zero)
            with np.errstate(over="ignore"):
                through = times(times(paths[into, m], _any_number(paths[m, m], mode)), paths[m, out])
                paths[into, out] = plus(paths[into, out], through)
        return paths

    def _chains(self, closure: Array, zero: float = -np.inf) -> Chains:
        chained = self.grammar.chained
        bottoms, tops = np.nonzero(closure.transpose() != zero)
        firsts = np.searchsorted(chained[bottoms], np.arange(self.grammar.size + 1))
        return Chains(firsts, chained[tops], closure[tops, bottoms])


def _any_number(loop: float, mode: int) -> float:
    """The weight of going round a loop any number of times: 1 + p + p² + ... = 1 / (1 - p)."""
    if mode == SUM:
        return np.inf if loop else 1.0
    return 0.0 if mode == BEST else -float(np.log(max(-np.expm1(loop), 1e-16)))
