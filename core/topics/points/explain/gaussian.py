"""Every number of a Gaussian mixture."""

from dataclasses import replace
from math import exp, pi

import numpy as np

from core.explain.formula import TWO, Constant, Quantity, Why, call, long_sum
from core.explain.naming import Notation
from core.explain.numbers import LARGEST_LOG, quantity
from core.explain.textbook import BELLS, GAUSSIANS
from core.topics.points.algorithm import constrain
from core.topics.points.explain.base import X, Y, decimals_for
from core.topics.points.explain.whitening import WhiteningNumbers
from core.topics.points.model.gaussian import Gaussians


class GaussianNumbers(WhiteningNumbers):
    """The numbers of a Gaussian mixture at one step."""

    model: Gaussians

    noun = Gaussians.noun
    headlines = (
        "Begin with a guess for each Gaussian",
        "Find each Gaussian's responsibility for each point",
        "Refit each Gaussian, weighting by responsibility",
    )

    @property
    def notation(self) -> Notation:
        return replace(super().notation, textbook=BELLS if self.model.d == 1 else GAUSSIANS)

    def summary(self, j: int) -> list[Quantity]:
        """With more than two columns, it has the variances but not the other covariances."""
        if self.model.d == 1:
            return [self.mean(j, X), self.sigma(j), self.weight(j)]
        variances = [self.covariance(j, a, a) for a in range(self.model.d)]
        tilt = [self.covariance(j, X, Y)] if self.model.d == 2 else []
        return [*self.means(j), self.weight(j), *variances, *tilt]

    def spread(self, j: int) -> Quantity:
        """The component's spread along its narrowest column; of those at the floor, the first."""
        variances = self.params["covariances"][j].diagonal() / self.model.spread**2
        axis = int(np.isclose(variances, variances.min(), atol=0).argmax())
        return self.sigma(j) if self.model.d == 1 else self.covariance(j, axis, axis)

    @quantity
    def sigma(self, j: int) -> Quantity:
        """The standard deviation, for points of one column."""
        at, variance = self.owner("covariances", j), self.covariance(j, X, X)

        def learned() -> Why:
            why = variance.why()
            formula = why.formula and rf"\sqrt{{{why.formula}}}"
            return Why(why.sentence, call("sqrt", why.tree or variance), formula)

        value, why = variance.value**0.5, at.unless_given("covariances", j, learned)
        decimals = max(self.decimals(X), decimals_for(value) - 1)
        return at.number(f"σ_{{{self.sub(j)}}}", value, why, component=j, decimals=decimals)

    def why_density(self, row: int, j: int) -> Why:
        distance, d, turn = self.distance(row, j), self.model.d, Constant(2 * pi, "2π")
        if d == 1:
            volume, written = self.sigma(j) * call("sqrt", turn), rf"σ_{{{self.sub(j)}}}\sqrt{{2π}}"
        elif d == 2:
            volume, written = turn * call("sqrt", self.determinant(j)), rf"2π\sqrt{{|Σ_{{{self.sub(j)}}}|}}"
        else:
            volume = call("sqrt", Constant((2 * pi) ** d, f"(2π)^{{{d}}}") * self.determinant(j))
            written = rf"\sqrt{{(2π)^{{{d}}}|Σ_{{{self.sub(j)}}}|}}"
        return Why(
            f"The height of Gaussian {self.name(j)} at point {row}. A density can exceed 1.",
            call("exp", call("minus", distance / TWO)) / volume,
            rf"\frac{{\text{{exp}}(-{distance.symbol}/2)}}{{{written}}}",
        )

    @quantity
    def determinant(self, j: int) -> Quantity:
        def why() -> Why:
            if self.model.d != 2:
                return self.why_determinant_by_column(j)
            xx, yy, xy = self.summary(j)[3:]
            return Why(
                "The covariance's determinant: it grows with the area of the ellipse.", xx * yy - xy**TWO
            )

        log = float(np.linalg.slogdet(self.params["covariances"][j])[1])
        beyond = log if abs(log) > LARGEST_LOG else None
        return self.number(f"|Σ_{{{self.sub(j)}}}|", exp(min(log, LARGEST_LOG)), why, component=j, log=beyond)

    @quantity
    def offset(self, row: int, j: int, axis: int) -> Quantity:
        point, mean = self.coordinate(row, axis), self.mean(j, axis)

        def why() -> Why:
            return Why(
                f"From mean {self.name(j)} to point {row}, along {self.axis_name(axis)}.", point - mean
            )

        symbol = f"Δ{self.axis(axis)}" if self.is_xyz else f"Δ_{{{self.axis(axis)}}}"
        return self.number(symbol, point.value - mean.value, why, component=j, decimals=mean.decimals)

    @quantity
    def distance(self, row: int, j: int) -> Quantity:
        def why() -> Why:
            shape = "bell" if self.model.d == 1 else "ellipse"
            sentence = (
                f"Point {row}'s squared distance from mean {self.name(j)}, in the {shape}'s own widths."
            )
            if self.model.d == 1:
                return Why(sentence, ((self.coordinate(row, X) - self.mean(j, X)) / self.sigma(j)) ** TWO)
            if self.model.d > 2:
                return self.why_distance_by_column(row, j, sentence)
            dx, dy = self.offset(row, j, X), self.offset(row, j, Y)
            xx, yy, xy = self.summary(j)[3:]
            if not xy.value:
                return Why(sentence, dx**TWO / xx + dy**TWO / yy)
            tree = (yy * dx**TWO - call("*", TWO, xy, dx, dy) + xx * dy**TWO) / self.determinant(j)
            return Why(sentence, tree)

        offset = self.value_of(row)[0] - self.params["means"][j]
        value = offset @ np.linalg.solve(self.params["covariances"][j], offset)
        return self.number(f"D_{{{row},{self.sub(j)}}}", value, why, component=j)

    @quantity
    def covariance(self, j: int, a: int, b: int) -> Quantity:
        at = self.owner("covariances", j)
        why = at.unless_given("covariances", j, lambda: at._why_covariance(j, a, b))
        symbol, value = self.entry_symbol("Σ", j, a, b), at.params["covariances"][j, a, b]
        decimals = decimals_for(np.sqrt(at.params["covariances"][j, [a, b], [a, b]]).prod())
        return at.number(symbol, value, why, component=j, decimals=decimals)

    def _why_covariance(self, j: int, a: int, b: int) -> Why:
        e, kind = self.previous, self.model.kind
        if a != b and kind in ("diagonal", "spherical"):
            return Why(f"A {kind} covariance cannot tilt, so this is always zero.", source="setting")
        if e.is_idle(j) and not (kind == "tied" and len(e.rows)):
            return self.why_kept(j, e.covariance(j, a, b))
        why, lift = self._unfloored(j, a, b), self.lift(j, a, b)
        if not lift.value:
            return why
        unfloored = why.tree if why.tree and kind in ("spherical", "tied") else self.scatter(j, a, b)
        where = "" if self.model.d == 1 else " in some direction"
        sentence = f"The points give almost no spread{where}, so that variance is raised to its floor."
        return Why(sentence, unfloored + lift)

    def _unfloored(self, j: int, a: int, b: int) -> Why:
        e = self.previous
        if e.model.kind == "spherical" and e.model.d > 1:
            spreads = e.model.means_and_scatters(e.state.expectation.sums, e.params)[1][j].diagonal()
            tree = long_sum(spreads, lambda axis: self.scatter(j, axis, axis)) / Constant(e.model.d)
            return Why("One width every way: the average of the axes' spreads.", tree)
        if e.model.kind == "tied":
            terms = [e.count(n) * self.scatter(n, a, b) for n in range(self.k) if not e.is_idle(n)]
            formula = rf"\frac{{\sum_j N_j\,S_{{j,{self.axes(a, b)}}}}}{{N}}"
            sentence = "One shape for all: the components' spreads, weighted by their counts."
            return Why(sentence, call("sum", *terms) / e.size(), formula)
        return self.scatter(j, a, b).why()

    @quantity
    def scatter(self, j: int, a: int, b: int) -> Quantity:
        e = self.previous
        means, scatters = e.model.means_and_scatters(e.state.expectation.sums, e.params)

        def centre(axis: int) -> Quantity:
            is_as_learned = (self.params["means"][j] == means[j]).all()
            return self.mean(j, axis) if is_as_learned else self.learned_mean(j, axis)

        symbol = self.entry_symbol("S", j, a, b)
        return self.number(
            symbol,
            scatters[j, a, b],
            lambda: self.why_scatter(j, a, b, centre),
            component=j,
            decimals=self.scatter_decimals(a, b),
        )

    @quantity
    def learned_mean(self, j: int, axis: int) -> Quantity:
        """The mean that this M-step gave, before an edit moved it."""
        e = self.previous
        if e.model.parameters.is_fixed["means"][j]:
            return e.mean(j, axis)
        value, now = self.learned["means"][j, axis], self.mean(j, axis)
        return self.number(
            now.symbol, value, lambda: self.weighted_mean(j, axis), component=j, decimals=now.decimals
        )

    @quantity
    def lift(self, j: int, a: int, b: int) -> Quantity:
        e = self.previous
        model, sums = e.model, e.state.expectation.sums
        unfloored = constrain(model.means_and_scatters(sums, e.params)[1], sums["counts"], model.kind)
        why = Why(
            "What it takes to reach the floor: a millionth of the data's own variance.", source="setting"
        )
        return self.number(r"\text{lift}", (model.floored(unfloored) - unfloored)[j, a, b], lambda: why)
