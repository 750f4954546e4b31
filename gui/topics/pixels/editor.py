"""The chosen picture, large enough to draw on, beside each template's responsibility for it."""

from collections.abc import Collection
from functools import partial
from math import ceil, dist

import numpy as np

from core.base.rows import Array
from core.topics.pixels.editing import painted
from core.topics.pixels.explain import PixelNumbers
from core.topics.pixels.pictures import as_bits
from gui.picture.controls import button, button_width, icon_button
from gui.picture.excerpt import Excerpt
from gui.picture.marks import Style
from gui.picture.picture import Cursor, Drag, Picture, Point, Target
from gui.picture.rect import Rect
from gui.topics.pixels.bitmap import Grid, draw_bitmap, outline_pixel
from gui.topics.pixels.gallery import TITLE, Gallery, responsibilities_of
from gui.views.pager import draw_extent

BARS, ROW = 7.2, 1.6
LEAST_RULED = 0.6  # side of a pixel that has lines around it


class PictureEditor:
    """The picture to draw on. A click flips a pixel; a drag paints the opposite of its first pixel."""

    def __init__(self, gallery: Gallery) -> None:
        self.gallery, self.session, self.selection = gallery, gallery.session, gallery.selection
        self._gesture: object = None
        self._stroke: list[Point] = []

    def draw(self, picture: Picture, area: Rect, numbers: PixelNumbers) -> None:
        u, row = picture.unit, self.selection.row(numbers, picture.selected)
        if row is None:
            return
        self._draw_title(picture, area, numbers, row)
        body = area.cut(0.1 * u, TITLE * u, bottom=0.2 * u)
        grid = Grid.within(body.cut(right=(BARS + 0.8) * u), numbers.model.shape, align=0)
        self._draw_canvas(picture, grid, numbers, row)
        responsibilities = responsibilities_of(numbers, np.array([numbers.rows.index(row)]))
        if (e := numbers.valid_e_step) and responsibilities:
            _draw_bars(picture, body.cut(left=grid.rect.width + 0.8 * u), e, row, responsibilities[row])

    def _draw_title(self, picture: Picture, area: Rect, numbers: PixelNumbers, row: int) -> None:
        u, y = picture.unit, area.y + 0.85 * picture.unit
        x = area.x + picture.text(area.x, y, f"Picture {row}", bold=True)
        remove = partial(self.gallery.remove, row)
        icon_button(picture, area.right - 0.7 * u, y, "close", f"Remove picture {row}", remove)
        if x + button_width(picture, "Copy") + 2.3 * u < area.right:
            copy = partial(self.gallery.add, numbers, as_bits(numbers.pixels_of(row)))
            button(picture, area.right - 1.8 * u, y, "Copy", copy, align=1)

    def _draw_canvas(self, picture: Picture, grid: Grid, numbers: PixelNumbers, row: int) -> None:
        rect, pixels, (height, width) = grid.rect, numbers.pixels_of(row), grid.shape
        draw_bitmap(picture, grid, pixels)
        if grid.side >= LEAST_RULED * picture.unit:
            for line in range(height + 1):
                picture.rule(rect.x, rect.y + line * grid.side, rect.width, 1)
            for column in range(width + 1):
                picture.rule(rect.x + column * grid.side, rect.y, 1, rect.height)
        j, d = self.selection.pixel(numbers, picture.selected)
        outline_pixel(picture, grid, d, is_chosen=False)

        def flip(place: int) -> None:
            self._paint(row, [place], not pixels[place])

        picture.target(
            Target(
                rect,
                f"Draw on picture {row}: pixel {numbers.place(d)} is {'on' if pixels[d] else 'off'}",
                partial(flip, d),
                click=lambda point: flip(grid.pixel_at(point)),
                drag=partial(self._drag, grid, row, pixels),
                nudge=lambda right, up: self.selection.choose_pixel(j, grid.beside(d, right, up)),
                cursor=Cursor.CROSS,
                edits=True,
            )
        )

    def _drag(self, grid: Grid, row: int, pixels: Array, drag: Drag) -> None:
        """A quick hand leaves no gaps: the stroke is filled in between the mouse's reports."""
        if drag.gesture is not self._gesture:
            self._gesture, self._stroke = drag.gesture, [drag.start]
        last = self._stroke[-1]
        self._stroke += map(
            tuple, np.linspace(last, drag.now, 2 + ceil(2 * dist(last, drag.now) / grid.side))
        )
        places = {grid.pixel_at(point) for point in self._stroke if grid.rect.contains(*point)}
        self._paint(row, places, not pixels[grid.pixel_at(drag.start)], drag.gesture)

    def _paint(self, row: int, places: Collection[int], is_on: bool, gesture: object = None) -> None:
        self.selection.chosen_row = row
        self.session.change(partial(painted, row=row, places=places, is_on=is_on), gesture)


def _draw_bars(picture: Picture, area: Rect, e: PixelNumbers, row: int, responsibilities: Array) -> None:
    """Draws a bar for each responsibility, or for the largest if there is no room for all."""
    u = picture.unit
    room = int(area.height / (ROW * u))
    room = e.k if room >= e.k else max(0, room - 1)
    pitch = min(1.4 * ROW * u, area.height / max(1, room + (room < e.k)))
    for place, j in enumerate(sorted(np.argsort(-responsibilities, kind="stable")[:room].tolist())):
        y, r = area.y + (place + 0.5) * pitch, e.responsibility(row, j, value=responsibilities[j])
        picture.text(area.x + 1.1 * u, y, e.notation.label(j, 1), picture.tint(j), bold=True, align=1)
        track = Rect(area.x + 1.5 * u, y - 0.4 * u, max(1, area.width - 4.3 * u), 0.8 * u)
        picture.box(track, Style(picture.theme.card))
        with picture.telling(r):
            bar = track._replace(width=r.value * track.width)
            picture.box(bar, Style(picture.fill(j)), key=("responsibility", place))
        picture.number(area.right - 0.2 * u, y, r, align=1)
    if room:
        draw_extent(picture, area.right, area.y + (room + 0.5) * pitch, Excerpt("bars", room, e.k), align=1)
