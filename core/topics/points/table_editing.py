"""Change the points of a table in its own text, so that its other columns, titles and comments stay."""

from collections.abc import Mapping
from contextlib import suppress
from math import isnan

from core.base.errors import InputError
from core.base.layout import Layout
from core.files.numerals import is_missing
from core.files.text import plain_lines
from core.topics.points.table import Points, read_points_of

ByRow = Mapping[int, list[float]]


def with_points(
    text: str, layout: Layout, points: ByRow, typed: Mapping[int, str] | None = None
) -> str | None:
    """Rows that `points` lacks go, and numbers past the last row are added. None if that cannot be done.

    `typed` has the lines of rows that were typed in full.
    """
    old, wanted = read_points_of(text, layout), [points[row] for row in sorted(points)]
    changed = _changed(text, old, points, typed or {})
    with suppress(InputError):
        if read_points_of(changed, old.table.layout).values.tolist() == wanted:
            return changed
    return None


def without_bare_points(text: str, layout: Layout) -> tuple[str, list[list[float]]]:
    """The table without the rows that have nothing but a point, and those points."""
    old = read_points_of(text, layout)
    cells_at, points = dict(old.table.rows()), dict(zip(old.rows.tolist(), old.values.tolist(), strict=True))
    filled = (sum(not is_missing(cell) for cell in cells_at[line]) for line in old.lines.tolist())
    bare = [
        points.pop(row)
        for row, count in zip(old.rows.tolist(), filled, strict=True)
        if count == len(old.names)
    ]
    rest = with_points(text, layout, points) if bare else None
    return (text, []) if rest is None else (rest, bare)


def _changed(text: str, old: Points, points: ByRow, typed: Mapping[int, str]) -> str:
    dialect, mark = old.table.dialect, "," if old.table.decimal in ("comma", ",") else "."

    def line_of(row: int, cells: list[str]) -> str:
        cells = dialect.split(typed[row]) if row in typed else cells
        cells = [*cells, *[""] * (old.width - len(cells))]
        for column, value in zip(old.indices, points[row], strict=True):
            cells[column - 1] = spelled(value).replace(".", mark)
        return dialect.join(cells)

    lines = [f"{line}\n" for line in plain_lines(text).rstrip("\n").split("\n")]
    cells_at = dict(old.table.rows())
    for row, line, point in zip(old.rows.tolist(), old.lines.tolist(), old.values.tolist(), strict=True):
        if points.get(row) != point or row in typed:
            height = 1 + "".join(cells_at[line]).count("\n")  # A quoted cell may have line breaks.
            lines[line - 1 : line - 1 + height] = [""] * height
            lines[line - 1] = line_of(row, cells_at[line]) if row in points else ""
    return "".join([*lines, *(line_of(row, []) for row in sorted(points) if row > old.row_count)])


def spelled(value: float) -> str:
    """The number exactly, and as a person would write it."""
    return "NA" if isnan(value) else repr(value).removesuffix(".0")
