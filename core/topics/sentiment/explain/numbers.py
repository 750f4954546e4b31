"""Sentiment's numbers: the training, a review, and that review under other switches.

In ids, everything counts from 0.

i, step   a line of the input, and one of its steps
w         a word's number
a, b, c   classes
s         the switches, as in a scene's `switches`
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property
from math import exp, isfinite

import numpy as np

from core.base.caching import cached_on_first
from core.base.notice import listed
from core.base.rows import Array
from core.decoding.ranking import Ranking
from core.explain.formula import (
    ONE,
    TERMS_KEPT,
    TWO,
    Constant,
    Expression,
    Quantity,
    Why,
    call,
    log_sum,
    long_sum,
)
from core.explain.notation import word
from core.explain.numbers import NoSuchNumberError, quantity
from core.topics.sentiment.classifier import Classifier
from core.topics.sentiment.explain.scores import ScoreNumbers
from core.topics.sentiment.features import Vocabulary
from core.topics.sentiment.filters import filter_of
from core.topics.sentiment.review import Review, log_ratio, review_of
from core.topics.sentiment.stages import shown_lines

NO = r"\text{no}\,"  # before a word that is absent

LEFT_OUT = {
    "unknown": "The training never saw this word, so it is left out.",
    "repeated": "This word has been counted already: here it is only present or absent.",
}


class SentimentNumbers(ScoreNumbers):
    """The numbers of a classifier and its input at one step."""

    # The classifier that the scene's settings train, whatever the review.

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

    # What the trained classifier makes of each line of the input.

    @cached_property
    def lines(self) -> list[str]:
        return shown_lines(self.run)

    @property
    def line(self) -> int:
        """The line of the input that the position is in."""
        return min(self.position.stage.line, len(self.lines) - 1)

    @property
    def part(self) -> str:
        """The kind of stage, such as word or product. It is empty before the first stage."""
        return self.position.stage.part

    @property
    def step(self) -> int:
        """How far the review on show has been read: 0 at the prior, and -1 before it."""
        review = self.review(self.line)
        if self.part == "word":
            return bisect_left(review.places, self.position.stage.place)
        return review.last if self.part else -1

    @cached_property
    def document(self) -> int | None:
        """Which of the scored documents the review on show is, if it is one."""
        same = np.flatnonzero(self.experiment.scored.texts == self.lines[self.line]).tolist()
        return next((d for d in same if d + 1 == self.scene.held_out), same[0] if same else None)

    def review(self, i: int) -> Review:
        return review_of(self.model, self.classifier, filter_of(self.scene), self.lines[i])

    @property
    def is_blank(self) -> bool:
        """Whether no review has been typed."""
        return not self.review(self.line).tokens

    def ranking(self, *question: int) -> Ranking:
        likelihoods = self.review(question[0]).log_likelihoods
        return Ranking(self.classes, self.classifier.log_priors, likelihoods, self.scene.without)

    @property
    def rival(self) -> int | None:
        return self.scene.rival_among(self.classes)

    def pair(self, i: int) -> tuple[int, int]:
        """The two classes to compare: the best, and the one asked about or the next best."""
        best, *others = np.argsort(-self.review(i).log_scores[-1], kind="stable").tolist()
        other = next((c for c in others if c == self.rival), others[0])
        return min(best, other), max(best, other)

    def seen(self, *question: int) -> str:
        return "D"

    @quantity
    def entry(self, i: int, w: int) -> Quantity:
        """One entry of the review's vector."""
        often = self.scene.model == "multinomial"
        sentence = (
            "How often the review has this word." if often else "1 if the review has this word, else 0."
        )
        symbol = f"x({word(self.word(w))})"
        return self.datum(symbol, self.review(i).times.get(w, 0), sentence)

    @quantity
    def present(self, i: int, c: int) -> Quantity:
        review = self.review(i)

        def factor(n: int) -> Expression:
            w = int(review.present[n])
            chance, times = self.chance(w, c), review.times[w]
            return chance ** Constant(times) if times > 1 else chance

        def why() -> Why:
            sentence = "Given the class, the words are independent: multiply their chances."
            formula = rf"\prod_w P(w\,|\,{self.named(c)})" if len(review.present) > 3 else ""
            return Why(sentence, _long_product(review.log_present[c], factor), formula)

        symbol = rf"P(\text{{present}}\,|\,{self.named(c)})"
        return self.factor((i, c), symbol, review.log_present[c].sum(), why)

    @quantity
    def absent(self, i: int, c: int) -> Quantity:
        review = self.review(i)

        def why() -> Why:
            if self.scene.model != "bernoulli":
                return Why("In this model the absent words are no evidence.", source="setting")
            tree = _long_product(review.log_absent[c], lambda n: self.lack(int(review.absent[n]), c))
            formula = rf"\prod_w P({NO}w\,|\,{self.named(c)})" if len(review.absent) > 3 else ""
            return Why("Every word of the vocabulary that the review lacks is a factor too.", tree, formula)

        symbol = rf"P(\text{{absent}}\,|\,{self.named(c)})"
        return self.factor((i, c), symbol, review.log_absent[c].sum(), why)

    @quantity
    def likelihood(self, *ids: int) -> Quantity:
        def why() -> Why:
            if self.scene.model != "bernoulli":
                return self.present(*ids).why()
            return Why(
                "The words that it has, and those that it lacks.", self.present(*ids) * self.absent(*ids)
            )

        log = self.review(ids[0]).log_likelihoods[ids[1]]
        return self.factor(ids, rf"P(D\,|\,{self.named(*ids)})", log, why)

    def step_factor(self, i: int, step: int, c: int) -> Quantity:
        """What a step multiplies the class's score by. The step's word must not have been left out."""
        if token := self.review(i).token(step):
            return self.chance(token.word, c)
        return self.absent(i, c) if step else self.class_prior(c)

    @quantity
    def so_far(self, i: int, step: int, c: int) -> Quantity:
        review = self.review(i)
        while review.fate(step) != "counted":
            step -= 1
        if not step:
            return self.class_prior(c)

        def why() -> Why:
            tree = self.so_far(i, step - 1, c) * self.step_factor(i, step, c)
            return Why("The prior, times every factor so far.", tree)

        symbol = f"S_{{{step}}}({self.named(c)})"
        return self.factor((i, step, c), symbol, review.log_scores[step, c], why)

    def belief_after(self, i: int, step: int, c: int) -> Quantity:
        return self.belief(i, self.review(i).step_id(step), c)

    @quantity
    def belief(self, i: int, step_id: int, c: int) -> Quantity:
        """The class's posterior from the words so far. Some class must still be possible."""
        review = self.review(i)
        step = review.step_at(step_id)
        logs = review.log_scores[step]
        log = min(0, logs[c] - finite(np.logaddexp.reduce(logs)))
        given, when = ("D", "") if step == review.last else (r"\text{so far}", " so far")

        def why() -> Why:
            total = log_sum(logs, lambda other: self.so_far(i, step, other))
            sentence = f"The class's score{when}, as a share of all the scores."
            return Why(sentence, self.so_far(i, step, c) / total)

        return self.factor((i, step_id, c), rf"P({self.named(c)}\,|\,{given})", log, why)

    @quantity
    def move(self, i: int, step: int, a: int, b: int) -> Quantity:
        """What a step adds to the log-odds of `a` against `b`."""
        review = self.review(i)
        if (fate := review.fate(step)) != "counted":
            return self.datum("Δ", 0, LEFT_OUT[fate])
        if token := review.token(step):
            return self.weight(token.word, a, b, 1)
        if step:
            return self.added(i, a, b, 0)

        def why() -> Why:
            odds = self.class_prior(a) / self.class_prior(b)
            return Why("The log-odds before any word is read.", call("ln", odds))

        value = review.log_factors[0, a] - review.log_factors[0, b]
        return self.number(r"Δ(\text{prior})", value, why)

    @quantity
    def added(self, i: int, a: int, b: int, present: int) -> Quantity:
        """What all the present words, or all the absent ones, add to the log-odds."""
        review, name = self.review(i), "present" if present else "absent"
        words, logs = (review.present, review.log_present) if present else (review.absent, review.log_absent)
        terms = log_ratio(logs[a], logs[b])

        def term(n: int) -> Expression:
            weight, times = self.weight(int(words[n]), a, b, present), review.times.get(int(words[n]), 1)
            return Constant(times) * weight if times > 1 else weight

        def why() -> Why:
            if not present and self.scene.model != "bernoulli":
                return self.absent(i, a).why()
            sentence = (
                f"Each {name} word moves the log-odds of {self.name(a)[:16]} against {self.name(b)[:16]}."
            )
            return Why(sentence, long_sum(terms, term), rf"\sum_w Δ({'' if present else NO}w)")

        value = finite(sum(terms.tolist()) if not np.isfinite(terms).all() else terms.sum())
        return self.number(rf"Δ(\text{{{name}}})", value, why)

    @quantity
    def balance(self, i: int, a: int, b: int) -> Quantity:
        """The whole review's log-odds of `a` against `b`."""
        scores = self.review(i).log_scores[-1]

        def why() -> Why:
            tree = self.move(i, 0, a, b) + self.added(i, a, b, 1)
            sentence = f"Above 0 it is {self.name(a)[:24]}, and below 0 {self.name(b)[:24]}."
            return Why(sentence, tree + self.added(i, a, b, 0) if self.scene.model == "bernoulli" else tree)

        value = finite(float(scores[a]) - float(scores[b]))
        return self.number(r"\text{log-odds}", value, why)

    @quantity
    def log_odds(self, i: int, step: int, c: int) -> Quantity:
        """The log-odds of a class against all the others, after a step."""
        review = self.review(i)

        def why() -> Why:
            if len(self.classes) == 2 and step:
                sentence = f"The log-odds so far, and this step's move. Above 0 it is {self.name(c)[:24]}."
                return Why(sentence, self.log_odds(i, step - 1, c) + self.move(i, step, c, 1 - c))
            others = np.where(np.arange(len(self.classes)) == c, -np.inf, review.log_scores[step])
            tree = self.so_far(i, step, c) / log_sum(others, lambda other: self.so_far(i, step, other))
            return Why(f"The log-odds of {self.name(c)[:24]} against the rest.", call("ln", tree))

        return self.number(f"L_{{{step}}}", finite(review.log_odds[step, c]), why)

    # A review's log-odds under other switches than the scene's.

    def _review_under(self, i: int, s: int) -> Review:
        if not self.can_score(s):
            raise NoSuchNumberError("it has not been measured")
        word_filter = filter_of(self.scene, s)
        classifier = self.experiment.classifier(word_filter, self.scene.held_out)
        return review_of(self.model, classifier, word_filter, self.lines[i])

    def _with(self, s: int) -> str:
        return f"With {filter_of(self.scene, s).name[:50]}"

    def _word_under(self, s: int, w: int) -> str:
        return self.model.vocabulary(filter_of(self.scene, s)).name(w)

    def odds_under(self, i: int, s: int, a: int, b: int) -> float:
        """The review's log-odds under these switches. It may be infinite, or NaN."""
        return float(log_ratio(*self._review_under(i, s).log_scores[-1, [a, b]]))

    @quantity
    def count_under(self, i: int, s: int, w: int, c: int) -> Quantity:
        symbol = f"#({word(self._word_under(s, w))},{self.named(c)})"
        count = self._review_under(i, s).classifier.counts[c, w]
        return self._counted(symbol, count, f"{self._with(s)}: its count in the class's documents.", c)

    @quantity
    def total_under(self, i: int, s: int, c: int) -> Quantity:
        total = self._review_under(i, s).classifier.denominators[c]
        what = "documents, and 2α" if self.scene.model == "bernoulli" else "counts, and αV"
        sentence = f"{self._with(s)}: all the class's {what}."
        return self.datum(f"Z({self.named(c)})", total, sentence, 0 if total.is_integer() else 2)

    @quantity
    def weight_under(self, i: int, s: int, w: int, a: int, b: int) -> Quantity:
        def why() -> Why:
            ours, theirs = (
                (self.count_under(i, s, w, c) + self.smoothing()) / self.total_under(i, s, c) for c in (a, b)
            )
            return Why(
                f"{self._with(s)}: its share of one class, against the other.", call("ln", ours / theirs)
            )

        value = finite(log_ratio(*self._review_under(i, s).classifier.log_present[[a, b], w]).item())
        return self.number(f"Δ({word(self._word_under(s, w))})", value, why, decimals=2)

    @quantity
    def absent_under(self, i: int, s: int, a: int, b: int) -> Quantity:
        value = finite(log_ratio(*self._review_under(i, s).log_absent[[a, b]].sum(axis=1)).item())
        sentence = f"{self._with(s)}: what the absent words add. Flip the switch to see each in Vector."
        return self.datum(r"Δ(\text{absent})", value, sentence, 2)

    @quantity
    def balance_under(self, i: int, s: int, a: int, b: int) -> Quantity:
        review = self._review_under(i, s)

        def why() -> Why:
            terms = log_ratio(*review.classifier.log_present[[a, b]][:, review.counted])
            tree: Expression = self.move(i, 0, a, b)
            if len(terms):
                tree += long_sum(terms, lambda n: self.weight_under(i, s, int(review.counted[n]), a, b))
            if self.scene.model == "bernoulli":
                tree += self.absent_under(i, s, a, b)
            return Why(f"{self._with(s)}. Above 0 it is {self.name(a)[:24]}.", tree)

        symbol = f"L({'+'.join(map(word, filter_of(self.scene, s).features.names)) or word('words')})"
        return self.number(symbol, finite(self.odds_under(i, s, a, b)), why, decimals=2)

    @quantity
    def shift(self, i: int, off: int, on: int, a: int, b: int) -> Quantity:
        """What a switch adds to the review's log-odds."""
        before, after = (self.balance_under(i, s, a, b) for s in (off, on))
        value = after.value - before.value
        name = listed(filter_of(self.scene, on - off).features.names)
        towards = f"towards {self.name(a if value > 0 else b)[:24]}" if abs(value) > 1e-9 else "neither way"
        why = Why(f"Switching {name} on moves this review {towards}.", after - before)
        return self.number(r"\text{effect}", value, lambda: why, decimals=2)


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


def _long_product(logs: Array, factor: Callable[[int], Expression]) -> Expression:
    if np.isneginf(logs).any() and len(logs) > TERMS_KEPT:
        return Constant(1, "⋯") * factor(int(logs.argmin()))
    if len(logs) <= TERMS_KEPT:
        return call("*", *map(factor, range(len(logs)))) if len(logs) else ONE
    return call("exp", long_sum(logs, lambda n: call("ln", factor(n))))
