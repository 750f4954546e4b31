"""The bag of words."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from core.base.rows import Array

ENTRIES_A_BATCH = 100_000


class Bag(NamedTuple):
    """Documents without their word order: an entry for each word that a document has, by document."""

    size: int  # the number of documents
    document: Array
    word: Array
    times: Array

    @classmethod
    def of(cls, size: int, documents: Array, words: Array) -> Self:
        """Makes a bag from the document and the word of each token. A word of -1 is left out."""
        width = int(words.max(initial=0)) + 1
        kind = np.int32 if size * width < 2**31 else np.int64  # The shorter sorts twice as fast.
        pairs = np.sort((documents.astype(kind) * width + words)[words >= 0])
        firsts = np.flatnonzero(np.diff(pairs, prepend=kind(-1)))
        document, word = np.divmod(pairs[firsts], width)
        return cls(size, document, word, np.diff(firsts, append=len(pairs)))

    def only(self, chosen: Array) -> "Bag":
        """`chosen` is true or false for each document. Those that are left are numbered afresh."""
        kept, numbers = np.flatnonzero(chosen[self.document]), np.cumsum(chosen) - 1
        return Bag(int(chosen.sum()), numbers[self.document[kept]], self.word[kept], self.times[kept])

    def batches(self) -> Iterator["Bag"]:
        """Its documents in order, about ENTRIES_A_BATCH at a time."""
        starts = self.document[ENTRIES_A_BATCH::ENTRIES_A_BATCH]
        edges = np.searchsorted(self.document, starts).tolist()
        for (first, end), (begin, stop) in zip(
            pairwise([0, *starts.tolist(), self.size]), pairwise([0, *edges, None]), strict=True
        ):
            part = slice(begin, stop)
            yield Bag(end - first, self.document[part] - first, self.word[part], self.times[part])

    @property
    def entries(self) -> tuple[Array, Array, Array]:
        return self.document, self.word, self.times

    def sums(self, values: Array) -> Array:
        """For each document, the sum of its entries' values."""
        return np.bincount(self.document, values, self.size).astype(float)
