"""Parallel text as arrays of word numbers, so that an E-step needs no loop.

A link joins one foreign word of a pair to one of its English words. A cell is an entry t(f | e) of the
table. Only words that meet in some pair have a cell, so the table is a flat array.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from core.base.caching import cached_on_first
from core.base.devanagari import Devanagari
from core.base.errors import InputError
from core.base.rows import Array, Source, text_array
from core.files.punctuation import usual_stop
from core.topics.translation.table import BAR

NULL = 0  # the English word that stands before every sentence; its spelling is ""
WORD_BITS, LINK_BITS = 19, 25  # two words and a link fit in one integer


def sides(pair: str) -> tuple[list[str], list[str]]:
    foreign, _, english = pair.partition(BAR)
    return foreign.split(), english.split()


def as_one(first: Array, second: Array) -> Array:
    """Two words as one number. That takes 64 bits, even where an index has 32."""
    return np.asarray(np.asarray(first, np.int64) << WORD_BITS | second)


def starts_of(lengths: Array) -> Array:
    starts: Array = np.cumsum(lengths) - lengths
    return starts


def ranges(starts: Array, lengths: Array) -> Array:
    """range(start, start + length) for each, end to end."""
    joined: Array = np.repeat(starts - starts_of(lengths), lengths)
    joined += np.arange(len(joined))
    return joined


def add_up(places: Array, values: Array, size: int) -> Array:
    return np.bincount(places, values, size).astype(float, copy=False)


class Side:
    """One language's sentences, end to end."""

    def __init__(self, words: list[str], tokens: Array, lengths: Array) -> None:
        self.words, self.tokens, self.lengths = words, tokens, lengths

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def counts(self) -> Array:
        return np.bincount(self.tokens, minlength=len(self.words))

    @cached_property
    def present(self) -> Array:
        return np.flatnonzero(self.counts)

    @cached_property
    def stop(self) -> str:
        """The punctuation in which its sentences usually end, if they do."""
        lasts = np.bincount(self.tokens[self.lengths.cumsum() - 1])
        return usual_stop({self.words[word]: int(lasts[word]) for word in np.flatnonzero(lasts)})

    @cached_property
    def devanagari(self) -> Devanagari:
        return Devanagari(self.words, self.counts)

    def having(self, word: int) -> tuple[Array, Array]:
        """The sentences in which it occurs, and how often in each."""
        sentences = np.searchsorted(self.lengths.cumsum(), np.flatnonzero(self.tokens == word), "right")
        return np.unique(sentences, return_counts=True)

    def adding(self, sentences: Sequence[str]) -> "Side":
        """This side with more sentences. Single blanks part words, so a blank at the start is NULL."""
        ids = defaultdict(count(len(self.words)).__next__, self.ids)
        tokens = np.fromiter(
            map(ids.__getitem__, chain.from_iterable(s.split(" ") for s in sentences)), np.intp
        )
        if len(ids) >= (limit := 500_000):
            raise InputError(f"the limit is {limit:,} different words in a language")
        lengths = np.array([sentence.count(" ") + 1 for sentence in sentences], np.intp)
        return Side(list(ids), np.append(self.tokens, tokens), np.append(self.lengths, lengths))

    def taking(self, sentences: Array, skip: int = 0) -> "Side":
        """Those sentences, each without its first `skip` words."""
        lengths = self.lengths[sentences] - skip
        return Side(
            self.words, self.tokens[ranges(starts_of(self.lengths)[sentences] + skip, lengths)], lengths
        )


def link_keys(foreign: Side, english: Side) -> Array:
    """The two words of every link as one number, by pair, then foreign word, then English word."""
    widths = np.repeat(english.lengths, foreign.lengths)
    places = ranges(np.repeat(starts_of(english.lengths), foreign.lengths), widths)
    keys: Array = english.tokens.astype(np.int64, copy=False)[places]
    keys |= np.repeat(foreign.tokens.astype(np.int64, copy=False) << WORD_BITS, widths)
    return keys


def _firsts(ordered: Array) -> Array:
    return np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)]


class Links(NamedTuple):
    """Every link of a text, by pair, then foreign word, then English word."""

    cells: Array  # of each link
    widths: Array  # for each foreign word of the text, how many links it has
    starts: Array  # and where they begin


