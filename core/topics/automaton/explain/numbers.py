"""Every number of Baum-Welch and Viterbi: probabilities, trellis, paths and expected counts."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import accumulate, pairwise
from typing import Self

import numpy as np

from core.algorithms.mixture import NEGLIGIBLE
from core.base.notice import counted
from core.base.rows import Array
from core.decoding.ranking import TIE
from core.explain.bound import BoundNumbers, Counted, counts_times_logs
from core.explain.formula import (
    ONE,
    TERMS_KEPT,
    Constant,
    Expression,
    Quantity,
    Why,
    call,
    evaluate,
    log_sum,
    long_sum,
    with_rest,
)
from core.explain.notation import SIGNIFICANT, word
from core.explain.numbers import quantity
from core.explain.textbook import HMM
from core.topics.automaton.blueprint import Blueprint, drawn
from core.topics.automaton.explain import markup
from core.topics.automaton.explain.markup import SPELLED
from core.topics.automaton.explain.slots import (
    ARCS,
    EMISSIONS,
    FINAL,
    INITIAL,
    TRANSITIONS,
    Entries,
    Slot,
    most_changed,
)
from core.topics.automaton.hmm.paths import States, log_path, path_count
from core.topics.automaton.hmm.trellis import Trellis
from core.topics.automaton.hmm.trellises import PATHS
from core.topics.automaton.model import Automaton
from core.topics.automaton.notices import described, short
from core.topics.automaton.scene import AutomatonScene

TRUE_MACHINE = "true"  # the name of the run that wrote the data

WHOLE, STRETCH = 40, 20  # A longer string's paths are listed for one stretch of it at a time.
LEAST_EVIDENCE = 1e-3  # from here up, five decimals show the paths' own probabilities

SEARCHED = 400  # symbols; in more data than this, a sum shows its first terms and not its largest


class AutomatonNumbers(BoundNumbers):
    """The numbers of a machine and its strings at one step."""

    textbook = HMM
    model: Automaton
    scene: AutomatonScene

    # The entries of a machine at one step. A method's `ids` are those of a Slot.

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

    # The trellises at one step. `row` is a string's id, and `t` a column of its trellis.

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

    def _chance_or_density(
        self,
        symbol: str,
        log: float,
        why: Callable[[], Why],
        decimals: int = SIGNIFICANT,
        component: int | None = None,
    ) -> Quantity:
        """A density may be over 1, and then two decimals do."""
        return self.from_log(symbol, log, why, component=component, decimals=2 if log > 0.01 else decimals)

    def _cell(self, letter: str, t: int, j: int, log: float, why: Callable[[], Why]) -> Quantity:
        symbol = f"{letter}_{{{t}}}({self._state_markup(j)})"
        return self._chance_or_density(symbol, log, why, component=j)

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
        return self._chance_or_density(r"P(\text{best path})", log, why)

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

    # The likeliest paths through each string. A path is its states, from column `first` on.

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
        return self._chance_or_density(symbol, log, why, decimals)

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
        return self._chance_or_density(symbol, log, why, 5 if lecture else SIGNIFICANT)

    @quantity
    def path_share(self, row: int, first: int, *states: int) -> Quantity:
        def why() -> Why:
            sentence = "How likely is this path, given that the string was written?"
            return Why(sentence, self.path(row, first, *states) / self.evidence(row))

        trellis = self.trellis(row)
        log = min(0, log_path(trellis, first, states) - trellis.log_evidence)
        symbol = rf"P({markup.path(self.plan, first, states)}\,|\,W)"
        decimals = 3 if log > np.log(0.001) else SIGNIFICANT
        return self._chance_or_density(symbol, log, why, decimals)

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

    # The step as a whole: its expected counts and its likelihood.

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


def _best_of(logs: Array, term: Callable[[int], Expression]) -> Expression:
    """The maximum, with its nearest rival."""
    order = [int(n) for n in np.argsort(-logs, kind="stable")[:2] if np.isfinite(logs[n])]
    return call("max", *map(term, sorted(order))) if len(order) > 1 else log_sum(logs, term)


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
