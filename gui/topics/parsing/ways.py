"""The cell of the chart that is looked at, and the ways that compete for it."""

from itertools import pairwise
from typing import NamedTuple

from core.explain.notation import printed
from core.topics.parsing.candidates import Candidates
from core.topics.parsing.explain.numbers import ParsingNumbers, chart_of
from core.topics.parsing.pcfg.chart import Way
from core.topics.parsing.rule import EMPTY
from core.topics.parsing.stages import Span, cell_at
from core.topics.parsing.wording import right_side
from gui.picture.controls import choices, choices_width, dropdown
from gui.picture.figure import named_part
from gui.picture.fonts import cut_on_purpose, shortened, wrapped
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.topics.parsing.entries import best_symbols, cell_entries
from gui.topics.parsing.selection import Selection
from gui.views.tree.view import Shown, draw_tree

WAYS = 3


class Focus(NamedTuple):
    """How far the chart is filled, and the cell and symbol that are looked at."""

    reached: Span | None  # the cell of this stage: it and those before it are filled
    span: Span | None  # the cell on show at the side
    symbol: str | None


def focus_of(numbers: ParsingNumbers, selection: Selection, candidates: Candidates) -> Focus:
    if (reached := cell_at(numbers.position)) is None or candidates.parse.chart is None:
        return Focus(None, None, None)
    span = selection.cell(numbers.position) or reached
    symbols = cell_entries(numbers, best_symbols(numbers.model.grammar, candidates), span, selection.symbol)
    return Focus(
        reached, span, selection.symbol if selection.symbol in symbols else next(iter(symbols), None)
    )


@named_part("ways")
def draw_ways(
    picture: Picture,
    area: Rect,
    numbers: ParsingNumbers,
    selection: Selection,
    candidates: Candidates,
    focus: Focus,
) -> None:
    if focus.span is None:
        return
    theme, u, chart, grammar = picture.theme, picture.unit, chart_of(candidates.parse), numbers.model.grammar
    words, y = candidates.parse.sentence.typed, area.y + 0.8 * u
    if focus.symbol is None:
        reason = (
            "No rule gives this word."
            if focus.span[1] - focus.span[0] == 1
            else "No split of these words gives two parts that a rule joins."
        )
        for n, line in enumerate(wrapped(reason, picture.font(), area.width, 4)):
            picture.text(area.x, y + 1.35 * u * n, line, theme.muted)
        return
    symbols = cell_entries(numbers, best_symbols(grammar, candidates), focus.span, focus.symbol)
    _draw_symbols(picture, Rect(area.x, y, area.width, 0), symbols, focus.symbol, selection)
    ways, y = chart.ways(*focus.span, focus.symbol), y + 1.9 * u
    symbol, listed, drawn = grammar.symbols.index(focus.symbol), ways[:WAYS], 0
    quantities = [numbers.way(numbers.line, *focus.span, symbol, n) for n in range(len(listed))]
    beside = area.width - max(picture.measure(printed(each), bold=True) for each in quantities) - 0.7 * u
    rights = [f"→ {' '.join(right_side(grammar, [grammar.rules[r] for r in way.rules]))}" for way in listed]
    widest = max(picture.measure(right, bold=True) for right in rights)
    left = f"{symbols[focus.symbol]} "
    left = left if widest + picture.measure(left, bold=True) <= beside else ""
    short = widest <= beside
    for n, (way, quantity, right) in enumerate(zip(listed, quantities, rights, strict=True)):
        lines = wrapped(left + right, picture.font(bold=not n), area.width, 2)
        foot = y + 1.25 * u * len(lines)
        if n and foot + 1.9 * u > area.bottom:
            break
        rect = Rect(area.x, y - 0.7 * u, area.width, foot - y + 1.45 * u)
        picture.target(Target(rect, f"Way {n + 1}", pointer=("way", n)))
        picture.number(
            area.right - 0.2 * u, y if short else foot, quantity, picture.tint(n), bold=not n, align=1
        )
        for place, line in enumerate(lines):
            picture.text(area.x, y + 1.25 * u * place, cut_on_purpose(line), picture.tint(n), bold=not n)
        split = _split_text(picture, words, way, listed, area.width if short else beside)
        picture.text(area.x, foot, split, theme.muted)
        y, drawn = foot + 1.55 * u, n + 1
    if len(ways) > drawn:
        picture.text(area.x, y - 0.2 * u, "and less likely ways", theme.muted)
        y += 1.2 * u
    if area.bottom - y > 6 * u:
        derivation, below = chart.subtree(*focus.span, focus.symbol), area.cut(top=y - area.y - 0.5 * u)
        tree = grammar.tree(derivation, candidates.parse.sentence, start=focus.span[0])[0]
        draw_tree(picture, Shown(below, tree, selection.state_of(tree, "cell"), "cell"), optional=True)


def _split_text(picture: Picture, words: tuple[str, ...], way: Way, ways: list[Way], width: float) -> str:
    """All the words, or each part's ends if those tell it from the other ways, or else their places."""

    def ends(splits: tuple[int, ...]) -> str:
        parts = [words[a:b] or (EMPTY,) for a, b in pairwise(splits)]
        return " | ".join(f"{part[0]} .. {part[-1]}" if len(part) > 2 else " ".join(part) for part in parts)

    spans = list(pairwise(way.splits))
    others = {ends(each.splits) for each in ways if each.splits != way.splits}
    whole = " | ".join(" ".join(words[a:b]) or EMPTY for a, b in spans)
    places = " | ".join(f"{a + 1} to {b}" if b - a > 1 else str(b) if b > a else EMPTY for a, b in spans)
    return next(
        (text for text in (whole, ends(way.splits)) if text not in others and picture.measure(text) <= width),
        shortened(places, picture.font(), width),
    )


def _draw_symbols(
    picture: Picture, line: Rect, symbols: dict[str, str], chosen: str, selection: Selection
) -> None:
    room = line.width - 3 * picture.unit
    options = {each: shortened(symbols[each], picture.font(), room) for each in [*list(symbols)[:40], chosen]}
    control = choices if choices_width(picture, options) <= line.width else dropdown
    control(picture, line.x, line.y, options, chosen, selection.choose_symbol)