class Corpus:
    """Every pair that a run has at any step, so that cells keep their places through edits."""

    def __init__(self, foreign: Side, english: Side, keys: Array) -> None:
        self.foreign, self.english, self.keys = foreign, english, keys

    @classmethod
    def empty(cls) -> "Corpus":
        none = np.zeros(0, np.intp)
        return cls(Side([], none, none), Side([""], none, none), np.zeros(0, np.int64))

    def adding(self, pairs: Sequence[tuple[str, str]]) -> "Corpus":
        foreign = self.foreign.adding([f for f, _ in pairs])
        english = self.english.adding([f" {e}".rstrip() for _, e in pairs])
        new = np.arange(len(self.foreign.lengths), len(foreign.lengths))
        keys = np.append(self.keys, link_keys(foreign.taking(new), english.taking(new)))
        keys.sort()
        return Corpus(foreign, english, keys[_firsts(keys)])

    def packed(self) -> dict[str, Array]:
        """The corpus as arrays, which a worker can send to the window."""
        arrays = {"keys": self.keys}
        for name, side in (("f", self.foreign), ("e", self.english)):
            arrays |= {
                name: text_array(side.words),
                f"{name} tokens": side.tokens,
                f"{name} lengths": side.lengths,
            }
        return arrays

    @cached_property
    def cell_english(self) -> Array:
        return (self.keys & (1 << WORD_BITS) - 1).astype(np.intp, copy=False)

    @cached_property
    def cell_foreign(self) -> Array:
        return (self.keys >> WORD_BITS).astype(np.intp, copy=False)

    def cell(self, f: int, e: int) -> int | None:
        place = int(np.searchsorted(self.keys, key := f << WORD_BITS | e))
        return place if place < len(self.keys) and self.keys[place] == key else None

    def cells(self, foreign: list[int], english: list[int]) -> Array:
        """The cells of one pair's words, by foreign word and then English word."""
        return np.searchsorted(self.keys, as_one(np.array(foreign)[:, None], np.array(english)))

    def cells_of(self, f: int) -> slice:
        return slice(*np.searchsorted(self.keys, [f << WORD_BITS, f + 1 << WORD_BITS]))

    @cached_on_first(64)
    def cells_of_english(self, e: int) -> Array:
        return np.flatnonzero(self.cell_english == e)

    def links(self, foreign: Side, english: Side) -> Links:
        keys = link_keys(foreign, english)
        # Sorting each key with its place attached is several times quicker than argsort or a search.
        keys <<= LINK_BITS
        keys |= np.arange(len(keys))
        keys.sort()
        places = keys & (1 << LINK_BITS) - 1
        keys >>= LINK_BITS
        firsts, cells = _firsts(keys), np.empty(len(keys), np.intp)
        cells[places] = np.searchsorted(self.keys, keys[firsts])[firsts.cumsum() - 1]
        widths = np.repeat(english.lengths, foreign.lengths)
        return Links(cells, widths, starts_of(widths))


@cached_on_first(2)
def corpus_of(source: Source, more: tuple[str, ...]) -> Corpus:
    arrays = source.arrays
    f, e = (Side(arrays[n].tolist(), arrays[f"{n} tokens"], arrays[f"{n} lengths"]) for n in "fe")
    corpus = Corpus(f, e, arrays["keys"])
    return corpus.adding([(" ".join(f), " ".join(e)) for f, e in map(sides, more)]) if more else corpus


class Slots:
    """Where Model 2's a(i | j, l, m) lies in a flat array: an m-by-l block for each pair of lengths."""

    def __init__(self, m: Array, width: Array) -> None:
        """`width` is l, with NULL if that is used."""
        self.shapes = np.unique(m << WORD_BITS | width)
        m, width = self.shapes >> WORD_BITS, self.shapes & (1 << WORD_BITS) - 1
        self.blocks = starts_of(m * width)
        self.widths = np.repeat(width, m)  # of each distribution

    def block(self, m: Array | int, width: Array | int) -> Array:
        starts: Array = self.blocks[np.searchsorted(self.shapes, m << WORD_BITS | width)]
        return starts

    @property
    def lengths(self) -> list[tuple[int, int]]:
        """m and the width of each block, in order."""
        return [divmod(shape, 1 << WORD_BITS) for shape in self.shapes.tolist()]

    def place(self, slot: int) -> tuple[int, int, int, int]:
        """Its m, width, j and i."""
        block = int(np.searchsorted(self.blocks, slot, "right")) - 1
        m, width = self.lengths[block]
        return m, width, *divmod(slot - int(self.blocks[block]), width)

    @property
    def firsts(self) -> Array:
        """True for the first slot of each distribution."""
        return np.asarray(ranges(0 * self.widths, self.widths) == 0)

    def uniform(self) -> Array:
        return np.repeat(1 / self.widths, self.widths)

    def totals(self, values: Array) -> Array:
        """For each slot, the sum over its distribution."""
        return np.repeat(np.add.reduceat(values, starts_of(self.widths)), self.widths)
