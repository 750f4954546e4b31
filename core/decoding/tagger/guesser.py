"""The tags of an unseen word, from the rare words that look like it (after Brants's TnT, 2000)."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from core.algorithms.tagging import interpolated, relative_frequencies
from core.base.rows import Array
from core.files.letters import caseless

RARE, LONGEST_SUFFIX = 10, 6
CLUE_SMOOTHING = 2
SHAPES = {
    "a": "with no capital",
    "A": "with a capital",
    "0": "with a digit",
    "@": "like an address",
    ".": "with no letter or digit",
}


class Clue(NamedTuple):
    """A set of training words that a new word is like. Each is narrower than the one before."""

    words: str  # which words these are, in prose
    brief: str  # what it adds to the clue before
    counts: Array  # how many of them have each tag
    shares: Array  # the guess so far
    smoothing: float = CLUE_SMOOTHING  # the weight of the guess before, for each different tag


def shape(word: str) -> str:
    if not word.isalpha():
        if not any(map(str.isalnum, word)):
            return "."
        if "@" in word or "://" in word or word.startswith("www."):
            return "@"
        if any(map(str.isdigit, word)):
            return "0"
    return "A" if word[:1].isupper() else "a"


def _key(word: str) -> str:
    """Sorted by this, the words of one shape and ending stand together."""
    return shape(word) + word[: -LONGEST_SUFFIX - 1 : -1].lower()


@lru_cache(2)  # Another order, smoothing or set of tags has the same words.
def _sorted_keys(words: tuple[str, ...]) -> tuple[list[str], list[int]]:
    """The words' keys in order, and the place of each key's word."""
    keys = list(map(_key, words))
    order = sorted(range(len(keys)), key=keys.__getitem__)
    return [keys[n] for n in order], order


class Guesser:
    """The rare words of a corpus, sorted by shape and ending."""

    least_share = 0.005  # a tag with less than this share of the likeliest one's is dropped

    def __init__(self, words: Sequence[str], counts: Array) -> None:
        """`counts` has a row for each word and a column for each tag."""
        self._words, self._counts = words, counts
        totals = counts.sum(axis=1)
        rare = np.flatnonzero(totals <= max(RARE, totals.min()))
        self._keys, order = _sorted_keys(tuple(words[n] for n in rare.tolist()))
        # Running totals, so that the counts of any stretch of keys are one subtraction.
        self._before = np.zeros((len(rare) + 1, counts.shape[1]), np.int32)
        np.cumsum((counts > 0)[rare[order]], axis=0, out=self._before[1:])
        everyone = self._before[-1]
        self._clues: dict[str, Clue | None] = {
            "": Clue("the training's rare words", "All rare words", everyone, relative_frequencies(everyone))
        }

    @cached_property
    def _cases(self) -> tuple[dict[str, int], Array]:
        """A number for each word whatever its case, and each row's number."""
        forms = caseless("\n".join(self._words)).split("\n")
        numbers = dict(zip(forms, range(len(forms)), strict=True))
        return numbers, np.fromiter(map(numbers.__getitem__, forms), np.int32)

    def clues(self, word: str, first: bool = False) -> list[Clue]:
        """All rare words; those of its shape; those with ever more of its ending; itself in another case."""
        clues = self._by_ending(word)
        return clues + self._by_case(word, clues[-1])

    def _by_ending(self, word: str) -> list[Clue]:
        key, clues = _key(word), list[Clue]()
        for length in range(len(key) + 1):
            if (part := key[:length]) not in self._clues:
                self._clues[part] = self._narrowed(part, clues[-1])
            if (clue := self._clues[part]) is None:
                break
            clues.append(clue)
        return clues

    def _by_case(self, word: str, wider: Clue) -> list[Clue]:
        numbers, of_rows = self._cases
        if caseless(word) not in numbers:
            return []
        rows = np.flatnonzero(of_rows == numbers[caseless(word)])
        counts, brief = self._counts[rows].sum(axis=0), f"“{self._words[rows[0]][:30]}”, in any case"
        shares = interpolated(counts, wider.shares, CLUE_SMOOTHING)
        return [Clue(f"the training's uses of {brief}", brief, counts, shares)]

    def _narrowed(self, key: str, wider: Clue) -> Clue | None:
        first, last = bisect_left(self._keys, key), bisect_left(self._keys, key + "\U0010ffff")
        if first == last:
            return None
        counts, ending = self._before[last] - self._before[first], key[:0:-1]
        words, brief = f"the training's rare words {SHAPES[key[0]]}", SHAPES[key[0]]
        if ending:
            words, brief = f"{words} that end in -{ending}", f"ending in -{ending}"
        return Clue(words, brief, counts, interpolated(counts, wider.shares, CLUE_SMOOTHING))

    def shares(self, word: str, first: bool = False) -> Array:
        """P(tag | what the word looks like)."""
        shares = self.clues(word, first)[-1].shares
        return np.where(shares >= self.least_share * shares.max(), shares, 0)
