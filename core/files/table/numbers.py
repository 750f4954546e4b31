"""The numbers in a table's columns. What a point and a comma mean is judged from all of them."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from core.base.errors import InputError
from core.base.layout import Doubt, DoubtError
from core.base.notice import quoted
from core.base.rows import Array
from core.files.numerals import AMBIGUOUS, decimal_marks, grouping_marks, parse_numbers, without_unit
from core.files.table.cells import Row
from core.files.table.columns import Column
from core.files.table.table import Table

BATCH_ROWS = 500
MARKS = {"point": ".", "comma": ",", ".": ".", ",": ","}


class _Batch(NamedTuple):
    """Some rows. Each column is one string, a cell a line, to save memory."""

    lines: Array
    columns: list[str]


def read_numbers(
    table: Table, columns: Sequence[Column], rows: Iterable[Row], are_counts: bool = False
) -> tuple[Array, Array]:
    """Each row's line (n,), and its values (n, columns), with NaN for the missing."""
    batches, remaining = [], iter(rows)
    while batch := list(islice(remaining, BATCH_ROWS)):
        lines = np.array([line for line, _ in batch], np.int32)
        batches.append(_Batch(lines, [_joined(batch, column) for column in columns]))
    decimal = MARKS[table.decimal] if table.decimal else _find_decimal(table, columns, batches, are_counts)
    values = [np.empty((0, len(columns)))]
    for lines, texts in batches:
        parsed = [
            parse_numbers(text, lines, decimal, _title(column))
            for text, column in zip(texts, columns, strict=True)
        ]
        values.append(np.column_stack(parsed))
    return np.concatenate([np.empty(0, np.int32), *(lines for lines, _ in batches)]), np.concatenate(values)


def read_counts(table: Table, column: Column, rows: Sequence[Row]) -> Array:
    """(n,), with NaN for the missing."""
    counts: Array = read_numbers(table, [column], rows, are_counts=True)[1][:, 0] + 0.0
    if (counts < 0).any():
        line, cells = rows[int(np.argmax(counts < 0))]
        raise InputError(f"the count {cells[column.place].strip()} is negative", line=line)
    return counts


def _title(column: Column) -> str:
    return column.name if column.name.startswith("column ") else f"column {quoted(column.name)}"


def _joined(rows: list[Row], column: Column) -> str:
    place = column.place
    joined = "\n".join([cells[place] for _, cells in rows])
    if joined.count("\n") != len(rows) - 1:
        joined = "\n".join([cells[place].replace("\n", "¶") for _, cells in rows])
    return without_unit(joined, column.unit) if column.unit else joined


def _find_decimal(table: Table, columns: Sequence[Column], batches: list[_Batch], are_counts: bool) -> str:
    """1,5 proves that commas are decimal, and 1,234.5 that they group. 1,234 and 1.234 prove nothing."""
    own = "\n".join(text for batch in batches for text in batch.columns)
    others = [column for column in table.columns if column.is_numeric and column not in columns]
    beside = "\n".join(without_unit("\n".join(c.cells.values()), c.unit or "") for c in others)
    is_priced = any(column.unit in ("$", "£") for column in columns)
    shown = decimal_marks(own) or decimal_marks(beside) or ({"."} if is_priced else set())
    if len(shown) > 1:
        unsettled = ".,"
    elif shown == {","}:  # A lone 2.125 among 1,5 and 3,5 is as likely a slip as two thousand.
        is_mixed = any("," in text and "." in text for batch in batches for text in batch.columns)
        unsettled = "." if is_mixed and not are_counts and not grouping_marks(own) else ""
    elif are_counts:  # They are usually whole.
        unsettled = "" if shown or table.dialect.separator == "," else "."
    else:
        unsettled = "" if shown else ","
    likelier = "comma" if shown == {","} else "point"
    if not table.given.guess and any(mark in own for mark in unsettled):
        _refuse_ambiguous(unsettled, batches, columns, likelier)
    table.decimal = likelier if len(shown) == 1 else None
    return MARKS[likelier]


def _refuse_ambiguous(marks: str, batches: list[_Batch], columns: Sequence[Column], likelier: str) -> None:
    for lines, texts in batches:
        for text, column in zip(texts, columns, strict=True):
            if found := next((each for each in AMBIGUOUS.finditer(text) if each[1] in marks), None):
                cell = found[0].strip()
                question = (
                    f"{quoted(cell)} in {_title(column)} is ambiguous: "
                    f"it could be the whole number {cell.replace(found[1], '')}, or have decimals"
                )
                answers = tuple(dict.fromkeys([likelier, "point", "comma"]))
                line = int(lines[text.count("\n", 0, found.end())])
                raise DoubtError(Doubt(question, "decimal", answers), line)
