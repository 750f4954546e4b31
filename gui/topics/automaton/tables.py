"""The machine as heat maps, bars and bells: of expected counts at an E-step, and else of probabilities."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from core.base.rows import Array
from core.explain.formula import Quantity
from core.topics.automaton.blueprint import drawn
from core.topics.automaton.explain.gaussian import GaussianNumbers
from core.topics.automaton.explain.slots import ARCS, EMISSIONS, FINAL, INITIAL, TRANSITIONS, Slot
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.topics.automaton.bars import Bars
from gui.topics.automaton.bells import Bells
from gui.topics.automaton.editor import Equip
from gui.topics.automaton.focus import Focus
from gui.views.heat_map import HeatMap, Matrix

SIDED_SYMBOLS = 10  # more are grouped by the state that is likeliest to write them
TEXTBOOK_TITLES = {"transitions": "Transitions π and A", "emissions": "Emissions B"}
FEW_SYMBOLS = 40  # are shown in their own order; more, with the commonest first


class Tables:
    """What is emitted and, for an HMM, the transitions."""

    def __init__(
        self,
        picture: Picture,
        focus: Focus,
        equip: Equip | None,
        counts: bool = True,
        order: Sequence[int] | None = None,
        tints: Sequence[int] | None = None,
    ) -> None:
        """`order` is that of the states' rows."""
        self.picture, self.focus, self.equip, self.plan = picture, focus, equip, focus.plan
        self.order = list(order or range(len(self.plan.states)))
        self.tints = tints or range(len(self.order))
        self.size = 1.0
        self.counts = counts and focus.counting
        numbers = focus.numbers
        self.values = numbers.state.expectation.sums if self.counts else numbers.params

    def _matrix(
        self,
        key: str,
        rows: list[str],
        columns: list[str],
        values: Array,
        slot_at: Callable[[int, int], Slot | None],
        states: Sequence[int | None],
    ) -> Matrix:
        focus, numbers = self.focus, self.focus.numbers

        def quantity(row: int, column: int) -> Quantity | None:
            slot = slot_at(row, column)
            if slot is None or not numbers.params[drawn(slot.parameter)][slot.place]:
                return None
            found = focus.count(slot) if self.counts else numbers.chance(*slot)
            return replace(found, component=self.tints[slot.state]) if found and numbers.run_name else found

        def equip(target: Target, shown: Quantity) -> None:
            if self.equip:
                self.equip(Slot(*shown.address.ids[:4]), target)

        def is_fixed(row: int, column: int) -> bool:
            slot = slot_at(row, column) if numbers.model.parameters.fixed and not self.counts else None
            return slot is not None and numbers.is_fixed(slot)

        what = "expected counts" if self.counts else "probabilities"
        if self.plan.hmm:  # The first that fits is shown.
            name = key.title() if self.counts else numbers.notation.either(key.title(), TEXTBOOK_TITLES[key])
            titles = [f"{name}: {what}", f"{name}: {what.split()[-1]}", name, name.split(" ", 1)[-1]]
        else:
            titles = [f"Arcs by symbol: {what}", what.capitalize()]
        widest = max(focus.widest_count if not numbers.run_name else "", "0.000", key=len)
        tints = [None if state is None else self.tints[state] for state in states]
        return Matrix(
            titles,
            rows,
            columns,
            values,
            widest,
            quantity,
            tints,
            equip,
            key + numbers.run_name,
            is_fixed=is_fixed,
        )

    def _symbols(self) -> list[int]:
        """In the order of their columns."""
        numbers, count = self.focus.numbers, len(self.plan.alphabet)
        ranks: Array = np.zeros(count)
        if count > FEW_SYMBOLS:
            ranks = -np.bincount(self.focus.strings.symbols, minlength=count)
        elif self.plan.hmm and count > SIDED_SYMBOLS:
            # As they were before any edit, so that an edited cell stays where it is.
            # In a prediction the bars are those of the step before, and so is their order.
            known = numbers if numbers.run_name else self.picture.before or numbers
            ranks = known.learned["emissions"][self.order].argmax(axis=0)
        symbols: list[int] = np.argsort(ranks, kind="stable").tolist()
        return symbols

    def emissions(self) -> Matrix:
        """An HMM's: a row for each state, and a column for each symbol."""
        plan, order, symbols = self.plan, self.order, self._symbols()

        def slot_at(row: int, column: int) -> Slot:
            return Slot(EMISSIONS, order[row], symbols[column])

        rows, columns = [plan.states[i] for i in order], [plan.alphabet[w] for w in symbols]
        values = self.values["emissions"][np.ix_(order, symbols)]
        return self._matrix("emissions", rows, columns, values, slot_at, order)

    def arcs(self) -> Matrix:
        """A row for each pair of states that an arc joins, and a column for each symbol."""
        plan, order, symbols = self.plan, self.order, self._symbols()
        joined = np.any(self.focus.numbers.params[drawn("arcs")], axis=1).tolist()
        pairs = [(i, j) for i in order for j in order if joined[i][j]] or [(0, 0)]

        def slot_at(row: int, column: int) -> Slot:
            return Slot(ARCS, pairs[row][0], symbols[column], pairs[row][1])

        rows = [f"{plan.states[i]} → {plan.states[j]}" for i, j in pairs]
        columns, (sources, targets) = [plan.alphabet[w] for w in symbols], np.array(pairs).T
        values = self.values["arcs"][sources, :, targets].take(symbols, axis=1)
        return self._matrix("emissions", rows, columns, values, slot_at, sources.tolist())

    def transitions(self) -> Matrix:
        """An HMM's: from the start or a state, to a state or the stop."""
        plan, order, k = self.plan, self.order, len(self.order)
        values = np.zeros((k + 1, k + 1 if plan.stops else k))
        values[0, :k] = self.values["initial"][order]
        values[1:, :k] = self.values["transitions"][np.ix_(order, order)]
        if plan.stops:
            values[1:, k] = self.values["final"][order]

        def slot_at(row: int, column: int) -> Slot | None:
            if not row:
                return Slot(INITIAL, order[column]) if column < k else None
            return (
                Slot(TRANSITIONS, order[row - 1], -1, order[column])
                if column < k
                else Slot(FINAL, order[row - 1])
            )

        names = [plan.states[i] for i in order]
        return self._matrix(
            "transitions",
            ["start", *names],
            [*names, "stop"] if plan.stops else names,
            values,
            slot_at,
            [None, *order],
        )

    def draw(self, area: Rect, with_transitions: bool = True) -> float:
        """Gives the height used."""
        small = len(self.plan.alphabet) <= 5 and len(self.order) <= (3 if self.plan.hmm else 2)
        self.size = 1.5 if small and area.width > 50 * self.picture.unit else 1
        if not (self.plan.hmm and with_transitions):
            return self._draw_emissions(area)
        u, scroll = self.picture.unit, self.focus.selection.matrix_scrolls["transitions"]
        transitions = HeatMap(self.picture, self.transitions(), self.size)
        if area.width < 40 * u:
            height = min(transitions.height(area.width), 0.45 * area.height)
            used = transitions.draw(area._replace(height=height), scroll)
            return used + self._draw_emissions(area.cut(top=used))
        width = min(max(1.15 * transitions.width, 11 * u), 0.45 * area.width)
        used = transitions.draw(area._replace(width=width), scroll)
        return max(used, self._draw_emissions(area.cut(left=width + 1.5 * u)))

    def _draw_emissions(self, area: Rect) -> float:
        """As shapes. Too many states or symbols for that, or a machine's arcs, are a heat map."""
        picture, numbers = self.picture, self.focus.numbers
        if isinstance(numbers, GaussianNumbers):
            return Bells(picture, numbers, self.equip, self.order, self.tints).draw(area)
        matrix = self.emissions() if self.plan.hmm else self.arcs()
        if self.plan.hmm and (bars := Bars(picture, matrix, self.counts)).fits(area):
            return bars.draw(area)
        heat_map = HeatMap(picture, matrix, self.size)
        height = min(area.height, 1.45 * heat_map.height(area.width))
        return heat_map.draw(area._replace(height=height), self.focus.selection.matrix_scrolls["emissions"])
