"""What becomes of the bound when responsibilities are moved by hand. The run is not changed by it."""

import numpy as np

from core.algorithms.mixture import bayes_rule, ln
from core.base.rows import Array
from core.explain.bound import BOUND, DECIMALS, GAP
from core.explain.formula import Quantity, Why, call, long_sum
from core.explain.numbers import quantity
from core.topics.coins.explain.mixture import CoinNumbers

WHOLE = 100  # A trial is divided in hundredths.
Cuts = tuple[int, ...]  # where one coin's part of a trial ends and the next begins: k − 1, in order


def divergence(q: Array, log_p: Array) -> Array:
    """KL(q ‖ p) for each column of (k, n). What is only rounding is 0."""
    with np.errstate(invalid="ignore"):
        kl = np.where(q > 0, q * (ln(q) - log_p), 0).sum(axis=0)
    return np.where(kl > 1e-12, kl, 0)


def parts(cuts: Cuts) -> Array:
    return np.diff([0, *cuts, WHOLE])


class MovedNumbers(CoinNumbers):
    """The numbers of two or more coins. The ids `moves` are each moved trial's row, then its cuts."""

    untwinned = ("chosen", "trial_gap", "moved_gap", "moved_bound")

    @property
    def _e(self) -> CoinNumbers:
        return self._with_q()[1]

    def log_posterior(self, values: Array) -> Array:
        joint = self.log_joint(values)
        logs: Array = joint - bayes_rule(joint)[1]
        return logs

    def q(self, row: int, cuts: Cuts) -> list[Quantity]:
        """A trial's responsibilities: as they were moved, or with no cuts as the E-step left them."""
        if cuts:
            return [self.chosen(row, j, int(part)) for j, part in enumerate(parts(cuts))]
        return [self._e.responsibility(row, j) for j in range(self.k)]

    @quantity
    def chosen(self, row: int, j: int, hundredths: int) -> Quantity:
        why = Why("It was set by hand. Any q gives a bound, but only the posterior's touches.", source="edit")
        return self.number(
            f"q_{{{self.notation.pair(row, j)}}}", hundredths / WHOLE, lambda: why, component=j
        )

    @quantity
    def posterior(self, row: int, j: int) -> Quantity:
        log = float(self.log_posterior(self.value_of(row))[j, 0])
        symbol = rf"P(z_{{{self.notation.pair(row, j)}}}\,|\,x_{{{row}}})"
        return self.from_log(symbol, log, lambda: self.responsibility(row, j).why(), component=j, decimals=2)

    @quantity
    def trial_gap(self, row: int, *cuts: int) -> Quantity:
        q = self.q(row, cuts)

        def why() -> Why:
            terms = [z * call("ln", z / self.posterior(row, j)) for j, z in enumerate(q) if z.value]
            sentence = f"How far trial {row}'s responsibilities q are from its posterior p."
            return Why(sentence, call("sum", *terms), r"\sum_j q_j\,\text{ln}\frac{q_j}{p(j)}")

        value = divergence(np.array([[z.value] for z in q]), self.log_posterior(self.value_of(row)))[0]
        return self.number(rf"\text{{KL}}_{{{row}}}", value, why, decimals=DECIMALS)

    @quantity
    def moved_gap(self, *moves: int) -> Quantity:
        moved, e = {row: cuts for row, *cuts in np.reshape(moves, (-1, self.k)).tolist()}, self._e
        gaps = self.over_rows(lambda x: divergence(e.responsibilities(x), self.log_posterior(x)))
        for row, cuts in moved.items():
            gaps[self.rows.index(row)] = self.trial_gap(row, *cuts).value

        def why() -> Why:
            rows = self.rows.ids[gaps > 0].tolist()
            tree = long_sum(gaps[gaps > 0], lambda n: self.trial_gap(rows[n], *moved.get(rows[n], ())))
            return Why("Add up the trials whose q is not their posterior.", tree, r"\sum_i \text{KL}_i")

        return self.number(GAP, gaps.sum(), why, decimals=DECIMALS)

    @quantity
    def moved_bound(self, *moves: int) -> Quantity:
        likelihood, gap = self.fine_objective(), self.moved_gap(*moves)
        why = Why("Moving q leaves ln L where it is, so the bound loses all that KL gains.", likelihood - gap)
        return self.number(BOUND, likelihood.value - gap.value, lambda: why, decimals=DECIMALS)
