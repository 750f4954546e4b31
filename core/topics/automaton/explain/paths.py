"""The lecture's table of paths: each path's probability, and its part of each expected count."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from core.base.notice import counted
from core.explain.formula import (
    ONE,
    Constant,
    Expression,
    Quantity,
    Why,
    call,
    evaluate,
    long_sum,
)
from core.explain.notation import SIGNIFICANT, word
from core.explain.numbers import quantity
from core.topics.automaton.explain import markup
from core.topics.automaton.explain.markup import SPELLED
from core.topics.automaton.explain.slots import (
    FINAL,
    Slot,
)
from core.topics.automaton.explain.trellis import TrellisNumbers
from core.topics.automaton.hmm.paths import States, log_path, path_count
from core.topics.automaton.hmm.trellises import PATHS

WHOLE, STRETCH = 40, 20  # A longer string's paths are listed for one stretch of it at a time.
LEAST_EVIDENCE = 1e-3  # from here up, five decimals show the paths' own probabilities


class PathNumbers(TrellisNumbers):
    """The likeliest paths through each string. A path is its states, from column `first` on."""

    def string_markup(self, row: int) -> str:
        text = self.rows.values[self.rows.index(row)]
        if len(text) <= SPELLED and text.isalnum():
            return word(text)
        return "W" if len(self.rows) == 1 else f"W_{{{row}}}"

    def stretch(self, row: int, column: int = 0) -> tuple[int, int]:
        """The first and last column of the paths that pass this one."""
        length = self.trellis(row).length
        if length <= WHOLE:
            return 0, length
        first = min(column, length - 1) // STRETCH * STRETCH
        return first, min(length, first + STRETCH)

    def is_whole(self, row: int) -> bool:
        return self.trellis(row).length <= WHOLE

    def paths(self, row: int, first: int) -> list[States]:
        """The likeliest, best first."""
        return self._paths(row, first)[:PATHS]

    def _paths(self, row: int, first: int) -> list[States]:
        return self.model.trellises(self.state).paths(self.rows.index(row), *self.stretch(row, first))

    def paths_in_all(self, row: int, first: int) -> float:
        return path_count(self.trellis(row), *self.stretch(row, first))

    def lists_all(self, row: int) -> bool:
        return self.is_whole(row) and len(self._paths(row, 0)) <= PATHS

    def has_lecture_table(self, row: int) -> bool:
        """Whether every path can be listed with its own probability, as on the slide."""
        return self.lists_all(row) and self.trellis(row).log_evidence >= np.log(LEAST_EVIDENCE)

    def slots_along(self, row: int, first: int, states: States) -> list[Slot]:
        steps = enumerate(pairwise(states), start=first + 1)
        slots = [slot for t, (i, j) in steps for slot in self.step_slots(row, t, i, j)]
        if self.plan.stops and first + len(states) - 1 == self.trellis(row).length:
            slots.append(Slot(FINAL, states[-1]))
        return slots

    def _path_factors(self, row: int, first: int, states: States) -> list[Quantity]:
        return [self.chance(*slot) for slot in self.slots_along(row, first, states)]

    @quantity
    def path(self, row: int, first: int, *states: int) -> Quantity:
        trellis, last = self.trellis(row), first + len(states) - 1

        def why() -> Why:
            factors = self._path_factors(row, first, states)
            before = [self.alpha(row, first, states[0])] if first else []
            after = [self.beta(row, last, states[-1])] if last < trellis.length else []
            sentence, formula = "Multiply the probabilities along the path.", markup.path_product(self.plan)
            if before or after:
                sentence += " Alpha and beta stand for every way to write the rest of the string."
            elif len(factors) <= SPELLED:
                return Why(sentence, call("*", *factors), formula)
            return Why(sentence, call("*", *before, *_powers(factors), *after), formula)

        log, symbol = log_path(trellis, first, states), f"P({markup.path(self.plan, first, states)})"
        decimals = 5 if self.has_lecture_table(row) else SIGNIFICANT
        return self._from_log(symbol, log, why, decimals)

    @quantity
    def evidence(self, row: int) -> Quantity:
        lecture = self.has_lecture_table(row)

        def why() -> Why:
            if not self.lists_all(row):
                return self.evidence_by_trellis(row)
            paths = [self.path(row, 0, *states) for states in sorted(self.paths(row, 0), reverse=True)]
            many = f"Add up the {len(paths)} paths that write" if len(paths) > 1 else "Only one path writes"
            return Why(f"{many} the string.", sum_of(paths), r"\sum_S P(S)")

        log, symbol = self.trellis(row).log_evidence, f"P({self.string_markup(row)})"
        return self._from_log(symbol, log, why, 5 if lecture else SIGNIFICANT)

    @quantity
    def path_share(self, row: int, first: int, *states: int) -> Quantity:
        def why() -> Why:
            sentence = "How likely is this path, given that the string was written?"
            return Why(sentence, self.path(row, first, *states) / self.evidence(row))

        trellis = self.trellis(row)
        log = min(0, log_path(trellis, first, states) - trellis.log_evidence)
        symbol = rf"P({markup.path(self.plan, first, states)}\,|\,W)"
        decimals = 3 if log > np.log(0.001) else SIGNIFICANT
        return self._from_log(symbol, log, why, decimals)

    @quantity
    def part(self, *ids: int) -> Quantity:
        """A path's part of a count: ids are the slot, whether it is of P(path | string), and the path."""
        slot, of_share, (row, first, *states) = Slot(*ids[:4]), ids[4], ids[5:]
        weight = (self.path_share if of_share else self.path)(row, first, *states)
        times = slot.times(self.trellis(row), first, tuple(states))

        def why() -> Why:
            often = {0: "never uses it", 1: "uses it once", 2: "uses it twice"}.get(
                times, f"uses it {times} times"
            )
            return Why(
                f"This path {often}, and counts for as much as it is likely.",
                Constant(times) * weight,
                rf"n\,{weight.symbol}",
            )

        symbol = rf"C_S({slot.markup(self.plan)})"
        return self.number(
            symbol, times * weight.value, why, component=slot.state, decimals=3 if of_share else 5
        )

    def _weighted_paths(self, slot: Slot, row: int) -> list[Expression]:
        trellis, terms = self.trellis(row), list[Expression]()
        for states in sorted(self.paths(row, 0), reverse=True):
            if times := slot.times(trellis, 0, states):
                path = self.path(row, 0, *states)
                terms.append(Constant(times) * path if times > 1 else path)
        return terms

    @quantity
    def path_total(self, *ids: int) -> Quantity:
        """The foot of a column in the lecture's table: ids are the slot and the string."""
        slot, row = Slot(*ids[:4]), ids[4]
        parts = [self.part(*slot, 0, row, 0, *states) for states in sorted(self.paths(row, 0), reverse=True)]

        def why() -> Why:
            sentence = "Add up the column. It is not a count until it is divided by the string's probability."
            return Why(sentence, sum_of([part for part in parts if part.value]), r"\sum_S n\,P(S)")

        symbol = rf"\text{{total}}({slot.markup(self.plan)})"
        return self.number(symbol, sum(part.value for part in parts), why, component=slot.state, decimals=5)

    def count_by_paths(self, slot: Slot, row: int) -> Why:
        terms, paths = self._weighted_paths(slot, row), self.paths(row, 0)
        if len(paths) == 1:
            times = counted(slot.times(self.trellis(row), 0, paths[0]), "time")
            sentence = f"Only one path writes the string, so just count: it uses this {times}."
        elif terms:
            sentence = f"{len(terms)} of the {len(paths)} paths {'use' if len(terms) > 1 else 'uses'} it."
            sentence += " Each counts for as much as it is likely."
        else:
            sentence = f"None of the {len(paths)} paths uses it."
        tree = sum_of(terms) / self.evidence(row)
        return Why(sentence, tree, rf"\sum_S P(S\,|\,W)\,n({slot.markup(self.plan)},S)")

    @quantity
    def stretch_count(self, *ids: int) -> Quantity:
        """The count from the paths of one table: ids are the slot, the string and the first column."""
        slot, (row, first) = Slot(*ids[:4]), ids[4:]
        trellis = self.trellis(row)
        columns = slot.columns(trellis, *self.stretch(row, first))
        uses = np.array([slot.use(trellis, t) for t in columns])

        def why() -> Why:
            if self.lists_all(row):
                return self.count_by_paths(slot, row)
            tree = long_sum(uses, lambda n: self.use(slot, row, columns[n]))
            return Why(
                "The trellis adds up all the paths at once, symbol by symbol.",
                tree,
                markup.uses(self.plan, slot),
            )

        symbol = f"C({slot.markup(self.plan)})"
        return self.number(symbol, uses.sum(), why, component=slot.state, decimals=3)

    @quantity
    def rest_share(self, row: int, first: int, listed: int) -> Quantity:
        """Of the paths after the `listed` likeliest."""
        shares = [self.path_share(row, first, *states) for states in self.paths(row, first)[:listed]]

        def why() -> Why:
            return Why(
                "What the listed paths leave belongs to all the others.",
                ONE - sum_of(shares),
                r"1-\sum_S P(S\,|\,W)",
            )

        value = max(0, 1 - sum(share.value for share in shares))
        return self.number(r"P(\text{others}\,|\,W)", value, why, decimals=3)

    @quantity
    def rest_part(self, *ids: int) -> Quantity:
        """Ids are the slot, then as for `rest_share`."""
        slot, (row, first, listed) = Slot(*ids[:4]), ids[4:]
        whole = self.stretch_count(*slot, row, first)
        parts = [self.part(*slot, 1, row, first, *states) for states in self.paths(row, first)[:listed]]

        def why() -> Why:
            sentence = "The trellis counts over all the paths. Take away what the listed ones give."
            return Why(sentence, whole - sum_of([part for part in parts if part.value]), r"C-\sum_S C_S")

        value = max(0, whole.value - sum(part.value for part in parts))
        symbol = rf"C_{{\text{{others}}}}({slot.markup(self.plan)})"
        return self.number(symbol, value, why, component=slot.state, decimals=3)


def sum_of(terms: Sequence[Expression]) -> Expression:
    """`long_sum`, for terms that are made already."""
    return long_sum(np.array([float(evaluate(term)) for term in terms]), terms.__getitem__)


def _powers(factors: list[Quantity]) -> list[Expression]:
    """Each once, to the power of how often it comes."""
    times = Counter(factor.address for factor in factors)
    distinct = {factor.address: factor for factor in factors}
    return [
        factor ** Constant(times[address]) if times[address] > 1 else factor
        for address, factor in distinct.items()
    ]
