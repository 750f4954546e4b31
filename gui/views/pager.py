"""A window onto something too long to show whole."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gui.canvas.controls import icon_button
from gui.canvas.picture import Picture

STEP = 1.6  # from one button to the next, in units


@dataclass
class Scroll:
    redraw: Callable[[], None]
    first: int = 0
    moved: bool = False  # by the user

    def to(self, first: int) -> None:
        self.first, self.moved = max(0, first), True
        self.redraw()

    def within(self, visible: int, total: int) -> int:
        return max(0, min(self.first, total - visible))


def paged(page: range, total: int) -> str:
    if len(page) == total:
        return f"All {total:,}"
    return f"{page.start + 1:,}{f'–{page.stop:,}' * (len(page) > 1)} of {total:,}"


def draw_pager(
    picture: Picture,
    x: float,
    y: float,
    shown: range,
    total: int,
    go: Callable[[int], object],
    noun: str,
    upright: bool = False,
) -> float:
    """Two buttons from x rightwards, each a page's worth. Gives where they end."""
    for icon, name, possible, first in (
        ("up" if upright else "back", f"Earlier {noun}", shown.start > 0, max(0, shown.start - len(shown))),
        ("down" if upright else "next", f"Later {noun}", shown.stop < total, shown.stop),
    ):
        icon_button(picture, x + 0.6 * picture.unit, y, icon, name, partial(go, first) if possible else None)
        x += STEP * picture.unit
    return x
