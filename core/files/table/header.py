"""Where the header and the first row are. A header is a row that is unlike the columns below it."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from core.files.numerals import is_missing, is_unit, unit_of
from core.files.table.cells import BLANKS, Dialect, Row, filled_width
from core.files.table.columns import PROSE_WORDS, Column, cell_key, columns_of
from core.files.table.shape import Shape

MOST_TITLES, FEW_TITLES, JUDGED_COLUMNS = 60, 10, 30
VALUE_ROWS = 20  # So many show which columns have values. Classes take more.
MANY_ROWS = 10  # So many cells with one value are a class, and no chance.

_YEAR = re.compile(r"(19|20)\d\d")
_LETTER = re.compile(r"[^\W\d_]")


class Look(Enum):
    """What a row near the top seems to be."""

    NAMES = auto()  # of the roles
    HEADING = auto()
    TITLE = auto()
    FAULTY_ROW = auto()
    ROW = auto()


class Top(NamedTuple):
    """Where the header and the first row of data are, among the rows."""

    header: int | None
    first: int


def find_top(rows: Sequence[Row], shape: Shape, dialect: Dialect, by_names_only: bool = False) -> Top:
    is_below_names = False
    looks, possible = [], _possible_rows(rows, shape)
    for n in range(min(len(rows), MOST_TITLES if possible else FEW_TITLES)):
        line, cells = rows[n]
        below = [row for row in possible if row[0] > line and row[1] != cells]
        below = below or [row for row in rows[n + 1 : n + FEW_TITLES] if row[1] != cells]
        looks.append(look := _look(rows, n, _commonest(below, shape), shape, dialect))
        if look is Look.HEADING and (by_names_only or shape.header == "named"):
            looks[-1] = look = Look.ROW
        has_gaps = (
            look is Look.NAMES and not all(map(str.strip, cells)) and rows[n + 1 :] and not rows[n + 1][1][0]
        )
        if has_gaps and not is_below_names:  # Merged cells, such as Raters, may stand over the names.
            is_below_names = True
        elif (
            look in (Look.NAMES, Look.ROW)
            or is_below_names
            or (look is Look.HEADING and _ends_titles(rows, n, shape))
        ):
            break
    headers = [n for n, look in enumerate(looks) if look in (Look.NAMES, Look.HEADING)]
    if headers and not {Look.ROW, Look.FAULTY_ROW, Look.NAMES}.intersection(looks):  # No row has values.
        widest = max(headers, key=lambda n: filled_width(rows[n][1]))
        headers = [widest] if filled_width(rows[widest][1]) > 1 else headers  # A title may top a lone column.
    while headers[1:] and headers[-1] == headers[-2] + 1 and _is_units(rows[headers[-1]][1]):
        headers.pop()
    if headers:
        return Top(headers[-1], first_below(rows, headers[-1], shape))
    return Top(None, next((n for n, look in enumerate(looks) if look is not Look.TITLE), 0))


def first_below(rows: Sequence[Row], header: int, shape: Shape) -> int:
    has_units = shape.is_value and any(_is_units(cells) for _, cells in rows[header + 1 : header + 2])
    return header + (2 if has_units else 1)


def typical_rows(rows: Sequence[Row], shape: Shape) -> list[Row]:
    """Those that are most surely data: they could be, and have the commonest length."""
    return _commonest(_possible_rows(rows, shape) or rows, shape)


def _possible_rows(rows: Sequence[Row], shape: Shape) -> list[Row]:
    return [row for row in rows if shape.could_be_row(row[1][:JUDGED_COLUMNS])]


def _commonest(rows: Sequence[Row], shape: Shape) -> list[Row]:
    lengths = Counter(len(cells) for _, cells in reversed(rows))
    tied = [length for length, count in lengths.items() if count == max(lengths.values())]
    # Rows of values alone are least like titles; else lower ones.
    if tied[1:] and (is_value := shape.is_value):
        tied = [
            len(cells) for _, cells in rows if len(cells) in tied and all(map(is_value, cells[:3]))
        ] or tied
    return [row for row in rows if len(row[1]) == tied[0]]


def _look(rows: Sequence[Row], n: int, body: list[Row], shape: Shape, dialect: Dialect) -> Look:
    cells = [cell.strip() for cell in rows[n][1][:JUDGED_COLUMNS]]
    width = min(JUDGED_COLUMNS, max((filled_width(below) for _, below in body), default=len(cells)))
    columns = columns_of([""] * width, body[:VALUE_ROWS] if shape.is_value else body)
    fits, misfits = _evidence(cells, columns, shape)
    if _names_roles(rows[n][1], columns, shape, misfits) or (body and _names_are_numbers(cells, columns)):
        return Look.NAMES
    filled = [n for n, cell in enumerate(cells) if cell]
    is_lone = len(filled) == 1 < width and not (filled == [1] and width == 2)  # as beside an unnamed index
    is_like = fits > misfits or (fits == misfits and not is_lone and _is_row_by_default(cells, fits, shape))
    # No header repeats its cells so much.
    repeats = len(filled) > 2 and 3 * len({cells[n] for n in filled}) <= 2 * len(filled) + 1
    if (is_like or (fits and repeats)) and shape.could_be_row(cells):
        # A short one may yet be a detail above the header, such as Year,2024.
        return Look.ROW if filled_width(cells) >= width or not _has_words(cells) else Look.FAULTY_ROW
    has_slip = misfits == 1 and any(cell[:1].isdigit() and unit_of(cell) is None for cell in cells)
    is_adjacent = dialect.separator != BLANKS and bool(body) and rows[n + 1][0] == rows[n][0] + 1
    spans = len(cells) == width or filled_width(cells) in (width, width - 1) or is_adjacent
    if (misfits > fits or not fits) and spans and _has_words(cells) and not (is_lone or has_slip):
        return Look.HEADING
    is_faulty = ((fits or has_slip) and len(cells) == width) or not _has_words(cells)
    return Look.FAULTY_ROW if is_faulty else Look.TITLE


def _names_roles(row: Sequence[str], columns: Sequence[Column], shape: Shape, misfits: int) -> bool:
    """H and T name counts only over numbers; and one name alone may be a label that comes again."""
    cells = [cell.strip() for cell in row]
    names, filled = shape.names_roles(cells), [*filter(None, cells)]
    if not names or len(filled) < min(2, len(columns)):
        return False
    if shape.is_value and all(map(shape.is_value, names)) and not misfits:
        named = [column for cell, column in zip(cells, columns, strict=False) if cell in names]
        return bool(named) and all(column.is_numeric for column in named)
    return len(names) > 1 or not any(cell_key(names[0]) in column.values for column in columns)


def _is_row_by_default(cells: Sequence[str], fits: int, shape: Shape) -> bool:
    if shape.is_value:
        return not fits
    return bool(fits) or not (shape.header == "usual" and len(set(cells)) == len(cells))


def _has_words(cells: Sequence[str]) -> bool:
    return any(_LETTER.search(cell) or cell in "%#" for cell in cells if not is_missing(cell))


def _evidence(cells: Sequence[str], columns: Sequence[Column], shape: Shape) -> tuple[int, int]:
    """How many of the cells are like those below them, and how many are unlike."""
    pairs = [(cell, column) for cell, column in zip(cells, columns, strict=False) if not is_missing(cell)]
    if is_value := shape.is_value:
        verdicts = [
            is_value(cell) and unit_of(cell) in ("", column.unit, None)
            for cell, column in pairs
            if column.is_numeric or 2 * sum(map(is_value, column.cells.values())) > len(column.cells)
        ]
        return verdicts.count(True), verdicts.count(False)
    everywhere = sum((column.values for column in columns), Counter[str]())
    classes = [column for column in columns if _has_classes(column, everywhere)]
    fits, misfits = sum(cell_key(cell) in everywhere for cell in cells), 0
    for cell, column in pairs:
        if column.words >= PROSE_WORDS:
            fits += len(cell.split()) >= PROSE_WORDS or cell[-1] in ".!?"
        elif cell_key(cell) not in everywhere:
            misfits += column in classes or (column.is_numeric and unit_of(cell) is None)
    return fits, misfits


def _has_classes(column: Column, everywhere: Counter[str]) -> bool:
    """Whether most of its cells recur, here or in another column."""
    recurring = sum(count for key, count in column.values.items() if everywhere[key] > 1)
    is_telling = (
        len(column.values) > 1 or everywhere.total() > 2 * len(column.cells) or recurring >= MANY_ROWS
    )
    return is_telling and 2 * recurring >= len(column.cells) > 0


def _ends_titles(rows: Sequence[Row], n: int, shape: Shape) -> bool:
    """Whether it is surely the header. Details such as "Author,Ann" have two cells; groups have gaps."""
    cells = [cell.strip() for cell in rows[n][1]]
    below = rows[n + 1][1] if rows[n + 1 :] else []
    if len(cells) != len(below):
        return False
    has_digits = all(any(map(str.isdigit, cell[:1])) for cell in below)
    return (has_digits and shape.is_value is not None) or len(set(cells) - {""}) == len(cells) > 2


def _is_units(cells: Sequence[str]) -> bool:
    filled = [cell.strip() for cell in cells if cell.strip()]
    return any(map(is_unit, filled)) and all(unit_of(cell) is None for cell in filled)


def _names_are_numbers(cells: Sequence[str], columns: Sequence[Column]) -> bool:
    """As in `country,2019,2020`, or the `,0,1` and `0,1,2` that pandas writes."""
    below = {key for column in columns[1:] for key in column.values}
    if len(cells) > 2 and not cells[0] and list(cells[1:]) in _countings(len(cells) - 1):
        return len(columns[0].values) == len(columns[0].cells)
    if len(cells) > 2 and list(cells[1:]) in _countings(len(cells) - 1) and unit_of(cells[0]) is None:
        return cells[-1] not in below and all(key in ("0", "1") or unit_of(key) is None for key in below)
    if len(cells) > 2 and list(cells) == _countings(len(cells))[0]:
        return below <= {"0", "1"} or not all(key.lstrip("-").isdecimal() for key in below)
    years = [cell for cell in cells if unit_of(cell) is not None]
    are_years = len(years) > 1 and all(map(_YEAR.fullmatch, years)) and years == sorted(set(years))
    return are_years and cells[0] not in years and not any(map(_YEAR.fullmatch, below))


def _countings(size: int) -> list[list[str]]:
    return [[str(n) for n in range(first, first + size)] for first in (0, 1)]
