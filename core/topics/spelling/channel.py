"""The noisy channel: P(typed | meant) from the four matrices."""

from collections.abc import Sequence
from functools import cached_property
from math import prod

import numpy as np

from core.rows import Array
from core.topics.spelling.edits import BEGINNING, DEL, SUB, TRANS, Cell, Way
from core.topics.spelling.letters import code_points, numbered
from core.topics.spelling.teaching import Tally


class Channel:
    def __init__(
        self, alphabet: str, tally: Tally, smoothing: float, by_pair: bool, error_rate: float
    ) -> None:
        """Without `by_pair` all four are divided by count(x), as in the lecture."""
        self.alphabet, self.tally, self.smoothing = alphabet, tally, smoothing
        self.by_pair, self.error_rate, self.size = by_pair, error_rate, len(alphabet) - 1
        self._places = {letter: n for n, letter in enumerate(alphabet)}
        self._chances: dict[tuple[int, str, str], float] = {}

    def count(self, cell: Cell) -> float:
        if cell.x not in self._places or cell.y not in self._places:
            return 0.0
        return float(self.tally.counts[cell.kind, self._places[cell.x], self._places[cell.y]])

    def context(self, cell: Cell) -> str:
        """The letters whose count the cell is divided by."""
        return cell.meant if self.by_pair else cell.x

    def occurrences(self, letters: str) -> float:
        if not all(letter in self._places for letter in letters):
            return 0
        table = self.tally.letters if len(letters) == 1 else self.tally.pairs
        return float(table[tuple(map(self._places.__getitem__, letters))])

    def denominator(self, cell: Cell) -> float:
        return self.occurrences(self.context(cell)) + self.smoothing * self.size

    def chance(self, kind: int, x: str, y: str) -> float:
        """An edit that is counted more often than it could be made is simply certain."""
        if (kind, x, y) not in self._chances:
            cell = Cell(kind, x, y)
            below = self.denominator(cell)
            self._chances[kind, x, y] = (
                min(1, self.error_rate * (self.count(cell) + self.smoothing) / below) if below else 0
            )
        return self._chances[kind, x, y]

    def likelihood(self, ways: list[Way]) -> float:
        """Summed over every way to make the typo."""
        if ways == [()]:
            return 1 - self.error_rate
        return min(1, sum(prod(self.chance(kind, x, y) for kind, x, y, _ in way) for way in ways))

    def likelihoods(self, words: Sequence[str], distances: Array, typed: str) -> Array:
        """The same for many words at once, each so many edits away, without listing the ways."""
        if not words:
            return np.zeros(0)
        sub, ins, dele, trans = self._smoothed
        lengths, most = np.array(list(map(len, words))), int(distances.max())
        longest = int(lengths.max())
        padded = "".join(word.ljust(longest, BEGINNING) for word in words)
        meant = numbered(code_points(padded), self.alphabet).reshape(len(words), -1).T
        # A letter from outside the alphabet has no counts, and neither has the beginning, as a letter typed.
        y = np.array([self._places.get(letter, 0) for letter in typed], int)[:, None]
        # After each letter x meant, sums[e, j, word] is the chance of the first j letters typed, by e edits.
        sums = earlier = np.zeros((most + 1, len(typed) + 1, len(words)))
        found = np.zeros(len(words))
        before = x = np.zeros(len(words), int)
        for done in range(len(meant) + 1):
            new = np.zeros_like(sums)
            if done:
                before, x = x, meant[done - 1]
                new[:, 1:] = sums[:, :-1] * (x == y)
                new[1:, 1:] += sums[:-1, :-1] * sub[x, y]
                new[1:] += sums[:-1] * dele[before, x]
                new[1:, 2:] += earlier[:-1, :-2] * (trans[before, x] * (x == y[:-1]) * (before == y[1:]))
            else:
                new[0, 0] = 1
            for edits in range(most):
                new[edits + 1, 1:] += new[edits, :-1] * ins[x, y]
            earlier, sums, ended = sums, new, np.flatnonzero(lengths == done)
            found[ended] = sums[distances[ended], -1, ended]
        return np.where(distances, np.minimum(1, found), 1 - self.error_rate)

    @cached_property
    def denominators(self) -> Array:
        """Of every cell, (4, A, A)."""
        below = np.broadcast_to(self.tally.letters[:, None], self.tally.counts.shape).copy()
        if self.by_pair:
            below[[DEL, TRANS]] = self.tally.pairs
        denominators: Array = below + self.smoothing * self.size
        return denominators

    @cached_property
    def possible(self) -> Array:
        """The cells that are edits: # is never typed or changed, and nothing is swapped with itself."""
        possible = np.ones(self.tally.counts.shape, bool)
        possible[:, :, 0] = possible[[SUB, TRANS], 0] = False
        possible[[SUB, TRANS]] &= ~np.eye(len(self.alphabet), dtype=bool)
        return possible

    @cached_property
    def rates(self) -> Array:
        """Each count over its denominator, as EM uses them."""
        return self._divided(self.tally.counts)

    @cached_property
    def chances(self) -> Array:
        chances: Array = self._smoothed * self.possible
        return chances

    @cached_property
    def _smoothed(self) -> Array:
        return np.minimum(1, self.error_rate * self._divided(self.tally.counts + self.smoothing))

    def _divided(self, counts: Array) -> Array:
        quotient: Array = np.divide(
            counts, self.denominators, out=np.zeros_like(counts), where=self.denominators > 0
        )
        return quotient
