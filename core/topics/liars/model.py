"""Dawid-Skene: each question has a hidden answer, and each inhabitant a way of answering given it."""

from collections.abc import Sequence
from functools import partial
from math import prod
from typing import NamedTuple

import numpy as np

from core.algorithms.mixture import bayes_rule
from core.base.caching import cached_on_first
from core.base.errors import InputError
from core.base.notice import Notice, listed, quoted
from core.base.rows import Array, Rows
from core.em.mixture import validate_weights
from core.em.model import Expectation, Learner, State, Sums
from core.em.parameters import Params
from core.em.probabilities import weighted_logs
from core.topics.liars import tuned
from core.topics.liars.algorithm import BLANK
from core.topics.liars.confusion import Confusions
from core.topics.liars.honesty import Honesties
from core.topics.liars.parameters import LiarsParameters
from core.topics.liars.raters import Raters, can_fill_matrices, model_name
from core.topics.liars.read import answers_of
from core.topics.liars.scene import LiarsScene
from core.topics.liars.survey import Survey

MOST_KEPT = 20_000_000  # numbers of the matrices, over a run's history
LARGE = 200_000  # cells of the table, times k


class Inference(NamedTuple):
    """What an E-step finds for each question, before it is summed."""

    log_joints: Array  # (k, n)
    posteriors: Array  # (k, n)
    log_evidence: Array  # (n,)


