"""What is seen: a page of the pictures, each over a bar of its responsibilities."""

from collections.abc import Callable
from functools import partial
from math import ceil

import numpy as np

from core.base.rows import Array
from core.topics.pixels.explain import PixelNumbers
from gui.picture.controls import button
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.topics.pixels.bitmap import Grid, draw_bitmap, tiles
from gui.topics.pixels.selection import Selection
from gui.views.pager import STEP, Scroll

TITLE, BAR, GAP = 2.1, 0.65, 0.45
LEAST_SIDE, MOST_SIDE = 2.7, 6  # of a square with a picture's area
MOST_ON_SHOW = 72


class Gallery:
    """Draws the pictures that fit. A click chooses one, and a right click removes it."""

    def __init__(self, session: Session, selection: Selection, redraw: Callable[[], None]) -> None:
        self.session, self.selection, self.scroll = session, selection, Scroll(redraw)

    def draw(self, picture: Picture, area: Rect, numbers: PixelNumbers) -> None:
        u, rows, shape = picture.unit, numbers.rows, numbers.model.shape
        body, y = area.cut(0.2 * u, TITLE * u, 0.2 * u), area.y + 0.85 * u
        across, room = _room(body, shape, u)
        page = self.scroll.page(room, len(rows))
        x = area.x + picture.text(area.x, y, "Pictures", bold=True) + 0.7 * u
        right = button(picture, area.right, y, "+ Picture", partial(self.add, numbers), align=1).x
        if not page.is_whole:
            right -= (2 * STEP + 0.3) * u
            page.draw(picture, right, y, "pictures", upright=True)
            page.take_wheel(picture, body, "Pictures", across)
        if x + picture.measure(page.label) < right and len(rows):
            picture.text(x, y, picture.aside(page.label), picture.theme.muted)
        if not page.shown or body.height < (BAR + 1) * u:
            return
        tallest = MOST_SIDE * u * (shape[0] / shape[1]) ** 0.5 + (BAR + GAP) * u
        body = body._replace(height=min(body.height, tallest * ceil(len(page.shown) / 4)))
        chosen, indices = self.selection.row(numbers, picture.selected), np.array(page.shown)
        responsibilities = responsibilities_of(numbers, indices)
        gap = (2 if 2 * len(indices) < room else 1) * GAP * u  # Large pictures would run into each other.
        for index, tile in zip(page.shown, tiles(body, len(indices), shape, gap, BAR * u), strict=True):
            row, grid = int(rows.ids[index]), Grid.within(tile, shape, align=0)
            if row == chosen:
                picture.glow(
                    grid.rect._replace(height=grid.rect.height + BAR * u).grown(0.2 * u, 0.2 * u), True
                )
            draw_bitmap(picture, grid, numbers.model.x[index])
            if row in responsibilities:
                draw_responsibilities(picture, grid.rect, responsibilities[row], row)
            self.add_target(picture, grid.rect, numbers, row)

    def add_target(self, picture: Picture, rect: Rect, numbers: PixelNumbers, row: int) -> None:
        selection, requests = self.selection, picture.requests  # A target must not hold its picture.

        def choose() -> None:
            selection.choose_row(row)
            if largest := numbers.largest_responsibility(row):
                requests.explain(largest)

        picture.target(Target(rect, f"Picture {row}", choose, right_click=lambda _: self.remove(row)))

    def add(self, numbers: PixelNumbers, pixels: str = "") -> None:
        """Adds a picture, by default a blank one, and chooses it to draw on."""
        self.session.edit(add=[pixels or "0" * numbers.model.size])
        self.scroll.to(len(numbers.rows))
        self.selection.choose_row(numbers.rows.last_id + 1)

    def remove(self, row: int) -> None:
        self.session.edit(remove=[row])


def _room(body: Rect, shape: tuple[int, int], u: float) -> tuple[int, int]:
    """How many pictures fit across, and in all."""
    side = min(LEAST_SIDE * u / (shape[0] * shape[1]) ** 0.5, body.width / shape[1])
    across = max(1, int((body.width + GAP * u) / (side * shape[1] + GAP * u)))
    down = max(1, int((body.height + GAP * u) / (side * shape[0] + (BAR + GAP) * u)))
    return across, across * max(1, min(down, MOST_ON_SHOW // across))


def responsibilities_of(numbers: PixelNumbers, indices: Array) -> dict[int, Array]:
    """The responsibilities by row, for those of these pictures that the E-step on show has seen."""
    known, e = indices[numbers.in_e_step(indices)], numbers.valid_e_step
    if e is None:
        return {}
    responsibilities = e.responsibilities(numbers.rows.values[known]).T
    return dict(zip(numbers.rows.ids[known].tolist(), responsibilities, strict=True))


def draw_responsibilities(picture: Picture, above: Rect, responsibilities: Array, key: object) -> None:
    """One bar under a picture, divided among the templates. Slivers are left out, to save marks."""
    u, ends = picture.unit, above.x + above.width * np.cumsum([0, *responsibilities])
    for j in np.flatnonzero(
        responsibilities * above.width > (0.5 if len(responsibilities) > 4 else -1)
    ).tolist():
        part = Rect(ends[j], above.bottom + 0.15 * u, ends[j + 1] - ends[j], (BAR - 0.2) * u)
        picture.box(part, Style(picture.fill(j)), key=("share", key, j))
