"""Every number of the Linkage tab, with the formula behind it."""

from typing import Self

from core.explain.bound import BoundNumbers, Counted, counts_times_logs
from core.explain.formula import ONE, TWO, Constant, Expression, Quantity, Why, call
from core.explain.numbers import quantity
from core.topics.linkage.model import Linkage, complete_probabilities

FOUR = Constant(4)


class LinkageNumbers(BoundNumbers):
    """The numbers of Linkage at one step. Cells count from 0."""

    model: Linkage

    headlines = (
        "Begin with a guess for θ",
        "Split the first count in two",
        "Estimate θ as if the split were seen",
    )

    @quantity
    def y(self, cell: int) -> Quantity:
        at = self if self.edits_since_e_step else self.e_step or self  # An M-step shows what it used.
        return at.datum(f"y_{cell + 1}", self.rows.values[cell, 0], f"The animals in cell {cell + 1}.")

    @quantity
    def theta(self) -> Quantity:
        def learned(at: LinkageNumbers) -> Why:
            x2, y = at.previous.x2(), at.previous.y
            sentence = "Of the animals whose cell depends on θ, the part in cells that grow with it."
            return Why(sentence, (x2 + y(3)) / (x2 + y(1) + y(2) + y(3)))

        return self.parameter("theta", (), "θ", learned, decimals=4)

    def probability(self, cell: int) -> Expression:
        theta = self.theta()
        return (TWO + theta, ONE - theta, ONE - theta, theta)[cell] / FOUR

    @quantity
    def x2(self) -> Quantity:
        tree = self.y(0) * (self.theta() / FOUR / (ONE / TWO + self.theta() / FOUR))
        why = Why("The first count is shared out in the ratio of 1/2 to θ/4.", tree)
        return self.number("x_2", float(self.state.expectation.sums["x2"]), lambda: why, component=1)

    @quantity
    def x1(self) -> Quantity:
        why = Why("The rest of the first count, which says nothing of θ.", self.y(0) - self.x2())
        return self.number("x_1", self.y(0).value - self.x2().value, lambda: why, component=0)

    @quantity
    def objective(self) -> Quantity:
        terms = [self.y(cell) * call("ln", self.probability(cell)) for cell in range(4) if self.y(cell).value]
        why = Why("How probable θ makes the counts.", call("sum", *terms), r"\sum_i y_i\,\text{ln}\,p_i")
        return self.number(r"\text{ln}\,L", self.state.expectation.objective, lambda: why)

    def spell_q(self, e: Self) -> Why:
        def entry(cell: int) -> tuple[Expression, Expression]:
            if cell < 2:
                return [(e.x1(), ONE / TWO), (e.x2(), self.theta() / FOUR)][cell]
            return e.y(cell - 1), self.probability(cell - 1)

        counts = e.model.complete_counts(e.state.expectation.sums)
        tree = counts_times_logs(Counted(counts, complete_probabilities(self.params), entry))
        sentence = "The log-likelihood of five cells, had the first count's two parts been seen."
        return Why(sentence, tree, r"\sum_i x_i\,\text{ln}\,p_i")
