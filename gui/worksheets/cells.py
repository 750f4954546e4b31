"""Tables and lists of values, with their blanks empty or filled in."""

from math import ceil

from core.explain.formula import Quantity
from core.worksheets.exercise import Answer, Cell, Math, Table, Values
from core.worksheets.solving import Solved
from gui.picture.fonts import elided
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.picture.theme import LIGHT, mix
from gui.picture.typeset import Formula
from gui.worksheets.paper import UNIT, WIDTH

MATH = 1.12  # the size of formulas
INDENT = 2 * UNIT
ROOM = WIDTH - INDENT
BLANK, PAD, LONGEST = 5.4 * UNIT, 0.7 * UNIT, 60 * UNIT
LINE = Style(stroke=mix(LIGHT.rule, LIGHT.muted, 0.35), width=1.2)
ANSWER = LIGHT.inks[0]


def put(picture: Picture, formula: Formula, x: float, y: float, colour: int = LIGHT.ink) -> None:
    """Level with text that is centred on y. In one ink, since most sheets are photocopied."""
    picture.place(formula, x, y + 0.36 * UNIT, colour)


class Cells:
    """Draws an exercise's cells. `table` and `values` begin at a strip's top, and give where they end."""

    def __init__(self, solved: Solved, filled: bool) -> None:
        self.solved, self.filled = solved, filled

    def is_blank(self, cell: Cell) -> bool:
        return isinstance(cell, Answer) or (isinstance(cell, Quantity) and cell.address in self.solved.blanks)

    def _is_empty(self, cell: Cell) -> bool:
        return self.is_blank(cell) and not self.filled

    def _content(self, picture: Picture, cell: Cell) -> Formula | str:
        if isinstance(cell, Quantity | Math):
            return picture.formula(cell.markup if isinstance(cell, Math) else self.solved.written(cell), MATH)
        return elided(cell if isinstance(cell, str) else cell.text, picture.font(), LONGEST)

    def _width(self, picture: Picture, cell: Cell) -> float:
        if self._is_empty(cell):  # Its size must not hint at the answer.
            return BLANK if isinstance(cell, Quantity) else 14 * UNIT
        content = self._content(picture, cell)
        return picture.measure(content) if isinstance(content, str) else content.width

    def draw(self, picture: Picture, x: float, y: float, cell: Cell, align: float) -> None:
        if self._is_empty(cell):
            return
        content, colour = self._content(picture, cell), ANSWER if self.is_blank(cell) else LIGHT.ink
        if isinstance(content, str):
            picture.text(x, y, content, colour, align=align)
        else:
            put(picture, content, x - align * content.width, y, colour)

    def column_widths(self, picture: Picture, table: Table) -> list[float]:
        columns = list(zip(*([table.head] if table.head else []), *table.rows, strict=True))
        widths = [max(self._width(picture, cell) for cell in column) + 2 * PAD for column in columns]
        blank = [any(map(self._is_empty, column)) for column in columns]
        if any(blank):  # Blanks give way to fit the page, and without a heading, one is a line to write on.
            spare = ROOM - sum(widths)
            more = spare if not table.head and spare > 0 else max(-2 * UNIT, min(0, spare / sum(blank)))
            widths = [
                width + more if is_blank else width for width, is_blank in zip(widths, blank, strict=True)
            ]
        return widths

    def table(self, picture: Picture, table: Table, widths: list[float], left: float) -> tuple[float, float]:
        rows = [table.head, *table.rows] if table.head else [*table.rows]
        is_prose = [
            any(isinstance(c, str) and len(c) > 16 for c in column) for column in zip(*rows, strict=True)
        ]
        y = 0.0
        for row in rows:
            x, style = left, LINE._replace(fill=LIGHT.card) if row is table.head else LINE
            has_power = any(isinstance(c, Quantity) and "^" in self.solved.written(c) for c in row)
            is_tall = has_power or any(map(self._is_empty, row))
            height = (1.95 if is_tall else 1.6) * UNIT
            for cell, width, prose in zip(row, widths, is_prose, strict=True):
                picture.box(Rect(x, y, width, height), style)
                self.draw(
                    picture, x + (PAD if prose else width / 2), y + height / 2, cell, 0 if prose else 0.5
                )
                x += width
            y += height
        return left + sum(widths), y

    def values(self, picture: Picture, values: Values) -> tuple[float, float]:
        quantities = values.quantities
        symbols = [picture.formula(f"{quantity.symbol}=", MATH) for quantity in quantities]
        before = max(symbol.width for symbol in symbols)
        pitch = before + max(self._width(picture, quantity) for quantity in quantities) + 1.5 * UNIT
        across = max(1, int((ROOM + 1.5 * UNIT) // pitch))
        down = ceil(len(quantities) / across)
        across = ceil(len(quantities) / down)
        tall = max(symbol.above + symbol.below for symbol in symbols) + 0.3 * UNIT
        height = max(tall, (2.3 if any(map(self._is_empty, quantities)) else 1.7) * UNIT)
        for number, (quantity, symbol) in enumerate(zip(quantities, symbols, strict=True)):
            x, y = INDENT + number % across * pitch + before, (number // across + 0.5) * height
            put(picture, symbol, x - symbol.width, y)
            if self._is_empty(quantity):
                picture.box(Rect(x, y - 0.92 * UNIT, BLANK, 1.84 * UNIT), LINE, 0.25 * UNIT)
            self.draw(picture, x, y, quantity, 0)
        return INDENT + across * pitch - 1.5 * UNIT, down * height
