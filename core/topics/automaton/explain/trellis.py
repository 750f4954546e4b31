"""The cells of a string's trellis: alpha, beta, Viterbi's delta, and the posteriors gamma and xi."""

from abc import abstractmethod
from collections.abc import Callable
from math import exp

import numpy as np

from core.base.rows import Array
from core.decoding.ranking import TIE
from core.explain.formula import (
    Expression,
    Quantity,
    Why,
    call,
    log_sum,
)
from core.explain.notation import SIGNIFICANT, word
from core.explain.numbers import quantity
from core.topics.automaton.explain import markup
from core.topics.automaton.explain.probabilities import ProbabilityNumbers
from core.topics.automaton.explain.slots import (
    ARCS,
    EMISSIONS,
    FINAL,
    INITIAL,
    TRANSITIONS,
    Slot,
)
from core.topics.automaton.hmm.trellis import Trellis
from core.topics.automaton.notices import short


class TrellisNumbers(ProbabilityNumbers):
    """The trellises at one step. `row` is a string's id, and `t` a column of its trellis."""

    def trellis(self, row: int) -> Trellis:
        return self.model.trellises(self.state).of(self.rows.index(row))

    def written(self, row: int, t: int) -> str:
        return short(self.model.symbol(self.trellis(row).symbols[t - 1]))

    def step_slots(self, row: int, t: int, i: int, j: int) -> list[Slot]:
        """The entries that take the machine from i to j, writing the t-th symbol."""
        w = int(self.trellis(row).symbols[t - 1])
        if not self.hmm:
            return [Slot(ARCS, i, w, j)]
        return [Slot(TRANSITIONS, i, -1, j) if t > 1 else Slot(INITIAL, j), Slot(EMISSIONS, j, w)]

    def step_factors(self, row: int, t: int, i: int, j: int) -> list[Quantity]:
        return [self.chance(*slot) for slot in self.step_slots(row, t, i, j)]

    def _step_markup(self, row: int, t: int, i: str, j: str) -> str:
        return markup.step(self.plan, i, word(self.written(row, t)), j)

    def _from_log(
        self,
        symbol: str,
        log: float,
        why: Callable[[], Why],
        decimals: int = SIGNIFICANT,
        component: int | None = None,
    ) -> Quantity:
        """A probability may be too small for a float, and a product of densities too large."""
        decimals = 2 if log > 0.01 else decimals
        return self.number(symbol, exp(min(log, 705)), why, component=component, decimals=decimals, log=log)

    def _cell(self, letter: str, t: int, j: int, log: float, why: Callable[[], Why]) -> Quantity:
        symbol = f"{letter}_{{{t}}}({self._state_markup(j)})"
        return self._from_log(symbol, log, why, component=j)

    def _first_cell(self, row: int, t: int, j: int) -> Why | None:
        """Alpha and delta begin alike. None for a cell that has a column of states before it."""
        if not t:
            return Why(f"Every path begins in {self.name(0)}.", source="setting")
        if t == 1 and self.hmm:
            sentence = f"Start in {self.name(j)}, and write {self.written(row, 1)}."
            return Why(sentence, call("*", *self.step_factors(row, 1, 0, j)))
        return None

    @quantity
    def alpha(self, row: int, t: int, j: int) -> Quantity:
        trellis = self.trellis(row)

        def why() -> Why:
            if first := self._first_cell(row, t, j):
                return first
            logs = trellis.alpha(t - 1) + trellis.step(t)[:, j]
            tree = log_sum(
                logs, lambda i: call("*", self.alpha(row, t - 1, i), *self.step_factors(row, t, i, j))
            )
            formula = rf"\sum_i α_{{{t - 1}}}(i)\,{self._step_markup(row, t, 'i', self._state_markup(j))}"
            ways = "add up the ways in." if np.isfinite(logs).any() else "there is no way in."
            written = "symbol" if t == 1 else f"{t:,} symbols"
            sentence = f"The chance of writing the first {written} and being in {self.name(j)}: {ways}"
            return Why(sentence, tree, formula)

        return self._cell("α", t, j, float(trellis.alpha(t)[j]), why)

    @quantity
    def beta(self, row: int, t: int, i: int) -> Quantity:
        trellis = self.trellis(row)

        def why() -> Why:
            if t == trellis.length and self.plan.stops:
                return Why("Nothing is left but to stop.", self.chance(*Slot(FINAL, i)))
            if t == trellis.length:
                return Why("Nothing is left to write, and a string may end in any state.", source="setting")
            logs = trellis.step(t + 1)[i] + trellis.beta(t + 1)
            tree = log_sum(
                logs, lambda j: call("*", *self.step_factors(row, t + 1, i, j), self.beta(row, t + 1, j))
            )
            formula = rf"\sum_j {self._step_markup(row, t + 1, self._state_markup(i), 'j')}\,β_{{{t + 1}}}(j)"
            ways = "add up the ways on." if np.isfinite(logs).any() else "there is no way on."
            return Why(
                f"The chance of writing the rest of the string from {self.name(i)}: {ways}", tree, formula
            )

        return self._cell("β", t, i, float(trellis.beta(t)[i]), why)

    @quantity
    def delta(self, row: int, t: int, j: int) -> Quantity:
        trellis = self.trellis(row)

        def why() -> Why:
            if first := self._first_cell(row, t, j):
                return first
            logs = trellis.delta(t - 1) + trellis.step(t)[:, j]
            tree = _best_of(
                logs, lambda i: call("*", self.delta(row, t - 1, i), *self.step_factors(row, t, i, j))
            )
            formula = (
                rf"\text{{max}}_i\,δ_{{{t - 1}}}(i)\,{self._step_markup(row, t, 'i', self._state_markup(j))}"
            )
            sentence = f"The likeliest single path into {self.name(j)}: keep only the best way in."
            if (logs > logs.max() - TIE).sum() > 1:
                sentence += " Two of them tie."
            return Why(sentence, tree, formula)

        return self._cell("δ", t, j, float(trellis.delta(t)[j]), why)

    def _stopping(self, cell: Quantity, j: int) -> Expression:
        return cell * self.chance(*Slot(FINAL, j)) if self.plan.stops else cell

    @abstractmethod
    def evidence(self, row: int) -> Quantity:
        """The string's probability."""

    def evidence_by_trellis(self, row: int) -> Why:
        trellis, last = self.trellis(row), self.trellis(row).length
        tree = log_sum(
            trellis.alpha(last) + trellis.logs.final, lambda j: self._stopping(self.alpha(row, last, j), j)
        )
        return Why(
            "The last column of alpha holds every path.",
            tree,
            self.notation.spell(rf"\sum_j {markup.ending(self.plan, 'α', last)}"),
        )

    @quantity
    def viterbi(self, row: int) -> Quantity:
        trellis, last = self.trellis(row), self.trellis(row).length
        logs = trellis.delta(last) + trellis.logs.final

        def why() -> Why:
            tree = _best_of(logs, lambda j: self._stopping(self.delta(row, last, j), j))
            formula = rf"\text{{max}}_j\,{markup.ending(self.plan, 'δ', last)}"
            return Why(
                "The probability of the Viterbi path, the likeliest of all that write the string.",
                tree,
                formula,
            )

        log = float(logs.max())
        return self._from_log(r"P(\text{best path})", log, why)

    @quantity
    def gamma(self, row: int, t: int, j: int) -> Quantity:
        def why() -> Why:
            tree = self.alpha(row, t, j) * self.beta(row, t, j) / self.evidence(row)
            where = f"at symbol {t:,}" if self.hmm else f"after symbol {t:,}" if t else "at the start"
            return Why(
                f"How likely is the machine to be in {self.name(j)} {where}, given the whole string?", tree
            )

        value = self.trellis(row).gamma(t)[j]
        return self.number(f"γ_{{{t}}}({self._state_markup(j)})", value, why, component=j)

    @quantity
    def xi(self, row: int, t: int, i: int, j: int) -> Quantity:
        def why() -> Why:
            through = call(
                "*", self.alpha(row, t - 1, i), *self.step_factors(row, t, i, j), self.beta(row, t, j)
            )
            sentence = (
                f"The share of the paths that go from {self.name(i)} to {self.name(j)} at symbol {t:,}."
            )
            return Why(sentence, through / self.evidence(row))

        symbol = f"ξ_{{{t}}}({self._state_markup(i)},{self._state_markup(j)})"
        return self.number(symbol, self.trellis(row).xi(t)[i, j], why, component=i, decimals=3)

    def use(self, slot: Slot, row: int, t: int) -> Quantity:
        return (
            self.xi(row, t, slot.state, slot.target) if slot.target >= 0 else self.gamma(row, t, slot.state)
        )


def _best_of(logs: Array, term: Callable[[int], Expression]) -> Expression:
    """The maximum, with its nearest rival."""
    order = [int(n) for n in np.argsort(-logs, kind="stable")[:2] if np.isfinite(logs[n])]
    return call("max", *map(term, sorted(order))) if len(order) > 1 else log_sum(logs, term)
