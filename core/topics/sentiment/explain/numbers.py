"""Sentiment's numbers, in four layers: the score, the training, a review, and that under other switches.

In ids, everything counts from 0.

i, step   a line of the input, and one of its steps
w         a word's number
a, b, c   classes
s         the switches, as in a scene's `switches`
"""

from core.base.notice import listed
from core.explain.formula import (
    Expression,
    Quantity,
    Why,
    call,
    long_sum,
)
from core.explain.notation import word
from core.explain.numbers import NoSuchNumberError, quantity
from core.topics.sentiment.explain.review import ReviewNumbers
from core.topics.sentiment.explain.training import finite
from core.topics.sentiment.filters import filter_of
from core.topics.sentiment.review import Review, log_ratio, review_of


class SentimentNumbers(ReviewNumbers):
    """All of a step's numbers. Its own are a review's log-odds under other switches than the scene's."""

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
