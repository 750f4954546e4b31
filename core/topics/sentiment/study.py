"""Training on the documents that a sieve lets through, and scoring on others."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.em import START, Run, State
from core.position import Position
from core.rows import Array
from core.topics.sentiment.classifier import Bag, Classifier
from core.topics.sentiment.corpus import Corpus
from core.topics.sentiment.model import Sentiment
from core.topics.sentiment.scene import Kind, SentimentScene
from core.topics.sentiment.sieve import EVERY_WORD, Sieve, in_objective_sentence
from core.topics.sentiment.sources import tagger_of

FOLDS = 10


class Score(NamedTuple):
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


def sifted(model: Sentiment, corpus: Corpus, tags: Array | None, sieve: Sieve) -> tuple[Array, Array]:
    """For each token: whether its part of speech drops it, and whether its sentence does."""
    by_part = by_sentence = np.zeros(len(corpus.tokens), bool)
    if sieve.parts is not None:
        tagger = tagger_of(model.rows)
        tags = tagger.tag_numbers(corpus.sentences()) if tags is None else tags
        by_part = np.array([*(tag not in sieve.parts for tag in tagger.tags), True])[tags]
    if sieve.drops_objective:
        by_sentence = in_objective_sentence(corpus, model.corpora["subjectivity"])
    return by_part, by_sentence


@lru_cache(8)
def _bag(model: Sentiment, state: State, key: str, sieve: Sieve) -> Bag:
    corpus = model.corpora[key]
    dropped = np.logical_or(*sifted(model, corpus, state.expectation.sums.get(key), sieve))
    return Bag.of(
        len(corpus), corpus.document_of_token, np.where(dropped, -1, corpus.words_in(model.training))
    )


class Study:
    """One model and smoothing, under any sieve."""

    def __init__(
        self, model: Sentiment, state: State, kind: Kind, smoothing: float, folds: int | None
    ) -> None:
        self.model, self._state, self.kind, self.smoothing = model, state, kind, smoothing
        self.folds = 0 if model.test and not folds else min(folds or FOLDS, len(model.training))
        self.scored = model.test if model.test and not self.folds else model.training
        self.scores: dict[Sieve, Score] = {}
        self._classifiers: dict[Sieve, Classifier] = {}

    def bag(self, sieve: Sieve, key: str = "training") -> Bag:
        return _bag(self.model, self._state, key, sieve)

    def classifier(self, sieve: Sieve) -> Classifier:
        if sieve not in self._classifiers:
            training = self.model.training
            self._classifiers[sieve] = Classifier.trained(
                self.kind, self.smoothing, self.bag(sieve), training.labels, training.shape
            )
        return self._classifiers[sieve]

    def fold(self, sieve: Sieve, held_out: Array) -> Array:
        """The answers for these training documents, from a classifier that learned from the others."""
        bag, labels = self.bag(sieve).only(held_out), self.model.training.labels[held_out]
        return self.classifier(sieve).without(bag, labels).decide(bag)

    def scoring(self, sieve: Sieve) -> Iterator[None]:
        """Fills in `scores`, with pauses for the window."""
        if sieve in self.scores:
            return
        classifier = self.classifier(sieve)
        yield
        if not self.folds:
            self.scores[sieve] = Score(self.model.test_labels, classifier.decide(self.bag(sieve, "test")))
            return
        labels = self.model.training.labels
        answers, folds = np.zeros_like(labels), folds_of(labels, self.folds)
        for fold in range(self.folds):
            answers[folds == fold] = self.fold(sieve, folds == fold)
            yield
        self.scores[sieve] = Score(labels, answers)

    def score(self, sieve: Sieve) -> Score:
        for _ in self.scoring(sieve):
            pass
        return self.scores[sieve]

    @property
    def method(self) -> str:
        return f"by {self.folds}-fold cross-validation" if self.folds else "on held-out documents"


_study = lru_cache(4)(Study)


def scene_of(run: Run) -> SentimentScene:
    assert isinstance(run.scene, SentimentScene)
    return run.scene


def model_of(run: Run) -> Sentiment:
    model = run.model(START)
    assert isinstance(model, Sentiment)
    return model


def study_of(run: Run) -> Study:
    scene = scene_of(run)
    return _study(model_of(run), run.state(Position()), scene.model, scene.smoothing, scene.folds)


def sieve_of(scene: SentimentScene) -> Sieve:
    return Sieve(tuple(scene.parts) if scene.only_parts else None, scene.drop_objective)


def sieves(scene: SentimentScene) -> list[Sieve]:
    """Neither switch, each alone, and both."""
    parts = tuple(scene.parts)
    return [EVERY_WORD, Sieve(parts), Sieve(None, True), Sieve(parts, True)]
