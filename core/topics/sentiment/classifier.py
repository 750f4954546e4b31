"""Naive Bayes as trained on some documents: their counts, and what `algorithm.py` makes of them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from core.algorithms.mixture import ln
from core.base.rows import Array
from core.decoding.ranking import TIE
from core.topics.sentiment import algorithm, tuned_scoring
from core.topics.sentiment.bag import Bag
from core.topics.sentiment.scene import Kind

# Up to so many documents, and counts by class and word, each document is scored by itself.
FEW_DOCUMENTS, FEW_COUNTS = 200, 20_000


@dataclass(frozen=True, eq=False)
class Classifier:
    """One of the three models, with its counts."""

    kind: Kind
    smoothing: float
    documents: Array  # in each class
    counts: Array  # by class and word: of the documents that have it, or for multinomial, of its uses

    @classmethod
    def trained(cls, kind: Kind, smoothing: float, bag: Bag, labels: Array, shape: tuple[int, int]) -> Self:
        """`shape` is the number of classes and of words."""
        labels, once = labels.astype(np.intp), kind != "multinomial"
        return cls(kind, smoothing, *algorithm.count_words(bag.entries, labels, shape, once))

    def without(self, bag: Bag, labels: Array) -> "Classifier":
        """The classifier as if it had never seen these documents."""
        part = Classifier.trained(self.kind, self.smoothing, bag, labels, self.counts.shape)
        return Classifier(
            self.kind, self.smoothing, self.documents - part.documents, self.counts - part.counts
        )

    @cached_property
    def known(self) -> Array:
        """True for each word of the vocabulary. Any other is left out."""
        return np.asarray(self.counts.any(axis=0))

    @property
    def training_arguments(self) -> tuple[Array, Array, float]:
        return self.documents, self.counts.compress(self.known, axis=1), float(self.smoothing)

    @cached_property
    def parameters(self) -> tuple[Array, ...]:
        """P(class), P(word | class), and in the Bernoulli model P(no word | class)."""
        train = algorithm.train_bernoulli if self.kind == "bernoulli" else algorithm.train_multinomial
        prior, *tables = train(*self.training_arguments)
        return prior, *map(self._for_every_word, tables)

    def _for_every_word(self, table: Array) -> Array:
        """A word outside the vocabulary has a factor of 1."""
        factors = np.ones(self.counts.shape)
        factors[:, self.known] = table
        return factors

    @cached_property
    def log_priors(self) -> Array:
        return ln(self.parameters[0])

    @cached_property
    def denominators(self) -> Array:
        if self.kind == "bernoulli":
            return self.documents + 2 * self.smoothing
        return np.asarray(self.counts.sum(axis=1) + self.smoothing * self.known.sum())

    @cached_property
    def log_present(self) -> Array:
        """ln P(word | class)."""
        return ln(self.parameters[1])

    @cached_property
    def log_absent(self) -> Array:
        """ln P(no word | class). Only the Bernoulli model takes that for evidence."""
        if self.kind != "bernoulli":
            return np.zeros(self.counts.shape)
        return ln(self.parameters[2])

    @property
    def scoring_function(self) -> Callable[..., tuple[Array, Array]]:
        """It takes a document's words, and then the parameters."""
        return algorithm.score_bernoulli if self.kind == "bernoulli" else algorithm.score_multinomial

    def log_likelihoods(self, bag: Bag) -> Array:
        """ln P(document | class), by document and class."""
        is_small = bag.size <= FEW_DOCUMENTS and self.counts.size <= FEW_COUNTS
        return self.one_by_one(bag) if is_small else self.all_at_once(bag)

    def one_by_one(self, bag: Bag) -> Array:
        logs, times = np.zeros((bag.size, len(self.documents))), self._times_counted(bag)
        for d, (first, end) in enumerate(pairwise(np.searchsorted(bag.document, np.arange(bag.size + 1)))):
            words = np.repeat(bag.word[first:end], times[first:end])
            logs[d], _ = self.scoring_function(words, *self.parameters)
        return logs

    def all_at_once(self, bag: Bag) -> Array:
        if self.kind == "bernoulli":
            return tuned_scoring.bernoulli(bag, self.log_present, self.log_absent)
        return tuned_scoring.multinomial(bag, self._times_counted(bag), self.log_present)

    def _times_counted(self, bag: Bag) -> Array:
        return bag.times if self.kind == "multinomial" else np.ones_like(bag.times)

    def decide(self, bag: Bag) -> Array:
        """The best class of each document: of equals the first, and -1 if none is possible."""
        products = self.log_priors + self.log_likelihoods(bag)
        best = products.max(axis=1, keepdims=True)
        return np.where(best[:, 0] > -np.inf, (products >= best - TIE).argmax(axis=1), -1)
