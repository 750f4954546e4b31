"""For CSV and LaTeX: the templates as they are drawn, and every picture with its responsibilities."""

from collections.abc import Iterator, Sequence

from core.explain.formula import Quantity
from core.export.exhibits import Cell, Math, Table
from core.topics.pixels.explain import PixelNumbers
from core.topics.pixels.pictures import parts_of


def tables(numbers: PixelNumbers, _: Sequence[Quantity]) -> Iterator[Table]:
    yield _templates(numbers)
    yield _pictures(numbers)


def _templates(numbers: PixelNumbers) -> Table:
    height, width = numbers.model.shape
    lines: Iterator[list[Cell]] = (
        [numbers.name(j), line + 1, *(numbers.pixel(j, line * width + column) for column in range(width))]
        for j in range(numbers.k)
        for line in range(height)
    )
    headings: list[Cell] = ["Template", "Row", *map(str, range(1, width + 1))]
    return Table("Each pixel's chance of being on", headings, lines, numbers.k * height, covers=("pixel",))


def _pictures(numbers: PixelNumbers) -> Table:
    """Leaves out the labels, which only the view of the truth reveals."""
    e = numbers.valid_e_step
    rows = (e or numbers).rows

    def lines() -> Iterator[list[Cell]]:
        responsibilities = e.responsibilities(rows.values).T.tolist() if e else [[]] * len(rows)
        for row, text, own in zip(rows.ids.tolist(), rows.values.tolist(), responsibilities, strict=True):
            yield [row, parts_of(text)[0], *own]

    symbols = [Math(e.responsibility_symbol("i", j)) for j in range(e.k)] if e else []
    title = f"Each picture's responsibilities at {e.position.title}" if e else "The pictures"
    return Table(title, ["Picture", "Pixels", *symbols], lines(), len(rows), covers=("responsibility",))
