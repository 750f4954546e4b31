"""An HMM whose states write numbers: each has a mean and a variance, in place of a row of emissions."""

from collections.abc import Sequence
from itertools import combinations
from math import ceil, log10
from typing import Any

import numpy as np

from core.algorithms import gaussian_hmm
from core.algorithms.mixture import NEGLIGIBLE, ln
from core.base.errors import InputError
from core.base.notice import Notice, listed
from core.base.rows import Array, Rows
from core.em.model import Sums
from core.em.parameters import Params
from core.topics.automaton.blueprint import Blueprint, drawn
from core.topics.automaton.hmm import tuned_counts
from core.topics.automaton.hmm.chain import Chain, DeadEnd, Strings
from core.topics.automaton.hmm.counts import first_dead_end
from core.topics.automaton.machine import LEAST_VARIANCE, MOMENTS
from core.topics.automaton.model import Automaton
from core.topics.automaton.notices import ALIKE, identical_notice, short

MAX_DENSITIES = 2_000_000  # numbers x states
FLOOR = 1e-6  # of a state's variance, as a share of the data's
FAR = 100  # standard deviations of the data from 0


class GaussianAutomaton(Automaton):
    """An HMM on numbers. Each place in the data is a symbol, whose emissions are the densities there."""

    start_follows_rows = True

    def __init__(self, plan: Blueprint, rows: Rows, fixed: Sequence[str], rescale: bool = False) -> None:
        self.values = np.array(" ".join(rows.values.tolist()).split(), float)
        if len(self.values) * len(plan.states) > MAX_DENSITIES:
            raise InputError(
                f"{len(self.values):,} numbers and {len(plan.states)} states are too many: "
                f"the limit is {MAX_DENSITIES:,} for numbers times states"
            )
        super().__init__(plan, rows, fixed, rescale)
        self.is_constant = not len(self.values) or not np.ptp(self.values)
        centre = float(self.values.mean()) if len(self.values) else 0
        self.spread = 1 if self.is_constant else max(float(self.values.std()), LEAST_VARIANCE**0.5)
        self.floor = max(FLOOR * self.spread**2, LEAST_VARIANCE)
        self.decimals = min(8, max(0, 2 - ceil(log10(self.spread) - 0.7)))
        # Sums of squares are taken about this point, or data far from 0 would lose its variance to rounding.
        self.origin = centre if abs(centre) > FAR * self.spread else 0

    def _numbered(self) -> Strings:
        bounds = np.cumsum([0, *(line.count(" ") + 1 for line in self.rows.values.tolist())])
        return Strings(np.arange(bounds[-1], dtype=np.int32), bounds)

    def symbol(self, w: int) -> str:
        return f"{self.values[w]:.12g}".replace("-", "−")

    def default_start(self, random: np.random.Generator) -> Params:
        """A mean in each k-th of the data's values, and bells as wide as the data."""
        params = super().default_start(random)
        shares = (np.arange(self.k) + random.uniform(0.2, 0.8, self.k)) / self.k
        means = np.quantile(np.unique(self.values), shares) if len(self.values) else 3.0 * np.arange(self.k)
        variances = np.full(self.k, float(f"{self.spread**2:.3g}"))
        masks = {drawn(name): np.ones(self.k, bool) for name in MOMENTS}
        return params | masks | {"means": means, "variances": variances}

    def validate(self, params: Params) -> tuple[Params, list[Notice]]:
        for name in MOMENTS:
            for j in np.flatnonzero(~params[drawn(name)]):
                raise InputError(f"state {short(self.plan.states[j])} needs a {name.removesuffix('s')}")
        return super().validate(params)

    def _chain(self, params: Params) -> gaussian_hmm.Three:
        return params["initial"], params["transitions"], params.get("final", np.ones(self.k))

    def logs(self, params: Params) -> Chain:
        initial, transitions, final = map(ln, self._chain(params))
        densities = gaussian_hmm.log_density(
            self.values[:, None], *(params[name][:, None] for name in MOMENTS)
        )
        return Chain(initial[None], transitions[None], densities, final)

    def e_step_arguments(self, params: Params) -> tuple[Any, ...]:
        series = [self.values[string, None] - self.origin for string in self.strings.split()]
        means, variances = params["means"] - self.origin, params["variances"]
        return series, self._chain(params), means[:, None], variances[:, None]

    def _count(self, params: Params) -> tuple[float, dict[str, Array], DeadEnd | None]:
        if self.is_tuned:
            total, found, dead_end = tuned_counts.counts_from_logs(
                self.logs(params), self.strings, self.compiled
            )
            counts = found.initial[0], found.transitions[0], found.final
            moments = [found.emissions.T @ (self.values - self.origin) ** power for power in range(3)]
        else:
            with np.errstate(invalid="ignore"):  # An impossible string has no posteriors.
                counts, *columns, total = gaussian_hmm.e_step(*self.e_step_arguments(params))
            moments = [column.ravel() for column in columns]
            dead_end = first_dead_end(self.logs(params), self.strings) if total == -np.inf else None
        sums = dict(zip(self.plan.distributions, counts, strict=False))
        return total, sums | dict(zip(("occupancy", "sums", "squares"), moments, strict=True)), dead_end

    def digest(self, params: Params) -> dict[str, Array]:
        found = tuned_counts.checkpoints(self.logs(params), self.strings, self.compiled, are_logs=True)
        return {} if found is None else found._asdict()

    def scatter(self, sums: Sums, means: Array) -> Array:
        """Σ γ (x − μ)² for each state, about these means."""
        offsets = means - self.origin
        scatter: Array = sums["squares"] - 2 * offsets * sums["sums"] + offsets**2 * sums["occupancy"]
        return scatter

    def floors(self, old: Params) -> Array:
        """A variance that was set below the floor is not raised to it, which could lower the likelihood."""
        floors: Array = np.minimum(self.floor, old["variances"])
        return floors

    def m_step_arguments(self, sums: Sums, old: Params) -> tuple[Array, ...]:
        """Where a mean is fixed, the sums are those of data with that mean and the same scatter about it."""
        occupancy, offsets = np.maximum(sums["occupancy"], NEGLIGIBLE), old["means"] - self.origin
        is_fixed = self.parameters.is_fixed["means"]
        totals = np.where(is_fixed, occupancy * offsets, sums["sums"])
        squares = np.where(
            is_fixed, self.scatter(sums, old["means"]) + occupancy * offsets**2, sums["squares"]
        )
        return occupancy, totals[:, None], squares[:, None], self.floors(old)[:, None]

    def maximize(self, sums: Sums, old: Params) -> Params:
        means, variances = gaussian_hmm.m_step(*self.m_step_arguments(sums, old))
        new, is_idle = super().maximize(sums, old), sums["occupancy"] <= NEGLIGIBLE
        for name, values in (("means", means[:, 0] + self.origin), ("variances", variances[:, 0])):
            new[name] = np.where(is_idle | self.parameters.is_fixed[name], old[name], values)
        return new

    def expected_log_densities(self, sums: Sums, params: Params) -> Array:
        """Σ γ ln N(x | μ, σ²) for each state."""
        widths = sums["occupancy"] * np.log(2 * np.pi * params["variances"])
        densities: Array = -(widths + self.scatter(sums, params["means"]) / params["variances"]) / 2
        return densities

    def expected_log_joint(self, sums: Sums, params: Params) -> float:
        return super().expected_log_joint(sums, params) + float(
            self.expected_log_densities(sums, params).sum()
        )

    def change(self, old: Params, new: Params) -> float:
        moves = np.abs(self._bells(new) - self._bells(old))
        return max(super().change(old, new), float(moves.max()))

    def _bells(self, params: Params) -> Array:
        """Each state's mean and standard deviation, in the data's standard deviations."""
        bells: Array = np.column_stack([params["means"], np.sqrt(params["variances"])]) / self.spread
        return bells

    def _emission_notices(self, params: Params, sums: Sums) -> list[Notice]:
        names, notices, bells = [*map(short, self.plan.states)], [], self._bells(params)
        is_narrow = (params["variances"] <= self.floor) & ~self.parameters.is_fixed["variances"]
        if self.is_constant:
            message = "The numbers are all the same: only a floor keeps the variances from zero."
            return [Notice("collapsed", message)]
        if narrow := [names[j] for j in np.flatnonzero(is_narrow)]:
            subject = f"State{'s' if narrow[1:] else ''} {listed(narrow)}"
            notices.append(
                Notice("collapsed", f"{subject} collapsed: only a floor keeps the variance from zero.")
            )
        for i, j in combinations(range(self.k), 2):
            if abs(bells[i, 0] - bells[j, 0]) < ALIKE and all(
                np.ptp(each[[i, j]], axis=0).max() < ALIKE
                for each in (bells, self._bells(self.maximize(sums, params)))
            ):
                return [*notices, identical_notice(self.plan, i, j)]
        return notices
