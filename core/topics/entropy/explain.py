"""Every number of the Entropy tab. The lecture's λ keeps the sum at 1, and μ keeps the mean at m."""

from dataclasses import replace
from functools import cached_property
from math import floor, inf, log10

import numpy as np

from core.algorithms.mixture import ln
from core.base.rows import Array
from core.em.track import Substeps
from core.explain.formula import ONE, TWO, Constant, Expression, Quantity, Why, call, long_sum
from core.explain.notation import SIGNIFICANT
from core.explain.numbers import NoSuchNumberError, Numbers, quantity
from core.topics.entropy.algorithm import entropy, lagrangian, solve
from core.topics.entropy.model import Entropy
from core.topics.entropy.scene import EntropyScene, written

STEPS = {  # of the derivation, with their headlines
    "lagrangian": "Add a multiplier for each constraint",
    "slopes": "At the peak, every slope of f is zero",
    "solve": "Solve for each probability",
}
DERIVATION = Substeps("Derivation", lambda model: () if model.edge else tuple(STEPS))


def _digits(value: float) -> int:
    """A number that has the faces' units may be of any size."""
    return SIGNIFICANT if 0 < abs(value) < 0.01 else 3 if abs(value) < 1e3 else 0


class EntropyNumbers(Numbers):
    """The numbers of the distribution, Newton's method and the Lagrange conditions at one step."""

    model: Entropy
    scene: EntropyScene

    @property
    def p(self) -> Array:
        return self.params["probabilities"]

    @property
    def mu(self) -> float:
        return float(self.params["multiplier"][0])

    @property
    def lam(self) -> float:
        return solve(self.model.offsets, self.mu)[1]

    @cached_property
    def has_lagrange_form(self) -> bool:
        return self.model.has_lagrange_form(self.params)

    @property
    def is_coin(self) -> bool:
        return self.model.k == 2 and sorted(self.model.faces) == [0, 1]

    @cached_property
    def decimals(self) -> int:
        """The decimals of a mean: enough to tell the faces apart, and the given mean from them."""
        gap = np.diff(np.unique(self.model.faces)).min(initial=1)
        nearest = np.abs(self.model.offsets[self.model.offsets != 0]).min(initial=1)
        return min(8, max(2 - floor(log10(gap)), -floor(log10(nearest * 1.001))))

    @property
    def title(self) -> str:
        return "Derivation" if self.position.substep else super().title

    def headline(self) -> str:
        if self.position.substep:
            return STEPS[self.position.substep]
        if self.position.is_e_step:
            if self.model.needs_newton and self.has_lagrange_form:
                return "How far is the mean from its target?"
            return "Do the Lagrange conditions hold?"
        if not self.position.stop or (self.edits_since_e_step and not self.has_lagrange_form):
            return "Measure how uncertain this guess is"
        if self.model.edge:
            return "Put everything on the face at the edge"
        if not self.model.needs_newton:
            return "With nothing else known, all faces are alike"
        if self.previous.has_lagrange_form:
            return "Move the multiplier to close the gap"
        return "Level the slopes"

    def leading(self) -> Quantity:
        steepest, newton = self.steepest, self.model.needs_newton
        if substep := self.position.substep:
            if substep == "lagrangian":
                return self.lagrangian()
            return self.slope(steepest) if substep == "slopes" else self.solution(steepest)
        if self.position.is_e_step:
            checks_mean = self.model.edge or (newton and self.has_lagrange_form)
            return self.miss() if checks_mean else self.slope(steepest)
        if not self.position.stop:
            return self.bits() if self.is_coin else self.objective()
        if newton and self.run.iterations[self.position.iteration].settled:
            return self.slope(steepest)
        return self.multiplier() if newton and self.previous.has_lagrange_form else self.probability(steepest)

    # What is given.

    @quantity
    def face(self, i: int) -> Quantity:
        x = self.model.faces[i]
        return self.datum(f"x_{{{i + 1}}}", x, f"Face {i + 1} is worth {written(x)}.", self.decimals)

    @quantity
    def target(self) -> Quantity:
        if (mean := self.model.mean) is None:
            raise NoSuchNumberError("the mean is free")
        why = Why(f"The mean must be {written(mean)}. Nothing else is known.", source="setting")
        return self.number("m", mean, lambda: why, decimals=self.decimals)

    # The distribution.

    def symbol(self, i: int) -> str:
        return f"P_{'TH'[int(self.model.faces[i])]}" if self.is_coin else f"p_{{{i + 1}}}"

    @quantity
    def probability(self, i: int) -> Quantity:
        made = self.parameter(
            "probabilities", i, self.symbol(i), lambda at: at.solution(i).why(), component=0, decimals=3
        )
        if not made.address.position.stop and self.is_drawn("probabilities"):
            return replace(made, why=lambda: Why("At the start, all faces are alike.", source="start"))
        return made

    @quantity
    def solution(self, i: int) -> Quantity:
        """The probability that makes its slope zero, for the present μ."""
        model = self.model

        def why() -> Why:
            if model.edge and model.offsets[i]:
                return Why("Any chance of this face would pull the mean off the edge.", source="setting")
            if not model.needs_newton:
                alike = Constant(int((model.offsets == 0).sum()))
                sentence = "Zero slopes make them all equal, and they sum to 1."
                return Why("The faces at the edge share everything." if model.edge else sentence, ONE / alike)
            sentence = "Set its slope to zero and solve. Z makes the sum 1."
            return Why(sentence, self._weight(i) / self.partition())

        return self.number(self.symbol(i), model.distribution(self.mu)[i], why, component=0, decimals=3)

    def _offset(self, i: int) -> Expression:
        return self.face(i) - self.target()

    def _weight(self, i: int) -> Expression:
        return call("exp", call("minus", self.multiplier() * self._offset(i)))

    @quantity
    def partition(self) -> Quantity:
        weights = np.exp(-self.mu * self.model.offsets)

        def why() -> Why:
            if not self.model.needs_newton:
                return Why("Every face has the same weight, so Z is their number.", source="data")
            formula = r"\sum_i \text{exp}(-μ(x_i-m))"
            return Why("Add up the faces' weights.", long_sum(weights, self._weight), formula)

        return self.number("Z", weights.sum(), why, decimals=3)

    @quantity
    def objective(self) -> Quantity:
        def why() -> Why:
            possible = np.flatnonzero(self.p).tolist()
            p = self.p[possible]
            terms = long_sum(p * ln(p), lambda n: (q := self.probability(possible[n])) * call("ln", q))
            sentence = "The entropy in nats: how uncertain the outcome is."
            return Why(sentence, call("minus", terms), r"-\sum_i p_i\,\text{ln}\,p_i")

        return self.number("H", entropy(self.p)[0], why, decimals=3)

    @quantity
    def bits(self) -> Quantity:
        def why() -> Why:
            if not self.is_coin:
                return Why(
                    "The entropy in bits: the nats, divided by ln 2.", self.objective() / call("ln", TWO)
                )
            sides = map(self.probability, np.argsort(-self.model.faces, kind="stable").tolist())
            nats = call("minus", call("sum", *(p * call("ln", p) for p in sides if p.value)))
            formula = r"-P_H\,\text{log}_2\,P_H-P_T\,\text{log}_2\,P_T"
            return Why("The entropy in bits: natural logarithms, over ln 2.", nats / call("ln", TWO), formula)

        return self.number("E", entropy(self.p)[1], why, decimals=3)

    # Newton's method.

    @quantity
    def mean(self) -> Quantity:
        def why() -> Why:
            tree = long_sum(self.p * self.model.faces, lambda i: self.probability(i) * self.face(i))
            return Why("Weigh each face by its probability.", tree, r"\sum_i p_i\,x_i")

        value = self.p @ self.model.faces if self.model.mean is None else self.model.mean + self.miss().value
        return self.number("⟨x⟩", value, why, decimals=self.decimals + 1)

    @quantity
    def miss(self) -> Quantity:
        if self.model.mean is None:
            raise NoSuchNumberError("the mean is free")

        def why() -> Why:
            return Why("The condition on μ: the mean must meet its target.", self.mean() - self.target())

        value = self.state.expectation.sums["miss"][0]
        return self.number("d", value, why, decimals=self.decimals + 1)

    @quantity
    def variance(self) -> Quantity:
        if self.model.mean is None:
            raise NoSuchNumberError("the mean is free")

        def why() -> Why:
            squares = self.p * (self.model.offsets - self.miss().value) ** 2
            tree = long_sum(squares, lambda i: self.probability(i) * (self.face(i) - self.mean()) ** TWO)
            return Why("The variance: how fast the mean falls as μ rises.", tree, r"\sum_i p_i\,(x_i-⟨x⟩)^2")

        value = self.state.expectation.sums["variance"][0]
        return self.number("σ^2", value, why, decimals=_digits(value))

    @quantity
    def multiplier(self) -> Quantity:
        at = self.previous if self.position.is_e_step else self
        value = self.model.edge * inf if self.model.edge and at.position.stop else at.mu
        return at.number("μ", value, at._why_multiplier, component=1, decimals=_digits(value))

    def _why_multiplier(self) -> Why:
        if self.model.edge and self.position.stop:
            return Why("No finite multiplier brings the mean to the very edge.", source="setting")
        if not self.position.stop or not self.model.needs_newton:
            return Why("The multiplier starts at zero, where all faces are alike.", source="start")
        e = self.previous
        if not e.has_lagrange_form:
            return Why("It waits, while the bars take the shape that it asks for.", e.multiplier())
        step = e.miss() / e.variance()
        stride = self.model.stride(e.mu, e.miss().value / e.variance().value)
        if stride == 1:
            formula = r"μ_{\text{old}}+\frac{⟨x⟩-m}{σ^2}"
            return Why("Newton's step: the miss, over the variance.", e.multiplier() + step, formula)
        how = "cut, since it would shoot far past" if stride < 1 else "stretched, since it falls far short"
        formula = r"μ_{\text{old}}+t\,\frac{⟨x⟩-m}{σ^2}"
        return Why(f"Newton's step, {how}.", e.multiplier() + Constant(stride) * step, formula)

    # The Lagrange conditions.

    @quantity
    def total(self) -> Quantity:
        def why() -> Why:
            return Why("The condition on λ: they must sum to 1.", long_sum(self.p, self.probability))

        return self.number(r"\sum_i p_i", self.p.sum(), why, decimals=3)

    @quantity
    def normaliser(self) -> Quantity:
        def why() -> Why:
            return Why("The λ that makes the probabilities sum to 1.", call("ln", self.partition()) - ONE)

        return self.number("λ", self.lam, why, decimals=3)

    @quantity
    def lagrangian(self) -> Quantity:
        tree = self.objective() - self.normaliser() * (self.total() - ONE)
        if self.model.needs_newton:
            tree = tree - self.multiplier() * (self.mean() - self.target())
        value, _ = lagrangian(self.p, self.model.offsets, self.lam, self.mu)
        why = Why("Where the constraints hold, f is just the entropy.", tree)
        return self.number("f", value, lambda: why, decimals=3)

    @cached_property
    def slopes(self) -> Array:
        if self.has_lagrange_form or self.model.edge:
            return np.zeros(self.model.k)
        return lagrangian(self.p, self.model.offsets, self.lam, self.mu)[1]

    @property
    def steepest(self) -> int:
        """Heads for a coin; else the face whose slope is furthest from zero, or the likeliest."""
        if self.is_coin:
            return int(self.model.faces.argmax())
        return int((np.abs(self.slopes) if self.slopes.any() else self.p).argmax())

    @quantity
    def slope(self, i: int) -> Quantity:
        if self.model.edge:
            raise NoSuchNumberError("at the edge, the multiplier is infinite")

        def why() -> Why:
            if not self.p[i]:
                if self.has_lagrange_form:
                    return Why("Its probability is too small to print.", source="setting")
                return Why("At a probability of 0 the entropy rises without bound.", source="setting")
            tree = call("minus", call("ln", self.probability(i))) - ONE - self.normaliser()
            tree = tree - self.multiplier() * self._offset(i) if self.model.needs_newton else tree
            return Why("The Lagrange condition: at the peak this is zero for every face.", tree)

        return self.number(f"∂f/∂{self.symbol(i)}", self.slopes[i], why, decimals=3)
