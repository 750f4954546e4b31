"""Naive Bayes: given its class, a document's words are independent. Training is counting.

bernoulli    each word of the vocabulary is present or absent, and both are evidence
multinomial  each word of the document is drawn from its class's distribution
binary       the same, but a word counts only once in a document
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from core.algorithms.mixture import ln
from core.ranking import TIE
from core.rows import Array
from core.topics.sentiment.scene import Kind

ENTRIES_A_PIECE = 100_000


class Bag(NamedTuple):
    """Documents without their word order: an entry for each word that a document has, by document."""

    size: int  # the number of documents
    document: Array
    word: Array
    times: Array

    @classmethod
    def of(cls, size: int, documents: Array, words: Array) -> Self:
        """From the document and the word of each token. A word of -1 is left out."""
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

    def pieces(self) -> Iterator["Bag"]:
        """Its documents in order, about ENTRIES_A_PIECE at a time."""
        starts = self.document[ENTRIES_A_PIECE::ENTRIES_A_PIECE]
        edges = np.searchsorted(self.document, starts).tolist()
        for (first, end), (begin, stop) in zip(
            pairwise([0, *starts.tolist(), self.size]), pairwise([0, *edges, None]), strict=True
        ):
            part = slice(begin, stop)
            yield Bag(end - first, self.document[part] - first, self.word[part], self.times[part])

    def features(self, kind: Kind) -> Array:
        return self.times if kind == "multinomial" else np.ones_like(self.times)

    def sums(self, values: Array) -> Array:
        """For each document, the sum of its entries' values."""
        return np.bincount(self.document, values, self.size).astype(float)


@dataclass(frozen=True, eq=False)
class Classifier:
    kind: Kind
    smoothing: float
    documents: Array  # in each class
    counts: Array  # by class and word: of the documents that have it, or for multinomial, of its uses

    @classmethod
    def trained(cls, kind: Kind, smoothing: float, bag: Bag, labels: Array, shape: tuple[int, int]) -> Self:
        """`shape` is the number of classes and of words."""
        cells = labels[bag.document].astype(np.int64) * shape[1] + bag.word
        counts = np.bincount(cells, bag.features(kind), shape[0] * shape[1]).reshape(shape)
        return cls(kind, smoothing, np.bincount(labels, minlength=shape[0]), counts)

    def without(self, bag: Bag, labels: Array) -> "Classifier":
        """As if it had never seen these documents."""
        part = Classifier.trained(self.kind, self.smoothing, bag, labels, self.counts.shape)
        return Classifier(
            self.kind, self.smoothing, self.documents - part.documents, self.counts - part.counts
        )

    @cached_property
    def known(self) -> Array:
        """True for each word of the vocabulary. Any other is left out."""
        return np.asarray(self.counts.any(axis=0))

    @cached_property
    def log_priors(self) -> Array:
        return ln(self.documents / self.documents.sum())

    @cached_property
    def denominators(self) -> Array:
        if self.kind == "bernoulli":
            return self.documents + 2 * self.smoothing
        return np.asarray(self.counts.sum(axis=1) + self.smoothing * self.known.sum())

    def _log_share(self, counts: Array) -> Array:
        whole = np.where(self.denominators > 0, self.denominators, 1)  # Nothing out of nothing is 0.
        return np.where(self.known, ln(counts + self.smoothing) - np.log(whole)[:, None], 0)

    @cached_property
    def log_present(self) -> Array:
        """ln P(word | class)."""
        return self._log_share(self.counts)

    @cached_property
    def log_absent(self) -> Array:
        """ln P(no word | class). Only the Bernoulli model takes that for evidence."""
        if self.kind != "bernoulli":
            return np.zeros(self.counts.shape)
        return self._log_share(self.documents[:, None] - self.counts)

    def log_likelihoods(self, bag: Bag) -> Array:
        """ln P(document | class), by document and class."""
        features = bag.features(self.kind)
        present = np.column_stack([bag.sums(features * logs[bag.word]) for logs in self.log_present])
        if self.kind != "bernoulli":
            return present
        return np.asarray(present + np.column_stack([_of_absent(bag, logs) for logs in self.log_absent]))

    def decide(self, bag: Bag) -> Array:
        """The best class of each document: of equals the first, and -1 if none is possible."""
        products = self.log_priors + self.log_likelihoods(bag)
        best = products.max(axis=1, keepdims=True)
        return np.where(best[:, 0] > -np.inf, (products >= best - TIE).argmax(axis=1), -1)


def _of_absent(bag: Bag, logs: Array) -> Array:
    """The sum over each document's absent words, as that over all words less that over its own."""
    needed = np.isneginf(logs)  # Unsmoothed, a word that every document of the class had.
    finite = np.where(needed, 0, logs)
    lacks_one = bag.sums(needed[bag.word]) < needed.sum()
    return np.where(lacks_one, -np.inf, finite.sum() - bag.sums(finite[bag.word]))
