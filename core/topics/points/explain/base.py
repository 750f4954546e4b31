"""The explanations that the three models of points share: coordinates, weighted means and scatter."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from math import floor, log10
from statistics import median_low
from typing import Self

import numpy as np

from core.base.rows import Array, text_list
from core.em.position import Position
from core.em.run import Run
from core.em.truth import UNLABELLED, Truth
from core.explain.bound import DECIMALS, BoundNumbers
from core.explain.formula import TWO, Expression, Quantity, Why, call, long_sum
from core.explain.mixtures import MixtureNumbers
from core.explain.numbers import NoSuchNumberError, quantity
from core.explain.truth import TruthNumbers
from core.topics.points.algorithm import bic
from core.topics.points.model.base import PointsModel, SoftModel
from core.topics.points.parameters import axis_letters
from core.topics.points.scene import PointsScene
from core.topics.points.units import Units

X, Y = 0, 1
SEARCHED = 2_000
ALIKE = 5  # the ratio within which two spreads are alike


def decimals_for(size: float) -> int:
    """Enough decimals to show three digits of a number of this size."""
    return max(0, 2 - floor(log10(size) + 0.3)) if size > 0 else 2


class PointsNumbers(TruthNumbers):
    """The numbers of any model of points at one step."""

    model: PointsModel
    scene: PointsScene

    def __init__(self, run: Run, position: Position, run_name: str = "") -> None:
        super().__init__(run, position, run_name)
        self.rows = self.model.fitted_rows

    def truth(self) -> Truth | None:
        """A point that an edit added has no label."""
        opened = self.rows.sources.get("columns")
        if opened is None or "codes" not in opened.arrays:
            return None
        codes = np.append(opened.arrays["codes"], UNLABELLED).take(self.rows.ids - 1, mode="clip")
        return Truth(tuple(text_list(opened.arrays["labels"])), codes)

    # How the columns are written.

    @cached_property
    def _letters(self) -> Sequence[str]:
        return axis_letters(self.rows)

    @property
    def is_xyz(self) -> bool:
        """Whether the columns are x, y and z, which stand alone. Any others are subscripts of x."""
        return self._letters[0] == "x"

    def axis(self, axis: int) -> str:
        if axis >= self.model.d:
            raise NoSuchNumberError("there are not so many columns")
        return self._letters[axis]

    def axes(self, *axes: int) -> str:
        return ("" if self.is_xyz else ",").join(map(self.axis, axes))

    def axis_name(self, axis: int) -> str:
        """The column's name as a sentence has it."""
        return self.axis(axis) if self.model.d <= 2 else self.rows.names[axis]

    def entry_symbol(self, letter: str, j: int, *axes: int) -> str:
        """The symbol of one entry of a mean or covariance. A lone column needs no name."""
        d, names = self.model.d, self.axes(*axes)
        comma = self.notation.comma(j) if self.is_xyz else ","
        return f"{letter}_{{{self.sub(j)}{'' if d == 1 else comma + names}}}"

    def coordinate_symbol(self, row: int | str, axis: int) -> str:
        letter = self.axis(axis)
        return f"{letter}_{{{row}}}" if self.is_xyz else f"x_{{{row},{letter}}}"

    def means(self, j: int) -> list[Quantity]:
        return [self.mean(j, axis) for axis in range(self.model.d)]

    @abstractmethod
    def summary(self, j: int) -> list[Quantity]:
        """The parameters that describe a component, the chief one first."""

    def most_remarkable(self) -> int:
        """The component to show when none is chosen."""
        return 0

    def about(self, j: int) -> Quantity:
        """The number that says most about a component."""
        return self.summary(j)[0]

    def most_doubtful(self) -> int:
        """The point, of the first few thousand, whose responsibilities are most divided."""
        return int(self.rows.ids[self.responsibilities(self.rows.values[:SEARCHED]).max(axis=0).argmin()])

    def largest_responsibility(self, row: int) -> Quantity:
        """The point's largest responsibility; or its x, if it has none yet."""
        if e := self.e_step_of(row):
            return e.responsibility(row, int(e.responsibilities(e.value_of(row)).argmax()))
        return self.coordinate(row, X)

    def e_step_of(self, row: int) -> Self | None:
        """The E-step on show, unless the point was added or moved since."""
        return self.e_step if self.in_e_step(np.array([self.rows.index(row)]))[0] else None

    def responsibilities(self, values: Array) -> Array:
        return self.model.responsibilities(self.params, values)

    def responsibility_symbol(self, row: int | str, j: int) -> str:
        return self.notation.spell(f"r_{{{row},{self.sub(j)}}}")

    def decimals(self, axis: int) -> int:
        """Columns of like spread share theirs, so that a table of means lines up."""
        spreads = self.model.spread.tolist()
        alike = [each for each in spreads if 1 / ALIKE < each / spreads[axis] < ALIKE]
        return decimals_for(median_low(alike))

    @quantity
    def coordinate(self, row: int, axis: int) -> Quantity:
        symbol, value = self.coordinate_symbol(row, axis), self.value_of(row)[0, axis]
        sentence = f"Point {row}'s value of {self.rows.names[axis]}"
        if not self.model.units:
            return self.datum(symbol, value, f"{sentence}.", self.decimals(axis))

        def why() -> Why:
            tree = (self.measured(row, axis) - self.column_mean(axis)) / self.column_deviation(axis)
            return Why(f"{sentence}, standardised.", tree)

        return self.number(symbol, value, why, decimals=self.decimals(axis))

    def _unstandardised(self, name: str, axis: int, value: Callable[[Units], float], what: str) -> Quantity:
        if not (units := self.model.units):
            raise NoSuchNumberError("the points are not standardised")
        sentence = f"{what} of {self.rows.names[axis]}, in the data as given."
        return self.datum(rf"\text{{{name}}}", value(units), sentence, decimals_for(units.deviations[axis]))

    @quantity
    def measured(self, row: int, axis: int) -> Quantity:
        value = self.model.rows.values[self.rows.index(row), axis]
        return self._unstandardised("value", axis, lambda _: value, f"Point {row}'s value")

    @quantity
    def column_mean(self, axis: int) -> Quantity:
        return self._unstandardised("mean", axis, lambda units: units.means[axis], "The mean")

    @quantity
    def column_deviation(self, axis: int) -> Quantity:
        what = "The standard deviation (or 1, if there is none)"
        return self._unstandardised("deviation", axis, lambda units: units.deviations[axis], what)

    @quantity
    def moment(self, j: int, axis: int) -> Quantity:
        def why() -> Why:
            tree = self.row_sum(
                lambda points: self.responsibilities(points)[j] * points[:, axis],
                lambda row: self.responsibility(row, j) * self.coordinate(row, axis),
            )
            formula = rf"\sum_i {self.responsibility_symbol('i', j)}\,{self.coordinate_symbol('i', axis)}"
            return Why(self.describe_moment(j, axis), tree, formula)

        sums = self.state.expectation.sums
        letter = self.axis(axis).upper()
        symbol = f"{letter}_{{{self.sub(j)}}}" if self.is_xyz else self.entry_symbol("X", j, axis)
        value = sums["counts"][j] * sums["centroids"][j, axis]
        return self.number(symbol, value, why, component=j, decimals=self.decimals(axis))

    def describe_moment(self, j: int, axis: int) -> str:
        name = self.axis_name(axis)
        return f"Each point's {name}, weighted by {self.noun} {self.name(j)}'s responsibility for it."

    def describe_mean(self, j: int, axis: int) -> str:
        name = self.axis_name(axis)
        return f"The average {name} of the points, weighted by {self.noun} {self.name(j)}'s responsibilities."

    def weighted_mean(self, j: int, axis: int) -> Why:
        """Explains the mean that this M-step gave."""
        e, r = self.previous, self.responsibility_symbol("i", j)
        formula = rf"\frac{{\sum_i {r}\,{self.coordinate_symbol('i', axis)}}}{{\sum_i {r}}}"
        return Why(self.describe_mean(j, axis), e.moment(j, axis) / e.count(j), formula)

    @quantity
    def mean(self, j: int, axis: int) -> Quantity:
        at = self.owner("means", j)

        def learned() -> Why:
            e = at.previous
            return at.why_kept(j, e.mean(j, axis)) if e.is_idle(j) else at.weighted_mean(j, axis)

        symbol, why = self.entry_symbol("μ", j, axis), at.unless_given("means", j, learned)
        return at.number(symbol, at.params["means"][j, axis], why, component=j, decimals=self.decimals(axis))


