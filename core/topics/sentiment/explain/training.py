"""What training gives: counts, probabilities and weights. `w` is a word, and `a`, `b` and `c` are classes."""

from functools import cached_property
from math import exp, isfinite

import numpy as np

from core.base.caching import cached_on_first
from core.base.notice import listed
from core.base.rows import Array
from core.explain.formula import (
    ONE,
    TWO,
    Quantity,
    Why,
    call,
)
from core.explain.notation import word
from core.explain.numbers import NoSuchNumberError, quantity
from core.topics.sentiment.classifier import Classifier
from core.topics.sentiment.explain.scores import ScoreNumbers
from core.topics.sentiment.features import Vocabulary
from core.topics.sentiment.filters import filter_of
from core.topics.sentiment.review import log_ratio

NO = r"\text{no}\,"  # before a word that is absent


class TrainingNumbers(ScoreNumbers):
    """The classifier that the scene's settings train, whatever the review."""

    @cached_property
    def classifier(self) -> Classifier:
        return self.experiment.classifier(filter_of(self.scene), self.scene.held_out)

    @property
    def features(self) -> Vocabulary:
        return self.model.vocabulary(filter_of(self.scene))

    @cached_property
    def vocabulary_in_order(self) -> Array:
        words = self.features.alphabetical
        return np.asarray(words[self.classifier.known[words]])

    @property
    def counted_things(self) -> str:
        return "words and pairs" if self.scene.pairs else "words"

    def word(self, w: int) -> str:
        return self.features.name(w)

    def name(self, *ids: int) -> str:
        return self.classes[ids[-1]]

    def tint(self, *ids: int) -> int:
        return ids[-1]

    def _counted(self, symbol: str, value: float, sentence: str, c: int) -> Quantity:
        return self.number(symbol, value, lambda: Why(sentence, source="data"), component=c, decimals=0)

    @quantity
    def all_documents(self) -> Quantity:
        return self.datum("T", self.classifier.documents.sum(), "The training documents.")

    @quantity
    def documents(self, c: int) -> Quantity:
        sentence = f"The training documents that are labelled {self.name(c)[:30]}."
        return self._counted(f"#({self.named(c)})", self.classifier.documents[c], sentence, c)

    @quantity
    def length(self, c: int) -> Quantity:
        once = ", each counted once in a document" if self.scene.model == "binary" else ""
        sentence = f"The {self.counted_things} in the class's documents{once}."
        value = self.classifier.counts[c].sum()
        return self._counted(rf"#(\text{{words}},{self.named(c)})", value, sentence, c)

    @quantity
    def vocabulary(self) -> Quantity:
        sentence = f"The different {self.counted_things} in the training documents."
        return self.datum("V", self.classifier.known.sum(), sentence)

    @quantity
    def smoothing(self) -> Quantity:
        value = self.scene.smoothing
        why = Why("The smoothing, which is added to every count.", source="setting")
        return self.number("α", value, lambda: why, decimals=0 if value.is_integer() else 2)

    @quantity
    def count(self, w: int, c: int) -> Quantity:
        def why() -> Why:
            bag = self.experiment.bag(filter_of(self.scene))
            having = bag.document[bag.word == w]
            counted = (self.model.training.labels == c) & ~self.experiment.fold_of(self.scene.held_out)
            having = having[counted[having]] + 1
            where = f"{'numbers' if len(having) > 1 else 'number'} {listed(having, 6)}"
            if not len(having):
                sentence = "No document of the class has it."
            elif self.scene.model == "multinomial":
                sentence = f"Its uses in the class's documents: in {where}."
            else:
                sentence = f"The class's documents with it: {where}."
            return Why(sentence, source="data")

        symbol = f"#({word(self.word(w))},{self.named(c)})"
        return self.number(symbol, self.classifier.counts[c, w], why, component=c, decimals=0)

    @quantity
    def class_prior(self, c: int) -> Quantity:
        return self._prior(c)

    @quantity
    def prior(self, *ids: int) -> Quantity:
        return self._prior(ids[-1])

    def _prior(self, c: int) -> Quantity:
        def why() -> Why:
            sentence = "Before any word is read: the class's share of the training documents."
            return Why(sentence, self.documents(c) / self.all_documents())

        return self.factor((c,), f"P({self.named(c)})", self.classifier.log_priors[c], why)

    @quantity
    def chance(self, w: int, c: int) -> Quantity:
        if not self.classifier.known[w]:
            raise NoSuchNumberError("the word is not in the vocabulary")

        def why() -> Why:
            if not self.classifier.denominators[c]:
                return Why(
                    "The switches leave this class no words, and nothing is smoothed.", source="setting"
                )
            if self.scene.model == "bernoulli":
                whole, things = self.documents(c) + TWO * self.smoothing(), "documents that have this word"
            else:
                whole = self.length(c) + self.smoothing() * self.vocabulary()
                things = "words that are this one"
            sentence = f"The share of the class's {things}{', smoothed' if self.scene.smoothing else ''}."
            if not self.classifier.counts[c, w] + self.scene.smoothing:
                sentence = "The class never had this word, so without smoothing it never can."
            return Why(sentence, (self.count(w, c) + self.smoothing()) / whole)

        symbol = rf"P({word(self.word(w))}\,|\,{self.named(c)})"
        return self.factor((w, c), symbol, self.classifier.log_present[c, w], why)

    @quantity
    def lack(self, w: int, c: int) -> Quantity:
        if self.scene.model != "bernoulli" or not self.classifier.known[w]:
            raise NoSuchNumberError("its absence is no evidence")

        def why() -> Why:
            sentence = "How likely a document of the class is to lack this word."
            if exp(self.classifier.log_absent[c, w]) > 1e-6:
                return Why(sentence, ONE - self.chance(w, c))
            lacking = self.documents(c) - self.count(w, c) + self.smoothing()  # Rounding would lose it.
            return Why(sentence, lacking / (self.documents(c) + TWO * self.smoothing()))

        symbol = rf"P({NO}{word(self.word(w))}\,|\,{self.named(c)})"
        return self.factor((w, c), symbol, self.classifier.log_absent[c, w], why)

    def weights(self, a: int, b: int, present: bool) -> Array:
        logs = self.classifier.log_present if present else self.classifier.log_absent
        return log_ratio(logs[a], logs[b])

    @quantity
    def weight(self, w: int, a: int, b: int, present: int) -> Quantity:
        """How far a word, or its absence, moves the log-odds of `a` against `b`."""
        ours, theirs = ((self.chance if present else self.lack)(w, c) for c in (a, b))
        value = finite(float(ours.log or 0) - float(theirs.log or 0))

        def why() -> Why:
            subject = f"{'' if present else 'The lack of '}“{self.word(w)[:24]}”"
            favoured = self.name(a if value > 0 else b)[:24] if abs(value) > 1e-9 else "neither"
            return Why(f"{subject} speaks for {favoured}.", call("ln", ours / theirs))

        symbol = f"Δ({'' if present else NO}{word(self.word(w))})"
        return self.number(symbol, value, why, decimals=2 if present else 3)

    def evidence_of(self, w: int, a: int, b: int, present: int = 1) -> Quantity:
        """The weight; or if that is infinite, the probability that is zero."""
        logs = (self.classifier.log_present if present else self.classifier.log_absent)[[a, b], w]
        if np.isfinite(logs).all():
            return self.weight(w, a, b, present)
        return (self.chance if present else self.lack)(w, (a, b)[logs.argmin()])

    def contest(self, w: int) -> tuple[int, int]:
        """The class that a word favours most, and the next."""
        a, b = np.argsort(-self.classifier.log_present[:, w], kind="stable")[:2].tolist()
        return a, b

    def telling(self, c: int) -> Array:
        """The words that favour this class over every other, most telling first."""
        return _telling(self.classifier, c)


def finite(value: float) -> float:
    """An infinite log-odds is drawn as a sign, and explained by the probability that is zero."""
    if not isfinite(value):
        raise NoSuchNumberError("a probability in it is zero")
    return float(value)


@cached_on_first(8)
def _telling(classifier: Classifier, c: int) -> Array:
    logs = classifier.log_present
    margins = log_ratio(logs[c], np.delete(logs, c, axis=0).max(axis=0))
    words = np.flatnonzero(margins > 1e-9)
    return words[np.lexsort((-classifier.counts[c, words], -margins[words].round(9)))]
