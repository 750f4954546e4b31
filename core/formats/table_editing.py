"""Change the points of a table in its own text, so that its other columns, titles and comments stay."""

import csv
import io
from collections.abc import Mapping, Sequence
from contextlib import suppress

from core.errors import InputError
from core.formats.cells import BLANKS, Dialect, split_rows
from core.formats.layout import find_layout
from core.formats.table import Columns, read_columns, tidied
from core.formats.text import plain_lines

Points = Mapping[int, list[float]]  # by row number


def with_points(text: str, columns: Sequence[str | int], points: Points) -> str | None:
    """Rows that `points` lacks go, and numbers past the last row are added. None if that cannot be done."""
    table, wanted = read_columns(text, columns), [points[row] for row in sorted(points)]
    dialect = find_layout(tidied(text)).dialect
    has_decimal_commas = dialect.separator != "," and "," in text.rstrip().rpartition("\n")[2]
    for decimal_mark in ",." if has_decimal_commas else ".,":
        changed = _changed(text, table, dialect, points, decimal_mark)
        with suppress(InputError):
            if read_columns(changed, columns).values.tolist() == wanted:
                return changed
    return None


def _changed(text: str, table: Columns, dialect: Dialect, points: Points, decimal_mark: str) -> str:
    def line_with(point: list[float], cells: list[str]) -> str:
        cells = [*cells, *[""] * (table.width - len(cells))]
        for column, value in zip(table.indices, point, strict=True):
            cells[column - 1] = repr(value).replace(".", decimal_mark)
        return _joined(cells, dialect)

    lines = [f"{line}\n" for line in plain_lines(text).rstrip("\n").split("\n")]
    cells_at = dict(split_rows(tidied(text), dialect))
    for row, line, old in zip(table.rows.tolist(), table.lines.tolist(), table.values.tolist(), strict=True):
        if points.get(row) != old:
            height = 1 + "".join(cells_at[line]).count("\n")  # A quoted cell may have line breaks.
            lines[line - 1 : line - 1 + height] = [""] * height
            lines[line - 1] = line_with(points[row], cells_at[line]) if row in points else ""
    return "".join([*lines, *(line_with(points[row], []) for row in sorted(points) if row > table.row_count)])


def _joined(cells: list[str], dialect: Dialect) -> str:
    if dialect.separator == BLANKS:
        cells = [cell or "NA" for cell in cells]
    line = io.StringIO()
    csv.writer(line, delimiter=dialect.separator, quotechar=dialect.quote, lineterminator="\n").writerow(
        cells
    )
    return line.getvalue()
