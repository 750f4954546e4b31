"""The words: how likely each is, alone or after another, and which are near a typo."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from core.errors import InputError
from core.formats.words import folded, is_word
from core.rows import Array, Source
from core.topics.spelling.edits import Way, ways

UNKNOWN = -1  # the id of a word that is not in the list
BIGRAM_WEIGHT = 0.8  # the rest goes to the word's own frequency
BATCH = 256


class Near(NamedTuple):
    id: int
    word: str
    ways: list[Way]  # with the fewest edits that will do


class WordList:
    """Shortest first, and then in alphabetical order. A word's id is its place."""

    def __init__(self, source: Source) -> None:
        self.words: list[str] = source.arrays["words"].tolist()
        self.counts = source.arrays["counts"]
        self.near = lru_cache(512)(self._near)

    def id(self, word: str) -> int:
        place = bisect_left(self.words, (len(word), word), key=lambda each: (len(each), each))
        return place if self.words[place : place + 1] == [word] else UNKNOWN

    def _slice(self, length: int, edits: int) -> tuple[int, list[str]]:
        first, end = (bisect_left(self.words, size, key=len) for size in (length - edits, length + edits + 1))
        return first, self.words[first:end]

    def _near(self, typed: str, edits: int) -> list[Near]:
        first, words = self._slice(len(typed), edits)
        found = process.extract(typed, words, scorer=OSA.distance, score_cutoff=edits, limit=None)
        return [
            Near(first + place, word, ways(word, typed, int(distance))) for word, distance, place in found
        ]

    def one_edit_from(self, typos: Sequence[str]) -> Iterator[tuple[int, int]]:
        """The place of a typo and the id of a word, for many typos at once."""
        lengths = np.array(list(map(len, typos)), int)
        for length in np.unique(lengths).tolist():
            (first, words), alike = self._slice(length, 1), np.flatnonzero(lengths == length).tolist()
            for at in range(0, len(alike) * bool(words), BATCH):
                batch = alike[at : at + BATCH]
                distances = process.cdist(
                    [typos[n] for n in batch], words, scorer=OSA.distance, score_cutoff=1, dtype=np.uint8
                )
                yield from (
                    (batch[row], first + column) for row, column in np.argwhere(distances == 1).tolist()
                )


word_list = lru_cache(2)(WordList)  # It outlives the scenes that differ only in their settings.


class Lexicon:
    """A word list with a scene's own counts laid over it. New words follow the list's."""

    def __init__(self, source: Source, edited: Mapping[str, float]) -> None:
        self.list = word_list(source)
        self.edited = {folded(word): count for word, count in edited.items()}
        for word in self.edited:
            if not is_word(word):
                raise InputError(f"{word[:40]!r} is not a word", where="counts")
        self.added = [word for word in self.edited if self.list.id(word) == UNKNOWN]
        self.counts = np.concatenate([self.list.counts, np.zeros(len(self.added) + 1)])  # and UNKNOWN's
        self.counts[list(map(self.id, self.edited))] = list(self.edited.values())
        self.total = float(self.counts.sum())
        self.priors: Array = self.counts / (self.total or 1)

    def id(self, word: str) -> int:
        return len(self.list.words) + self.added.index(word) if word in self.added else self.list.id(word)

    def word(self, id: int) -> str:
        return self.list.words[id] if id < len(self.list.words) else self.added[id - len(self.list.words)]

    def has(self, word: str) -> bool:
        return bool(self.counts[self.id(word)])

    def near(self, typed: str, edits: int) -> list[Near]:
        """The typed word too, if it is one."""
        return self.list.near(typed, edits) + self.added_near(typed, edits)

    def added_near(self, typed: str, edits: int) -> list[Near]:
        distances = ((word, OSA.distance(word, typed)) for word in self.added)
        return [Near(self.id(word), word, ways(word, typed, d)) for word, d in distances if d <= edits]


class Bigrams:
    """Counts of neighbours, with each word's followers in one run of the arrays."""

    def __init__(self, source: Source) -> None:
        self._numbers = {word: n for n, word in enumerate(source.arrays["neighbours"].tolist())}
        pairs, counts = source.arrays["bigrams"], source.arrays["bigram counts"]
        order = np.argsort(pairs[:, 0], kind="stable")
        self._followers, self._counts = pairs[order, 1], counts[order]
        self._bounds = np.searchsorted(pairs[order, 0], np.arange(len(self._numbers) + 2))
        self._totals = np.bincount(pairs[:, 0], counts, len(self._numbers) + 1)

    def __bool__(self) -> bool:
        return bool(self._numbers)

    def _numbered(self, words: Sequence[str]) -> Array:
        return np.array([self._numbers.get(word, len(self._numbers)) for word in words], int)

    def totals(self, firsts: Sequence[str]) -> Array:
        totals: Array = self._totals[self._numbered(firsts)]
        return totals

    def counts(self, firsts: Sequence[str], seconds: Sequence[str]) -> Array:
        column = np.full(len(self._numbers) + 1, len(seconds))  # One more column takes all the other words.
        column[self._numbered(seconds)] = np.arange(len(seconds))
        counts = np.zeros((len(firsts), len(seconds) + 1))
        for row, first in enumerate(self._numbered(firsts).tolist()):
            run = slice(*self._bounds[first : first + 2])
            counts[row, column[self._followers[run]]] = self._counts[run]
        return counts[:, :-1]

    def chances(self, firsts: Sequence[str], seconds: Sequence[str], priors: Array) -> Array:
        """P(second | first), given each second's own prior."""
        totals = self.totals(firsts)[:, None]
        weight = BIGRAM_WEIGHT * (totals > 0)
        chances: Array = (
            weight * self.counts(firsts, seconds) / np.where(totals, totals, 1) * (priors > 0)
            + (1 - weight) * priors
        )
        return chances


bigrams_of = lru_cache(2)(Bigrams)
