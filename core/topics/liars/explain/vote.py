"""The start of the matrices: an M-step on the vote."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from core.base.notice import counted
from core.base.rows import Array
from core.explain.formula import Constant, Expression, Quantity, Why
from core.explain.numbers import quantity
from core.topics.liars.algorithm import BLANK, vote_shares
from core.topics.liars.explain.em import EmNumbers, above_zero


class VoteNumbers(EmNumbers):
    """Adds the votes, and explains by them a start that was counted from them."""

    def headline(self) -> str:
        if self.model.has_matrices and not self.position.stop:
            return "Begin by taking the vote for the truth" if self._is_from_vote else "Begin with a guess"
        return super().headline()

    @quantity
    def votes(self, row: int, a: int) -> Quantity:
        n, answer = self.survey.votes[a, self.rows.index(row)], self.survey.answers[a]
        sentence = f"Asked about {self._question(row)}, {n} said {answer}."
        return self.datum(f"V_{{{self._pair(row, a)}}}", n, sentence)

    @property
    def _is_from_vote(self) -> bool:
        drawn = self.is_drawn("confusions") and self.run.scene.restarts <= 1
        is_set = any(edit.set for edit in self.run.edits_at.get(self.position.moment, ()))
        return self.model.has_matrices and drawn and not is_set and len(self.rows) > 0

    @cached_property
    def _shares(self) -> Array:
        return vote_shares(self.survey.votes, self.known)

    @quantity
    def share(self, row: int, a: int) -> Quantity:
        q = self.rows.index(row)

        def why() -> Why:
            if not (total := int(self.survey.votes[:, q].sum())):
                return self._why_known(row) or Why("Nobody answered, so all are alike.", source="data")
            sentence = f"The share of the {counted(total, 'vote')} that went to {self.survey.answers[a]}."
            return self._why_known(row) or Why(sentence, self.votes(row, a) / Constant(total))

        return self.number(f"v_{{{self._pair(row, a)}}}", self._shares[a, q], why, component=a)

    def _sum_of_shares(self, a: int, questions: Array) -> Expression:
        return self._over(questions, self._shares[a, questions], lambda row, _: self.share(row, a))

    def _why_voted_cell(self, i: int, a: int, b: int) -> Why:
        said, name, answers = self.survey.table[:, i], self.survey.inhabitants[i], self.survey.answers
        if not self._shares[a, said != BLANK].any():
            return Why(f"No question put to {name} had a vote for {answers[a]}.", source="start")
        part, whole = (self._sum_of_shares(a, np.flatnonzero(each)) for each in (said == b, said != BLANK))
        sentence = f"Of the vote for {answers[a]}, the part on questions where {name} said {answers[b]}."
        formula = r"\frac{\sum_{\text{said}\,b} v_{qa}}{\sum_q v_{qa}}"
        return replace(above_zero(sentence, part / whole, self.matrix(i)[a, b]), formula=formula)

    def _why_voted_prior(self, a: int) -> Why:
        sentence = f"At the start, the mean share of the vote that went to {self.survey.answers[a]}."
        mean = self._sum_of_shares(a, np.arange(len(self.rows))) / self.size()
        why = above_zero(sentence, mean, self.params["prior"][a])
        return replace(why, formula=r"\frac{\sum_q v_{qa}}{N}")

    def _why_cell(self, i: int, a: int, b: int) -> Why:
        if not self.position.stop and self._is_from_vote:
            return self._why_voted_cell(i, a, b)
        return super()._why_cell(i, a, b)

    def _why_default_prior(self, a: int) -> Why | None:
        return super()._why_default_prior(a) or (self._why_voted_prior(a) if self._is_from_vote else None)
