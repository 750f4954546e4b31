"""A review's factors, posteriors and log-odds. `i` is a line of the input, and `step` one of its steps."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property

import numpy as np

from core.base.rows import Array
from core.decoding.ranking import Ranking
from core.explain.formula import (
    ONE,
    TERMS_KEPT,
    Constant,
    Expression,
    Quantity,
    Why,
    call,
    log_sum,
    long_sum,
)
from core.explain.notation import word
from core.explain.numbers import quantity
from core.topics.sentiment.explain.training import NO, TrainingNumbers, finite
from core.topics.sentiment.filters import filter_of
from core.topics.sentiment.review import Review, log_ratio, review_of
from core.topics.sentiment.stages import shown_lines

LEFT_OUT = {
    "unknown": "The training never saw this word, so it is left out.",
    "repeated": "This word has been counted already: here it is only present or absent.",
}


class ReviewNumbers(TrainingNumbers):
    """What the trained classifier makes of each line of the input."""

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
        names, asked = [name.casefold() for name in self.classes], self.scene.why_not.casefold()
        return names.index(asked) if asked in names else None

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


def _long_product(logs: Array, factor: Callable[[int], Expression]) -> Expression:
    if np.isneginf(logs).any() and len(logs) > TERMS_KEPT:
        return Constant(1, "⋯") * factor(int(logs.argmin()))
    if len(logs) <= TERMS_KEPT:
        return call("*", *map(factor, range(len(logs)))) if len(logs) else ONE
    return call("exp", long_sum(logs, lambda n: call("ln", factor(n))))
