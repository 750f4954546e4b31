"""The numbers of Baum-Welch: the probabilities, trellis and paths, with the counts and the likelihood."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from itertools import accumulate
from typing import Self

import numpy as np

from core.base.rows import Array
from core.explain.bound import BoundNumbers, Counted, counts_times_logs
from core.explain.formula import (
    TERMS_KEPT,
    Quantity,
    Why,
    call,
    long_sum,
    with_rest,
)
from core.explain.numbers import quantity
from core.topics.automaton.blueprint import drawn
from core.topics.automaton.explain import markup
from core.topics.automaton.explain.paths import PathNumbers, sum_of
from core.topics.automaton.explain.slots import (
    Slot,
    most_changed,
)
from core.topics.automaton.notices import described

SEARCHED = 400  # symbols; in more data than this, a sum shows its first terms and not its largest


class AutomatonNumbers(PathNumbers, BoundNumbers):
    """The numbers of a machine and its strings at one step."""

    def headline(self) -> str:
        if self.state.expectation.fault:
            return "EM cannot go on with this machine"
        if self.position.is_e_step:
            which = "the" if len(self.rows) == 1 else "each"
            return f"Weigh every path that could have written {which} string"
        if self.position.stop:
            return "Turn each state's expected counts into probabilities"
        return "Begin with a guess for each " + ("probability" if self.hmm else "arc")

    @property
    def has_paths(self) -> bool:
        """Whether there are paths to weigh."""
        return bool(len(self.rows)) and not self.state.expectation.fault

    @property
    def counting(self) -> Self | None:
        """The E-step whose counts are on show."""
        return self.e_step if self.e_step and self.e_step.has_paths else None

    def _uses(self, slot: Slot, places: Array) -> list[Quantity]:
        located = map(self.model.strings.locate, places.tolist())
        return [self.use(slot, int(self.rows.ids[s]), t) for s, t in located]

    @quantity
    def count(self, *ids: int) -> Quantity:
        slot, length = Slot(*ids), len(self.model.strings.symbols)
        value = float(self.state.expectation.sums[slot.parameter][slot.place])

        def why() -> Why:
            if len(self.rows) == 1 and self.lists_all(int(self.rows.ids[0])):
                return self.count_by_paths(slot, int(self.rows.ids[0]))
            if length <= SEARCHED:
                return self.gathered(*slot, length).why()
            places = slot.places(self.model.strings, length)
            uses = self._uses(slot, places[:TERMS_KEPT])
            sentence = f"Add up the chance of {described(slot.key(self.plan))} at each place in turn."
            return Why(sentence, with_rest(uses, len(places), value), markup.uses(self.plan, slot))

        return self._count(slot, value, why)

    @quantity
    def gathered(self, *ids: int) -> Quantity:
        """The count so far, by the trellis: ids are the slot, and how many symbols are in."""
        slot, end = Slot(*ids[:4]), ids[4]
        uses = self._uses(slot, slot.places(self.model.strings, end))
        values = np.array([use.value for use in uses])

        def why() -> Why:
            so_far = " so far" if end < len(self.model.strings.symbols) else ""
            sentence = f"Add up the chance of {described(slot.key(self.plan))} at each place{so_far}."
            nowhere = f"There is no place{so_far} where it could be used."
            return Why(
                sentence if uses else nowhere,
                long_sum(values, uses.__getitem__),
                markup.uses(self.plan, slot),
            )

        return self._count(slot, values.sum(), why)

    def count_by_trellis(self, *ids: int) -> Quantity:
        """The same count, explained without listing paths."""
        count, length = self.count(*ids), len(self.model.strings.symbols)
        return replace(count, why=self.gathered(*ids, length).why) if length <= SEARCHED else count

    @property
    def count_decimals(self) -> int:
        length = len(self.model.strings.symbols)
        return 3 if length < 10 else 2 if length < 100 else 1 if length < 1000 else 0

    def _count(self, slot: Slot, value: float, why: Callable[[], Why]) -> Quantity:
        decimals = max(self.count_decimals, 2) if value < 10 else self.count_decimals
        return self.number(
            f"C({slot.markup(self.plan)})", value, why, component=slot.state, decimals=decimals
        )

    @quantity
    def objective(self) -> Quantity:
        def why() -> Why:
            if not self.has_paths:
                return Why("There is no string that the machine can be scored on.", source="data")
            few = len(self.model.strings.symbols) <= SEARCHED
            terms = [
                call("ln", self.evidence(row))
                for row in self.rows.ids[: None if few else TERMS_KEPT].tolist()
            ]
            if len(self.rows) == 1:
                return Why("How likely is the string, over all its paths? EM never lowers this.", terms[0])
            tree = sum_of(terms) if few else with_rest(terms, len(self.rows), value)
            return Why(
                "Add up the logarithm of each string's probability. EM never lowers this.",
                tree,
                r"\sum_W \text{ln}\,P(W)",
            )

        value = self.state.expectation.objective
        return self.number(r"\text{ln}\,L", value, why)

    def spell_q(self, e: Self) -> Why:
        def entry(name: str, *index: int) -> tuple[Quantity, Quantity]:
            slot = Slot.at(name, list(index))
            return e.count(*slot), self.chance(*slot)

        sums = e.state.expectation.sums
        tables = (
            Counted(sums[name], self.params[name], partial(entry, name)) for name in self.plan.distributions
        )
        each = r"\text{entries}" if self.hmm else r"\text{arcs}"
        sentence = "The log-likelihood, had the expected counts been seen."
        return Why(sentence, counts_times_logs(*tables), rf"\sum_{{{each}}} C\,\text{{ln}}\,P")

    @cached_property
    def leading_slot(self) -> Slot | None:
        """The entry that this iteration changes most."""
        return self._most_changed("transitions", "emissions") if self.hmm else self.leading_transition

    @cached_property
    def leading_transition(self) -> Slot | None:
        return self._most_changed("transitions" if self.hmm else "arcs")

    def _most_changed(self, *parameters: str) -> Slot | None:
        if not (e := self.counting):
            return None
        before, counts = e.params, e.state.expectation.sums
        later = self.run.iterations[e.position.iteration : e.position.iteration + 1]
        after = later[0].learned if later else e.model.maximize(counts, before)
        return most_changed(before, after, counts, {name: self.params[drawn(name)] for name in parameters})

    def tallies(self, slot: Slot) -> tuple[float, ...]:
        """Its count after no symbol, one, two and so on, in the first string."""
        trellis = self.trellis(int(self.rows.ids[0]))
        uses = {t: slot.use(trellis, t) for t in slot.columns(trellis, 0, trellis.length)}
        return tuple(accumulate(uses.get(t, 0) for t in range(trellis.length + 1)))
