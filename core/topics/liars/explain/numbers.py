"""EM's answers beside the majority vote, and both beside the truth."""

from functools import cached_property

import numpy as np

from core.base.notice import counted
from core.base.rows import Array
from core.explain.formula import Expression, Quantity, Why, call
from core.explain.notation import word
from core.explain.numbers import quantity
from core.topics.liars.algorithm import BLANK
from core.topics.liars.explain.vote import VoteNumbers
from core.topics.liars.survey import sole_best


class LiarNumbers(VoteNumbers):
    """Every number of the tab: those of EM and of the vote, and how the two fare."""

    @cached_property
    def best(self) -> Array:
        return sole_best(self.posteriors)

    @cached_property
    def disputed(self) -> Array:
        """The questions on which EM and a clear majority differ."""
        majority = self.survey.majority
        return np.flatnonzero((majority != BLANK) & (self.best != BLANK) & (majority != self.best))

    @quantity
    def majorities(self, a: int) -> Quantity:
        n, answer = int((self.survey.majority == a).sum()), self.survey.answers[a]
        sentence = f"The vote goes to {answer} on {counted(n, 'question')}."
        return self.datum(f"V_{{{word(answer)}}}", n, sentence)

    def _wins(self, questions: Array) -> Expression:
        """Counts these questions, each as the comparison of its likeliest answer with the next."""

        def term(row: int, q: int) -> Expression:
            second, first = np.argsort(self.posteriors[:, q], kind="stable")[-2:].tolist()
            return call("<", self.posterior(row, second), self.posterior(row, first))

        return self._over(questions, np.ones(len(questions)), term)

    @quantity
    def overruled(self) -> Quantity:
        def why() -> Why:
            sentence = "Count the questions whose likeliest answer is not the majority's."
            return Why(sentence, self._wins(self.disputed), r"\sum_q [\text{EM}\,≠\,\text{vote}]")

        return self.number(r"\text{overruled}", len(self.disputed), why, decimals=0)

    @quantity
    def right(self) -> Quantity:
        right = self.survey.correct(self.best)

        def why() -> Why:
            sentence = "Count the questions whose likeliest answer is the true one."
            return Why(sentence, self._wins(right), r"\sum_q [\text{EM}=\text{truth}]")

        return self.number(r"\text{correct}", len(right), why, decimals=0)

    @quantity
    def right_by_vote(self) -> Quantity:
        n, total = len(self.survey.correct(self.survey.majority)), int((self.survey.truth != BLANK).sum())
        sentence = f"The majority is correct on {n:,} of {counted(total, 'question')}. A tie counts as wrong."
        return self.datum(r"\text{correct}", n, sentence)

    @quantity
    def checked(self, i: int) -> Quantity:
        n = int(((self.survey.table[:, i] != BLANK) & (self.survey.truth != BLANK)).sum())
        sentence = f"{self.survey.inhabitants[i]} answered {counted(n, 'question')} whose truth is given."
        return self.datum(self._of("n", i), n, sentence)

    @quantity
    def told(self, i: int) -> Quantity:
        n = len(self.survey.correct(self.survey.table[:, i]))
        sentence = f"{self.survey.inhabitants[i]} told the truth {counted(n, 'time')}."
        return self.datum(self._of("T", i), n, sentence)

    @quantity
    def true_honesty(self, i: int) -> Quantity:
        told, checked = self.told(i), self.checked(i)

        def why() -> Why:
            return Why("The M-step's formula, with the truth revealed: plain counting.", told / checked)

        return self.number(self._of("θ", i), told.value / max(1, checked.value), why)
