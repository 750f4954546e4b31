"""What the three trellis views share: a window onto the columns, the states that fit, and the strip."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property, partial
from typing import ClassVar

import numpy as np

from core.base.rows import Array
from core.explain.formula import Quantity
from core.topics.tagging.explain.numbers import TaggingNumbers
from gui.picture.controls import icon_button
from gui.picture.excerpt import Excerpt
from gui.picture.picture import Action, Picture, Target
from gui.picture.rect import Rect
from gui.topics.tagging.edits import Edits
from gui.topics.tagging.selection import Selection
from gui.topics.tagging.strip import Lane, draw_strip, strip_height
from gui.views.packed_trellis import Column, Name, PackedTrellis
from gui.views.trellis import Cell, Step

MEASURED = 80  # columns round the middle one, by which cells are sized


class TrellisDrawing(ABC):
    """One picture of the trellis. A subclass says what is in the cells, and which steps join them."""

    quantity: ClassVar[str]  # that the cells hold. Its ids are the line, the column and the cell.
    has_states = False  # whether a cell is a state, with a back-pointer, or only a word's own tag
    verb = "Go to"  # what a click on a word does

    def __init__(self, picture: Picture, numbers: TaggingNumbers, selection: Selection, edits: Edits) -> None:
        self.picture, self.numbers, self.selection, self.edits = picture, numbers, selection, edits
        self.line, self.sentence, self.trellis = numbers.line, numbers.sentence, numbers.sentence.trellis()
        self.stage, self.n = numbers.position.stage, self.trellis.n
        self.last = self.n  # of the columns
        self.current: int | None = None  # the column that this step works on

    @abstractmethod
    def lanes(self) -> list[Lane]: ...

    @abstractmethod
    def scores(self, t: int) -> Array:
        """The scores of a column's cells. Where they do not all fit, the highest are shown."""

    @abstractmethod
    def on_paths(self, t: int) -> list[int]:
        """The cells of the paths that are drawn. They are shown before any other."""

    @abstractmethod
    def cell(self, t: int, s: int) -> Cell: ...

    @abstractmethod
    def steps(self, t: int, cells: dict[int, Cell]) -> list[Step]:
        """The steps into those of a column's cells that are on show."""

    def least_log(self) -> float:
        """The logarithm of the smallest number that the cells must have room for."""
        return 0

    def word_action(self, t: int, spot: Rect) -> Action:
        return self._pan_to(t)

    def needed_columns(self) -> list[int]:
        """The columns that the window moves to take in; the last matters most."""
        return list(self._explained)

    def draw(self, area: Rect) -> None:
        picture, u, lanes = self.picture, self.picture.unit, self.lanes()
        strip = area.cut(top=area.height - strip_height(picture, len(lanes)))
        area = area.cut(bottom=strip.height + 0.2 * u)
        panned_to = self.selection.columns.at(self.numbers.position)
        middle = min(self.last, max(1, (self.current or 1) if panned_to is None else panned_to))
        layout = self._layout(area.cut(right=0.6 * u), middle)
        count = min(self.last, layout.columns_that_fit)
        shown = self._window(middle, count, self.needed_columns() if panned_to is None else [])
        self._draw_panning(area, layout.heading_y, shown)
        with picture.telling():
            columns = {t: self._column(t, layout.rows) for t in shown}
            layout.draw(columns, self.current, self.has_states)
            self._note_excerpts(columns)
            self.draw_foot(strip, lanes, shown, min(middle, self.n))

    def draw_foot(self, area: Rect, lanes: Sequence[Lane], shown: range, around: int) -> None:
        """Under the columns that are `shown`: the sentence, with the word at `around` in it."""
        pan = self.selection.strip
        draw_strip(
            self.picture, area, self.numbers, pan, lanes, self.current, around, self.word_action, self.verb
        )

    def is_revealed(self, quantity: Quantity | None) -> bool:
        return quantity is not None and not self.picture.hides(quantity)

    def ghost_lanes(self) -> list[Lane]:
        """The best tags of the first other run that has these words and tags them otherwise."""
        numbers = {name: n for n, name in enumerate(self.numbers.tagger.tags)}
        for ghost in self.picture.ghosts:
            theirs = ghost.at(self.numbers.position)
            if isinstance(theirs, TaggingNumbers) and theirs.sentence.words == self.sentence.words:
                tags = [numbers.get(theirs.tag_name(tag), -1) for tag in theirs.sentence.trellis().best]
                if tags and min(tags) >= 0 and tuple(tags) != self.trellis.best:
                    return [Lane(ghost.name, dict(enumerate(tags, start=1)))]
        return []

    @cached_property
    def _explained(self) -> dict[int, int]:
        """The cell whose number the why-card explains, by its column; empty if that is no cell."""
        address = self.picture.selected
        if address is None or address.run or address.quantity != self.quantity:
            return {}
        line, t, s = address.ids
        return {t: s} if line == self.line and t <= self.last and s < len(self.scores(t)) else {}

    def _layout(self, area: Rect, middle: int) -> PackedTrellis:
        near = range(max(1, middle - MEASURED), min(self.last, middle + MEASURED) + 1)
        widest_number = "8.88×10⁻" + "⁸" * len(str(int(1 - self.least_log() / np.log(10))))
        sizes = (len(self.trellis.delta[t] if self.has_states else self.trellis.choices[t]) for t in near)
        return PackedTrellis(
            self.picture,
            area,
            self.sentence.words[near.start - 1 : near.stop - 1],
            [widest_number, *map(self._longest_name, near)],
            (max(sizes), self.last),
        )

    def _longest_name(self, t: int) -> str:
        if t > self.n:
            return "end"
        first = max(1, t + 1 - self.trellis.memory) if self.has_states else t
        names = (map(self.numbers.tag_name, tags.tolist()) for tags in self.trellis.choices[first : t + 1])
        return " ".join(max(each, key=self.picture.measure) for each in names)

    def _window(self, middle: int, count: int, needed: list[int]) -> range:
        first = max(1, min(middle - count // 2, self.last + 1 - count))
        for t in needed:
            first = min(t, max(first, t + 1 - count))
        return range(first, first + count)

    def _pan_to(self, t: int) -> Action:
        return partial(self.selection.columns.to, self.numbers.position, t)

    def _draw_panning(self, area: Rect, y: float, shown: range) -> None:
        """The wheel, and a button on each side that has more."""
        picture, u, middle, jump = self.picture, self.picture.unit, shown[len(shown) // 2], len(shown) - 1
        pan = partial(self.selection.columns.to, self.numbers.position)
        picture.target(Target(area, "Trellis", scroll=lambda n: pan(middle + n), scrolls_across=True))
        if shown.start > 1:
            icon_button(picture, area.x + 0.5 * u, y, "back", "Earlier columns", self._pan_to(middle - jump))
        if shown.stop <= self.last:
            icon_button(
                picture, area.right - 0.3 * u, y, "next", "Later columns", self._pan_to(middle + jump)
            )

    def _column(self, t: int, rows: int) -> Column:
        tags = len(self.trellis.choices[t])
        cells = {s: self.cell(t, s) for s in sorted(self._fitting(t, rows), key=lambda s: (s % tags, s))}
        return Column(
            self.sentence.words[t - 1] if t <= self.n else "",
            {s: (self._name(t, s), cell) for s, cell in cells.items()},
            self.steps(t, cells),
            len(self.scores(t)) - len(cells),
            partial(self.selection.turn, self.quantity, t),
        )

    def _fitting(self, t: int, rows: int) -> list[int]:
        """The explained cell, those on the paths, and then the best. "+N more" goes round the rest."""
        explained = [self._explained[t]] if t in self._explained else []
        kept = list(dict.fromkeys([*explained, *self.on_paths(t)]))
        if turns := self.selection.turns.get((self.quantity, t), 0):
            kept = kept[: max(1, rows - 1)]  # It leaves a row to turn.
        others = [s for s in np.argsort(-self.scores(t), kind="stable").tolist() if s not in kept]
        first = turns * max(1, rows - len(kept)) % max(1, len(others))
        return [*kept, *others[first:], *others[:first]][:rows]

    def _name(self, t: int, s: int) -> Name:
        if t > self.n:
            return [("end", None)]
        if self.sentence.has_no_tag(t):
            return [("no tag", None)]
        tags = self.trellis.state(t, s) if self.has_states else (int(self.trellis.choices[t][s]),)
        return [(self.numbers.tag_name(tag), tag) for tag in tags if tag != self.trellis.edge]

    def _note_excerpts(self, columns: dict[int, Column]) -> None:
        words = range(min(columns) - 1, min(max(columns), self.n))
        self.picture.note_excerpt(Excerpt("words", words, self.n, "the trellis"))
        if len(words) == self.n:  # Only the end may be missing.
            self.picture.note_excerpt(Excerpt("columns", len(columns), self.last))
        cells = sum(len(column.cells) for column in columns.values())
        more = sum(column.more for column in columns.values())
        self.picture.note_excerpt(Excerpt("cells", cells, cells + more, "those columns"))
