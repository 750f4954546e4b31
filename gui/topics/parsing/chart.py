"""The CKY chart, cell by cell, and beside it the ways that compete for one cell."""

from functools import partial
from itertools import pairwise

from core.position import Position
from core.topics.parsing.grammar import Grammar
from core.topics.parsing.numbers import Asked, ParsingNumbers
from gui.canvas.fonts import advance, shortened
from gui.canvas.marks import Style
from gui.canvas.picture import Picture, Target
from gui.canvas.rect import Rect
from gui.theme import mix
from gui.topics.parsing.bench import TOOLBAR, Bench, plain_name
from gui.topics.parsing.ways import WAYS, Sight, Span, draw_ways, sight_of
from gui.views.pager import draw_pager
from gui.views.verdict import draw_verdict

SIDE, WORDS = 17, 1.7
FULL_CELL, BARE_CELL = (5.4, 2.65), (3.0, 1.45)  # with its number, and without


def _order(span: Span) -> Span:
    return span[1] - span[0], span[0]


def draw_chart(picture: Picture, area: Rect, numbers: ParsingNumbers, bench: Bench) -> None:
    u = picture.unit
    asked, area = bench.draw_toolbar(picture, area, numbers), area.cut(top=TOOLBAR * u)
    if asked is None:
        return
    if asked.parse.chart is None:
        draw_verdict(picture, area, "", "With a grammar this large, the chart is kept for up to 45 words.")
        return
    sight, side = sight_of(numbers, bench, asked), max(SIDE * u, 0.3 * area.width) * (area.width > 44 * u)
    _draw_cells(picture, area.cut(right=side + u), numbers, bench, asked, sight)
    if side and sight.span:
        draw_ways(picture, area.cut(left=area.width - side), numbers, bench, asked, sight)


def _draw_cells(
    picture: Picture, area: Rect, numbers: ParsingNumbers, bench: Bench, asked: Asked, sight: Sight
) -> None:
    """A cell's row is its first word, and its column its last."""
    theme, u, words = picture.theme, picture.unit, asked.parse.sentence.typed
    n, body = len(words), area.cut(top=WORDS * u, bottom=0.2 * u)
    full = n * FULL_CELL[0] * u <= body.width and n * FULL_CELL[1] * u <= body.height
    widest = min(max(picture.measure(each, bold=True) for each in words) / u + 0.2, FULL_CELL[0])
    least = FULL_CELL if full else (max(BARE_CELL[0], widest), BARE_CELL[1])
    if n * least[0] * u > body.width or n * least[1] * u > body.height:
        body = body.cut(bottom=1.7 * u)
    across, down = (
        max(1, min(n, int(room / (size * u)))) for room, size in zip(body[2:], least, strict=True)
    )
    start, end = sight.span or (0, 1)
    left = bench.ends.within(across, n) if bench.ends.moved else min(max(0, end - across), n - across)
    top = bench.starts.within(down, n) if bench.starts.moved else min(start if start >= down else 0, n - down)
    rows, columns = range(top, top + down), range(left, left + across)
    width, height = min(body.width / across, 9 * u), min(body.height / down, 3.6 * u)
    parts = _parts(picture, numbers.model.grammar, asked, sight)
    for column in columns:
        x, inside = body.x + (column - left) * width, sight.span is not None and start <= column < end
        text = shortened(words[column], picture.font(bold=inside), width - 0.1 * u)
        picture.text(
            x + width / 2,
            area.y + 0.75 * u,
            text,
            theme.ink if inside else theme.muted,
            bold=inside,
            align=0.5,
        )
        for row in (row for row in rows if row <= column):
            span, cell = (row, column + 1), Rect(x, body.y + (row - top) * height, width - 2, height - 2)
            filled = sight.reached is not None and _order(span) <= _order(sight.reached)
            symbols = numbers.symbols(numbers.line, *span) if filled else []
            symbol = sight.symbol if span == sight.span else next(iter(symbols), None)
            symbol = parts[span][1] if span in parts else symbol
            fill = (
                mix(theme.paper, picture.fill(parts[span][0]), 0.2)
                if span in parts
                else theme.card
                if filled
                else theme.paper
            )
            picture.box(cell, Style(fill, theme.rule), 0.25 * u)
            picture.target(
                Target(
                    cell,
                    f"Words {row + 1} to {column + 1}: {', '.join(symbols[:8]) or 'nothing'}",
                    partial(_choose, bench, numbers, span, filled, symbol),
                    tip=True,
                )
            )
            if symbol:
                name, font = plain_name(numbers.model.grammar, symbol), picture.font(bold=True)
                label = f"{name} +{len(symbols) - 1}"
                if len(symbols) == 1 or advance(label, font) > width - 0.4 * u:
                    label = shortened(name, font, width - 0.3 * u)
                picture.text(cell.centre[0], cell.centre[1] - 0.6 * u * full, label, bold=True, align=0.5)
                if full:
                    quantity = numbers.cell(numbers.line, *span, numbers.model.grammar.symbols.index(symbol))
                    number = picture.number(
                        cell.centre[0], cell.centre[1] + 0.62 * u, quantity, theme.ink, align=0.5
                    )
                    if span != sight.span:  # The card then explains it, as the cell's leading number.
                        number.action = partial(_choose, bench, numbers, span, filled, symbol)
    if sight.span and start in rows and end - 1 in columns:
        ring = Rect(body.x + (end - 1 - left) * width, body.y + (start - top) * height, width - 2, height - 2)
        with picture.telling():
            picture.box(ring, Style(stroke=theme.ink, width=0.16 * u), 0.25 * u, "ring")
    x, y = area.x, area.bottom - 0.9 * u
    for shown, scroll, noun in ((rows, bench.starts, "first words"), (columns, bench.ends, "last words")):
        if len(shown) < n:
            x = draw_pager(picture, x, y, shown, n, scroll.to, noun, upright=shown is rows)
            x += picture.text(x, y, f"{noun} {shown.start + 1} to {shown.stop}", theme.muted) + u


def _choose(bench: Bench, numbers: ParsingNumbers, span: Span, filled: bool, symbol: str | None) -> None:
    """A click on a cell that is not filled yet steps on to it."""
    bench.symbol = symbol
    if filled:
        bench.cell = numbers.position, span
        bench.redraw()
    else:
        bench.session.go(
            Position(numbers.position.stop, f"input/{numbers.line + 1}/cell/{span[0] + 1}-{span[1]}")
        )


def _parts(picture: Picture, grammar: Grammar, asked: Asked, sight: Sight) -> dict[Span, tuple[int, str]]:
    """The way and symbol of each cell that the competing ways are built from; or only the way pointed at."""
    chart = asked.parse.chart
    if chart is None or sight.span is None or sight.symbol is None:
        return {}
    ways = list(enumerate(chart.ways(*sight.span, sight.symbol)[:WAYS]))
    ways = [each for each in ways if picture.pointed == ("way", each[0])] or ways
    return {
        part: (n, name)
        for n, way in reversed(ways)
        for part, name, is_word in zip(pairwise(way.splits), *grammar.rules[way.rule][1:], strict=True)
        if part != sight.span and not is_word
    }
