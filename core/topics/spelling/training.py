"""The confusion matrices from a list of misspellings: one count for each pair, shared among its ways."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.base.caching import cached_on_first
from core.base.rows import Array, Source
from core.topics.spelling.algorithm import count_edits
from core.topics.spelling.edits import MATRICES, Cell
from core.topics.spelling.letters import numbered, occurrences

PAIRS_STEPPED = 30  # that are counted one at a time
ALL = -1  # as a number of pairs


class Tally(NamedTuple):
    """How often each edit was made, and how often its letters occur in the words that were meant."""

    counts: Array  # (4, A, A)
    letters: Array  # count(x)
    pairs: Array  # count(xy)


class Pair(NamedTuple):
    """A misspelling, the word that was meant, and their line in the list."""

    wrong: str
    right: str
    line: int


def _kinds_in_turn(kinds: Array) -> Array:
    """An order of the pairs: the first of each kind of edit, the second of each, and so on; then the rest."""
    firsts = (np.flatnonzero(kinds == kind)[:PAIRS_STEPPED].tolist() for kind in range(len(MATRICES)))
    turns = sorted((turn, pair) for pairs in firsts for turn, pair in enumerate(pairs))
    stepped = np.array([pair for _, pair in turns[:PAIRS_STEPPED]], int)
    return np.append(stepped, np.delete(np.arange(len(kinds)), stepped))


class TrainingPairs:
    """A list's misspellings, numbered from 0 as they are counted, without those whose typo is in the test."""

    def __init__(self, errors: Source, test: Source | None, alphabet: str, kinds_in_turn: bool) -> None:
        self.alphabet, arrays = alphabet, errors.arrays
        wrong, ways = arrays["wrong"], arrays["ways"]
        self._order = np.arange(len(wrong))  # each pair's place in the list
        if test and (tested := set(test.arrays["wrong"].tolist())):
            self._order = np.flatnonzero([typo not in tested for typo in wrong.tolist()])
        if kinds_in_turn:
            kinds = np.zeros(len(wrong), int)
            kinds[ways[:, 0]] = ways[:, 1]  # All of a pair's ways are of one kind.
            self._order = self._order[_kinds_in_turn(kinds[self._order])]
        numbers = np.full(len(wrong), -1)
        numbers[self._order] = np.arange(len(self._order))
        ways = ways[numbers[ways[:, 0]] >= 0]
        listed, kind, x, y, self._readings = ways[np.argsort(numbers[ways[:, 0]], kind="stable")].T
        self._wrong, self._right, self._lines = wrong, arrays["right"], arrays["lines"]
        self._pair, self._shape = numbers[listed], (len(MATRICES), len(alphabet), len(alphabet))
        self._cell = np.ravel_multi_index((kind, numbered(x, alphabet), numbered(y, alphabet)), self._shape)
        self.held_out = len(wrong) - len(self._order)
        self.tally = lru_cache(4)(self._tally)

    def __len__(self) -> int:
        return len(self._order)

    def readings(self, pairs: int) -> tuple[Array, Array, int]:
        """The arguments of `count_edits`, for the first so many."""
        end = len(self._pair) if pairs == ALL else np.searchsorted(self._pair, pairs)
        return self._cell[:end], self._readings[:end], int(np.prod(self._shape))

    def _tally(self, pairs: int) -> Tally:
        """From the first so many."""
        counts = count_edits(*self.readings(pairs))
        order = self._order if pairs == ALL else self._order[:pairs]
        return Tally(
            counts.reshape(self._shape).astype(float),
            *occurrences(self._right[order].tolist(), self.alphabet),
        )

    def pair(self, n: int) -> Pair:
        place = self._order[n]
        return Pair(self._wrong[place], self._right[place], int(self._lines[place]))

    def behind(self, cell: Cell, pairs: int) -> tuple[Array, Array]:
        """Which of the first so many pairs count in this cell, and for how much."""
        if not cell.is_in(self.alphabet):
            return np.zeros(0, int), np.zeros(0)
        index = np.ravel_multi_index(
            (cell.kind, self.alphabet.index(cell.x), self.alphabet.index(cell.y)), self._shape
        )
        found = np.flatnonzero(self.readings(pairs)[0] == index)
        # "aaa" loses its second or third letter in one cell.
        numbers, inverse = np.unique(self._pair[found], return_inverse=True)
        return numbers, np.bincount(inverse, 1 / self._readings[found], len(numbers))


training_pairs = cached_on_first(1)(TrainingPairs)
