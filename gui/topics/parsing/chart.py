"""The CKY chart, cell by cell, and beside it the ways that compete for one cell."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

from core.position import Position
from core.topics.parsing.numbers import Asked, ParsingNumbers
from gui.canvas.controls import choices, choices_width, dropdown
from gui.canvas.fonts import advance, shortened, wrapped
from gui.canvas.marks import Style
from gui.canvas.picture import Picture, Target
from gui.canvas.rect import Rect
from gui.theme import mix
from gui.topics.parsing.bench import TOOLBAR, Bench, plain_name, rule_text
from gui.views.pager import draw_pager
from gui.views.tree.view import draw_tree
from gui.views.verdict import draw_verdict

SIDE, WORDS = 17, 1.7
FULL_CELL, BARE_CELL = (5.4, 2.65), (3.0, 1.45)  # with its number, and without
WAYS = 3

Span = tuple[int, int]


class Sight(NamedTuple):
    reached: Span | None  # the cell of this stage: it and those before it are filled
    span: Span | None  # the cell on show at the side
    symbol: str | None


def sight_of(numbers: ParsingNumbers, bench: Bench, asked: Asked) -> Sight:
    if "/cell/" not in numbers.position.substep or asked.parse.chart is None:
        return Sight(None, None, None)
    first, last = map(int, numbers.position.substep.rpartition("/")[2].split("-"))
    reached = first - 1, last
    span = bench.cell[1] if bench.cell and bench.cell[0] == numbers.position else reached
    symbols = asked.parse.chart.symbols(*span)
    return Sight(reached, span, bench.symbol if bench.symbol in symbols else next(iter(symbols), None))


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
        _draw_side(picture, area.cut(left=area.width - side), numbers, bench, asked, sight)


def _draw_cells(
    picture: Picture, area: Rect, numbers: ParsingNumbers, bench: Bench, asked: Asked, sight: Sight
) -> None:
    """A cell's row is its first word, and its column its last."""
    theme, u, chart, words = picture.theme, picture.unit, asked.parse.chart, asked.parse.sentence.typed
    assert chart is not None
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
    parts = _parts(picture, asked, sight)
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
            symbols = chart.symbols(*span) if filled else []
            symbol = sight.symbol if span == sight.span else next(iter(symbols), None)
            fill = (
                mix(theme.paper, picture.fill(parts[span]), 0.2)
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
                    partial(_choose, bench, numbers, span, filled),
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
                        number.action = partial(_choose, bench, numbers, span, filled)
    if sight.span and start in rows and end - 1 in columns:
        ring = Rect(body.x + (end - 1 - left) * width, body.y + (start - top) * height, width - 2, height - 2)
        with picture.telling():
            picture.box(ring, Style(stroke=theme.ink, width=0.16 * u), 0.25 * u, "ring")
    x, y = area.x, area.bottom - 0.9 * u
    for shown, scroll, noun in ((rows, bench.starts, "first words"), (columns, bench.ends, "last words")):
        if len(shown) < n:
            x = draw_pager(picture, x, y, shown, n, scroll.to, noun, upright=shown is rows)
            x += picture.text(x, y, f"{noun} {shown.start + 1} to {shown.stop}", theme.muted) + u


def _choose(bench: Bench, numbers: ParsingNumbers, span: Span, filled: bool) -> None:
    """A click on a cell that is not filled yet steps on to it."""
    bench.symbol = None
    if filled:
        bench.cell = numbers.position, span
        bench.redraw()
    else:
        bench.session.go(
            Position(numbers.position.stop, f"input/{numbers.line + 1}/cell/{span[0] + 1}-{span[1]}")
        )


def _parts(picture: Picture, asked: Asked, sight: Sight) -> dict[Span, int]:
    """The cells that the competing ways are built from, by way; or only the way pointed at."""
    chart = asked.parse.chart
    if chart is None or sight.span is None or sight.symbol is None:
        return {}
    ways = list(enumerate(chart.ways(*sight.span, sight.symbol)[:WAYS]))
    ways = [each for each in ways if picture.pointed == ("way", each[0])] or ways
    return {part: n for n, way in reversed(ways) for part in pairwise(way.splits) if part != sight.span}


def _draw_side(
    picture: Picture, area: Rect, numbers: ParsingNumbers, bench: Bench, asked: Asked, sight: Sight
) -> None:
    theme, u, chart, grammar = picture.theme, picture.unit, asked.parse.chart, numbers.model.grammar
    assert chart is not None
    assert sight.span is not None
    words, y = asked.parse.sentence.typed, area.y + 0.8 * u
    if sight.symbol is None:
        reason = (
            "No rule gives this word."
            if sight.span[1] - sight.span[0] == 1
            else "No split of these words gives two parts that a rule joins."
        )
        for n, line in enumerate(wrapped(reason, picture.font(), area.width, 4)):
            picture.text(area.x, y + 1.35 * u * n, line, theme.muted)
        return
    _draw_symbols(picture, Rect(area.x, y, area.width, 0), chart.symbols(*sight.span), sight.symbol, bench)
    ways, y = chart.ways(*sight.span, sight.symbol), y + 1.9 * u
    for n, way in enumerate(ways[:WAYS]):
        picture.target(
            Target(Rect(area.x, y - 0.7 * u, area.width, 2.7 * u), f"Way {n + 1}", pointer=("way", n))
        )
        quantity = numbers.way(numbers.line, *sight.span, grammar.symbols.index(sight.symbol), n)
        number = picture.number(area.right - 0.2 * u, y, quantity, picture.tint(n), bold=not n, align=1)
        rule = rule_text(grammar, way.rule, picture.font(bold=not n), number.rect.x - area.x - 0.3 * u)
        picture.text(area.x, y, rule, picture.tint(n), bold=not n)
        picture.text(area.x, y + 1.25 * u, _split_text(picture, words, way.splits, area.width), theme.muted)
        y += 2.8 * u
    if len(ways) > WAYS:
        picture.text(area.x, y - 0.2 * u, "and less likely ways", theme.muted)
        y += 1.2 * u
    if area.bottom - y > 6 * u:
        tree = grammar.tree(
            chart.subtree(*sight.span, sight.symbol), asked.parse.sentence, start=sight.span[0]
        )[0]
        draw_tree(picture, area.cut(top=y - area.y - 0.5 * u), tree, bench.state_of(tree, "cell"), key="cell")


def _split_text(picture: Picture, words: tuple[str, ...], splits: tuple[int, ...], width: float) -> str:
    parts = [words[a:b] for a, b in pairwise(splits)]
    whole = " | ".join(map(" ".join, parts))
    ends = " | ".join(f"{part[0]} .. {part[-1]}" if len(part) > 2 else " ".join(part) for part in parts)
    places = " | ".join(f"{a + 1} to {b}" if b - a > 1 else str(b) for a, b in pairwise(splits))
    return next(
        (text for text in (whole, ends) if picture.measure(text) <= width),
        shortened(places, picture.font(), width),
    )


def _draw_symbols(picture: Picture, line: Rect, symbols: list[str], chosen: str, bench: Bench) -> None:
    def choose(symbol: str) -> None:
        bench.symbol = symbol
        bench.redraw()

    options = {
        symbol: shortened(symbol, picture.font(), line.width - 3 * picture.unit) for symbol in symbols[:40]
    } | {chosen: shortened(chosen, picture.font(), line.width - 3 * picture.unit)}
    (choices if choices_width(picture, options) <= line.width else dropdown)(
        picture, line.x, line.y, options, chosen, choose
    )
