"""One pair as two lines of words. A link is as thick as it is likely."""

from functools import partial
from itertools import product
from typing import TypeGuard

import numpy as np

from core.base.rows import Array
from core.explain.formula import Quantity
from core.topics.translation.explain.numbers import TranslationNumbers
from gui.picture.controls import icon_button
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.picture.theme import mix, translucent
from gui.topics.translation.edits import Edits
from gui.topics.translation.selection import Selection
from gui.views.ghost import ghost_line
from gui.views.pager import STEP
from gui.views.words import LONGEST_WORD, abridged

GUTTER, CHIP, NUMBERS = 1.9, 1.55, 1.35
LEAST_PITCH, MOST_PITCH, THICKEST = 2.7, 12, 0.62
FAINTEST, FEW_LINKS = 0.02, 40  # a pair with more links leaves out the faint ones
ALONG = 0.27  # where a link's number stands, from its foreign end


def word_widths(picture: Picture, words: list[str]) -> Array:
    u = picture.unit
    widths = np.array([picture.measure(word or "NULL", bold=True) for word in words])
    return np.asarray(np.clip(widths + 1.1 * u, LEAST_PITCH * u, (LONGEST_WORD + 1.1) * u))


class PairDrawing:
    """One pair in its box, with the links of the E-step on show."""

    def __init__(
        self,
        picture: Picture,
        area: Rect,
        numbers: TranslationNumbers,
        selection: Selection,
        edits: Edits,
        row: int,
    ) -> None:
        self.picture, self.area, self.selection, self.edits, self.row = picture, area, selection, edits, row
        linked = numbers.linked(row)
        self.numbers, self.is_linked = linked or numbers, linked is not None
        self.foreign, self.english = numbers.pairs.words(row)
        u, (chosen_row, j) = picture.unit, selection.focus(numbers)
        is_chosen = chosen_row == row and (selection.chosen or selection.sought(numbers) == self.foreign[j])
        self.chosen = j if is_chosen else None
        self.responsibilities = self.numbers.responsibilities(row)
        self.tiny = max(self.responsibilities.shape) <= 2  # Its numbers fit among its links.
        room = 0 if self.tiny else NUMBERS
        over, under = (room, 0) if is_chosen else (0, room)
        self.top = area.y + (0.4 + over + CHIP / 2) * u
        self.bottom = area.bottom - (0.4 + under + CHIP / 2) * u
        self.inner = area.cut(left=GUTTER * u, right=GUTTER * u)
        first = min(selection.slid.get(row, max(0, (self.chosen or 0) - 3)), len(self.foreign) - 1)
        self.below = self._spread(self.foreign, first)
        self.above = self._spread(self.english, round(first * len(self.english) / len(self.foreign)))

    def _spread(self, words: list[str], first: int) -> dict[int, Rect]:
        """Where each word stands, from `first` on if they do not all fit. NULL always stays."""
        widths, room, u = word_widths(self.picture, words), self.inner.width, self.picture.unit
        kept = [] if words[0] else [0]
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
        picture.box(area, Style(stroke=picture.theme.rule), 0.5 * u)
        line = Rect(area.x, middle - 0.9 * u, area.width, 1.8 * u)
        field = Target(line, f"Pair {row}", typed=partial(self.edits.set_pair, row), text=text)
        number = line._replace(width=max(GUTTER * u, picture.measure(str(row))))
        picture.target(
            Target(number, f"Pair {row}: retype it", partial(picture.requests.ask, field), tip=True)
        )
        picture.text(area.x + 0.4 * u, middle, str(row), picture.theme.muted)
        remove = partial(self.edits.set_pair, row, "")
        icon_button(picture, area.right - 0.9 * u, area.y + 0.9 * u, "close", f"Remove pair {row}", remove)
        if len(self.below) < len(self.foreign) or len(self.above) < len(self.english):
            self._draw_sliding()
        if self.is_linked:
            self._draw_links()
        else:
            self._draw_possible_links()
        self._draw_words()  # They cover the corners of thick links.
        for spot, quantity in self._labels() if self.is_linked else ():
            picture.box(spot, Style(translucent(picture.theme.paper, 0.85)), 0.3 * u)
            picture.number(*spot.centre, quantity, align=0.5)

    def _draw_sliding(self) -> None:
        picture, first, step = self.picture, min(self.below), max(1, len(self.below) // 2)
        at = self.selection.slid.get(self.row, first)
        more = max(self.below) + 1 < len(self.foreign) or max(self.above) + 1 < len(self.english)
        slide, u, words = self.selection.slide, picture.unit, f"words of pair {self.row}"
        earlier = partial(slide, self.row, max(0, min(at, first + step) - step)) if at > 0 else None
        later = partial(slide, self.row, at + step) if more else None
        icon_button(picture, self.area.x + 0.6 * u, self.bottom, "back", f"Earlier {words}", earlier)
        icon_button(picture, self.area.right - STEP * u / 2, self.bottom, "next", f"Later {words}", later)

    def _ends(self, j: int, i: int) -> Array:
        gap = (CHIP / 2 - 0.15) * self.picture.unit
        return np.array(
            [(self.below[j].centre[0], self.bottom - gap), (self.above[i].centre[0], self.top + gap)]
        )

    def _draw_possible_links(self) -> None:
        """Before its first E-step, none has a weight."""
        picture, few = self.picture, self.responsibilities.size <= FEW_LINKS
        colour = mix(picture.theme.paper, picture.theme.muted, 0.7 if few else 0.2)
        style = Style(stroke=colour, width=0.08 * picture.unit, dashed=few)
        for j, i in product(self.below, self.above):
            picture.line(self._ends(j, i), style, ("link", self.row, j, i))

    def _draw_links(self) -> None:
        picture, theme, few = self.picture, self.picture.theme, self.responsibilities.size <= FEW_LINKS
        links = [(float(self.responsibilities[j, i]), j, i) for j in self.below for i in self.above]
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
            name = abridged(picture, word or "NULL", LONGEST_WORD * u, bold=True)
            picture.text(*chip.centre, name, colour, bold=True, align=0.5)
        for j, rect in self.below.items():
            word, chip = self.foreign[j], rect._replace(y=rect.y + self.bottom)
            if j == self.chosen and picture.furniture and not self.tiny:
                picture.glow(chip.grown(0.2 * u, 0.2 * u))
            picture.box(chip, Style(theme.ink), 0.4 * u)
            name = abridged(picture, word, LONGEST_WORD * u, bold=True)
            picture.text(*chip.centre, name, theme.paper, bold=True, align=0.5)
            picture.target(
                Target(
                    chip,
                    f"Links of {word[:30]} in pair {self.row}",
                    partial(self.selection.choose, self.row, j),
                )
            )

    def _among_links(self, j: int, i: int) -> tuple[float, float]:
        """On a link that slants, and beside one that is upright."""
        ends, u = self._ends(j, i), self.picture.unit
        if abs(ends[0, 0] - ends[1, 0]) < u:
            return float(ends[0, 0]) + (1.6 if j else -1.6) * u, float(ends[:, 1].mean())
        x, y = ([1 - ALONG, ALONG] @ ends).tolist()
        return x, y

    def _labels(self) -> list[tuple[Rect, Quantity]]:
        """Every link's number where they fit; else those of the chosen word, or each word's strongest."""
        u, before = self.picture.unit, self.picture.before
        gap = (CHIP + NUMBERS + 0.25) / 2 * u
        if self.tiny:
            places = {(j, i): self._among_links(j, i) for j in self.below for i in self.above}
        elif self.chosen is not None:
            places = {(self.chosen, i): (rect.centre[0], self.top - gap) for i, rect in self.above.items()}
        else:  # Which link is strongest would give a prediction away.
            known = (before.linked(self.row) or before) if self._was(before) else self.numbers
            best = known.responsibilities(self.row).argmax(axis=1)
            places = {
                (j, int(best[j])): (rect.centre[0], self.bottom + gap) for j, rect in self.below.items()
            }
        labels: list[tuple[Rect, Quantity]] = []
        for link, (x, y) in places.items():
            spot = Rect(x - 1.1 * u, y - 0.55 * u, 2.2 * u, 1.1 * u)
            if not any(spot.meets(other) for other, _ in labels):
                labels.append((spot, self.numbers.link(self.row, *link)))
        return labels

    def _was(self, before: object) -> TypeGuard[TranslationNumbers]:
        return isinstance(before, TranslationNumbers) and before.rows is self.numbers.rows
