"""A step's tables and the whole run as CSV, at full precision."""

import csv
import re
from collections.abc import Callable
from itertools import islice
from math import isfinite
from sys import float_info
from types import SimpleNamespace

from core.explain.formula import Address, Quantity, evaluate
from core.export.exhibits import Cell, Math
from core.export.markup import as_plain
from core.export.step_tables import StepTables, history, parameters

MOST_ROWS = 1_000_000  # of one table; a spreadsheet holds little more
LEAST_COLUMNS = 10
MOST_PARAMETERS = 200  # that the run's table has columns for
_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r]")


def field(cell: Cell) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    if isinstance(cell, Quantity):
        tiny = cell.log is not None and isfinite(cell.log) and cell.value < float_info.min
        return f"{evaluate(cell):.15e}" if tiny else field(cell.value)
    if isinstance(cell, str | Math):
        text = as_plain(cell.markup) if isinstance(cell, Math) else cell
        return f"'{text}" if _FORMULA.match(text) else text
    if cell is None:
        return ""
    return str(cell) if isfinite(cell) else field(str(cell))


def spreadsheet(step: StepTables, progress: Callable[[int, int], None], delimiter: str = ",") -> str:
    """One table under another, each after an empty row and its title. All rows are as long."""
    run = history(step.numbers, range(len(step.numbers.run.iterations)), MOST_PARAMETERS)
    tables, last = step.tables(), [parameters(step.numbers), *filter(None, [run])]
    covered = {name for table in tables for name in table.covers}
    total = sum(min(table.length, MOST_ROWS) for table in (*tables, *last))
    lines, widths, written, done = list[str](), list[int](), set[Address](), 0
    shown = {quantity.address for quantity in step.shown}
    writer = csv.writer(SimpleNamespace(write=lines.append), delimiter=delimiter, lineterminator="\r\n")

    def write(*cells: Cell) -> None:
        written.update(shown & {cell.address for cell in cells if isinstance(cell, Quantity)})
        writer.writerow([*map(field, cells), *[""] * (LEAST_COLUMNS - len(cells))])
        widths.append(max(LEAST_COLUMNS, len(cells)))

    write(step.title)
    for group in (tables, step.loose_tables(written, covered), last):
        for table in filter(lambda table: table.length, group):
            write()
            cut = f" (the first {MOST_ROWS:,} of {table.length:,})" if table.length > MOST_ROWS else ""
            write(table.title + cut)
            write(*table.headings)
            for row in islice(table.rows, MOST_ROWS):
                write(*row)
                if not (done := done + 1) % 20:
                    progress(done, total)
    widest = max(widths)  # It is known only now: the loose tables have what the first ones left.
    return "".join(
        f"{line[:-2]}{delimiter * (widest - width)}\r\n" for line, width in zip(lines, widths, strict=True)
    )
