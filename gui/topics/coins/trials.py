"""The view Trials: the coins' responsibilities for each trial, and the expected counts."""

from functools import partial

import numpy as np

from core.explain.formula import Quantity
from core.topics.coins.explain.mixture import HEADS, TAILS, CoinNumbers
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.topics.coins.table import TrialTable


class ResponsibilityTable(TrialTable):
    """The trials as EM sees them, with the numbers of the latest E-step."""

    headings = ("Hidden: which coin?", "Hidden: the coin", "Hidden")
    switch_label = "Reveal"

    @property
    def coins(self) -> list[int]:
        return list(range(self.numbers.k)) if self.numbers.k > 1 else []

    def draw_hidden(self, line: Rect, bar: Rect, index: int) -> None:
        picture, numbers, e = self.picture, self.numbers, self.numbers.e_step
        row = int(numbers.rows.ids[index])
        if e is None or not numbers.in_e_step(np.array([index]))[0]:
            draw_parts(picture, bar, row, numbers.k, None)
            for x in (bar.centre[0], *(line.x + self.columns.middle(j) for j in self.columns.coins)):
                picture.text(x, bar.centre[1], "?", picture.theme.muted, align=0.5)
            return
        z = e.responsibilities(e.value_of(row))[:, 0].tolist()
        draw_bar(picture, bar, self.numbers, row, [e.responsibility(row, j, value=z[j]) for j in self.coins])
        for j in self.columns.coins:
            counts = [e.expected(row, j, side, responsibility=z[j]) for side in (HEADS, TAILS)]
            self.draw_counts(line.x, line.centre[1], j, counts)

    def draw_totals(self, line: Rect, room: Rect) -> None:
        if not (e := self.numbers.e_step):
            return
        stale = any(edit.changes_rows for edit in self.numbers.edits_since_e_step)
        if stale:
            self.draw_totals_label(line, room, "Totals before the edit", "Before the edit", "Old")
        else:
            self.draw_totals_label(line, room, "Expected counts", "Totals")
        for j in self.columns.coins:
            totals = [e.expected_total(j, side) for side in (HEADS, TAILS)]
            self.draw_counts(line.x, room.centre[1], j, totals, bold=not stale, stale=stale)


def draw_bar(
    picture: Picture,
    bar: Rect,
    numbers: CoinNumbers,
    row: int,
    responsibilities: list[Quantity],
    with_handles: bool = False,
) -> None:
    """`with_handles`, a number is printed only where the ring at the end of its part leaves it room."""
    u, y, k = picture.unit, bar.centre[1], len(responsibilities)
    is_hidden = any(map(picture.hides, responsibilities))
    parts = draw_parts(picture, bar, row, k, None if is_hidden else [z.value for z in responsibilities])
    for j, (part, z) in enumerate(zip(parts, responsibilities, strict=True)):
        colour = picture.tint(j) if is_hidden else picture.theme.paper
        has_room = part.width > picture.measure("0.00", bold=True) + (1.2 if with_handles else 0.35) * u
        if k == 2 and (has_room or not with_handles):
            picture.number((bar.x + 0.4 * u, bar.right - 0.4 * u)[j], y, z, colour, bold=True, align=j)
        elif has_room:
            picture.number(part.centre[0], y, z, colour, bold=True, align=0.5)
        else:
            name = f"Coin {numbers.name(j)}'s responsibility for trial {row}"
            picture.target(Target(part, name, partial(picture.requests.explain, z), quantity=z))


def draw_parts(picture: Picture, bar: Rect, row: int, k: int, fractions: list[float] | None) -> list[Rect]:
    """A part of the bar for each coin. While the fractions are not known, the parts are equal and grey."""
    theme, x, parts = picture.theme, bar.x, []
    with picture.telling():
        for j, fraction in enumerate(fractions or [1 / k] * k):
            part = Rect(x, bar.y, fraction * bar.width, bar.height)
            picture.box(part, Style(theme.inks[j] if fractions else theme.card), key=("bar", row, j))
            parts.append(part)
            x = part.right
    return parts
