"""The numbers of inside-outside. `row` is a training sentence, and `r` a rule."""

from collections.abc import Iterable
from typing import Self

import numpy as np

from core.algorithms.mixture import NEGLIGIBLE
from core.base.errors import InputError
from core.base.notice import counted
from core.explain.bound import BoundNumbers, Counted, counts_times_logs
from core.explain.formula import (
    ONE,
    TERMS_KEPT,
    Quantity,
    Why,
    call,
    long_sum,
)
from core.explain.notation import word
from core.explain.numbers import NoSuchNumberError, quantity
from core.topics.parsing.explain.formulas import (
    expected_uses,
    over_parses,
    over_sentences,
    rule_product,
)
from core.topics.parsing.explain.rules import RuleNumbers
from core.topics.parsing.parse import QUICK_SECONDS, Parse

SUMMED = 12  # sentences; a sum over more shows its first terms


class InsideOutsideNumbers(RuleNumbers, BoundNumbers):
    """The E-step's expected counts, the M-step's shares of them, and the likelihood."""

    headlines = (
        "Begin with a guess for each rule",
        "Weigh every parse of each sentence, and count its rules",
        "Turn each symbol's counts into probabilities",
    )

    def headline(self) -> str:
        if self.state.expectation.fault:
            return "Nothing can be worked out with this grammar"
        return super().headline()

    def _training(self, row: int) -> Parse:
        if (parse := self.parsed(self.rows.values[self.rows.index(row)], TERMS_KEPT)) is None:
            raise NoSuchNumberError("this sentence is too slow to parse here")
        return parse

    def _training_trees(self, row: int) -> list[Quantity]:
        return [self.training_tree(row, c) for c in range(len(self._training(row).derivations))]

    def quick_parses(self, indices: Iterable[int]) -> list[Parse | None]:
        """Of these sentences of the data, for as long as that keeps nobody waiting."""
        parses, left, fault = list[Parse | None](), 2 * QUICK_SECONDS, self.state.expectation.fault
        for index in indices:
            try:
                seconds = self.model.parse_seconds(self.rows.values[index])
            except InputError:  # The headline says that it is too long.
                seconds = np.inf
            if seconds > min(QUICK_SECONDS, left) or (fault and fault.kind == "sum"):
                parses.append(None)
            else:
                parses.append(self.parsed(self.rows.values[index], TERMS_KEPT))
                left -= seconds
        return parses

    @quantity
    def training_tree(self, row: int, c: int) -> Quantity:
        parse = self._training(row)

        def why() -> Why:
            sentence = f"Parse {c + 1} of sentence {row}: multiply the probabilities of its rules."
            return Why(sentence, rule_product(parse.derivations[c], self.chance), r"\prod_{r} P(r)")

        log = float(parse.log_probabilities[c])
        return self.probability(f"P(t_{{{c + 1}}})", log, why)

    @quantity
    def training_evidence(self, row: int) -> Quantity:
        parse = self._training(row)

        def why() -> Why:
            tree = over_parses(parse, self._training_trees(row))
            return Why(f"Add up all the parses of sentence {row}.", tree, r"\sum_T P(T)")

        return self.probability(f"P(s_{{{row}}})", parse.log_total, why)

    @quantity
    def sentence_count(self, r: int, row: int) -> Quantity:
        parse = self._training(row)
        value = float(self.model.expected_counts(self.params, parse.sentence)[r])

        def why() -> Why:
            tree = expected_uses(r, parse, self._training_trees(row), self.training_evidence(row), value)
            return Why(
                f"Each parse of sentence {row} counts for as much as it is likely.",
                tree,
                r"\sum_T P(T\,|\,s)\,n(r,T)",
            )

        return self.number(f"C_{{{row}}}", value, why)

    def _first_rows(self) -> list[int]:
        """Those whose terms a sum shows; none that is slow to parse."""
        rows = self.rows.ids[: SUMMED if len(self.rows) <= SUMMED else TERMS_KEPT].tolist()
        costs = np.cumsum([self.model.parse_seconds(text) for text in self.rows.values[: len(rows)]])
        return [row for row, cost in zip(rows, costs, strict=True) if cost <= QUICK_SECONDS]

    @quantity
    def count(self, r: int) -> Quantity:
        value = float(self.state.expectation.sums["rules"][r])

        def why() -> Why:
            if not (rows := self._first_rows()):
                return Why(
                    f"Inside-outside counted it over {counted(len(self.rows), 'sentence')}.", source="data"
                )
            if len(self.rows) == 1:
                return self.sentence_count(r, rows[0]).why()
            tree = over_sentences([self.sentence_count(r, row) for row in rows], len(self.rows), value)
            return Why("Add up its expected count in each sentence.", tree, r"\sum_s C_s")

        return self.number(f"C({self.rule_markup(r)})", value, why)

    def _learned_chance(self, r: int) -> Why:
        e, left = self.previous, self.model.grammar.rules[r].left
        siblings, is_fixed = self.model.grammar.of(left), e.model.is_fixed
        free, fixed = [s for s in siblings if not is_fixed[s]], [s for s in siblings if is_fixed[s]]
        counts, left = e.state.expectation.sums["rules"][free], self.called(left)
        if counts.sum() <= NEGLIGIBLE:
            return Why(f"No parse uses {left[:30]}, so its rules keep their old values.", e.chance(r))
        tree = e.count(r) / long_sum(counts, lambda n: e.count(free[n]))
        if not fixed:
            formula = rf"\frac{{{e.count(r).symbol}}}{{\sum_γ C({word(left)}\arrow{{}}γ)}}"
            return Why(f"Its expected count, out of those of all the rules for {left[:30]}.", tree, formula)
        taken = long_sum(e.params["rules"][fixed], lambda n: e.chance(fixed[n]))
        formula = rf"(1-\text{{fixed}})\,\frac{{{e.count(r).symbol}}}{{\sum_{{\text{{free}}}} C}}"
        return Why(
            "The free rules divide what the fixed ones leave, by their counts.", (ONE - taken) * tree, formula
        )

    @quantity
    def objective(self) -> Quantity:
        value = self.state.expectation.objective

        def why() -> Why:
            if self.state.expectation.fault or not (rows := self._first_rows()):
                return Why(
                    f"Inside-outside added it up over {counted(len(self.rows), 'sentence')}.", source="data"
                )
            tree = over_sentences(
                [call("ln", self.training_evidence(row)) for row in rows], len(self.rows), value
            )
            return Why(
                "Add up the logarithm of each sentence's probability. EM never lowers this.",
                tree,
                r"\sum_s \text{ln}\,P(s)",
            )

        return self.number(r"\text{ln}\,L", value, why)

    def spell_q(self, e: Self) -> Why:
        counts = e.state.expectation.sums["rules"]
        return Why(
            "The log-likelihood, had we seen trees that use each rule as often as expected.",
            counts_times_logs(Counted(counts, self.params["rules"], lambda r: (e.count(r), self.chance(r)))),
            r"\sum_r C(r)\,\text{ln}\,P(r)",
        )
