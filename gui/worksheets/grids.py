"""Trellises and charts to fill in."""

from core.worksheets.exercise import Chart, Node, Trellis
from gui.picture.fonts import elided
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.picture.theme import LIGHT
from gui.worksheets.cells import ANSWER, INDENT, LINE, ROOM, Cells
from gui.worksheets.paper import UNIT, ended, strip

NODE_WIDTH, NODE_HEIGHT, HEAD = 5.8 * UNIT, 3 * UNIT, 2.7 * UNIT
LEAST_GAP, MOST_GAP, ROW_GAP = 2.2 * UNIT, 5 * UNIT, 0.8 * UNIT
NARROWEST_CELL, WIDEST_CELL, LABEL = 5.6 * UNIT, 10 * UNIT, 0.82


def _labelled(picture: Picture, cells: Cells, rect: Rect, node: Node) -> None:
    """Its name small in the corner, which leaves the rest to write in."""
    room = rect.width - 0.6 * UNIT
    size = LABEL if picture.measure(node.name, LABEL, True) <= room else 0.8 * LABEL
    name = elided(node.name, picture.font(size, True), room)
    picture.text(rect.x + 0.35 * UNIT, rect.y + 0.65 * UNIT, name, LIGHT.muted, size=size, bold=True)
    cells.draw(picture, rect.x + rect.width / 2, rect.y + rect.height - 1.05 * UNIT, node.value, 0.5)


def trellis_strip(cells: Cells, trellis: Trellis) -> Picture:
    picture, count, tallest = strip(), len(trellis.columns), max(map(len, trellis.columns))
    gap = min(MOST_GAP, max(LEAST_GAP, (ROOM - count * NODE_WIDTH) / max(1, count - 1)))

    def box(t: int, place: int) -> Rect:
        row = place + (tallest - len(trellis.columns[t])) / 2
        return Rect(
            INDENT + t * (NODE_WIDTH + gap), HEAD + row * (NODE_HEIGHT + ROW_GAP), NODE_WIDTH, NODE_HEIGHT
        )

    for t, ((time, symbol), column) in enumerate(zip(trellis.heads, trellis.columns, strict=True)):
        middle = box(t, 0).x + NODE_WIDTH / 2
        picture.text(middle, 0.55 * UNIT, time, LIGHT.muted, size=LABEL, align=0.5)
        symbol = elided(symbol, picture.font(1.1, True), NODE_WIDTH + gap - 0.5 * UNIT)
        picture.text(middle, 1.7 * UNIT, symbol, size=1.1, bold=True, align=0.5)
        for place, node in enumerate(column):
            rect = box(t, place)
            for source in node.sources:
                start = box(t - 1, source)
                ends = [(start.x + NODE_WIDTH, start.y + NODE_HEIGHT / 2), (rect.x, rect.y + NODE_HEIGHT / 2)]
                picture.line(
                    ends, Style(stroke=ANSWER, width=4) if cells.filled and source == node.best else LINE
                )
            picture.box(rect, LINE, 0.4 * UNIT)
            _labelled(picture, cells, rect, node)
    height = HEAD + tallest * (NODE_HEIGHT + ROW_GAP)
    return ended(picture, height, INDENT + count * (NODE_WIDTH + gap) - gap + 2)


def chart_strip(cells: Cells, chart: Chart) -> Picture:
    """The span from word i to word j is in row i and column j. One that no symbol covers is shaded."""
    picture, count, spans = strip(), len(chart.words), dict[tuple[int, int], list[Node]]()
    for start, end, name, value in chart.entries:
        spans.setdefault((start, end - 1), []).append(Node(name, value))
    left, y = INDENT + 2.6 * UNIT, HEAD
    width = min(WIDEST_CELL, max(NARROWEST_CELL, (INDENT + ROOM - left - 2) / count))
    for i, word in enumerate(chart.words):
        middle = left + (i + 0.5) * width
        picture.text(middle, 0.55 * UNIT, f"j = {i + 1}", LIGHT.muted, size=LABEL, align=0.5)
        picture.text(middle, 1.7 * UNIT, elided(word, picture.font(1, True), width - 4), bold=True, align=0.5)
        height = NODE_HEIGHT * max(1, *(len(spans.get((i, j), ())) for j in range(i, count)))
        picture.text(
            left + i * width - 0.4 * UNIT, y + height / 2, f"i = {i + 1}", LIGHT.muted, size=LABEL, align=1
        )
        for j in range(i, count):
            nodes, x = spans.get((i, j), []), left + j * width
            picture.box(Rect(x, y, width, height), LINE._replace(fill=0 if nodes else LIGHT.card))
            for place, node in enumerate(nodes):
                _labelled(picture, cells, Rect(x, y + place * NODE_HEIGHT, width, NODE_HEIGHT), node)
        y += height
    return ended(picture, y + 0.6 * UNIT, left + count * width + 2)
