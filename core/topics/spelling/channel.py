"""The noisy channel: P(typed | meant) from the four matrices."""

from functools import cached_property
from math import prod

import numpy as np

from core.rows import Array
from core.topics.spelling.edits import DEL, SUB, TRANS, Cell, Way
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
        known = cell.x in self._places and cell.y in self._places
        return float(self.tally.counts[cell.kind, self._places[cell.x], self._places[cell.y]]) if known else 0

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
        return sum(prod(self.chance(kind, x, y) for kind, x, y, _ in way) for way in ways)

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
        return (
            np.minimum(1, self.error_rate * self._divided(self.tally.counts + self.smoothing)) * self.possible
        )

    def _divided(self, counts: Array) -> Array:
        quotient: Array = np.divide(
            counts, self.denominators, out=np.zeros_like(counts), where=self.denominators > 0
        )
        return quotient
