"""A scene's documents, and the slow pass that filters and bags their words. EM has no part here."""

import numpy as np

from core.base.errors import InputError, unknown
from core.base.notice import Notice, counted, listed
from core.base.rows import Array, Rows
from core.decoding.tagger import Tagger
from core.em.model import Expectation, Model, Sums
from core.em.parameters import Params
from core.files.punctuation import lacks_stop
from core.topics.sentiment.bag import Bag
from core.topics.sentiment.corpus import Corpus, corpus_of, unlabelled
from core.topics.sentiment.features import Vocabulary, ends_pair, vocabulary_of
from core.topics.sentiment.filters import WordFilter, in_objective_sentence, measured
from core.topics.sentiment.parameters import ClassPriors
from core.topics.sentiment.scene import SentimentScene
from core.topics.sentiment.sources import MAX_CELLS, tagger_of

TAGGING_COST, FEATURE_COST = 25, 5  # of a token, in rows of a mixture
SMALL_COST = 250_000
SCORED = ("training", "test")


def unknown_parts(scene: SentimentScene, rows: Rows) -> list[str]:
    return [part for part in scene.parts if part not in tagger_of(rows).tags]


def size(rows: Rows) -> int:
    """The number of tokens to train and test on."""
    return sum(len(rows.sources[key].arrays["tokens"]) for key in SCORED if key in rows.sources)


def cost(scene: SentimentScene, rows: Rows) -> float:
    passes = sum(FEATURE_COST if any(each.features) else 1 for each in measured(scene))
    return size(rows) * (TAGGING_COST if scene.needs_tags else passes)


def _tag_numbers(tagger: Tagger, corpus: Corpus) -> Array:
    """Each token's tag. A sentence without its stop is tagged as if it had one."""
    sentences = corpus.sentences()
    stopped = [[*words, tagger.stop] if tagger.stop and lacks_stop(words) else words for words in sentences]
    ends = np.cumsum([len(words) for words in stopped], dtype=int)
    is_added = np.array([len(a) > len(b) for a, b in zip(stopped, sentences, strict=True)], bool)
    return np.delete(tagger.tag_numbers(stopped), ends[is_added] - 1)


class Sentiment(Model):
    """The documents. They outlive a change of model, smoothing or input, so it holds none of those."""

    def __init__(self, scene: SentimentScene, rows: Rows) -> None:
        self.corpora = {key: corpus_of(source) for key, source in rows.sources.items() if key != "tagged"}
        self.training, self.test = self.corpora["training"], self.corpora.get("test")
        super().__init__(rows, ClassPriors(self.training))
        self.k = len(self.training.classes)
        self.measured, self.test_labels = measured(scene), self._test_labels()
        self._tags: dict[str, Array] = {}
        if scene.needs_tags and (parts := unknown_parts(scene, rows)):
            known = listed(tagger_of(rows).tags, 50)
            raise InputError(f"the tagger has no tag {parts[0][:30]!r}; it has {known}", where="parts")

    def _test_labels(self) -> Array:
        """The test documents' classes, as the training numbers them."""
        if self.test is None:
            return np.zeros(0, int)
        numbers = {name.casefold(): c for c, name in enumerate(self.training.classes)}
        for name in self.test.classes:
            if name.casefold() not in numbers:
                raise unknown("class", name, self.training.classes, where="test")
        return np.asarray(
            np.array([numbers[name.casefold()] for name in self.test.classes])[self.test.labels]
        )

    def dropped(
        self, corpus: Corpus, word_filter: WordFilter, tags: Array | None = None
    ) -> tuple[Array, Array]:
        """For each token: whether its part of speech drops it, and whether its sentence does."""
        by_part = by_sentence = np.zeros(len(corpus.tokens), bool)
        if word_filter.parts is not None:
            tagger = tagger_of(self.rows)
            tags = _tag_numbers(tagger, corpus) if tags is None else tags
            by_part = np.array([*(tag not in word_filter.parts for tag in tagger.tags), True])[tags]
        if word_filter.drops_objective:
            by_sentence = in_objective_sentence(corpus, self.corpora["subjectivity"])
        return by_part, by_sentence

    def bag(self, key: str, word_filter: WordFilter) -> Bag:
        corpus = self.corpora[key]
        if word_filter.parts is not None and key not in self._tags:
            self._tags[key] = _tag_numbers(tagger_of(self.rows), corpus)
        dropped = np.logical_or(*self.dropped(corpus, word_filter, self._tags.get(key)))
        return self.bag_of(corpus, word_filter, ~dropped)

    def bag_of(self, corpus: Corpus, word_filter: WordFilter, kept: Array) -> Bag:
        """The bag of the features that the kept tokens make."""
        vocabulary, documents = self.vocabulary(word_filter), corpus.document_of_token
        features = np.where(kept, vocabulary.words_of(corpus), -1)
        if word_filter.features.pairs:
            pairs = np.where(ends_pair(corpus, kept), vocabulary.pairs_of(corpus), -1)
            features, documents = np.append(features, pairs), np.tile(documents, 2)
        return Bag.of(len(corpus), documents, features)

    def vocabulary(self, word_filter: WordFilter) -> Vocabulary:
        return vocabulary_of(self.training, word_filter.features)

    def warm_up(self) -> None:
        for word_filter in self.measured:
            self.vocabulary(word_filter).words_of(unlabelled([""]))

    def expect(self, params: Params) -> Expectation:
        """The bags, so that a large corpus is filtered in the worker."""
        width = max(self.vocabulary(word_filter).shape[1] for word_filter in self.measured)
        if self.k * width > MAX_CELLS:
            raise InputError(
                f"{self.k} classes by {width:,} features is over the limit of {MAX_CELLS:,}: "
                "switch pairs or negation off"
            )
        sums = {
            f"{key} {word_filter}": np.array(self.bag(key, word_filter)[1:], np.int32)
            for key in SCORED
            for word_filter in self.measured
            if key in self.corpora
        }
        return Expectation(0, sums)

    def notices(self, params: Params, sums: Sums) -> list[Notice]:
        if self.test is None:
            return []
        seen = set(self.training.texts.tolist())
        repeated = sum(text in seen for text in self.test.texts.tolist())
        message = (
            f"The training has seen {counted(repeated, 'document')} of the test, which flatters the score."
        )
        return [Notice("overlap", message)] if repeated else []
