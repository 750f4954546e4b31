"""Which cells of the matrices are lit and selected, which matter most, and what lies behind one."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from core.base.rows import Array
from core.explain.formula import Quantity
from core.topics.spelling import slips, stages
from core.topics.spelling.edits import Cell, Way, cells_of, ways
from core.topics.spelling.explain.numbers import SpellingNumbers
from core.topics.spelling.training import ALL, PAIRS_STEPPED, Pair
from gui.picture.picture import Target
from gui.topics.spelling.edits import Edits
from gui.topics.spelling.selection import Selection


def ways_of(pair: Pair) -> list[Way]:
    return ways(pair.right, pair.wrong, 1)


class Cells:
    """The matrices of some kinds at one step. Rows and columns are numbered as in `values`."""

    def __init__(
        self,
        numbers: SpellingNumbers,
        selection: Selection,
        edits: Edits,
        kinds: Sequence[int],
        ranks: bool,
        earlier: "Cells | None",
    ) -> None:
        """A view that `ranks` has no candidates. `earlier` is the step before one that is being predicted."""
        self.numbers, self.selection, self.edits = numbers, selection, edits
        self.kinds, self.ranks, self.alphabet = kinds, ranks, numbers.model.alphabet
        training, position = numbers.model.training, numbers.position
        self.stepping = bool(
            edits.session.scene.substeps and training and position.substep != stages.ALL_PAIRS
        )
        self.asking = self.stepping and stages.is_asking(position)
        self.pairs = stages.pairs_counted(position) if self.stepping else ALL
        place = position.stage.place if self.stepping else 0
        self.pair = training.pair(place - 1) if training and place else None
        self.channel, self.as_counts = numbers.channel(self.pairs), numbers.scene.shown == "counts" or ranks
        # An order that followed the hidden counts would give them away.
        self._ordering: Cells | None = earlier if earlier and earlier.alphabet == self.alphabet else None
        self.question = None if self.stepping or ranks else numbers.question
        self.candidate: int | None = None
        its_ways = ways_of(self.pair) if self.pair else []
        if self.question and (ranking := numbers.ranking(*self.question)).ranked:
            chosen = selection.chosen(ranking)
            self.candidate = ranking.winners[0] if chosen is None else chosen
            its_ways = numbers.candidate(*self.question, self.candidate).ways
        self.edited = [cell for way in its_ways for cell in cells_of(way) if cell.is_in(self.alphabet)]
        self.lit = [] if self.asking else self.edited
        self.selected = self._selected()

    def _selected(self) -> Cell | None:
        if self.asking:
            pairs, answer = self.selection.answer or (ALL, None)
            return answer if pairs == self.pairs and self._has(answer) else None
        wanted = [*self.lit, self.selection.cell] if self.pair else [self.selection.cell, *self.lit]
        if self.ranks and not self.pair:
            wanted = []
        if chosen := next(filter(self._has, wanted), None):
            return chosen
        if self.stepping or self.ranks:
            return next(iter(self.commonest(self.kinds, 1)), None)
        counts = (self.channel.tally.counts + 1e-9 * self.channel.possible)[list(self.kinds)]
        kind, x, y = np.unravel_index(counts.argmax(), counts.shape)
        return Cell(self.kinds[int(kind)], self.alphabet[x], self.alphabet[y]) if y else None

    def _has(self, cell: Cell | None) -> bool:
        return cell is not None and cell.kind in self.kinds and cell.is_in(self.alphabet)

    # The numbers

    def values(self, kind: int) -> Array:
        """Without the column of #, which is never typed."""
        channel = self.channel
        if self.as_counts:
            return channel.tally.counts[kind, :, 1:]
        seen = channel.denominators[kind] > channel.smoothing * channel.size  # Elsewhere it is all smoothing.
        return np.where(seen, channel.chances[kind], 0)[:, 1:]

    def place(self, cell: Cell) -> tuple[int, int]:
        return self.alphabet.index(cell.x), self.alphabet.index(cell.y) - 1

    def cell(self, kind: int, row: int, column: int) -> Cell | None:
        is_edit = self.channel.possible[kind, row, column + 1]
        return Cell(kind, self.alphabet[row], self.alphabet[column + 1]) if is_edit else None

    def count(self, cell: Cell) -> Quantity:
        return self.numbers.cell_count(*cell.ids, self._last_pair(cell))

    def quantity(self, cell: Cell) -> Quantity:
        return self.count(cell) if self.as_counts else self.numbers.cell_chance(*cell.ids, self.pairs)

    def _last_pair(self, cell: Cell) -> int:
        """A count is the same number until a pair adds to it, so a prediction hides only the new ones."""
        if not (self.stepping and (training := self.numbers.model.training)):
            return ALL
        return int(training.behind(cell, self.pairs)[0].max(initial=-1)) + 1

    def equip(self, target: Target, shown: Quantity) -> None:
        """A click on a number answers the question; once all are counted, it can be typed over."""
        cell = Cell.at(*shown.address.ids)
        if not self.stepping:
            self.edits.equip_cell(target, self.numbers, cell)
        elif self.asking:
            target.name = f"{cell}, {target.name}"
            target.action = partial(self.selection.give_answer, self.pairs, cell)

    def choose(self, kind: int, row: int, column: int, magnify: bool = False) -> None:
        if (cell := self.cell(kind, row, column)) and self.asking:
            self.selection.give_answer(self.pairs, cell)
        elif cell:
            self.selection.choose_cell(cell, magnify)

    # The busiest rows and columns

    @property
    def _counts(self) -> Array:
        return (self._ordering or self).channel.tally.counts

    def commonest(self, kinds: Sequence[int], most: int) -> list[Cell]:
        return slips.commonest(self._counts, self.alphabet, kinds, most)

    def by_count(self, kind: int, axis: int) -> tuple[list[int], int]:
        """The rows (axis 0) or the columns, the busiest first; and how many of them have a count.

        While pairs are counted one at a time, it is those that they will need, so that the table stays still.
        """
        counts, training = self._counts[kind, :, 1:], self.numbers.model.training
        counts, frequencies = counts.T if axis else counts, self.numbers.model.occurrences[0][axis:].copy()
        if not axis:
            frequencies[0] = -1  # In two of the matrices, the row of # has no cells.
        if not (self.stepping and training):
            return slips.busiest(counts, frequencies), int(counts.any(axis=1).sum())
        stepped = map(training.pair, range(min(len(training), PAIRS_STEPPED)))
        cells = (cell for pair in stepped for way in ways_of(pair) for cell in cells_of(way))
        needed = dict.fromkeys(self.place(cell)[axis] for cell in cells if cell.kind == kind)
        return list(dict.fromkeys([*needed, *np.argsort(-frequencies, kind="stable").tolist()])), len(needed)

    def wanted(self, kind: int, axis: int) -> list[int]:
        """The rows or columns that must be on show, however quiet they are."""
        chosen = self.selected if self.asking else self.selection.magnified
        cells = [*self.edited, chosen] if self.pair else [chosen, *self.edited]
        scrolls = self.selection.matrix_scroll
        if not (scrolls.rows.moved or scrolls.columns.moved):  # A click on a later page must not shift it.
            cells.append(self.selected)
        return [self.place(cell)[axis] for cell in cells if cell and cell.kind == kind and self._has(cell)]

    # The misspellings

    def examples(self, cell: Cell) -> list[tuple[str, str]]:
        return slips.examples(self.numbers.model, cell, self._last_pair(cell))

    def behind(self, cell: Cell, first: int, most: int) -> tuple[list[tuple[str, str]], int]:
        """Some of its misspellings, each with the word that was meant; and how many there are."""
        numbers, training = self.numbers, self.numbers.model.training
        if training is None:
            guesses = list(dict.fromkeys(numbers.typos_behind(cell)))
            return [(numbers.typo(row), meant) for row, meant in guesses[first : first + most]], len(guesses)
        found = training.behind(cell, self.pairs)[0]
        return [training.pair(n)[:2] for n in found[first : first + most].tolist()], len(found)
