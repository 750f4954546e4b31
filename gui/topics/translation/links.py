"""The pairs, each as two lines of words. A link is as thick as it is likely."""

from functools import partial
from itertools import combinations
from typing import TypeGuard

import numpy as np

from core.formats.parallel import BAR
from core.formula import Quantity
from core.rows import Array
from core.topics.translation.numbers import TrainingNumbers
from gui.canvas.controls import button, icon_button
from gui.canvas.marks import Style
from gui.canvas.picture import Picture, Target
from gui.canvas.rect import Rect
from gui.theme import mix, translucent
from gui.topics.translation.desk import FOOTER, LONGEST_WORD, Desk, fitted
from gui.views.ghost import ghost_line
from gui.views.pager import STEP, draw_pager

LEAST_PAIR, MOST_PAIR, CAPTION, GUTTER, CHIP = 6.3, 11, 1.6, 1.9, 1.55
LEAST_PITCH, MOST_PITCH, THICKEST = 2.7, 12, 0.62
FAINTEST, FEW_LINKS = 0.02, 40  # a pair with more links leaves out the faint ones
ALONG = 0.33  # where a link's number stands, from its foreign end


def word_widths(picture: Picture, words: list[str]) -> Array:
    u = picture.unit
    widths = np.array([picture.measure(word or "NULL", bold=True) for word in words])
    return np.asarray(np.clip(widths + 1.1 * u, LEAST_PITCH * u, (LONGEST_WORD + 1.1) * u))


def width_wanted(picture: Picture, numbers: TrainingNumbers, desk: Desk) -> float:
    rows = desk.rows(numbers)
    near = rows[desk.pairs.within(6, len(rows)) :][:6].tolist()
    sides = (side for row in near for side in numbers.model.pair(row))
    return max((word_widths(picture, side).sum() for side in sides), default=0) + 2 * GUTTER * picture.unit


def draw_pairs(
    picture: Picture, area: Rect, numbers: TrainingNumbers, desk: Desk, with_models: bool = False
) -> None:
    u, rows, muted = picture.unit, desk.rows(numbers), picture.theme.muted
    foreign, english = numbers.scene.languages
    captions = f"Seen: {english} over {foreign}. Hidden: the links", f"{english} over {foreign}", ""
    picture.text(
        area.x, area.y + 0.75 * u, next(c for c in captions if picture.measure(c) <= area.width), muted
    )
    body = area.cut(top=CAPTION * u, bottom=FOOTER * u)
    room = max(1, int(body.height / (LEAST_PAIR * u)))
    first = desk.pairs.within(room, len(rows))
    page = range(first, min(len(rows), first + room))
    picture.target(
        Target(body, "Pairs", wheel=lambda _, turn: desk.pairs.to(first - (1 if turn > 0 else -1)))
    )
    pitch = min(body.height / max(1, len(page)), MOST_PAIR * u)
    for n, row in enumerate(rows[page.start : page.stop].tolist()):
        _Pair(picture, Rect(body.x, body.y + n * pitch, body.width, pitch), numbers, desk, row).draw()
    y = area.bottom - FOOTER * u / 2
    x = button(picture, area.x, y, "Add pair", lambda: picture.ask(field)).right + 0.5 * u
    spot = Rect(area.x, y - 0.9 * u, area.width, 1.8 * u)
    field = Target(
        spot, "New pair", typed=partial(desk.set_pair, None), text=f"{foreign} {BAR} {english}".lower()
    )
    right = desk.draw_models(picture, area.right, y, numbers) - u if with_models else area.right
    if len(page) < len(rows):
        x = draw_pager(picture, x, y, page, len(rows), desk.pairs.to, "pairs", upright=True)
        text = f"{len(page)} of {len(rows):,}"
        x += picture.text(x, y, text * (x + picture.measure(text) < right), muted)
    if len(numbers.rows) > 12 and right - x > 11 * u:
        desk.draw_search(picture, right, y)


