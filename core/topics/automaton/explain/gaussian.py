"""The numbers of states that write numbers: their means, variances, shares and densities."""

from collections.abc import Callable
from functools import cached_property
from math import pi
from typing import Self

import numpy as np

from core.algorithms.mixture import NEGLIGIBLE
from core.explain.bound import DECIMALS
from core.explain.formula import (
    TERMS_KEPT,
    TWO,
    Constant,
    Expression,
    Quantity,
    Why,
    call,
    long_sum,
    with_rest,
)
from core.explain.numbers import quantity
from core.topics.automaton.explain.numbers import SEARCHED, AutomatonNumbers, sum_of
from core.topics.automaton.explain.slots import Slot
from core.topics.automaton.gaussian import GaussianAutomaton
from core.topics.automaton.hmm.paths import States

TWO_PI = Constant(2 * pi, "2π")


class GaussianNumbers(AutomatonNumbers):
    """The numbers of an HMM with Gaussian states: a density takes the place of an emission's probability."""

    model: GaussianAutomaton

    def headline(self) -> str:
        if self.state.expectation.fault:
            return super().headline()
        if self.position.is_e_step:
            return "Share each number among the states, given the whole series"
        if self.position.stop:
            return "Fit each state's bell to its share of the numbers"
        return "Begin with a guess for each bell and each transition"

    def has_lecture_table(self, row: int) -> bool:
        return False

    @cached_property
    def leading_slot(self) -> Slot | None:
        return self.leading_transition

    @cached_property
    def leading_state(self) -> int:
        """The one whose mean this iteration moves most."""
        if not (e := self.counting):
            return 0
        after = e.model.maximize(e.state.expectation.sums, e.params)
        return int(np.abs(after["means"] - e.params["means"]).argmax())

    # The E-step.

    @quantity
    def observed(self, row: int, t: int) -> Quantity:
        value = self.model.values[self.trellis(row).symbols[t - 1]]
        return self.datum(
            f"x_{{{t}}}", value, f"Number {t:,} of the series, as it was seen.", self.model.decimals
        )

    @quantity
    def density(self, row: int, t: int, j: int) -> Quantity:
        def why() -> Why:
            x, mean, variance = self.observed(row, t), self.mean(j), self.variance(j)
            height = call("exp", call("minus", (x - mean) ** TWO / (TWO * variance)))
            sentence = f"The height of {self.name(j)}'s bell at this number. A density may be above 1."
            return Why(sentence, height / call("sqrt", TWO_PI * variance))

        trellis = self.trellis(row)
        log = float(trellis.logs.emissions[trellis.symbols[t - 1], j])
        return self._chance_or_density(rf"p(x_{{{t}}}\,|\,{self._state_markup(j)})", log, why, component=j)

    @quantity
    def densities(self, row: int, first: int, *states: int) -> Quantity:
        """Their product along a path."""
        trellis = self.trellis(row)
        logs = trellis.logs.emissions[trellis.symbols[first : first + len(states) - 1], states[1:]]

        def why() -> Why:
            tree = long_sum(logs, lambda n: call("ln", self.density(row, first + n + 1, states[n + 1])))
            sentence = "Multiply the densities along the path, by adding their logarithms."
            return Why(sentence, call("exp", tree), r"\prod_t\,p(x_t\,|\,s_t)")

        return self._chance_or_density(r"p(X\,|\,S)", float(logs.sum()), why)

    def step_slots(self, row: int, t: int, i: int, j: int) -> list[Slot]:
        return super().step_slots(row, t, i, j)[:1]

    def step_factors(self, row: int, t: int, i: int, j: int) -> list[Quantity]:
        return [*super().step_factors(row, t, i, j), self.density(row, t, j)]

    def _step_markup(self, row: int, t: int, i: str, j: str) -> str:
        return rf"P({i}\arrow{{}}{j})\,p(x_{{{t}}}\,|\,{j})"

    def _path_factors(self, row: int, first: int, states: States) -> list[Quantity]:
        return [*super()._path_factors(row, first, states), self.densities(row, first, *states)]

    def _over_data(self, term: Callable[[int, int], Expression], total: float) -> Expression:
        """A sum with a term for each row and column. In large data, `total` stands for the later terms."""
        length = len(self.model.values)
        places = map(self.model.strings.locate, range(length if length <= SEARCHED else TERMS_KEPT))
        terms = [term(int(self.rows.ids[s]), t) for s, t in places]
        if length > SEARCHED:
            return with_rest(terms, length, total)
        return sum_of(terms)

    @quantity
    def occupancy(self, j: int) -> Quantity:
        value = float(self.state.expectation.sums["occupancy"][j])

        def why() -> Why:
            sentence = f"How many of the numbers did {self.name(j)} write? Add up its share of each."
            tree = self._over_data(lambda row, t: self.gamma(row, t, j), value)
            return Why(sentence, tree, rf"\sum_t γ_t({self._state_markup(j)})")

        return self.number(
            f"N({self._state_markup(j)})", value, why, component=j, decimals=self.count_decimals
        )

    # The M-step.

    @quantity
    def mean(self, j: int) -> Quantity:
        symbol, decimals = f"μ({self._state_markup(j)})", self.model.decimals
        return self.parameter("means", j, symbol, lambda m: m.learned_mean(j), component=j, decimals=decimals)

    @quantity
    def variance(self, j: int) -> Quantity:
        size = int(np.floor(np.log10(self.params["variances"][j])))
        symbol, decimals = (
            f"σ^2({self._state_markup(j)})",
            min(6, max(0, 2 - size if size >= 0 else 1 - size)),
        )
        return self.parameter(
            "variances", j, symbol, lambda m: m.learned_variance(j), component=j, decimals=decimals
        )

    def learned_mean(self, j: int) -> Why:
        e, state = self.previous, self._state_markup(j)
        if (occupancy := e.occupancy(j)).value <= NEGLIGIBLE:
            return Why("It wrote none of the numbers, so it keeps its old value.", e.mean(j))
        total = e.state.expectation.sums["sums"][j] + e.model.origin * occupancy.value
        tree = e._over_data(lambda row, t: e.gamma(row, t, j) * e.observed(row, t), total)
        sentence = f"The average of the numbers, each weighted by {self.name(j)}'s share of it."
        return Why(sentence, tree / occupancy, rf"\frac{{\sum_t γ_t({state})\,x_t}}{{N({state})}}")

    def learned_variance(self, j: int) -> Why:
        e, state = self.previous, self._state_markup(j)
        if (occupancy := e.occupancy(j)).value <= NEGLIGIBLE:
            return Why("It wrote none of the numbers, so it keeps its old value.", e.variance(j))
        learned = self.learned["means"]
        mean = self.mean(j) if self.params["means"][j] == learned[j] else Constant(learned[j], "μ")
        total = e.model.scatter(e.state.expectation.sums, learned)[j]
        tree = e._over_data(lambda row, t: e.gamma(row, t, j) * (e.observed(row, t) - mean) ** TWO, total)
        if self.learned["variances"][j] <= (floor := e.model.floors(e.params)[j]):
            sentence = "The bell has shrunk onto one value, and the floor keeps its variance from zero."
            return Why(sentence, call("max", tree / occupancy, Constant(floor)), r"\text{floor}")
        sentence = f"The average squared distance from the mean, weighted by {self.name(j)}'s shares."
        return Why(sentence, tree / occupancy, rf"\frac{{\sum_t γ_t({state})\,(x_t-μ)^2}}{{N({state})}}")

    # The bound.

    @quantity
    def log_densities(self, j: int) -> Quantity:
        """A state's part of Q: this step's bell, under the latest E-step's shares."""
        e, state = self._with_q()[1], self._state_markup(j)
        value = float(e.model.expected_log_densities(e.state.expectation.sums, self.params)[j])

        def why() -> Why:
            tree = e._over_data(
                lambda row, t: e.gamma(row, t, j) * call("ln", self.density(row, t, j)), value
            )
            sentence = f"The log density of each number under {self.name(j)}'s bell, weighted by its share."
            return Why(sentence, tree, rf"\sum_t γ_t({state})\,\text{{ln}}\,p(x_t\,|\,{state})")

        return self.number(f"Q({state})", value, why, component=j, decimals=DECIMALS)

    def spell_q(self, e: Self) -> Why:
        moves = super().spell_q(e).tree
        assert moves is not None
        bells = long_sum(
            e.model.expected_log_densities(e.state.expectation.sums, self.params), self.log_densities
        )
        formula = r"\sum C\,\text{ln}\,P+\sum_{j,t} γ_t(j)\,\text{ln}\,p(x_t\,|\,j)"
        return Why(
            "The log-likelihood, had the expected transitions and shares been seen.", moves + bells, formula
        )
