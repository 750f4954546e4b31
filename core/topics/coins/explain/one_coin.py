"""One coin: nothing is hidden, and the M-step is the lecture's maximum-likelihood derivation."""

import numpy as np

from core.base.notice import counted
from core.base.rows import Array
from core.em.track import Substeps
from core.explain.formula import Constant, Expression, Quantity, Why, call
from core.explain.numbers import quantity
from core.topics.coins.algorithm import ln_power
from core.topics.coins.explain.mixture import HEADS, SIDES, TAILS, CoinNumbers
from core.topics.coins.model import Coins, tally

STEPS = {  # of the derivation, with their headlines
    "logarithm": "Take the logarithm: the peak stays where it is",
    "derivative": "Differentiate: the slope says which way is up",
    "maximum": "Set the slope to zero, and solve",
}
LIKELIHOOD = "{P_H}^{N_h}(1-P_H)^{N-N_h}"
LOGARITHM = r"N_h\,\text{ln}\,P_H+(N-N_h)\,\text{ln}(1-P_H)"
DERIVATIVE = r"\frac{N_h}{P_H}-\frac{N-N_h}{1-P_H}"
LINES = (
    f"f={LIKELIHOOD}",
    f"g={LOGARITHM}",
    rf"\frac{{dg}}{{dP_H}}={DERIVATIVE}",
    r"\frac{dg}{dP_H}=0⇒P_H=\frac{N_h}{N}",
)


def _steps(model: Coins) -> tuple[str, ...]:
    is_derivable = model.k == 1 and len(model.rows) and not model.parameters.is_fixed["heads"][0]
    return tuple(STEPS) if is_derivable else ()


DERIVATION = Substeps("Derivation", _steps)


class OneCoinNumbers(CoinNumbers):
    """The numbers of one coin: the likelihood f, its logarithm g, and the slope and the peak of that."""

    headlines = (
        "Begin with a guess, and see how likely it makes the tosses",
        "With one coin nothing is hidden: just count",
        "Move to the most likely value",
    )

    @property
    def title(self) -> str:
        """With nothing hidden there is no E-step to speak of."""
        if self.position.substep:
            return "Derivation"
        return ("Count", "Maximise")[self.position.is_m_step] if self.position.stop else super().title

    def headline(self) -> str:
        return STEPS.get(self.position.substep) or super().headline()

    def leading(self, row: int) -> Quantity:
        if self.position.is_m_step:
            return self.bias(0)
        if substep := self.position.substep:
            return {"logarithm": self.objective, "derivative": self.slope, "maximum": self.peak}[substep]()
        return self.total(HEADS) if self.position.is_e_step else self.likelihood()

    def curve(self, chances: Array) -> tuple[str, Array]:
        """The name and the values of the curve on show: f, its logarithm g, or f scaled if it is tiny."""
        heads, tails = (np.array(self.total(side).value) for side in (HEADS, TAILS))
        logs = ln_power(chances, heads) + ln_power(1 - chances, tails)
        if self.position.substep:
            return "g(P_H)", logs
        if logs.max() > -200:
            return "f(P_H)", np.exp(logs)
        return r"f(P_H)/\text{max}\,f", np.exp(logs - logs.max())

    def derivation(self) -> tuple[str, ...]:
        """The lines of the derivation, as far as this step."""
        if self.position.stop > 1 and not self.position.substep:
            return LINES
        return LINES[: ["", *STEPS].index(self.position.substep) + 1]

    def bias_symbol(self, j: int) -> str:
        return self.notation.spell("P_H")

    @quantity
    def total(self, side: int) -> Quantity:
        times = round(self.state.expectation.sums[f"{SIDES[side]}s"][0])

        def why() -> Why:
            tree = self.row_sum(lambda trials: tally(trials)[side], lambda row: self.tossed(row, side))
            return Why(f"Count the {SIDES[side]}s, trial by trial.", tree, rf"\sum_i {'ht'[side]}_i")

        return self.number(("N_h", "(N-N_h)")[side], times, why, decimals=0)

    @quantity
    def tosses(self) -> Quantity:
        n = int(self.total(HEADS).value + self.total(TAILS).value)
        return self.datum("N", n, f"The coin was tossed {counted(n, 'time')}.")

    def _sides(self) -> list[tuple[Quantity, Quantity]]:
        """The count and the chance of heads, then of tails."""
        return [(self.total(HEADS), self.bias(0)), (self.total(TAILS), self.tail_chance(0))]

    @quantity
    def likelihood(self) -> Quantity:
        def why() -> Why:
            tree = self.bias(0) ** self.total(HEADS) * self.tail_chance(0) ** self.total(TAILS)
            sentence = (
                "The chance of these tosses in this order. The binomial factor would not move the peak."
            )
            return Why(sentence, tree, LIKELIHOOD)

        log = self.state.expectation.objective
        return self.from_log("f(P_H)", log, why, decimals=7)

    @quantity
    def objective(self) -> Quantity:
        def why() -> Why:
            terms = [times * call("ln", chance) for times, chance in self._sides() if times.value]
            tree = call("sum", *terms) if terms else Constant(0)
            return Why("The logarithm turns the product into a sum.", tree, LOGARITHM)

        return self.number("g(P_H)", self.state.expectation.objective, why)

    @quantity
    def slope(self) -> Quantity:
        sides = self._sides()
        up, down = (times.value / chance.value if times.value else 0 for times, chance in sides)

        def why() -> Why:
            terms: list[Expression] = [
                times / chance if times.value else Constant(0) for times, chance in sides
            ]
            way = "is at the peak" if abs(up - down) < 1e-9 else f"is too {'low' if up > down else 'high'}"
            sentence = f"The slope of g at the guess. It shows that the guess {way}."
            return Why(sentence, terms[0] - terms[1], DERIVATIVE)

        return self.number(r"\frac{dg}{dP_H}", up - down, why)

    @quantity
    def peak(self) -> Quantity:
        heads, tosses = self.total(HEADS), self.tosses()
        symbol = r"\frac{N_h}{P_H}=\frac{N-N_h}{1-P_H}⇒P_H"
        sentence = "Where the slope is zero, the two fractions are equal."
        if heads.value in (0, tosses.value):
            symbol, sentence = "P_H", "The slope is nowhere zero, so the peak is at the end of the range."
        return self.number(symbol, heads.value / tosses.value, lambda: Why(sentence, heads / tosses))

    def why_bias(self, j: int) -> Why:
        e = self.previous
        if e.is_idle(j):
            return self.why_kept(j, e.bias(j))
        return Why("The heads, out of all the tosses.", e.total(HEADS) / e.tosses())
