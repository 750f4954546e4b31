"""The view Move q: drag a responsibility from its posterior, and the bound drops from the likelihood."""

from functools import partial
from itertools import chain
from math import isfinite

import numpy as np

from core.explain.formula import Quantity
from core.topics.coins.explain.moved import WHOLE, Cuts, MovedNumbers
from gui.picture.controls import button, handle
from gui.picture.marks import Style
from gui.picture.picture import Action, Cursor, Picture, Target
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.topics.coins.columns import GAP
from gui.topics.coins.table import HEADER, TrialTable
from gui.topics.coins.trials import draw_bar, draw_parts
from gui.views.axes import Axes
from gui.views.gap import KEY_HEIGHT, Column, draw_column, draw_key, draw_label
from gui.views.pager import Scroll

HINT = "Drag a ring, or Tab to it and press Shift and an arrow. The triangle is the posterior."
PLOT, KL_COLUMN, LEAST_BAR = 14.5, 4.6, 12  # widths, in units
LEAST_DEPTH = 1.5  # of the axis under ln L
NUDGE = 5  # hundredths


class Moves:
    """The responsibilities that have been moved. A step or an edit puts them back."""

    def __init__(self, session: Session, redraw: Action) -> None:
        self._session, self._redraw = session, redraw
        self._cuts: dict[int, Cuts] = {}
        session.moved.connect(self._cuts.clear)
        session.changed.connect(self._cuts.clear)

    def at(self, numbers: MovedNumbers) -> dict[int, Cuts]:
        """The moved cuts, by row. The steps on either side, which are drawn ahead, have none."""
        return self._cuts if numbers.position == self._session.position and numbers.split else {}

    def ids(self, numbers: MovedNumbers) -> list[int]:
        return list(chain.from_iterable((row, *cuts) for row, cuts in sorted(self.at(numbers).items())))

    def move(self, row: int, cuts: Cuts, cut: int, place: float) -> None:
        """Moves one of a trial's cuts, which pushes along any other that it meets."""
        to = min(WHOLE, max(0, round(place)))
        self._cuts[row] = (*(min(c, to) for c in cuts[:cut]), to, *(max(c, to) for c in cuts[cut + 1 :]))
        self._redraw()

    def put_back(self) -> None:
        self._cuts.clear()
        self._redraw()

    def leading(self, numbers: MovedNumbers) -> Quantity | None:
        return numbers.moved_bound(*ids) if (ids := self.ids(numbers)) else numbers.split_likelihood()

    def headline(self, numbers: MovedNumbers) -> str:
        if not numbers.split:
            return numbers.bound_headline()
        if self.at(numbers):
            return "The further q is from the posterior, the lower the bound"
        if numbers.position.is_m_step:
            return "The posterior has moved. Drag q after it: that is the E-step"
        return "With q at the posterior, the bound touches ln L"


