"""A machine's own probabilities, and the M-step that gives them."""

from abc import abstractmethod
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from core.algorithms.mixture import NEGLIGIBLE
from core.explain.formula import (
    ONE,
    Quantity,
    Why,
    long_sum,
)
from core.explain.notation import word
from core.explain.numbers import Numbers, quantity
from core.explain.textbook import HMM
from core.topics.automaton.blueprint import Blueprint, drawn
from core.topics.automaton.explain import markup
from core.topics.automaton.explain.slots import (
    ARCS,
    FINAL,
    INITIAL,
    TRANSITIONS,
    Entries,
    Slot,
)
from core.topics.automaton.model import Automaton
from core.topics.automaton.notices import short
from core.topics.automaton.scene import AutomatonScene

TRUE_MACHINE = "true"  # the name of the run that wrote the data


class ProbabilityNumbers(Numbers):
    """The entries of a machine at one step. A method's `ids` are those of a Slot."""

    textbook = HMM
    model: Automaton
    scene: AutomatonScene

    @cached_property
    def plan(self) -> Blueprint:
        return self.model.plan

    @property
    def hmm(self) -> bool:
        return self.plan.hmm

    def name(self, j: int) -> str:
        return short(self.plan.states[j])

    def _state_markup(self, j: int) -> str:
        return word(self.plan.states[j])

    def slots(self, *parameters: str) -> list[Slot]:
        """The entries that the machine has; of every parameter, unless some are named."""
        names = [name for name in self.plan.distributions if name in parameters or not parameters]
        return [
            Slot.at(name, index) for name in names for index in np.argwhere(self.params[drawn(name)]).tolist()
        ]

    @cached_property
    def slot_count(self) -> int:
        return sum(int(np.count_nonzero(self.params[drawn(name)])) for name in self.plan.distributions)

    def siblings(self, slot: Slot, fixed: bool | None = None) -> Entries:
        """The entries that sum to 1 with this one, itself among them; or only the fixed or the free."""
        names = ("transitions", "final") if slot.kind in (TRANSITIONS, FINAL) else (slot.parameter,)
        own = slice(None) if slot.kind == INITIAL else slice(slot.state, slot.state + 1)
        places = {}
        for name in (name for name in names if name in self.plan.shapes):
            wanted = True if fixed is None else self.model.parameters.is_fixed[name][own] == fixed
            places[name] = np.argwhere(np.logical_and(self.params[drawn(name)][own], wanted))
            places[name][:, 0] += own.start or 0
        return Entries(places)

    def is_fixed(self, slot: Slot) -> bool:
        return bool(self.model.parameters.is_fixed[slot.parameter][slot.place])

    @quantity
    def chance(self, *ids: int) -> Quantity:
        slot = Slot(*ids)
        chance = self.parameter(
            slot.parameter,
            slot.place,
            f"P({slot.markup(self.plan)})",
            lambda m: m.learned_chance(slot),
            component=slot.state,
            decimals=2 if len(self.plan.alphabet) <= 10 or slot.symbol < 0 else 3,
        )
        if self.run_name != TRUE_MACHINE:
            return chance
        sentence = "The true machine, which wrote the data, has this value."
        return replace(chance, why=partial(Why, sentence, source="setting"))

    @quantity
    def merged(self, i: int, j: int) -> Quantity:
        """All the arcs from one state to another."""
        is_inherited = self.position.is_e_step and self.position.moment not in self.run.edits_at
        at = self.previous if is_inherited else self
        chances, symbols = at.params["arcs"][i, :, j], np.flatnonzero(at.params[drawn("arcs")][i, :, j])
        source, target = (word(self.plan.states[n]) for n in (i, j))

        def why() -> Why:
            tree = long_sum(chances[symbols], lambda n: at.chance(ARCS, i, int(symbols[n]), j))
            sentence = f"The chance of going from {self.name(i)} to {self.name(j)}, whatever is written."
            return Why(sentence, tree, rf"\sum_w P({source}\arrow{{w}}{target})")

        return at.number(rf"P({source}\arrow{{}}{target})", chances.sum(), why, component=i)

    def is_drawn(self, parameter: str) -> bool:
        return parameter not in self.plan.given_parameters

    @abstractmethod
    def count(self, *ids: int) -> Quantity:
        """An entry's expected count, at an E-step."""

    def learned_chance(self, slot: Slot) -> Why:
        e = self.previous
        free, fixed = e.siblings(slot, fixed=False), e.siblings(slot, fixed=True)
        counts = free.values_in(e.state.expectation.sums)
        if counts.sum() <= NEGLIGIBLE:
            return Why("Nothing was counted here, so it keeps its old value.", e.chance(*slot))
        tree = e.count(*slot) / long_sum(counts, lambda n: e.count(*free[n]))
        every, among = markup.all_siblings(self.plan, slot)
        count = f"C({slot.markup(self.plan)})"
        if not fixed:
            return Why(f"Its expected count, out of those of {among}.", tree, rf"\frac{{{count}}}{{{every}}}")
        taken = long_sum(fixed.values_in(e.params), lambda n: e.chance(*fixed[n]))
        sentence = "The free ones divide what the fixed ones leave, by their expected counts."
        formula = rf"(1-\text{{fixed}})\,\frac{{{count}}}{{\sum_{{\text{{free}}}} C}}"
        return Why(sentence, (ONE - taken) * tree, formula)
