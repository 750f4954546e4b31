"""The trials: what is seen, what is hidden, and the counts that follow."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.formula import Quantity
from core.notation import figure
from core.topics.coins.numbers import HEADS, TAILS, CoinNumbers
from gui.canvas.controls import button, button_width, icon_button
from gui.canvas.marks import Style
from gui.canvas.picture import Action, Picture, Target
from gui.canvas.rect import Rect
from gui.session import Session
from gui.topics.coins.tosses import DISC, MOST_DISCS, draw_summary, draw_tosses

LEAST_ROW, MOST_ROW = 1.7, 3.4
HEADER, FOOTER, GAP = 1.7, 2.3, 0.9


@dataclass
class Scroll:
    """The window onto a long table, and onto its columns when they do not all fit."""

    redraw: Callable[[], None]
    first: int = 0
    first_coin: int = 0

    def to(self, first: int) -> None:
        self.first = max(0, first)
        self.redraw()

    def to_coin(self, first: int) -> None:
        self.first_coin = first
        self.redraw()


class TrialTable:
    def __init__(
        self,
        picture: Picture,
        numbers: CoinNumbers,
        session: Session,
        scroll: Scroll,
        revealed: bool,
        reveal: Action | None,
    ) -> None:
        self.picture, self.numbers, self.session, self.scroll = picture, numbers, session, scroll
        self.revealed, self.reveal, self.shared = revealed, reveal, numbers.shared
        u, rows = picture.unit, numbers.rows
        self.coins = numbers.true_coins if revealed else list(range(numbers.k)) if numbers.k > 1 else []
        self.longest = int(np.strings.str_len(rows.values).max(initial=1))
        self.label = picture.measure(str(rows.last_id)) + 0.45 * u
        # Room for the largest count that there could be, so that the columns stay put from step to step.
        tosses = float(np.strings.str_len(rows.values).sum())
        self.count = picture.measure(
            figure(tosses, 0 if revealed else numbers.count_decimals), bold=True
        ) + picture.measure(" H")
        self.column = max(2 * self.count + 0.5 * u, picture.measure("Coin 1", bold=True) + 2.4 * u) + GAP * u
        self.bar = max(7.6, 2.6 * len(self.coins)) * u + GAP * u if self.coins else 0
        self.summary = 2 * picture.measure(f"{self.longest} H") + 2.4 * u

    def _discs_width(self, pitch: float) -> float:
        return max((self.longest * pitch + 1.3) * self.picture.unit, self.picture.measure("Seen"))

    @property
    def least_width(self) -> float:
        seen = self._discs_width(DISC) if self.longest <= MOST_DISCS else self.summary
        return self.label + seen + self.bar + self.column * len(self.coins)

    def draw(self, area: Rect) -> Rect:
        """Gives the area that is left below."""
        picture, u, n = self.picture, self.picture.unit, len(self.numbers.rows)
        footer = (FOOTER + 2.1 * self.revealed) * u
        body = area.cut(top=HEADER * u, bottom=footer)
        visible = max(1, min(n, int(body.height / (LEAST_ROW * u))))
        pitch = min((MOST_ROW if self.coins else 2.2) * u, body.height / visible)
        first = max(0, min(self.scroll.first, n - visible))
        self._divide(area.width, pitch)
        picture.target(
            Target(body, "Trials", wheel=lambda _, turn: self.scroll.to(first - int(np.sign(turn)) * 2))
        )
        self._draw_header(area.x, area.y + HEADER * u / 2)
        indices = np.arange(first, min(n, first + visible))
        known = self.numbers.are_shared(indices)
        shares = np.zeros((self.numbers.k, len(indices)))
        if self.shared and known.any():
            shares[:, known] = self.shared.shares(self.numbers.rows.values[indices[known]])
        for place, index in enumerate(indices.tolist()):
            line = Rect(area.x, body.y + place * pitch, area.width, pitch)
            self._draw_row(line, index, shares[:, place].tolist() if known[place] else None)
        self._draw_footer(Rect(area.x, body.y + len(indices) * pitch, area.width, FOOTER * u), first, visible)
        return body.cut(top=len(indices) * pitch + footer, bottom=-footer)

    def _divide(self, width: float, pitch: float) -> None:
        """When width is short, the tosses become a summary, and then fewer coins' counts show at once."""
        u, room = self.picture.unit, width - self.label - self.bar
        discs = (
            self.longest <= MOST_DISCS
            and self._discs_width(DISC) + self.column * min(2, len(self.coins)) <= room
        )
        least = self._discs_width(DISC) if discs else self.summary
        count = max(1, min(len(self.coins), int((room - least) / self.column + 1e-6)))
        start = self.scroll.first_coin % max(1, len(self.coins)) if count < len(self.coins) else 0
        self.shown = (self.coins * 2)[start : start + count]
        spare = max(0, room - least - self.column * len(self.shown))
        self.disc = min(DISC + spare * 0.45 / u / self.longest, 1.95, pitch / u - 0.2) if discs else 0
        self.seen = self._discs_width(self.disc) if discs else least
        if self.coins:
            spare = max(0, room - self.seen - self.column * len(self.shown))
            self.bar += 0.6 * spare
            self.column += 0.4 * spare / len(self.shown)
        self.counts_at = self.label + self.seen + self.bar

    def _draw_header(self, left: float, y: float) -> None:
        picture, u = self.picture, self.picture.unit

        def heading(x: float, room: float, *texts: str) -> None:
            picture.text(
                x, y, next((t for t in texts if picture.measure(t) <= room), texts[-1]), picture.theme.muted
            )

        heading(left + self.label, self.seen, "Seen: the tosses", "Seen")
        if self.coins:
            texts = (
                ("Revealed: the coin", "Revealed")
                if self.revealed
                else ("Hidden: which coin?", "Hidden: the coin", "Hidden")
            )
            heading(left + self.label + self.seen + GAP * u, self.bar - GAP * u, *texts)
        for place, j in enumerate(self.shown, start=1):
            right = left + self.counts_at + place * self.column
            picture.text(
                right - self.count - 0.25 * u, y, f"Coin {j + 1}", picture.tint(j), bold=True, align=0.5
            )
            if place == len(self.shown) < len(self.coins):
                following = partial(self.scroll.to_coin, self.scroll.first_coin + 1)
                icon_button(picture, right - 0.4 * u, y, "next", "Show the next coin's counts", following)

    def _draw_row(self, line: Rect, index: int, shares: list[float] | None) -> None:
        picture, numbers, u, y = self.picture, self.numbers, self.picture.unit, line.centre[1]
        row, trial = int(numbers.rows.ids[index]), numbers.rows.values[index]
        seen = Rect(line.x + self.label, line.y, self.seen, line.height)
        picture.text(seen.x - 0.45 * u, y, str(row), picture.theme.muted, align=1)
        if self.disc:
            draw_tosses(picture, seen, row, trial, self.disc, self.session)
        else:
            draw_summary(picture, seen, row, numbers, self.session)
        if not self.coins:
            return
        height = min(line.height - 0.25 * u, 1.75 * u)
        bar = Rect(seen.right + GAP * u, y - height / 2, self.bar - GAP * u, height)
        if self.revealed:
            self._draw_truth(bar, line.x, row, int(numbers.truth[index]))
            return
        self._draw_shares(bar, row, shares)
        if (shared := self.shared) and shares:
            for j in self.shown:
                self._draw_counts(
                    line.x, y, j, [shared.expected(row, j, side, shares[j]) for side in (HEADS, TAILS)]
                )

    def _draw_shares(self, bar: Rect, row: int, shares: list[float] | None) -> None:
        picture, theme, u, k = self.picture, self.picture.theme, self.picture.unit, self.numbers.k
        x, y, middles = bar.x, bar.centre[1], []
        for j, width in enumerate(shares or [1 / k] * k):
            part = Rect(x, bar.y, width * bar.width, bar.height)
            picture.box(part, Style(theme.inks[j] if shares else theme.card), key=("bar", row, j))
            middles.append(part)
            x = part.right
        if not (self.shared and shares):
            picture.text(*bar.centre, "?", theme.muted, align=0.5)
            return
        for j, part in enumerate(middles):
            share = self.shared.share(row, j, shares[j])
            if k == 2:
                picture.number(
                    (bar.x + 0.4 * u, bar.right - 0.4 * u)[j], y, share, theme.paper, bold=True, align=j
                )
            elif part.width > picture.measure("0.00", bold=True) + 0.35 * u:
                picture.number(part.centre[0], y, share, theme.paper, bold=True, align=0.5)
            else:
                picture.target(
                    Target(
                        part,
                        f"Coin {j + 1}'s share of trial {row}",
                        partial(picture.explain, share),
                        quantity=share,
                    )
                )

    def _draw_truth(self, bar: Rect, left: float, row: int, j: int) -> None:
        picture = self.picture
        picture.box(bar, Style(picture.theme.inks[j] if j >= 0 else picture.theme.card))
        text, colour = (
            (f"Coin {j + 1}", picture.theme.paper) if j >= 0 else ("not known", picture.theme.muted)
        )
        picture.text(*bar.centre, text, colour, bold=j >= 0, align=0.5)
        if j in self.shown:
            self._draw_counts(
                left, bar.centre[1], j, [self.numbers.tossed(row, side) for side in (HEADS, TAILS)]
            )

    def _draw_counts(self, left: float, y: float, j: int, counts: list[Quantity], bold: bool = False) -> None:
        picture = self.picture
        right = left + self.counts_at + (self.shown.index(j) + 1) * self.column
        for x, letter, count in zip(
            (right - self.count - 0.5 * picture.unit, right), "HT", counts, strict=True
        ):
            picture.number(x - picture.measure(" H"), y, count, picture.tint(j), bold=bold, align=1)
            picture.text(x - picture.measure("H") / 2, y, letter, picture.tint(j), align=0.5)

    def _draw_footer(self, line: Rect, first: int, visible: int) -> None:
        picture, numbers, u, n = self.picture, self.numbers, self.picture.unit, len(self.numbers.rows)
        y, x, end = line.centre[1] + 0.1 * u, line.x, line.x + self.counts_at if self.coins else line.right
        if visible < n:
            pages = (
                ("up", "Earlier trials", first > 0, -visible),
                ("down", "Later trials", first + visible < n, visible),
            )
            for icon, name, possible, step in pages:
                icon_button(
                    picture,
                    x + 0.6 * u,
                    y,
                    icon,
                    name,
                    partial(self.scroll.to, first + step) if possible else None,
                )
                x += 1.6 * u
            x += picture.text(x, y, f"{visible} of {n:,}", picture.theme.muted) + 0.7 * u
        new_trial = ("HT" * self.longest)[: min(self.longest, 1000)] if n else "HT" * 5
        for label, action in (
            ("Add trial", partial(self._add, new_trial)),
            ("Hide" if self.revealed else "Reveal", self.reveal),
        ):
            if action and x + button_width(picture, label) <= end:
                x = button(picture, x, y, label, action).right + 0.4 * u
        if not self.coins or not (self.revealed or self.shared):
            return
        picture.rule(end + GAP * u, line.y, line.right - end - GAP * u, 0.07 * u, picture.theme.ink)
        for label in ("Counts",) if self.revealed else ("Expected counts", "Totals"):
            if x + picture.measure(label) <= end:
                picture.text(end, y, label, picture.theme.muted, align=1)
                break
        total = numbers.true_total if self.revealed or not self.shared else self.shared.expected_total
        for j in self.shown:
            self._draw_counts(line.x, y, j, [total(j, HEADS), total(j, TAILS)], bold=True)
        if self.revealed:
            self._draw_counted(line._replace(y=line.bottom))

    def _draw_counted(self, line: Rect) -> None:
        picture, numbers, u, y = (
            self.picture,
            self.numbers,
            self.picture.unit,
            line.y + 0.9 * self.picture.unit,
        )
        x = line.x + picture.text(line.x, y, "By counting:", picture.theme.muted) + u
        weighed = self.coins[:1] if len(self.coins) == 2 else self.coins
        for quantity in (*map(numbers.true_bias, self.coins), *map(numbers.true_weight, weighed)):
            if x + picture.equation_width(quantity) <= line.right:
                x = picture.equation(x, y, quantity).rect.right + 1.2 * u

    def _add(self, trial: str) -> None:
        self.session.edit(add=[trial])
        self.scroll.to(len(self.numbers.rows))