class MovableTable(TrialTable):
    """The trials, with rings between the coins' parts, and each trial's part of the gap."""

    headings = ("Responsibilities, q", "q")
    switch_label = ""
    numbers: MovedNumbers

    def __init__(
        self, picture: Picture, numbers: MovedNumbers, session: Session, moves: Moves, width: float
    ) -> None:
        super().__init__(picture, numbers, session)
        self.moves, columns = moves, self.columns
        columns.coins, columns.bar = [], LEAST_BAR * picture.unit
        columns.squeeze(width)
        columns.bar += width - columns.width

    @property
    def coins(self) -> list[int]:
        return list(range(self.numbers.k))

    def draw_hidden(self, line: Rect, bar: Rect, index: int) -> None:
        picture, numbers, u = self.picture, self.numbers, self.picture.unit
        row, bar = int(numbers.rows.ids[index]), bar.cut(top=0.3 * u)
        if not numbers.split:
            draw_parts(picture, bar, row, numbers.k, None)
            picture.text(*bar.centre, "?", picture.theme.muted, align=0.5)
            return
        cuts = self.moves.at(numbers).get(row, ())
        q = numbers.q(row, cuts)
        draw_bar(picture, bar, self.numbers, row, q, with_handles=True)
        gap = numbers.trial_gap(row, *cuts)
        picture.number(line.right + (KL_COLUMN - 0.2) * u, bar.centre[1], gap, bold=bool(cuts), align=1)
        if picture.before:
            return
        posterior = numbers.responsibilities(numbers.value_of(row))[:-1, 0].cumsum()
        ends = np.cumsum([z.value for z in q[:-1]])
        cuts = cuts or tuple(round(WHOLE * end) for end in ends.tolist())
        for cut, (end, home) in enumerate(zip(ends, posterior, strict=True)):
            x, y = bar.x + home * bar.width, bar.y
            triangle = [(x - 0.32 * u, y - 0.45 * u), (x + 0.32 * u, y - 0.45 * u), (x, y)]
            picture.line(triangle, Style(picture.theme.ink), ("posterior", row, cut))
            self._draw_ring(bar, row, cuts, cut, bar.x + end * bar.width)

    def _draw_ring(self, bar: Rect, row: int, cuts: Cuts, cut: int, x: float) -> None:
        picture, u, move = self.picture, self.picture.unit, partial(self.moves.move, row, cuts, cut)
        handle(picture, x, bar.centre[1], 0.42 * u, picture.theme.ink, ("ring", row, cut))
        picture.target(
            Target(
                Rect(x - 0.7 * u, bar.y, 1.4 * u, bar.height),
                f"Move trial {row} between coins {self.numbers.name(cut)} and {self.numbers.name(cut + 1)}",
                drag=lambda drag: move(WHOLE * (drag.now[0] - bar.x) / bar.width),
                nudge=lambda right, up: move(cuts[cut] + NUDGE * (right + up)),
                cursor=Cursor.ACROSS,
            )
        )

    def draw_totals(self, line: Rect, room: Rect) -> None:
        if self.moves.at(self.numbers):
            button(self.picture, room.right, room.centre[1], "Put back", self.moves.put_back, align=1)


def draw_moving(
    picture: Picture, area: Rect, numbers: MovedNumbers, session: Session, moves: Moves, scroll: Scroll
) -> None:
    u, width = picture.unit, max(PLOT * picture.unit, 0.27 * area.width)
    if len(numbers.rows):
        _draw_plot(picture, area.cut(left=area.width - width), numbers, moves.ids(numbers))
    area = area.cut(right=width + (2 * GAP + KL_COLUMN) * u)
    picture.text(
        area.right + (KL_COLUMN - 0.2) * u, area.y + HEADER * u / 2, "KL", picture.theme.muted, align=1
    )
    MovableTable(picture, numbers, session, moves, area.width).draw(area, scroll)


def _draw_plot(picture: Picture, area: Rect, numbers: MovedNumbers, moves: list[int]) -> None:
    """The step's own column, and beside it the same with q as it has been moved."""
    split, stop, top = numbers.split, numbers.position.stop, numbers.objective().value
    moved = (numbers.moved_gap(*moves), numbers.moved_bound(*moves)) if moves else None
    draw_key(picture, area, numbers, moved)
    if picture.before or area.height < (KEY_HEIGHT + 4.4) * picture.unit:
        return
    gaps = [split.kl if split else 0, moved[0].value if moved else 0]
    depth = LEAST_DEPTH
    while depth < 1.1 * max(filter(isfinite, gaps), default=0):  # In leaps, so that it is mostly still.
        depth *= 3
    area = area.cut(top=KEY_HEIGHT * picture.unit)
    axes = Axes.within(picture, area, (0, 2), (top - depth, top + 0.2 * depth), picture.measure("−00.00"))
    axes.draw_levels(picture)
    draw_column(picture, axes, 0, Column(stop, top, split.bound if split else None), not moved)
    draw_label(picture, axes, 0, numbers.run.label(stop), not moved)
    if moved:
        draw_column(picture, axes, 1, Column(stop, top, moved[1].value), True)
        draw_label(picture, axes, 1, "moved", True)