class _Pair:
    def __init__(self, picture: Picture, area: Rect, numbers: TrainingNumbers, desk: Desk, row: int) -> None:
        self.picture, self.area, self.numbers, self.desk, self.row = picture, area, numbers.linked, desk, row
        self.foreign, self.english = numbers.model.pair(row)
        u, (chosen_row, j) = picture.unit, desk.focus(numbers)
        self.chosen = j if chosen_row == row else None
        self.shares = self.numbers.shares(row)
        self.top, self.bottom = area.y + (0.25 + CHIP / 2) * u, area.bottom - (0.45 + CHIP / 2) * u
        self.inner = area.cut(left=GUTTER * u, right=GUTTER * u)
        first = min(desk.slid.get(row, max(0, (self.chosen or 0) - 3)), len(self.foreign) - 1)
        self.below = self._spread(self.foreign, first)
        self.above = self._spread(self.english, round(first * len(self.english) / len(self.foreign)))

    def _spread(self, words: list[str], first: int) -> dict[int, Rect]:
        """Where each word stands, from `first` on if they do not all fit. NULL always stays."""
        widths, room, u = word_widths(self.picture, words), self.inner.width, self.picture.unit
        kept = [0] * (not words[0])
        room_left = room - widths[kept].sum()
        first = max(len(kept), min(first, int((widths[::-1].cumsum() > room_left).sum())))
        shown = [*kept, *range(first, first + max(1, int((widths[first:].cumsum() <= room_left).sum())))]
        shown = [n for n in shown if n < len(words)]
        own = widths[shown]
        even = min(room / len(own), MOST_PITCH * u)
        pitches = np.full(len(own), even) if even >= own.max() else own + (room - own.sum()) / len(own)
        centres = self.inner.x + (room - pitches.sum()) / 2 + pitches.cumsum() - pitches / 2
        return {
            n: Rect(x - w / 2 + 0.15 * u, -CHIP * u / 2, w - 0.3 * u, CHIP * u)
            for n, x, w in zip(shown, centres.tolist(), own.tolist(), strict=True)
        }

    def draw(self) -> None:
        picture, area, u, row = self.picture, self.area, self.picture.unit, self.row
        middle, text = (self.top + self.bottom) / 2, self.numbers.rows.values[self.numbers.rows.index(row)]
        picture.rule(area.x, area.bottom - 0.1 * u, area.width, 1, picture.theme.card)
        line = Rect(area.x, middle - 0.9 * u, area.width, 1.8 * u)
        field = Target(line, f"Pair {row}", typed=partial(self.desk.set_pair, row), text=text)
        number = line._replace(width=max(GUTTER * u, picture.measure(str(row))))
        picture.target(Target(number, f"Pair {row}: retype it", partial(picture.ask, field), tip=True))
        picture.text(area.x, middle, str(row), picture.theme.muted)
        remove = partial(self.desk.set_pair, row, "")
        icon_button(picture, area.right - 0.7 * u, self.top, "close", f"Remove pair {row}", remove)
        if len(self.below) < len(self.foreign) or len(self.above) < len(self.english):
            self._draw_sliding()
        self._draw_links()
        self._draw_words()
        for spot, quantity in self._labels():
            picture.box(spot, Style(translucent(picture.theme.paper, 0.9)), 0.3 * u)
            picture.number(*spot.centre, quantity, align=0.5)

    def _draw_sliding(self) -> None:
        picture, first, step = self.picture, min(self.below), max(1, len(self.below) // 2)
        at = self.desk.slid.get(self.row, first)
        more = max(self.below) + 1 < len(self.foreign) or max(self.above) + 1 < len(self.english)
        for x, icon, name, to, possible in (
            (
                self.area.x + 0.6 * picture.unit,
                "back",
                "Earlier",
                max(0, min(at, first + step) - step),
                at > 0,
            ),
            (self.area.right - STEP * picture.unit / 2, "next", "Later", at + step, more),
        ):
            slide = partial(self.desk.slide, self.row, to) if possible else None
            icon_button(picture, x, self.bottom, icon, f"{name} words of pair {self.row}", slide)

    def _ends(self, j: int, i: int) -> Array:
        gap = (CHIP / 2 + 0.12) * self.picture.unit
        return np.array(
            [(self.below[j].centre[0], self.bottom - gap), (self.above[i].centre[0], self.top + gap)]
        )

    def _draw_links(self) -> None:
        picture, theme, few = self.picture, self.picture.theme, self.shares.size <= FEW_LINKS
        links = [(float(self.shares[j, i]), j, i) for j in self.below for i in self.above]
        for share, j, i in sorted(links):
            if few or share >= FAINTEST:
                tint = self.numbers.colour(self.english[i])
                colour = mix(
                    theme.paper, theme.muted if tint is None else picture.fill(tint), 0.16 + 0.84 * share**0.7
                )
                style = Style(stroke=colour, width=max(1, THICKEST * picture.unit * share))
                with picture.telling(self.numbers.link(self.row, j, i) if picture.before else None):
                    picture.line(self._ends(j, i), style, ("link", self.row, j, i))
                for ghost, twin in picture.twins(self.numbers.link(self.row, j, i)) if picture.ghosts else ():
                    if twin.value > 0.5 and share <= 0.5:
                        ghost_line(picture, self._ends(j, i), (ghost, self.row, j, i))

    def _draw_words(self) -> None:
        picture, theme, u = self.picture, self.picture.theme, self.picture.unit
        for i, rect in self.above.items():
            word, chip = self.english[i], rect._replace(y=rect.y + self.top)
            colour = picture.tint(self.numbers.colour(word)) if word else theme.muted
            picture.box(chip, Style(theme.paper, colour, 0.09 * u, dashed=not word), 0.4 * u)
            name = fitted(picture, word or "NULL", LONGEST_WORD * u, bold=True)
            picture.text(*chip.centre, name, colour, bold=True, align=0.5)
        for j, rect in self.below.items():
            word, chip = self.foreign[j], rect._replace(y=rect.y + self.bottom)
            if j == self.chosen and picture.furniture and self.shares.size > 6:
                picture.glow(chip.grown(0.2 * u, 0.2 * u))
            picture.box(chip, Style(theme.ink), 0.4 * u)
            name = fitted(picture, word, LONGEST_WORD * u, bold=True)
            picture.text(*chip.centre, name, theme.paper, bold=True, align=0.5)
            picture.target(
                Target(
                    chip, f"Links of {word[:30]} in pair {self.row}", partial(self.desk.choose, self.row, j)
                )
            )

    def _spot(self, j: int, i: int, along: float) -> Rect:
        (x, y), u = np.array([1 - along, along]) @ self._ends(j, i), self.picture.unit
        return Rect(float(x) - 1.15 * u, float(y) - 0.58 * u, 2.3 * u, 1.16 * u)

    def _labels(self) -> list[tuple[Rect, Quantity]]:
        """Every link's number where they fit; else those of the chosen word, or each word's strongest."""
        spots = {(j, i): self._spot(j, i, ALONG) for j in self.below for i in self.above}
        if len(spots) > 9 or any(a.meets(b) for a, b in combinations(spots.values(), 2)):
            known = self.picture.before  # Which links are strongest would give a prediction away.
            shares = known.linked.shares(self.row) if self._was(known) else self.shares
            if self.chosen is not None and self.chosen in self.below:
                wanted = [
                    (self.chosen, i, 0.74)
                    for i in sorted(self.above, key=lambda i: -shares[self.chosen, i])[:6]
                ]
            else:
                wanted = [(j, max(self.above, key=lambda i: shares[j, i]), 0.26) for j in self.below]
            spots = {}
            for j, i, along in wanted:
                if not any(map((spot := self._spot(j, i, along)).meets, spots.values())):
                    spots[j, i] = spot
        return [(spot, self.numbers.link(self.row, *link)) for link, spot in spots.items()]

    def _was(self, before: object) -> TypeGuard[TrainingNumbers]:
        return isinstance(before, TrainingNumbers) and before.rows is self.numbers.rows
