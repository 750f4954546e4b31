"""The lecture's two improvements. Each leaves words out before the classifier sees them."""

from typing import NamedTuple

import numpy as np

from core.base.caching import cached_on_first
from core.base.rows import Array
from core.topics.sentiment.bag import Bag
from core.topics.sentiment.classifier import Classifier
from core.topics.sentiment.corpus import Corpus
from core.topics.sentiment.features import Features
from core.topics.sentiment.scene import FEATURES, IMPROVEMENT_CHOICES, SWITCHES, SentimentScene
from core.topics.sentiment.sources import OBJECTIVE


class WordFilter(NamedTuple):
    """Which words reach the classifier, and as what features."""

    parts: tuple[str, ...] | None = None  # the parts of speech to keep; None keeps all
    drops_objective: bool = False
    features: Features = Features()

    @property
    def name(self) -> str:
        phrases = []
        if self.parts is not None:
            phrases.append(f"only {' '.join(self.parts)}" if self.parts else "no words")
        if self.drops_objective:
            phrases.append("no objective sentences")
        return ", ".join([*phrases, *self.features.names]) or "every word"


def filter_of(scene: SentimentScene, switches: int | None = None) -> WordFilter:
    """The filter for the scene's switches, unless others are given."""
    on = {
        key: bool((scene.switches if switches is None else switches) & bit) for key, bit in SWITCHES.items()
    }
    parts = tuple(scene.parts) if on["only_parts"] else None
    return WordFilter(parts, on["drop_objective"], Features(*(on[key] for key in FEATURES)))


def comparisons(scene: SentimentScene) -> list[tuple[int, int]]:
    """The switches after and before each thing that is on: the improvements, and each feature."""
    now, plain = scene.switches, scene.unimproved
    improved = [(plain + s, plain) for s in range(1, IMPROVEMENT_CHOICES) if scene.measure or now & s == s]
    return improved + [(now, now - SWITCHES[key]) for key in FEATURES if getattr(scene, key)]


def measured(scene: SentimentScene) -> tuple[WordFilter, ...]:
    """The filters that a run passes the documents through."""
    switches = {scene.switches}.union(*comparisons(scene))
    return tuple(filter_of(scene, s) for s in sorted(switches))


@cached_on_first(1)
def _second_classifier(sentences: Corpus) -> Classifier:
    bag = Bag.of(len(sentences), sentences.document_of_token, sentences.word_of_token)
    return Classifier.trained("multinomial", 1, bag, sentences.labels, sentences.shape)


@cached_on_first(1)
def in_objective_sentence(corpus: Corpus, subjectivity: Corpus) -> Array:
    """Whether each token is in one. A sentence with no word that the second classifier knows is not."""
    sentences = corpus.sentence_of_token
    bag = Bag.of(int(sentences.max(initial=-1)) + 1, sentences, corpus.words_in(subjectivity))
    is_objective = np.array([name.lower() in OBJECTIVE for name in subjectivity.classes])
    dropped = is_objective[_second_classifier(subjectivity).decide(bag)] & (bag.sums(bag.times) > 0)
    return np.asarray(dropped[sentences])
