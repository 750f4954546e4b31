"""The parses, the rules and the chart, for CSV and LaTeX."""

from collections.abc import Iterator, Sequence

from core.explain.formula import Quantity
from core.export.exhibits import Cell, Math, Table
from core.topics.parsing.candidates import Candidates
from core.topics.parsing.explain.numbers import ParsingNumbers
from core.topics.parsing.stages import Span, cell_at

OF_PARSES = {"prior": Math("P(T)"), "posterior": Math(r"P(T\,|\,s)")}


def tables(numbers: ParsingNumbers, shown: Sequence[Quantity]) -> Iterator[Table]:
    kinds, cell = {quantity.address.quantity for quantity in shown}, cell_at(numbers.position)
    names = tuple(name for name in OF_PARSES if name in kinds)
    candidates = numbers.candidates(numbers.line) if cell or names else None
    if candidates and names:
        yield _parses(numbers, candidates, names)
    if candidates and candidates.parse.chart and cell:
        yield _chart(numbers, candidates, cell)
    if "chance" in kinds and not cell:
        yield _rules(numbers, shown)


def _parses(numbers: ParsingNumbers, candidates: Candidates, names: tuple[str, ...]) -> Table:
    rows: list[list[Cell]] = [
        [
            candidates.ranking.outputs[c],
            *(getattr(numbers, name)(numbers.line, c) for name in names),
            candidates.tree(c).bracketed("[]")[0],
        ]
        for c in candidates.ranking.ranked
    ]
    title = "The parses" if len(rows) >= candidates.parse.count else f"The {len(rows)} likeliest parses"
    return Table(title, ["Parse", *map(OF_PARSES.get, names), "Tree"], rows, len(rows), covers=names)


def _chart(numbers: ParsingNumbers, candidates: Candidates, last: Span) -> Table:
    """Every symbol of every cell, up to the last that is filled."""
    reached = last[1] - last[0], last[0]
    words, symbols = candidates.parse.sentence.typed, numbers.model.grammar.symbols
    entries = [
        (start, start + length, symbol)
        for length in range(1, reached[0] + 1)
        for start in range(len(words) - length + 1)
        if (length, start) <= reached
        for symbol in _likeliest_of_each_category(numbers, start, start + length)
    ]
    rows: Iterator[list[Cell]] = (
        [
            start + 1,
            end,
            " ".join(words[start:end]),
            numbers.called(name),
            numbers.cell(numbers.line, start, end, symbols.index(name)),
        ]
        for start, end, name in entries
    )
    headings: list[Cell] = ["From", "To", "Words", "Symbol", "Best subtree"]
    return Table("The chart", headings, rows, len(entries), keys=4, covers=("cell",))


def _likeliest_of_each_category(numbers: ParsingNumbers, start: int, end: int) -> list[str]:
    found: dict[str, str] = {}
    for symbol in numbers.chart(numbers.line).symbols(start, end):
        found.setdefault(numbers.called(symbol), symbol)
    return list(found.values())


def _rules(numbers: ParsingNumbers, shown: Sequence[Quantity]) -> Table:
    """Those on the stage."""
    columns = {"chance": "Probability", "count": "Expected count", "flip": "Flips at"}
    cells = {(q.address.quantity, q.address.ids[-1]): q for q in shown if q.address.quantity in columns}
    names = [name for name in columns if any(name == kind for kind, _ in cells)]
    rows: list[list[Cell]] = [
        [numbers.model.grammar.rules[r].shown, *(cells.get((name, r)) for name in names)]
        for kind, r in cells
        if kind == "chance"
    ]
    return Table("The rules", ["Rule", *map(columns.get, names)], rows, len(rows), as_on_stage=True)
