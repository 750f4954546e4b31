"""One string's trellis in logarithms, worked out block by block as its columns are asked for."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property

import numpy as np

from core.algorithms.mixture import ln
from core.engines.hmm.chain import Chain, Landmarks
from core.rows import Array

ln_sum = np.logaddexp.reduce


def in_logs(chain: Chain) -> Chain:
    return Chain(*map(ln, chain))


class Trellis:
    """Column t follows the t-th symbol. Column 0 holds the start alone, in the place of state 0."""

    def __init__(self, logs: Chain, symbols: Array, landmarks: Landmarks | None = None) -> None:
        self.logs, self.symbols, self.length = logs, symbols, len(symbols)
        self._landmarks = landmarks
        self._edges = [0, *([] if landmarks is None else (landmarks.places + 1).tolist()), self.length]
        self._blocks: dict[tuple[str, int], Array] = {}
        self._gamma: tuple[int, Array] | None = None
        self._start = np.where(np.arange(logs.k) == 0, 0, -np.inf)

    def step(self, t: int) -> Array:
        """ln P(i to j, writing the t-th symbol), (k, k)."""
        w = self.symbols[t - 1]
        m = self.logs.matrix_of(w)
        moves = self.logs.moves[m] if t > 1 else self._start[:, None] + self.logs.entry[m]
        step: Array = moves + self.logs.writes[w]
        return step

    def arc(self, t: int, i: int, j: int) -> float:
        """One entry of that."""
        w = self.symbols[t - 1]
        m = self.logs.matrix_of(w)
        move = self.logs.moves[m, i, j] if t > 1 else self._start[i] + self.logs.entry[m, j]
        return float(move + self.logs.writes[w, j])

    def alpha(self, t: int) -> Array:
        """ln P(the first t symbols, state j)."""
        return self._column("alpha", t, lambda block: self._forward(block, "alpha", ln_sum))

    def delta(self, t: int) -> Array:
        """The same for the likeliest path alone."""
        return self._column("delta", t, self._deltas)

    def beta(self, t: int) -> Array:
        """ln P(the symbols after the t-th | state i)."""
        return self._column("beta", t, self._backward)

    def best(self, t: int) -> int:
        """The Viterbi path's state."""
        return int(self._column("best", t, self._trace_back))

    @cached_property
    def log_evidence(self) -> float:
        return float(ln_sum(self.alpha(self.length) + self.logs.exit))

    def gamma(self, t: int) -> Array:
        """P(state j | string), (k,)."""
        if self._gamma is None or self._gamma[0] != t:  # It is asked for once for each state.
            self._gamma = t, _normalised(self.alpha(t) + self.beta(t))
        return self._gamma[1]

    def xi(self, t: int) -> Array:
        """P(the t-th symbol is written from i to j | string), (k, k)."""
        return _normalised(self.alpha(t - 1)[:, None] + self.step(t) + self.beta(t))

    def dead_end(self) -> int | None:
        """The first column that no path reaches; one past the last if none can stop there."""
        if self.log_evidence > -np.inf:
            return None
        return bisect_left(range(self.length + 1), True, key=lambda t: self.alpha(t).max() == -np.inf)

    def _column(self, table: str, t: int, fill: Callable[[int], Array]) -> Array:
        block = max(0, bisect_left(self._edges, t) - 1)
        column: Array = self._block(table, block, fill)[t - self._edges[block]]
        return column

    def _block(self, table: str, block: int, fill: Callable[[int], Array]) -> Array:
        if (table, block) not in self._blocks:
            self._blocks[table, block] = fill(block)
        return self._blocks[table, block]

    def _deltas(self, block: int) -> Array:
        return self._forward(block, "delta", np.maximum.reduce)

    def _forward(self, block: int, table: str, combine: Callable[[Array], Array]) -> Array:
        first, last = self._edges[block : block + 2]
        columns = np.full((last - first + 1, self.logs.k), -np.inf)
        columns[0] = getattr(self._landmarks, table)[block - 1] if block else self._start
        for n in range(last - first):
            columns[n + 1] = combine(columns[n, :, None] + self.step(first + n + 1))
        return columns

    def _backward(self, block: int) -> Array:
        first, last = self._edges[block : block + 2]
        columns = np.empty((last - first + 1, self.logs.k))
        columns[-1] = (
            self._landmarks.beta[block] if self._landmarks and last < self.length else self.logs.exit
        )
        for n in range(last - first, 0, -1):
            columns[n - 1] = ln_sum(self.step(first + n) + columns[n], axis=1)
        return columns

    def _trace_back(self, block: int) -> Array:
        first, last = self._edges[block : block + 2]
        states = np.empty(last - first + 1, int)
        states[-1] = (
            self._landmarks.best[block]
            if self._landmarks and last < self.length
            else (self.delta(last) + self.logs.exit).argmax()
        )
        deltas = self._block("delta", block, self._deltas)
        for n in range(last - first, 0, -1):
            states[n - 1] = (deltas[n - 1] + self.step(first + n)[:, states[n]]).argmax()
        return states


def _normalised(logs: Array) -> Array:
    shares: Array = np.exp(logs - logs.max())
    return shares / float(shares.sum())
