"""The language model: n-grams of the English side, with Witten-Bell smoothing.

    P(w | h) = (c(h w) + T(h) P(w | h')) / (c(h) + T(h))

where T(h) is the number of different words that follow the history h, and h' is h without its first word.
Below the single word lies the uniform distribution over the words, the end, and one unknown word.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from core.base.rows import Array
from core.topics.translation.algorithm import witten_bell
from core.topics.translation.corpus import NULL, WORD_BITS, Side, as_one, starts_of

EDGE = NULL  # as a history, the start of a sentence; as a word, its end
UNKNOWN = (1 << WORD_BITS) - 1
RARE, ENDINGS = 10, ("ing", "ed", "ly", "s", "")


class Tally(NamedTuple):
    """How often each key occurs, sorted by key. A last key, above all others, has no count."""

    keys: Array
    counts: Array

    @classmethod
    def of(cls, keys: Array) -> "Tally":
        distinct, counts = np.unique(keys, return_counts=True)
        return cls(np.append(distinct, np.iinfo(np.int64).max), np.append(counts, 0))

    def at(self, keys: Array) -> Array:
        places = np.searchsorted(self.keys, keys)
        return np.where(self.keys[places] == keys, self.counts[places], 0)


def following(history: Array, word: Array) -> Array:
    """A history is its last two words as one number; at the start it is 0."""
    return as_one(_last(history, 1), word)


def _last(history: Array, words: int) -> Array:
    return history & np.int64((1 << words * WORD_BITS) - 1)


class LanguageModel(ABC):
    """A model of the next word."""

    @abstractmethod
    def probability(self, history: Array, word: Array, order: int | None = None) -> Array: ...

    def probabilities(self, words: list[int]) -> Array:
        """The probability of each word of a sentence, and then of its end."""
        text = np.array([EDGE, EDGE, *words, EDGE])
        return self.probability(following(text[:-2], text[1:-1]), text[2:])


class NGramModel(LanguageModel):
    """The counts of n-grams, for each n up to the order."""

    def __init__(self, english: Side, has_null: bool, order: int) -> None:
        self.order = order
        text = english.tokens if has_null else np.insert(english.tokens, starts_of(english.lengths), EDGE)
        words = np.roll(text, -1)
        histories = following(np.where(text == EDGE, EDGE, np.roll(text, 1)), text)
        self.grams = [Tally.of(_last(histories, n) << WORD_BITS | words) for n in range(order)]
        self.histories = [Tally.of(_last(histories, n)) for n in range(order)]
        self.followers = [Tally.of(grams.keys[:-1] >> WORD_BITS) for grams in self.grams]
        self.outcomes = len(self.grams[0].keys)  # with the unknown word

    def counts(self, history: Array, word: Array, n: int) -> tuple[Array, Array, Array]:
        """c(h w), c(h) and T(h), where h is the last n words."""
        h = _last(history, n)
        return self.grams[n].at(h << WORD_BITS | word), self.histories[n].at(h), self.followers[n].at(h)

    def probability(self, history: Array, word: Array, order: int | None = None) -> Array:
        return witten_bell((self.counts(history, word, n) for n in range(order or self.order)), self.outcomes)


class ClassMixture(LanguageModel):
    """The mean of the n-grams of words, and of those in which each rare word is known only by its ending.

    A small text never has "is drinking", but it has "is" before many a word in -ing.
    """

    def __init__(self, english: Side, has_null: bool, order: int) -> None:
        self._ids, size = english.ids, len(english.words)
        self._class_of = np.arange(size + 1)  # The last word stands for the unknown ones.
        self._counts = np.append(english.counts, 1)
        for e in np.flatnonzero(self._counts < RARE):
            if e != EDGE:
                self._class_of[e] = size + ENDINGS.index(_ending(english.words[e] if e < size else ""))
        self._counts = np.maximum(1, self._counts)
        self._totals = np.bincount(self._class_of, self._counts)
        self.words = NGramModel(english, has_null, order)
        self.classes = NGramModel(Side([], self._class_of[english.tokens], english.lengths), has_null, order)

    def class_name(self, word: str) -> str:
        if (e := self._ids.get(word)) is None:
            return "<rare>"
        return word if self._class_of[e] == e else f"<{_ending(word) or 'rare'}>"

    def _place(self, word: Array) -> Array:
        return np.asarray(np.minimum(word, len(self._class_of) - 1))

    def in_classes(self, history: Array, word: Array) -> tuple[Array, Array]:
        u, v, w = (self._class_of[self._place(e)] for e in (history >> WORD_BITS, _last(history, 1), word))
        return following(u, v), w

    def class_counts(self, word: Array) -> tuple[Array, Array]:
        """The count of the word, and that of its class."""
        return self._counts[self._place(word)], self._totals[self._class_of[self._place(word)]]

    def probability(self, history: Array, word: Array, order: int | None = None) -> Array:
        own, total = self.class_counts(word)
        by_class = self.classes.probability(*self.in_classes(history, word), order) * own / total
        return np.asarray((self.words.probability(history, word, order) + by_class) / 2)


def _ending(word: str) -> str:
    return next(ending for ending in ENDINGS if word.endswith(ending))
