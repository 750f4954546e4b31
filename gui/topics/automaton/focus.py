"""What every view of the automaton agrees on: which string, which columns, and how much is counted."""

from collections.abc import Callable, Iterable
from functools import cached_property

from core.explain.formula import Quantity
from core.explain.notation import figure
from core.topics.automaton.explain.numbers import AutomatonNumbers
from core.topics.automaton.explain.slots import INITIAL, Slot
from core.topics.automaton.hmm.paths import States
from core.topics.automaton.machine import MAX_STATES
from core.topics.automaton.walk import Phases, walk_at
from gui.views.heat_map import MatrixScroll
from gui.views.pager import Scroll

FEW_SLOTS = 16
QUICK_WALK = 12  # symbols that a token can be seen to walk in one glide


class Selection:
    """Where the user has scrolled to. It is no part of the scene."""

    def __init__(self, redraw: Callable[[], None]) -> None:
        self.string, self.column, self.slot, self.state = (Scroll(redraw) for _ in range(4))
        self.matrix_scrolls = {
            name: MatrixScroll(Scroll(redraw), Scroll(redraw)) for name in ("transitions", "emissions")
        }
        self.span: int | None = None  # how many columns of the posterior are on show, if not all
        self.marked = 0  # the column of it that was last asked about
        self.plotted, self._redraw = MAX_STATES, redraw  # the state whose posterior that is

    def plot(self, state: int) -> None:
        self.plotted = state
        self._redraw()

    def go(self, string: int, column: int = 0) -> None:
        self.string.first = max(0, string)
        self.column.to(column)


class Focus:
    """The string, the column and the counts that are on show at a step."""

    def __init__(self, numbers: AutomatonNumbers, selection: Selection, phases: Phases = ()) -> None:
        """`phases` are those of the view's sub-steps, if they are opened."""
        self.numbers, self.selection, self.plan = numbers, selection, numbers.plan
        self.strings, position, e = numbers.model.strings, numbers.position, numbers.counting
        self.e = e if e and e.rows is numbers.rows and numbers.has_paths else None  # whose counts are on show
        self.counting = self.e is numbers
        self.walk = walk_at(self.strings, position, phases) if self.counting else None
        dead_end = numbers.state.expectation.sums.get("dead end")
        self.dead_end: int | None = None if dead_end is None else int(dead_end[1])
        self.string = selection.string.within(1, len(numbers.rows))
        self.current: int | None = None  # the column that must be in view
        if dead_end is not None:
            self.string, self.current = dead_end.tolist()
        elif self.walk:
            self.string, self.current = self.walk.string, self.walk.column
        self.symbols = self.strings.string(self.string) if len(numbers.rows) else self.strings.symbols
        self.row = int(numbers.rows.ids[self.string]) if len(numbers.rows) else 0
        self.length = len(self.symbols)
        self.pinned = self.current is not None

    @property
    def is_quick_walk(self) -> bool:
        return len(self.strings.symbols) == self.length <= QUICK_WALK

    def written(self, t: int) -> str:
        return self.numbers.model.symbol(int(self.symbols[t - 1]))

    def columns(self, visible: int, first: int = 1) -> range:
        """So many of the columns from `first` on: around the present one, or where the user scrolled."""
        total, wanted = self.length + 1 - first, self.selection.column.first
        if self.current is not None:
            wanted = self.current - first - 2 * visible // 3
        start = first + max(0, min(wanted, total - visible))
        return range(start, start + min(visible, total))

    def count(self, slot: Slot) -> Quantity | None:
        if self.e is None:
            return None
        return self.e.gathered(*slot, self.walk.counted) if self.walk else self.e.count(*slot)

    @cached_property
    def widest_count(self) -> str:
        return figure(len(self.strings.symbols), self.numbers.count_decimals)

    def slots_along(self, first: int, paths: Iterable[States]) -> list[Slot]:
        """Every entry of a small machine; of a large one, those that these paths use."""
        if self.numbers.slot_count <= FEW_SLOTS:
            return sorted(self.numbers.slots(), key=_by_interest)
        used = {slot for states in paths for slot in self.numbers.slots_along(self.row, first, states)}
        return sorted(used, key=_by_interest)


def _by_interest(slot: Slot) -> tuple[bool, Slot]:
    return slot.kind == INITIAL, slot
