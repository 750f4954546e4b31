"""Bayes' rule on hypotheses whose priors and likelihoods are given. There is nothing to learn."""

from functools import cached_property

import numpy as np

from core.algorithms.mixture import ln
from core.base.errors import InputError
from core.base.notice import Notice
from core.base.rows import Rows
from core.decoding.ranking import Ranking
from core.em.model import Model, Sums
from core.em.parameters import Params
from core.topics.bayes.algorithm import bayes_theorem, the_rest
from core.topics.bayes.parameters import GivenProbabilities
from core.topics.bayes.scene import BayesScene, validate_hypotheses

OTHER = "other"
ROUNDING = 1e-12


class Bayes(Model):
    """The hypotheses as arrays, validated, with `other` for what they leave."""

    def __init__(self, scene: BayesScene, rows: Rows) -> None:
        validate_hypotheses(scene)
        self.scene, self.names, self._notices = scene, list(scene.priors), list[Notice]()
        self.priors = np.array(list(scene.priors.values()), float)
        self.likelihoods = np.array([scene.likelihoods[name] for name in self.names], float)
        if scene.evidence is not None and self.priors.sum() < 1 - ROUNDING:
            self._add_other(scene.evidence)
        else:
            self._normalise(scene.evidence)
        # These three are the same whatever factor is switched off.
        self.joints, self.evidence, self.posteriors = bayes_theorem(self.priors, self.likelihoods)
        super().__init__(rows, GivenProbabilities(self.names, self.priors, self.likelihoods))

    def _normalise(self, evidence: float | None) -> None:
        total = float(self.priors.sum())
        if abs(total - 1) > 0.02 + ROUNDING:
            advice = "; or give `evidence`, and another hypothesis takes the rest" if total < 1 else ""
            raise InputError(f"they sum to {total:.6g}, and must sum to 1{advice}", where="priors")
        if abs(total - 1) > ROUNDING:
            self.priors /= total
            self._notices = [Notice("normalised", f"The priors summed to {total:.9g}; now they sum to 1.")]
        implied = float(self.priors @ self.likelihoods)
        if evidence is not None and abs(evidence - implied) > 1e-9 * implied:
            cause = (
                f"the priors leave nothing for another hypothesis, so it must be {implied:.10g}, or left out"
            )
            raise InputError(cause, where="evidence")

    def _add_other(self, evidence: float) -> None:
        if OTHER in self.names:
            raise InputError(
                f"with `evidence`, {OTHER!r} names the rest: choose another name", where="priors"
            )
        known = float(self.priors @ self.likelihoods)
        prior, likelihood = the_rest(self.priors, self.likelihoods, evidence)
        if not known * (1 - ROUNDING) <= evidence <= (known + prior) * (1 + ROUNDING):
            cause = f"with these priors and likelihoods it must be from {known:.6g} to {known + prior:.6g}"
            raise InputError(cause, where="evidence")
        if evidence - known <= 1e-9 * evidence:  # only rounding
            likelihood = 0
        self.names.append(OTHER)
        self.priors = np.append(self.priors, prior)
        self.likelihoods = np.append(self.likelihoods, min(1, likelihood))

    def is_other(self, c: int) -> bool:
        return c == len(self.scene.priors)

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.names, ln(self.priors), ln(self.likelihoods), self.scene.without)

    def validate(self, params: Params) -> tuple[Params, list[Notice]]:
        return params, list(self._notices)

    def notices(self, params: Params, sums: Sums) -> list[Notice]:
        if self.ranking.ranked:
            return []
        return [Notice("impossible", "No hypothesis can give what was observed.")]
