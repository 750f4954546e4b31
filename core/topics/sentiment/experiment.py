"""Training on the documents that a filter lets through, and scoring on others."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

import numpy as np

from core.base.caching import cached_on_first
from core.base.rows import Array
from core.em.model import State
from core.em.position import Position
from core.em.run import Run
from core.topics.sentiment.bag import Bag
from core.topics.sentiment.classifier import Classifier
from core.topics.sentiment.filters import WordFilter
from core.topics.sentiment.model import Sentiment
from core.topics.sentiment.scene import Kind, SentimentScene

FOLDS = 10


class Score(NamedTuple):
    """Each scored document's true class, and the classifier's answer."""

    labels: Array
    answers: Array  # -1 where no class was possible

    @property
    def is_right(self) -> Array:
        return np.asarray(self.labels == self.answers)

    def confusion(self, k: int) -> Array:
        """The true class by the answer. A last column is for no answer."""
        cells = self.labels * (k + 1) + self.answers % (k + 1)
        return np.bincount(cells, minlength=k * (k + 1)).reshape(k, k + 1)

    def against(self, other: "Score") -> tuple[int, int]:
        """How many documents only this gets right, and how many only the other."""
        return int((self.is_right & ~other.is_right).sum()), int((other.is_right & ~self.is_right).sum())


def folds_of(labels: Array, folds: int) -> Array:
    """Each class's documents are dealt out in turn, so every fold has its share and nothing is random."""
    return np.asarray(np.argsort(np.argsort(labels, kind="stable")) % folds)


@cached_on_first(8)
def _bag(model: Sentiment, state: State, key: str, word_filter: WordFilter) -> Bag:
    columns = state.expectation.sums.get(f"{key} {word_filter}")
    return model.bag(key, word_filter) if columns is None else Bag(len(model.corpora[key]), *columns)


def _deciding(classifier: Classifier, bag: Bag) -> Generator[None, None, Array]:
    answers = []
    for batch in bag.batches():
        yield
        answers.append(classifier.decide(batch))
    return np.concatenate(answers)


class Experiment:
    """Trains and scores one model with one smoothing, under any filter."""

    def __init__(
        self, model: Sentiment, state: State, kind: Kind, smoothing: float, folds: int | None
    ) -> None:
        self.model, self._state, self.kind, self.smoothing = model, state, kind, smoothing
        self.folds = 0 if model.test and not folds else min(folds or FOLDS, len(model.training))
        self.scored = model.test if model.test and not self.folds else model.training
        self.labels = model.training.labels if self.folds else model.test_labels  # of the scored documents
        self.scores: dict[WordFilter, Score] = {}
        self._classifiers: dict[tuple[WordFilter, int | None], Classifier] = {}

    def bag(self, word_filter: WordFilter, key: str = "training") -> Bag:
        return _bag(self.model, self._state, key, word_filter)

    def fold_of(self, document: int | None) -> Array:
        """True for each training document that is left out along with this one, which counts from 1."""
        labels = self.model.training.labels
        if not (document and self.folds and document <= len(labels)):
            return np.zeros(len(labels), bool)
        folds = folds_of(labels, self.folds)
        return np.asarray(folds == folds[document - 1])

    def classifier(self, word_filter: WordFilter, held_out: int | None = None) -> Classifier:
        """The classifier trained on all the documents, or on all but the fold of document `held_out`."""
        if (word_filter, held_out) not in self._classifiers:
            bag, training = self.bag(word_filter), self.model.training
            if held_out:
                fold = self.fold_of(held_out)
                made = self.classifier(word_filter).without(bag.only(fold), training.labels[fold])
            else:
                shape = self.model.vocabulary(word_filter).shape
                made = Classifier.trained(self.kind, self.smoothing, bag, training.labels, shape)
            self._classifiers = {
                key: old for key, old in self._classifiers.items() if key[1] in (None, held_out)
            }
            self._classifiers[word_filter, held_out] = made
        return self._classifiers[word_filter, held_out]

    def scoring(self, word_filter: WordFilter) -> Iterator[None]:
        """Fills in `scores`, with pauses for the window."""
        if word_filter in self.scores:
            return
        classifier = self.classifier(word_filter)
        yield
        if not self.folds:
            answers = yield from _deciding(classifier, self.bag(word_filter, "test"))
            self.scores[word_filter] = Score(self.labels, answers)
            return
        labels = self.labels
        answers, folds = np.zeros_like(labels), folds_of(labels, self.folds)
        for fold in range(self.folds):
            bag = self.bag(word_filter).only(chosen := folds == fold)
            yield
            trained_on_others = classifier.without(bag, labels[chosen])
            answers[chosen] = yield from _deciding(trained_on_others, bag)
        self.scores[word_filter] = Score(labels, answers)

    def score(self, word_filter: WordFilter) -> Score:
        for _ in self.scoring(word_filter):
            pass
        return self.scores[word_filter]

    @property
    def method(self) -> str:
        return f"by {self.folds}-fold cross-validation" if self.folds else "on held-out documents"


_experiment = cached_on_first(4)(Experiment)


def experiment_of(run: Run) -> Experiment:
    scene = run.scene_as(SentimentScene)
    return _experiment(
        run.model_as(Sentiment), run.state(Position()), scene.model, scene.smoothing, scene.folds
    )
