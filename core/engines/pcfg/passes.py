"""The passes over one sentence: Viterbi, inside, the number of parses, and expected counts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from core.engines.compiler import ready
from core.engines.pcfg import loops
from core.engines.pcfg.binary import Binarised
from core.engines.pcfg.weights import Semiring, Weights
from core.rows import Array

START = 0  # the start symbol's number
RANGE = 300.0  # Numbers whose logarithms are no larger than this can be multiplied without harm.


class Table(NamedTuple):
    """A number for each symbol over each span, laid out as `loops` says."""

    values: Array
    rows: Array

    def at(self, i: int, j: int, symbol: int) -> int:
        return int(self.rows[i]) + symbol * (len(self.rows) - 1 - i) + j - i - 1

    def row(self, i: int) -> Array:
        """(symbols, n - i): the spans that begin at word i."""
        return self.values[self.rows[i] : self.rows[i + 1]].reshape(-1, len(self.rows) - 1 - i)

    @property
    def whole(self) -> float:
        """Of the start symbol over all the words."""
        return float(self.values[self.at(0, len(self.rows) - 1, START)])


def row_starts(grammar: Binarised, n: int) -> Array:
    return np.append(0, np.cumsum(np.arange(n, 0, -1) * grammar.size))


def entries(grammar: Binarised, n: int) -> int:
    return n * (n + 1) // 2 * grammar.size


def joins(grammar: Binarised, n: int) -> int:
    """How often one pass may have to try a rule at a split."""
    return (n**3 - n) // 6 * len(grammar.binary.rules)


def pass_seconds(grammar: Binarised, n: int) -> float:
    """About how long one pass takes without a compiler."""
    rules = len(grammar.binary.rules) + len(grammar.chained)
    return 1e-7 * (1.5 * joins(grammar, n) + 2 * entries(grammar, n) + 2 * n * n * rules + 1_000)


def _run(loop: Callable[..., None], compiled: bool, *arguments: int | Array) -> None:
    ready(loop, compiled)(*(a if compiled or isinstance(a, int) else a.data for a in arguments))


def _filled(
    grammar: Binarised, semiring: Semiring, words: Sequence[str], compiled: bool, boost: float = 1.0
) -> tuple[Table, Array]:
    """The chart; and for each word and symbol, the end of the longest span that begins there."""
    n, size, binary = len(words), grammar.size, grammar.binary
    rows = row_starts(grammar, n)
    table = Table(np.full(rows[-1], 0.0 if semiring.mode == loops.SUM else -np.inf), rows)
    for i, word in enumerate(words):
        for symbol, rule in grammar.lexicon.get(word, ()):
            table.values[table.at(i, i + 1, symbol)] = semiring.rules[rule] * boost
    nearest, farthest = np.zeros((2, (n + 1) * size), np.int32)
    rules = binary.firsts, binary.parents, binary.rights, semiring.rules[binary.rules]
    scratch = np.zeros(size), nearest, farthest
    _run(
        loops.cky, compiled, semiring.mode, size, *table, *rules, *semiring.chains, grammar.chained, *scratch
    )
    return table, farthest


def viterbi(weights: Weights, words: Sequence[str], compiled: bool) -> Table:
    return _filled(weights.grammar, weights.best, words, compiled)[0]


def count_parses(weights: Weights, words: Sequence[str], compiled: bool) -> float:
    return _filled(weights.grammar, weights.counting, words, compiled)[0].whole


def log_total(weights: Weights, words: Sequence[str], best: Table, compiled: bool) -> float:
    """Plain sums are many times quicker than sums of logarithms, and as exact while they stay in range.

    So each word is boosted until the best parse has probability 1, and the range is checked.
    """
    shift = -best.whole / len(words)
    if compiled and shift < RANGE and _stays_in_range(best, shift):
        table = _filled(weights.grammar, weights.plain_inside, words, compiled, np.exp(shift))[0]
        if table.values.max() < np.exp(RANGE):
            return float(np.log(table.whole)) + best.whole
    return _filled(weights.grammar, weights.inside, words, compiled)[0].whole


def _stays_in_range(best: Table, shift: float) -> bool:
    """No inside probability is less than its Viterbi probability."""
    rows = map(best.row, range(len(best.rows) - 1))
    return not any(
        ((row > -np.inf) & (row < -RANGE - shift * np.arange(1, row.shape[1] + 1))).any() for row in rows
    )


def add_expected_counts(weights: Weights, words: Sequence[str], counts: Array, compiled: bool) -> float:
    """Add to `counts`, which has a last place for the helpers. Returns ln P(words)."""
    if not words or not weights.grammar.size:
        return -np.inf
    grammar, binary, unary = weights.grammar, weights.grammar.binary, weights.grammar.unary
    inside, farthest = _filled(grammar, weights.inside, words, compiled)
    if inside.whole == -np.inf:
        return -np.inf
    uses = np.zeros(len(inside.values))
    uses[inside.at(0, len(words), START)] = 1
    tables = inside.values, uses, counts, inside.rows
    rules = (
        binary.firsts,
        binary.parents,
        binary.rights,
        binary.rules,
        unary.firsts,
        unary.parents,
        unary.rules,
    )
    chains = *weights.inside.chains, grammar.chained
    scratch = np.zeros(grammar.size), farthest
    _run(loops.outside, compiled, grammar.size, *tables, *rules, *chains, weights.logs, *scratch)
    for i, word in enumerate(words):
        for symbol, rule in grammar.lexicon[word]:
            if uses[at := inside.at(i, i + 1, symbol)]:
                counts[rule] += uses[at] * np.exp(weights.logs[rule] - inside.values[at])
    return inside.whole
