"""The table of trials: what is seen, what is hidden, and the counts that follow."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from core.explain.formula import Quantity
from core.topics.coins.explain.mixture import CoinNumbers
from gui.picture.controls import button, button_width
from gui.picture.figure import named_part
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.topics.coins.columns import GAP, Columns
from gui.topics.coins.tosses import draw_summary, draw_tosses
from gui.views.pager import Page, Scroll

LEAST_ROW, MOST_ROW, STACKED = 1.7, 4.6, 1.15  # the last is what a second line of counts adds
HEADER, FOOTER = 1.7, 2.3


class TrialTable(ABC):
    """A row for each trial, with its tosses. A subclass says whose they are, and what that adds up to."""

    headings: ClassVar[tuple[str, ...]]  # over the bars; the first that fits is used
    switch_label: ClassVar[str]  # of the button that goes to the other table
    footer_height: ClassVar[float] = FOOTER

    def __init__(
        self, picture: Picture, numbers: CoinNumbers, session: Session, switch: Action | None = None
    ) -> None:
        self.picture, self.numbers, self.session, self.switch = picture, numbers, session, switch
        self.columns = Columns(picture, numbers, self.coins, self.decimals)

    @property
    @abstractmethod
    def coins(self) -> list[int]:
        """The coins that have a column of counts, if there is room."""

    @property
    def decimals(self) -> int:
        """How many the counts have."""
        return self.numbers.count_decimals

    @abstractmethod
    def draw_hidden(self, line: Rect, bar: Rect, index: int) -> None:
        """A trial's bar, and its counts."""

    @abstractmethod
    def draw_totals(self, line: Rect, room: Rect) -> None:
        """`room` is what the footer's buttons leave for a label."""

    @named_part("trials")
    def draw(self, area: Rect, scroll: Scroll) -> Rect:
        """Gives the area that is left below."""
        columns, u, n = self.columns, self.picture.unit, len(self.numbers.rows)
        columns.squeeze(area.width)
        extra = STACKED * u if columns.stacked else 0
        footer = self.footer_height * u + extra
        body = area.cut(top=HEADER * u, bottom=footer)
        least = max(LEAST_ROW * u + extra, self.picture.look.finger)
        room = max(1, min(n, int(body.height / least)))
        pitch = min(max(least, (MOST_ROW if self.coins else 2.2) * u), body.height / room)
        columns.stretch(area.width, pitch)
        page = scroll.page(room, n)
        page.take_wheel(self.picture, body, "Trials")
        height = len(page.shown) * pitch
        totals = Rect(area.x, body.y + height, area.width, FOOTER * u + extra)
        self._draw_header(area._replace(height=totals.bottom - area.y))
        for place, index in enumerate(page.shown):
            self._draw_row(Rect(area.x, body.y + place * pitch, area.width, pitch), index)
        self._draw_footer(totals, page, scroll)
        return body.cut(top=height + footer, bottom=-footer)

    def _draw_header(self, table: Rect) -> None:
        picture, columns, u = self.picture, self.columns, self.picture.unit
        left, y = table.x + columns.label, table.y + HEADER * u / 2
        picture.text(left, y, self._fitting(("Seen: the tosses", "Seen"), columns.seen), picture.theme.muted)
        hidden = self._fitting(self.headings, columns.bar - GAP * u)
        picture.text(left + columns.seen + GAP * u, y, hidden, picture.theme.muted)
        for place, j in enumerate(columns.coins):
            x = table.x + columns.counts_at + place * columns.column + GAP * u / 2
            picture.text(
                x + columns.column / 2, y, columns.headings[j], picture.tint(j), bold=True, align=0.5
            )
            if place:
                picture.rule(x, table.y + 0.3 * u, 1, table.height - 0.6 * u)

    def _draw_row(self, line: Rect, index: int) -> None:
        picture, columns, u, y = self.picture, self.columns, self.picture.unit, line.centre[1]
        row, trial = int(self.numbers.rows.ids[index]), self.numbers.rows.values[index]
        seen = Rect(line.x + columns.label, line.y, columns.seen, line.height)
        picture.text(seen.x - 0.45 * u, y, str(row), picture.theme.muted, align=1)
        if columns.disc:
            draw_tosses(picture, seen, row, trial, columns.disc, self.session)
        else:
            draw_summary(picture, seen, row, self.numbers, self.session)
        if self.coins:
            height = min(line.height - 0.25 * u, max(1.75, columns.disc - 0.3) * u)
            bar = Rect(seen.right + GAP * u, y - height / 2, columns.bar - GAP * u, height)
            self.draw_hidden(line, bar, index)

    def _draw_footer(self, line: Rect, page: Page, scroll: Scroll) -> None:
        picture, u = self.picture, self.picture.unit
        y, end = line.centre[1] + 0.1 * u, line.x + self.columns.counts_at if self.coins else line.right
        x = page.draw(picture, line.x, y, "trials", upright=True)
        if not page.is_whole:
            extent = picture.aside(f"{len(page.shown)} of {page.total:,}")
            x += picture.text(x, y, extent, picture.theme.muted) + 0.7 * u
        add = partial(_add_trial, self.session, scroll, self.numbers)
        for label, action in (("Add trial", add), (self.switch_label, self.switch)):
            if action and x + button_width(picture, label) <= end:
                x = button(picture, x, y, label, action).right + 0.4 * u
        if self.coins:
            self.draw_totals(line, Rect(x, line.y + 0.1 * u, end - x, line.height))

    def draw_totals_label(self, line: Rect, room: Rect, *labels: str) -> None:
        """Draws the first label that fits, and the rule over the totals."""
        picture, u = self.picture, self.picture.unit
        left = room.right + GAP * u
        picture.rule(left, line.y, line.right - left, 0.07 * u, picture.theme.ink)
        label = self._fitting(labels, room.width)
        picture.text(room.right, room.centre[1], label, picture.theme.muted, align=1)

    def draw_counts(
        self, left: float, y: float, j: int, counts: list[Quantity], bold: bool = False, stale: bool = False
    ) -> None:
        """A coin's heads and tails, in its column."""
        picture = self.picture
        colour = picture.theme.muted if stale else picture.tint(j)
        for (x, down), letter, count in zip(self.columns.count_places(j), "HT", counts, strict=True):
            picture.number(left + x - picture.measure(" H"), y + down, count, colour, bold=bold, align=1)
            picture.text(left + x - picture.measure("H") / 2, y + down, letter, colour, align=0.5)

    def _fitting(self, texts: Sequence[str], width: float) -> str:
        return next((text for text in texts if self.picture.measure(text) <= width), "")


def _add_trial(session: Session, scroll: Scroll, numbers: CoinNumbers) -> None:
    """Adds a trial as long as the longest, with about half heads."""
    length = min(numbers.model.longest or 10, 1000)
    session.edit(add=[("HT" * length)[:length]])
    scroll.to(len(numbers.rows))
