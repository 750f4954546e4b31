"""What is estimated: each template in grey, over its weight."""

from functools import partial

from core.em.mixture_editing import with_probability
from core.em.run import Run
from core.files.numerals import read_number
from core.topics.pixels.explain import PixelNumbers
from gui.frame.scene_fields import toggle_fixed
from gui.picture.controls import button, button_width
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.topics.pixels.bitmap import Grid, draw_bitmap, outline_pixel, tiles
from gui.topics.pixels.selection import Selection
from gui.views.ghost import ghost_mark
from gui.views.lock import draw_lock

TITLE, FOOTER, GAP = 2.1, 2.2, 0.5
LEAST_PITCH = 3.9  # for a template's number and its weight
MOST_NUMBERED, LEAST_NUMBERED = 9, 2.5  # pixels that have their chances printed in them, and the side of one


class TemplateShelf:
    """Draws the templates side by side. A click on a pixel explains it."""

    def __init__(self, session: Session, selection: Selection) -> None:
        self.session, self.selection = session, selection

    def draw(self, picture: Picture, area: Rect, numbers: PixelNumbers) -> float:
        """Gives the height used."""
        u, shape = picture.unit, numbers.model.shape
        chosen, body = self.selection.pixel(numbers, picture.selected), area.cut(0.2 * u, TITLE * u, 0.2 * u)
        self._draw_title(picture, area, numbers, chosen)
        rooms = tiles(body, numbers.k, shape, GAP * u, FOOTER * u, LEAST_PITCH * u)
        if not (has_footers := rooms[0].height >= u):
            rooms = tiles(body, numbers.k, shape, GAP * u)
        for j, room in enumerate(rooms):
            grid = Grid.within(room, shape, align=0)
            self._draw_template(picture, grid, numbers, j, chosen)
            if has_footers:
                width = max(grid.rect.width, min(room.width, (LEAST_PITCH - GAP) * u))
                self._draw_weight(picture, Rect(room.x, grid.rect.bottom, width, FOOTER * u), numbers, j)
        return rooms[-1].bottom + (FOOTER * u if has_footers else 0) - area.y

    def _draw_title(
        self, picture: Picture, area: Rect, numbers: PixelNumbers, chosen: tuple[int, int]
    ) -> None:
        u, y, seed = picture.unit, area.y + 0.85 * picture.unit, numbers.scene.seed
        x = area.x + picture.text(area.x, y, "Templates", bold=True) + u
        value = picture.equation(x, y, numbers.pixel(*chosen))
        value.accept(partial(self._type, "pixels", chosen))
        label = f"seed {seed}" if numbers.is_drawn("pixels") else ""
        left = area.right - button_width(picture, "New start") - picture.measure(label) - 0.5 * u
        if picture.furniture and left > value.rect.right + u:
            rect = button(picture, left, y, "New start", partial(self.session.restart, seed=seed + 1))
            picture.hint(rect.right + 0.5 * u, y, label)

    def _draw_template(
        self, picture: Picture, grid: Grid, numbers: PixelNumbers, j: int, chosen: tuple[int, int]
    ) -> None:
        theme, values = picture.theme, numbers.params["pixels"][j]
        selection, requests = self.selection, picture.requests  # A target must not hold its picture.

        def explain(d: int) -> None:
            selection.choose_pixel(j, d)
            requests.explain(numbers.pixel(j, d))

        draw_bitmap(picture, grid, values, picture.fill(j), ("template", j))
        picture.target(
            Target(
                grid.rect,
                f"Template {numbers.name(j)}: explain a pixel",
                partial(explain, chosen[1]),
                click=lambda point: explain(grid.pixel_at(point)),
                nudge=lambda right, up: explain(grid.beside(chosen[1], right, up)),
            )
        )
        if len(values) <= MOST_NUMBERED and grid.side >= LEAST_NUMBERED * picture.unit:
            for d in range(len(values)):
                cell = grid.cell(d)
                plate = Rect.around(*cell.centre, 0).grown(1.15 * picture.unit, 0.65 * picture.unit)
                picture.box(plate, Style(theme.paper), 0.3 * picture.unit)
                number = picture.number(*cell.centre, numbers.pixel(j, d), align=0.5)
                number.accept(partial(self._type, "pixels", (j, d)))
            return
        for address in picture.lit:
            if address.quantity == "pixel" and address.ids[0] == j and address.ids[1] < len(values):
                outline_pixel(picture, grid, address.ids[1], is_chosen=False)
        if chosen[0] == j:
            outline_pixel(picture, grid, chosen[1])

    def _draw_weight(self, picture: Picture, footer: Rect, numbers: PixelNumbers, j: int) -> None:
        u, weight, y = picture.unit, numbers.weight(j), footer.y + 1.6 * picture.unit
        track = Rect(footer.x, footer.y + 0.45 * u, footer.width, 0.35 * u)
        picture.box(track, Style(picture.theme.rule))
        with picture.telling(weight):
            bar = track._replace(width=weight.value * track.width)
            picture.box(bar, Style(picture.fill(j)), key=("weight", j))
        for name, twin in picture.twins(weight):
            ghost_mark(picture, track.x + twin.value * track.width, track.y, (name, j))
        spare = footer.width - picture.equation_width(weight)
        if spare >= 0:
            value = picture.equation(footer.x, y, weight)
        else:
            picture.text(footer.x, y, numbers.notation.label(j, 1), picture.tint(j), bold=True)
            value = picture.number(footer.right, y, weight, align=1)
        value.accept(partial(self._type, "weights", (j,)))
        if spare >= 1.5 * u:
            is_fixed = bool(numbers.model.parameters.is_fixed["pixels"][j])
            toggle = partial(toggle_fixed, self.session, "pixels", [j])
            draw_lock(picture, footer.right - 0.6 * u, y, f"Template {numbers.name(j)}", is_fixed, toggle)

    def _type(self, name: str, place: tuple[int, ...], text: str) -> None:
        self.session.change(partial(with_probability, name=name, place=place, value=read_number(text)))


def draw_optimum(picture: Picture, area: Rect, numbers: PixelNumbers, _: list[Run]) -> None:
    """The templates at which some starts end."""
    shape = numbers.model.shape
    for j, room in enumerate(tiles(area, numbers.k, shape, 0.4 * picture.unit)):
        draw_bitmap(picture, Grid.within(room, shape), numbers.params["pixels"][j])
