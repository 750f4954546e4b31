"""Dawid and Skene's model. If the truth is a, inhabitant i says b with chance confusions[i, a, b]."""

from collections.abc import Callable
from typing import Any

import numpy as np

from core.base.errors import InputError, within
from core.base.notice import Notice, counted, quoted
from core.base.rows import Array
from core.em.model import Sums
from core.em.parameters import Params
from core.em.probabilities import weighted_logs, with_chance
from core.topics.liars import algorithm, tuned
from core.topics.liars.raters import (
    MARGIN,
    MAX_MATRIX_CELLS,
    Raters,
    answer_place,
    by_name,
    read_distribution,
)
from core.topics.liars.survey import Survey


class Confusions(Raters):
    """A confusion matrix for each inhabitant."""

    name, statistic = "confusion", "tallies"
    log_joint = staticmethod(algorithm.confusion_log_joint)
    e_step = staticmethod(algorithm.confusion_e_step)
    tuned_log_likelihoods = staticmethod(tuned.confusion_log_likelihoods)
    tuned_statistic = staticmethod(tuned.tallies)

    def __init__(self, survey: Survey) -> None:
        super().__init__(survey)
        self.shape = len(survey.inhabitants), self.k, self.k
        if (cells := self.shape[0] * self.k**2) > MAX_MATRIX_CELLS:
            raise InputError(
                f"the matrices of {counted(self.shape[0], 'inhabitant')} and {self.k} answers have {cells:,} "
                f"cells, and the limit is {MAX_MATRIX_CELLS:,}: use one honesty each",
                where="model",
            )

    def first_start(self, known: Array, drawn: Callable[[], Params]) -> Params:
        """An M-step on each answer's share of the vote."""
        return self._fitted_to(algorithm.vote_shares(self.survey.votes, known))

    def drawn_start(self, random: np.random.Generator, known: Array) -> Params:
        """An M-step on shares that are drawn at random around the vote's."""
        return self._fitted_to(algorithm.vote_shares(random.gamma(self.survey.votes + 0.5), known))

    def _fitted_to(self, shares: Array) -> Params:
        counts = shares.sum(axis=1) if shares.size else np.ones(self.k)
        sums = {"counts": counts, "tallies": tuned.tallies(self.survey, shares)}
        prior, confusions = self.m_step(sums, np.full(self.shape, 1 / self.k))
        return {"confusions": confusions, "prior": prior.clip(MARGIN)}

    def m_step(self, sums: Sums, old: Array) -> tuple[Array, Array]:
        prior, confusions = algorithm.confusion_m_step(sums["counts"], sums["tallies"], old)
        return prior, np.where(old == 0, 0, confusions.clip(MARGIN))

    def expected_log_likelihood(self, sums: Sums, values: Array) -> float:
        return float(weighted_logs(sums["tallies"], values).sum())

    def truths(self, sums: Sums) -> Array:
        return np.asarray(sums["tallies"].trace(axis1=1, axis2=2))

    def honesties(self, params: Params) -> Array:
        return params["confusions"].diagonal(axis1=1, axis2=2) @ params["prior"]

    def matrix(self, value: Array) -> Array:
        return value

    def with_cell(self, value: Array, a: int, b: int, chance: float) -> Array:
        matrix = value.copy()
        matrix[a] = with_chance(value[a], np.zeros(self.k, bool), b, chance)
        return matrix

    def signals(self, values: Array) -> Array:
        return np.asarray(np.ptp(values, axis=1).max(axis=1))

    def mirrored(self, values: Array) -> Array:
        return values[:, ::-1].copy()

    def read(self, given: Any, old: Array) -> Array:
        """Rows that are not named stay."""
        matrix, answers = old.copy(), self.survey.answers
        for truth, row in by_name(given, "a row of chances", "true answer").items():
            a = answer_place(answers, truth)
            with within(truth):
                matrix[a] = read_distribution(row, old[a], answers)
        return matrix

    def written(self, value: Array) -> dict[str, dict[str, float]]:
        answers = self.survey.answers
        rows = (dict(zip(answers, row, strict=True)) for row in value.tolist())
        return dict(zip(answers, rows, strict=True))

    def validate(self, values: Array) -> tuple[Array, list[Notice]]:
        """Normalises rows that sum to 1 but for rounding, and refuses the others."""
        totals = values.sum(axis=2)
        errors = np.abs(totals - 1)
        if errors.max(initial=0) <= 1e-12:
            return values, []
        i, a = np.unravel_index(errors.argmax(), errors.shape)
        row = f"{self.survey.inhabitants[i]}'s row for {quoted(self.survey.answers[a])}"
        if errors[i, a] > 0.02 + 1e-12:
            raise InputError(f"{row} sums to {totals[i, a]:g}, and must sum to 1", where="confusions")
        notice = Notice("normalised", f"{row} summed to {totals[i, a]:.12g}; now every row sums to 1.")
        return values / totals[..., None], [notice]


def character(matrix: Array) -> tuple[str, int | None]:
    """A word for what a matrix shows, and the answer that it favours, if any."""
    chance, true, said = 1 / len(matrix), matrix.diagonal().mean(), matrix.mean(axis=0)
    if true <= 0.75 * chance:
        return "lies", None
    if said.max() >= chance + 0.15:
        return "favours", int(said.argmax())
    return "honest" if true >= chance + 0.125 else "guesses", None
