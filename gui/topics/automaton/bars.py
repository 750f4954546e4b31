"""An HMM's emissions as a bar chart for each state, over one row of symbols and on one scale."""

from functools import partial

from core.explain.formula import Quantity
from core.explain.notation import printed
from gui.picture.figure import exhibit, named_part
from gui.picture.fonts import shortened
from gui.picture.icons import draw_icon
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.views.heat_map import Matrix

TITLE, SYMBOLS, NUMBER = 1.6, 1.8, 1.4
LEAST_CHART, MOST_CHART = 2.6, 11
WIDEST_BAR, LONGEST_NAME = 3.4, 6
SCALES = (0.1, 0.25, 0.5, 0.75, 1)  # The least that holds every probability, so that it seldom changes.


class Bars:
    """A bar chart for each row of a matrix. Where not every number fits, the tallest bars get theirs."""

    def __init__(self, picture: Picture, matrix: Matrix, are_counts: bool) -> None:
        self.picture, self.matrix, u = picture, matrix, picture.unit
        self.label = (
            min(LONGEST_NAME * u, max(picture.measure(name, bold=True) for name in matrix.rows)) + 0.7 * u
        )
        largest = max(float(matrix.values.max()), 1e-9)
        self.scale = largest if are_counts else next((top for top in SCALES if top >= largest), largest)

    @property
    def least_height(self) -> float:
        return (TITLE + SYMBOLS + LEAST_CHART * len(self.matrix.rows)) * self.picture.unit

    def fits(self, area: Rect) -> bool:
        pitch = (area.width - self.label) / len(self.matrix.columns)
        if area.height < self.least_height or pitch < 0.9 * self.picture.unit:
            return False
        return all(self.picture.measure(name, bold=True) < pitch for name in self.matrix.columns)

    @named_part("tables")
    def draw(self, area: Rect) -> float:
        """Gives the height used."""
        picture, matrix, u = self.picture, self.matrix, self.picture.unit
        exhibit(picture, matrix.table)
        height = min(MOST_CHART * u, (area.height - (TITLE + SYMBOLS) * u) / len(matrix.rows))
        pitch = (area.width - self.label) / len(matrix.columns)
        unnumbered: list[Quantity] = []
        for row, name in enumerate(matrix.rows):
            chart = Rect(
                area.x + self.label, area.y + TITLE * u + row * height, area.width - self.label, height
            )
            name = shortened(name, picture.font(bold=True), self.label - 0.6 * u)
            picture.text(area.x, chart.bottom - 0.7 * u, name, picture.tint(matrix.tints[row]), bold=True)
            unnumbered += self._draw_chart(chart.cut(top=NUMBER * u), row, pitch)
        used = TITLE * u + height * len(matrix.rows)
        for n, name in enumerate(matrix.columns):
            picture.text(
                area.x + self.label + (n + 0.5) * pitch, area.y + used + 0.8 * u, name, bold=True, align=0.5
            )
        room, y = area.width, area.y + 0.75 * u
        for asked in (each for each in unnumbered if each.address == picture.selected):
            room -= picture.equation_width(asked)
            picture.equation(area.x + room, y, asked)
        title = next((title for title in matrix.titles if picture.measure(title) <= room - u), "")
        picture.text(area.x, y, title, picture.theme.muted)
        return used + SYMBOLS * u

    def _draw_chart(self, chart: Rect, row: int, pitch: float) -> list[Quantity]:
        """Gives the numbers that there was no room for."""
        picture, matrix, theme, u = self.picture, self.matrix, self.picture.theme, self.picture.unit
        width, fill = min(WIDEST_BAR * u, 0.78 * pitch), picture.fill(matrix.tints[row] or 0)
        picture.rule(chart.x, chart.bottom, chart.width, 1, picture.theme.muted)
        bars: list[tuple[Rect, Quantity]] = []
        for n in range(len(matrix.columns)):
            if quantity := matrix.quantity(row, n):
                height = chart.height * min(1, quantity.value / self.scale)
                bar = Rect(chart.x + (n + 0.5) * pitch - width / 2, chart.bottom - height, width, height)
                picture.box(bar, Style(fill), key=("bar", matrix.key, row, matrix.columns[n]))
                if matrix.is_fixed(row, n):  # On the bar if it is tall enough, else over its number.
                    y, ink = (
                        (bar.bottom - 0.6 * u, theme.paper)
                        if height > 1.2 * u
                        else (bar.y - 1.8 * u, theme.muted)
                    )
                    draw_icon(picture, "locked", bar.centre[0], y, ink, 0.33)
                bars.append((bar, quantity))
        all_fit = picture.measure(matrix.widest) + 0.3 * u <= pitch
        taken, unnumbered = [] if all_fit else [bar for bar, _ in bars], []
        for bar, quantity in sorted(bars, key=lambda each: 0 if all_fit else each[0].y):
            # Its place would give a hidden number away.
            x, y = bar.centre[0], (chart.y if picture.hides(quantity) else bar.y) - 0.7 * u
            spot = Rect(x, y, 0, 0).grown(picture.measure(printed(quantity)) / 2 + 0.15 * u, 0.62 * u)
            is_free = chart.x <= spot.x and spot.right <= chart.right and not any(map(spot.meets, taken))
            if all_fit or (is_free and (bar.height > 0.1 * chart.height or picture.hides(quantity))):
                matrix.equip(picture.number(x, y, quantity, align=0.5), quantity)
                taken.append(spot)
            else:
                unnumbered.append(quantity)
                self._let_ask(Rect(x - pitch / 2, chart.y, pitch, chart.height), bar, quantity)
        return unnumbered

    def _let_ask(self, column: Rect, bar: Rect, quantity: Quantity) -> None:
        picture = self.picture
        if picture.hides(quantity):
            return
        if quantity.address == picture.selected:
            picture.box(bar.grown(1, 1), Style(stroke=picture.theme.ink, width=2))
        explain = partial(picture.requests.explain, quantity)
        target = Target(column, f"{printed(quantity)}: why?", explain, quantity=quantity, tip=True)
        self.matrix.equip(picture.target(target), quantity)