class SoftNumbers(PointsNumbers, MixtureNumbers, BoundNumbers):
    """The numbers of Gaussians or lines, which have densities."""

    model: SoftModel

    def log_joint(self, values: Array) -> Array:
        return self.model.log_joint(self.params, values)

    def most_remarkable(self) -> int:
        return int(self.model.collapsed(self.params).argmax())

    def about(self, j: int) -> Quantity:
        return self.spread(j) if self.model.collapsed(self.params)[j] else super().about(j)

    @abstractmethod
    def spread(self, j: int) -> Quantity: ...

    def joint(self, row: int, j: int) -> Expression:
        return self.weight(j) * self.density(row, j)

    def describe_responsibility(self, row: int, j: int) -> str:
        return f"{self.noun.title()} {self.name(j)}'s responsibility for point {row}: weight × density."

    @quantity
    def density(self, row: int, j: int) -> Quantity:
        log = float(self.model.log_density(self.params, j, self.value_of(row))[0])
        symbol = f"f_{{{self.sub(j)}}}(x_{{{row}}})"
        return self.from_log(symbol, log, lambda: self.why_density(row, j), component=j, decimals=2)

    @abstractmethod
    def why_density(self, row: int, j: int) -> Why: ...

    def why_scatter(self, j: int, a: int, b: int, centre: Callable[[int], Quantity]) -> Why:
        """At an M-step: the weighted covariance of two axes, about the new centre."""
        e, r = self.previous, self.responsibility_symbol("i", j)
        about = {axis: centre(axis).value for axis in (a, b)}

        def terms(points: Array) -> Array:
            products: Array = (points[:, a] - about[a]) * (points[:, b] - about[b])
            products *= e.responsibilities(points)[j]
            return products

        def term(row: int) -> Expression:
            first, second = (e.coordinate(row, axis) - centre(axis) for axis in (a, b))
            weight = e.responsibility(row, j)
            return weight * first**TWO if a == b else call("*", weight, first, second)

        offsets = [f"({self.coordinate_symbol('i', axis)}-{centre(axis).symbol})" for axis in (a, b)]
        formula = rf"\frac{{\sum_i {r}\,{offsets[0]}{'^2' if a == b else offsets[1]}}}{{N_{{{self.sub(j)}}}}}"
        first, second = self.axis_name(a), self.axis_name(b)
        what = f"How far {first} spreads" if a == b else f"How {first} and {second} vary together"
        sentence = f"{what} about the new centre, weighted by the responsibilities."
        return Why(sentence, e.row_sum(terms, term) / e.count(j), formula)

    def scatter_decimals(self, a: int, b: int) -> int:
        """A component is narrower than all the data, so it gets a digit more."""
        return decimals_for(self.model.spread[a] * self.model.spread[b] / 10)

    def spell_q(self, e: Self) -> Why:
        parts = e.model.expected_log_joints(e.state.expectation.sums, self.params)
        sentence = (
            f"The log-likelihood, had each point been dealt to the {self.noun}s by its responsibilities."
        )
        formula = r"\sum_j \sum_i r_{i,j}\,\text{ln}(w_j\,f_j(x_i))"
        return Why(sentence, long_sum(parts, self.part_of_q), formula)

    @quantity
    def part_of_q(self, j: int) -> Quantity:
        e = self._with_q()[1]

        def terms(points: Array) -> Array:
            r = e.responsibilities(points)[j]
            products: Array = r * np.where(r > 0, self.log_joint(points)[j], 0)
            return products

        def why() -> Why:
            if e.is_idle(j):
                return Why(f"{self.noun.title()} {self.name(j)} is responsible for no point.", e.count(j))
            tree = e.row_sum(terms, lambda row: e.responsibility(row, j) * call("ln", self.joint(row, j)))
            n = self.sub(j)
            formula = rf"\sum_i r_{{i,{n}}}\,\text{{ln}}(w_{{{n}}}\,f_{{{n}}}(x_i))"
            return Why(
                f"{self.noun.title()} {self.name(j)}'s part of Q, with the E-step's responsibilities.",
                tree,
                formula,
            )

        value = e.model.expected_log_joints(e.state.expectation.sums, self.params)[j]
        return self.number(f"Q_{{{self.sub(j)}}}", value, why, component=j, decimals=DECIMALS)

    @quantity
    def free_parameters(self) -> Quantity:
        count = self.model.free_parameters
        why = Why(f"With k = {self.k}, the model has {count} numbers to learn.", source="setting")
        return self.number("m", count, lambda: why, decimals=0)

    @quantity
    def bic(self) -> Quantity:
        m, n, fit = self.free_parameters(), self.size(), self.objective()

        def why() -> Why:
            sentence = f"With k = {self.k}: a price for each parameter, less twice the fit. Lower is better."
            return Why(sentence, m * call("ln", n) - TWO * fit)

        return self.number(r"\text{BIC}", bic(fit.value, int(m.value), int(n.value)), why, decimals=1)
