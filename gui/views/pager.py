"""A window onto something too long to show whole."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gui.picture.controls import icon_button
from gui.picture.excerpt import Excerpt
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect

STEP = 1.6  # from one button to the next, in units

Go = Callable[[int], object] | None  # takes the first to show; None while the step decides that


@dataclass(frozen=True)
class Page:
    """The stretch of a list that is on show, with the ways to the rest."""

    shown: range
    total: int
    go: Go

    @property
    def is_whole(self) -> bool:
        return len(self.shown) >= self.total

    @property
    def label(self) -> str:
        if len(self.shown) == self.total:
            return f"All {self.total:,}"
        last = f"–{self.shown.stop:,}" if len(self.shown) > 1 else ""
        return f"{self.shown.start + 1:,}{last} of {self.total:,}"

    def take_wheel(self, picture: Picture, area: Rect, name: str, pace: int = 2) -> None:
        """Each notch over this area moves it by `pace`. Targets that are added later lie on top."""
        if go := self.go:
            picture.target(Target(area, name, scroll=lambda notches: go(self.shown.start + pace * notches)))

    def draw(
        self, picture: Picture, x: float, y: float, noun: str, upright: bool = False, within: str = ""
    ) -> float:
        """Two buttons from x rightwards, each a page's worth, over a gauge of the part on show.

        Gives where they end. A figure has neither: it grows, or its caption names the part.
        """
        if self.is_whole:
            return x
        shown, total, u = self.shown, self.total, picture.unit
        picture.note_excerpt(Excerpt(noun, shown, total, within))
        if picture.furniture:
            left, top, width, height = x + 0.1 * u, y + 0.66 * u, (STEP + 1) * u, 0.14 * u
            part = max(0.3 * u, width * len(shown) / total)
            passed = min(1, shown.start / (total - len(shown)))
            picture.rule(left, top, width, height)
            picture.rule(left + passed * (width - part), top, part, height, picture.theme.muted)
        return _draw_buttons(picture, x, y, shown, total, self.go, noun, upright)


@dataclass
class Scroll:
    """Where the user has scrolled to."""

    redraw: Callable[[], None]
    first: int = 0
    moved: bool = False  # by the user

    def to(self, first: int) -> None:
        self.first, self.moved = max(0, first), True
        self.redraw()

    def within(self, visible: int, total: int) -> int:
        return max(0, min(self.first, total - visible))

    def page(self, room: int, total: int) -> Page:
        """The page on show, if there is room for so many."""
        first = self.within(room, total)
        return Page(range(first, min(total, first + room)), total, self.to)


def draw_picker(
    picture: Picture, x: float, y: float, index: int, total: int, go: Go, noun: str, upright: bool = False
) -> float:
    """For things that are shown one at a time, however much room there is. `noun` is singular."""
    shown = range(index, index + 1)
    picture.note_excerpt(Excerpt(noun, shown, total, picked=True))
    return _draw_buttons(picture, x, y, shown, total, go, noun, upright)


def draw_extent(picture: Picture, x: float, y: float, excerpt: Excerpt, align: float = 0) -> float:
    """Says how much is on show, where there is no paging to the rest. Gives the text's width."""
    picture.note_excerpt(excerpt)
    if excerpt.size >= excerpt.total:
        return 0
    return picture.text(x, y, picture.aside(str(excerpt)), picture.theme.muted, align=align)


def _draw_buttons(
    picture: Picture, x: float, y: float, shown: range, total: int, go: Go, noun: str, upright: bool
) -> float:
    for icon, name, possible, first in (
        ("up" if upright else "back", f"Earlier {noun}", shown.start > 0, max(0, shown.start - len(shown))),
        ("down" if upright else "next", f"Later {noun}", shown.stop < total, shown.stop),
    ):
        action = partial(go, first) if go and possible else None
        icon_button(picture, x + 0.6 * picture.unit, y, icon, name, action)
        x += STEP * picture.unit
    return x
