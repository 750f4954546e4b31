"""One inhabitant's confusion matrix: a row for each truth, and in each cell a bar with its number."""

from dataclasses import dataclass
from functools import partial

from core.topics.liars.explain.numbers import LiarNumbers
from gui.picture.fonts import shortened
from gui.picture.marks import Style
from gui.picture.picture import Cursor, Picture, Target
from gui.picture.rect import Rect
from gui.picture.theme import mix
from gui.topics.liars.edits import Edits
from gui.views.ghost import ghost_line

HEADINGS = 1.3  # the height of the answers over the columns
LEAST_CELL, WIDEST_HEADING = 2.4, 4


def least_cell_width(picture: Picture, answers: list[str]) -> float:
    """Room for a number, and for its column's heading unless that is long."""
    u = picture.unit
    return max(LEAST_CELL * u, min(WIDEST_HEADING * u, max(map(picture.measure, answers)) + 0.2 * u))


@dataclass
class Matrices:
    """Draws these rows and columns of any inhabitant's matrix. Each rectangle includes the headings."""

    picture: Picture
    numbers: LiarNumbers
    edits: Edits
    rows: range
    columns: range
    counted: bool = False  # whether the expected counts go under the chances

    def _cell(self, rect: Rect, row: int, column: int) -> Rect:
        grid = rect.cut(top=HEADINGS * self.picture.unit)
        width, height = grid.width / len(self.columns), grid.height / len(self.rows)
        return Rect(grid.x + column * width, grid.y + row * height, width, height)

    def draw_legend(self, margin: Rect) -> None:
        """Names the rows, at the left of a line of matrices."""
        picture, answers = self.picture, self.numbers.survey.answers
        picture.text(margin.x, margin.y + 0.55 * picture.unit, "says", picture.theme.muted)
        for row, a in enumerate(self.rows):
            y = self._cell(margin, row, 0).centre[1]
            width = picture.text(margin.x, y, "if ", picture.theme.muted)
            label = shortened(answers[a], picture.font(), margin.width - width - 0.2 * picture.unit)
            picture.text(margin.x + width, y, label, picture.tint(a))

    def draw(self, rect: Rect, i: int) -> None:
        picture, u = self.picture, self.picture.unit
        for column, b in enumerate(self.columns):
            top = self._cell(rect, 0, column)
            label = shortened(self.numbers.survey.answers[b], picture.font(), top.width - 0.1 * u)
            picture.text(top.centre[0], rect.y + 0.55 * u, label, picture.tint(b), align=0.5)
            for row, a in enumerate(self.rows):
                self._draw_cell(self._cell(rect, row, column).grown(-0.07 * u, -0.07 * u).rounded(), i, a, b)

    def _draw_cell(self, cell: Rect, i: int, a: int, b: int) -> None:
        """The bar is as high as the chance. A true answer's cell is outlined."""
        picture, numbers, theme, u = self.picture, self.numbers, self.picture.theme, self.picture.unit
        chance, (x, y), e = numbers.confusion(i, a, b), cell.centre, numbers.e_step
        picture.box(cell, Style(theme.card))
        with picture.telling(chance):
            height, colour = chance.value * cell.height, mix(picture.fill(b), theme.paper, 0.45)
            bar = cell._replace(y=cell.bottom - height, height=height)
            picture.box(bar, Style(colour), key=("confusion", i, a, b))
        for ghost, twin in picture.twins(chance):
            level = cell.bottom - twin.value * cell.height
            reach = max(0.3 * u, cell.width / 2 - 1.7 * u)  # It stops short of the numbers.
            for side, (edge, inward) in enumerate([(cell.x, reach), (cell.right, -reach)]):
                ghost_line(picture, [(edge, level), (edge + inward, level)], (ghost, i, a, b, side))
        if a == b:
            picture.box(cell, Style(stroke=theme.muted, width=0.07 * u), key=("diagonal", i, a))
        handle = picture.target(self._handle(cell, i, a, b, chance.value))
        size = max(1, min(1.4, cell.width / (3.4 * u), cell.height / (3.2 * u)))
        if self.counted and e:
            picture.number(x, y + 0.64 * size * u, e.tally(i, a, b), theme.ink, align=0.5)
        raised = 0.62 * u if self.counted else 0
        number = picture.number(x, y - raised, chance, theme.ink, size=size, bold=True, align=0.5)
        number.accept(partial(self.edits.type_confusion, i, a, b))
        number.drag = handle.drag

    def _handle(self, cell: Rect, i: int, a: int, b: int, value: float) -> Target:
        survey, edits = self.numbers.survey, self.edits

        def move(chance: float, gesture: object = None) -> None:
            edits.set_confusion(i, a, b, round(min(1, max(0, chance)), 2), gesture)

        return Target(
            cell,
            f"{survey.inhabitants[i]} says {survey.answers[b]} if {survey.answers[a]}, {value:.2f}",
            drag=lambda drag: move((cell.bottom - drag.now[1]) / cell.height, drag.gesture),
            nudge=lambda right, up: move(value + 0.01 * (right + up)),
            typed=partial(edits.type_confusion, i, a, b),
            text=f"{value:.6g}",
            cursor=Cursor.UP_AND_DOWN,
        )