class Liars(Learner):
    """Each inhabitant's honesty or matrix, and each answer's prior, learned from what was said."""

    parameters: LiarsParameters
    start_follows_rows = False

    def __init__(self, scene: LiarsScene, rows: Rows, fixed: Sequence[str]) -> None:
        self.scene, self.survey = scene, Survey(rows, answers_of(scene, rows))
        if len(rows) and not self.survey.inhabitants:
            raise InputError("the table needs a column of answers for each inhabitant", where=rows.source)
        self.k = len(self.survey.answers)
        self.has_matrices = model_name(scene, rows, self.k) == "confusion"
        self.raters: Raters = Confusions(self.survey) if self.has_matrices else Honesties(self.survey)
        super().__init__(rows, LiarsParameters(rows, self.raters, scene.known, fixed))

    @property
    def cap(self) -> int:
        return min(super().cap, MOST_KEPT // max(1, prod(self.raters.shape)))

    def default_start(self, random: np.random.Generator) -> Params:
        return self.parameters.beginning(partial(self.raters.drawn_start, random))

    def validate(self, params: Params) -> tuple[Params, list[Notice]]:
        params, notices = validate_weights(params, "prior")
        values, mended = self.raters.validate(params[self.raters.parameter])
        return params | {self.raters.parameter: values}, notices + mended

    def expect(self, params: Params) -> Expectation:
        joint, raters = self.log_joint(params), self.raters
        self._refuse_impossible(joint)
        if self.is_tuned:
            posteriors, log_evidence = bayes_rule(joint)
            counts, log_likelihood = posteriors.sum(axis=1), log_evidence.sum()
            statistic = raters.tuned_statistic(self.survey, posteriors)
        else:
            counts, statistic, log_likelihood = raters.e_step(self.survey.table, *self.given(params))
        return Expectation(float(log_likelihood), {raters.statistic: statistic, "counts": counts})

    def given(self, params: Params) -> tuple[Array, Array, Array]:
        """What the E-step takes beside the table: the known answers, the prior and the raters' values."""
        return self.parameters.known(params), params["prior"], params[self.raters.parameter]

    def log_joint(self, params: Params) -> Array:
        """ln P(the true answer is a, and what was said), (k, n)."""
        known, prior, values = self.given(params)
        if self.is_tuned:
            return tuned.log_joint(self.raters.tuned_log_likelihoods(self.survey, values), known, prior)
        return self.raters.log_joint(self.survey.table, known, prior, values)

    def _refuse_impossible(self, joint: Array) -> None:
        if (is_impossible := joint.max(axis=0) == -np.inf).any():
            q = is_impossible.argmax()
            line, name = int(self.rows.lines[q]), quoted(self.survey.questions[q])
            cause = f"question {name} is impossible: a probability of 0 or 1 rules out every answer"
            raise InputError(cause, where=self.rows.source if line else "", line=line)

    def maximize(self, sums: Sums, old: Params) -> Params:
        if not len(self.rows):
            return old
        prior, values = self.raters.m_step(sums, old[self.raters.parameter])
        return self.parameters.keeping_fixed({self.raters.parameter: values, "prior": prior}, old)

    def expected_log_joint(self, sums: Sums, params: Params) -> float:
        said = self.raters.expected_log_likelihood(sums, params[self.raters.parameter])
        return float(weighted_logs(sums["counts"], params["prior"]).sum()) + said

    def notices(self, params: Params, sums: Sums) -> list[Notice]:
        survey, notices = self.survey, []
        if not len(survey.said):
            return [Notice("no-data", "Nobody has answered yet: type a table, or simulate a town.")]
        if idle := [survey.inhabitants[i] for i in np.flatnonzero(survey.asked == 0)]:
            what = "matrix" if self.has_matrices else "honesty"
            notices.append(Notice("unused", f"Nothing was asked of {listed(idle)}, so that {what} stays."))
        given = survey.votes.sum(axis=1)
        if given.max() >= 10 and (once := [survey.answers[a] for a in np.flatnonzero(given == 1)]):
            cause = f"Given only once: {listed(map(quoted, once))}. A misspelt answer counts as another."
            notices.append(Notice("rare", cause))
        is_fixed = self.parameters.is_fixed[self.raters.parameter]
        anchored = is_fixed.any() or len(params["known"])
        if not anchored and (np.count_nonzero(survey.asked) < 3 or survey.votes.sum(axis=0).max() < 2):
            cause = "It takes three inhabitants, asked the same questions, to tell who is honest."
            notices.append(Notice("unidentifiable", cause))
        if self._is_stuck(params, sums):
            notices.append(Notice("identical", "Everyone is held to answer at random, so EM cannot move."))
        elif self._mirror_is_likelier(params):
            notices.append(Notice("mirror", "The mirror image fits what is known better: swap the liars."))
        if self.has_matrices and not is_fixed.all() and not can_fill_matrices(survey.asked, self.k):
            cause = f"Few answers for a matrix of {self.k**2} cells: it may fit their accidents."
            notices.append(Notice("few", cause))
        return notices

    def _is_stuck(self, params: Params, sums: Sums) -> bool:
        name, asked = self.raters.parameter, self.survey.asked > 0
        now_and_next = params[name], self.maximize(sums, params)[name]
        return all(self.raters.signals(values)[asked].max() < 1e-9 for values in now_and_next)

    def _mirror_is_likelier(self, params: Params) -> bool:
        """Only the known answers can tell the two apart."""
        if not len(params["known"]) or (image := self.mirror(params)) is None:
            return False
        known = self.parameters.known(params) != BLANK
        ours, theirs = (self.log_joint(each)[:, known].max(axis=0).sum() for each in (params, image))
        return bool(theirs > ours + 1e-6)

    def mirror(self, params: Params) -> Params | None:
        """Liars for truth-tellers, and each answer for the other; None if that would move what is fixed."""
        if self.k != 2:
            return None
        name = self.raters.parameter
        image = {name: self.raters.mirrored(params[name]), "prior": params["prior"][::-1]}
        masks = self.parameters.is_fixed
        moved = any((image[name] != params[name])[is_fixed].any() for name, is_fixed in masks.items())
        return None if moved else params | image

    @property
    def is_large(self) -> bool:
        return self.k * self.survey.table.size > LARGE

    @property
    def is_tuned(self) -> bool:
        """The tuned form pays only where there are many answers to choose from, or many blanks."""
        return self.is_large and self.k * self.survey.table.size >= 4 * len(self.survey.said)

    @cached_on_first(3)
    def inference(self, state: State) -> Inference:
        """The posteriors, cached for the step on show and those on either side."""
        joint = self.log_joint(state.params)
        return Inference(joint, *bayes_rule(joint))

    def warm_up(self) -> None:
        _ = self.survey.majority, self.survey.longest_questions

    def warm_up_for(self, start: State) -> None:
        self.inference(start)
