"""The numeric columns of a table, as points."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from core.base.errors import InputError
from core.base.layout import GUESSED, Layout, Reading
from core.base.notice import counted, quoted
from core.base.rows import Array
from core.em.topic import Claim
from core.em.truth import Truth, truth_of
from core.files.numerals import is_missing, is_number, unit_of
from core.files.table.cells import BLANKS, Row
from core.files.table.columns import Column, cell_key
from core.files.table.guess import HEAD_ROWS, guess_table, read_table
from core.files.table.numbers import read_numbers
from core.files.table.shape import Role, Shape, heading_words
from core.files.table.summaries import rows_without_summaries
from core.files.table.table import Table, TableKind
from core.topics.points.scene import COORDINATES, MAX_COLUMNS

MAX_ROWS = 5_000_000
MAX_CELLS = 20_000_000  # in the columns that are in use
MOST_FACES = 12  # of a die, or sums of two; more different whole numbers are measurements
FORM = "a point is a line of numbers with a comma, semicolon, tab or blank between them"

_BRACKETED = re.compile(r"^[ \t]*+[(\[]++([-−+\d.,;eE \t]++)[)\]]++,?[ \t]*$", re.MULTILINE)
_COMMAS_BOTH_WAYS = re.compile(r"[-−]?\d+,\d+(, +[-−]?\d+,\d+)+")
_ONE_NUMBER = re.compile(r"[-−]?\d+,(0\d)?\d*")
_CLASS = re.compile("(true )?(class|label|target|cluster|group|category|species|truth)( label)?")
_AXIS = re.compile(r"[xyt]\d?|time|day|week|month|year|age")  # These may well go 1, 2, 3.


@dataclass(frozen=True)
class Points:
    """Some columns of a table, without the rows in which any is missing. All numbering is from 1."""

    table: Table
    names: tuple[str, ...]
    indices: tuple[int, ...]
    values: Array  # (n, d)
    rows: Array  # (n,): each row's number among the data rows, skipped ones included
    lines: Array  # (n,): each row's line in the text
    row_count: int  # kept and skipped, and any notes below them
    skipped: tuple[int, ...]  # the lines of the rows left out
    truth: Truth | None  # a code for each data row, skipped ones included

    @property
    def width(self) -> int:
        return len(self.table.columns)

    @property
    def numeric(self) -> tuple[str, ...]:
        """The names of the columns that could be chosen."""
        columns = self.table.columns
        if not self.table.head:
            return tuple(c.name for c in columns)
        return tuple(c.name for c in columns if c.is_numeric or c.place + 1 in self.indices)

    @property
    def reading(self) -> Reading:
        gaps = f"{counted(len(self.skipped), 'row')} with a missing cell" if self.skipped else ""
        return self.table.reading(counted(len(self.values), "row"), gaps)


def read_points_of(text: str, layout: Layout = GUESSED) -> Points:
    _check_row_count(text.count("\n") - HEAD_ROWS)
    table = read_table(text, POINTS, layout)
    columns = [column for role in COORDINATES for column in table.roles.get(role, ())] or table.columns[:2]
    if len(columns) > MAX_COLUMNS:
        raise InputError(f"{len(columns)} columns are more than the limit of {MAX_COLUMNS}")
    if len(columns) > 4 and len(columns) * text.count("\n") > MAX_CELLS:
        raise InputError(f"the rows times the columns in use come to more than the limit of {MAX_CELLS:,}")
    labels: list[str] = []
    lines, values = read_numbers(table, columns, _rows(table, labels))
    _check_row_count(len(lines))
    kept = ~np.isnan(values).any(axis=1)
    rows = np.arange(1, len(lines) + 1, dtype=np.int32)[kept]
    names, places = tuple(c.name for c in columns), tuple(c.place + 1 for c in columns)
    return Points(
        table,
        names,
        places,
        values[kept],
        rows,
        lines[kept],
        len(lines) + table.notes,
        tuple(lines[~kept].tolist()),
        truth_of(labels) if table.column("truth") else None,
    )


def _rows(table: Table, labels: list[str]) -> Iterator[Row]:
    """Each one's true label is added to `labels`, in the spelling that came first."""
    truth, spellings = table.column("truth"), dict[str, str]()
    # Between blanks, a short row does not show which of its cells is missing.
    is_unsure = table.dialect.separator == BLANKS and "more" in table.roles
    last = max((column.place for column in table.columns if column.is_numeric), default=0)
    for line, cells in rows_without_summaries(table):
        if truth:
            cell = cells[truth.place].strip()
            labels.append("" if is_missing(cell) else spellings.setdefault(cell_key(cell), cell))
        yield line, [""] * len(cells) if is_unsure and not cells[last] else cells


def claim(text: str) -> Claim:
    """Most tables have two columns of numbers, so any surer claim comes first."""
    try:
        table = guess_table(text, POINTS)
    except InputError:
        return Claim.NONE
    has_points = table.head and not table.fault and all(column.cells for column in table.in_use)
    if not has_points or len(table.head) < len(table.titles) / 4:
        return Claim.NONE
    return Claim.PLAUSIBLE if table.column("y") else _claim_of_one_column(table)


def _claim_of_one_column(table: Table) -> Claim:
    """Words with counts, tosses and rolls of a die look much the same."""
    column = table.in_use[0]
    if len(column.values) <= 2 or not all(map(is_number, column.cells.values())):
        return Claim.NONE
    has_decimals = any(not key.lstrip("-").isdecimal() for key in column.values)
    is_varied = len(column.values) > MOST_FACES and len(set("".join(column.values))) > 6
    if (has_decimals or is_varied) and not table.unused:
        return Claim.PLAUSIBLE
    return Claim.LAST_RESORT if table.unused else Claim.AT_HOME


def _check_row_count(count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(f"the table has more rows than the limit of {MAX_ROWS:,}")


def _without_brackets(text: str) -> str:
    """Drops the brackets of lines such as (1, 2) or [1, 2]."""
    return _BRACKETED.sub(r"\1", text) if _BRACKETED.search(text, 0, 1_000) else text


def _assign(table: Table) -> None:
    """The first two columns that measure something; for a table of one column, the only one."""
    if not table.roles.get("more"):
        table.roles.pop("more", None)
    if table.given.separator is None and table.dialect.separator == "," and not table.header:
        _suspect_decimal_commas(table)
    wanted = [role for role in "xy" if table.lacks(role) and table.shape.role(role).is_needed]
    usable = [column for column in table.free if not table.numbers_the_rows(column) or not table.head]
    numeric = [column for column in usable if column.is_numeric]
    measured = [column for column in numeric if not _CLASS.fullmatch(heading_words(column.heading))]
    numeric = measured if len(measured) >= len(wanted) else numeric
    if len(numeric) > len(wanted) and _only_counts(numeric[0], table):
        del numeric[0]
    if len(numeric) < len(wanted) and len(table.head) in (0, HEAD_ROWS):  # There may be numbers further down.
        longest = max((len(cells) for _, cells in table.head), default=len(table.columns))
        empty = [c for c in table.columns if not c.cells and (c.heading or c.place < longest)]
        numeric = [c for c in table.columns if c in numeric or (c in empty and c not in table.in_use)]
        numeric = numeric[1:] if len(numeric) > 2 and not numeric[0].heading and table.header else numeric
    is_lone = table.lacks("y") and "y" not in wanted
    if len(numeric) < len(wanted) or (is_lone and len(numeric) > len(wanted)):
        raise _too_few_columns(table, usable, numeric)
    if len(wanted) == 2 and table.head and not table.header:
        _suspect_bare_numbers(table, numeric)
    for role, column in zip(wanted, numeric, strict=False):
        table.give(role, [column])


def _suspect_bare_numbers(table: Table, numeric: list[Column]) -> None:
    """With no header, only the numbers can show that a line or a column is no measurement."""
    first, (line, top), rows = numeric[0], table.head[0], len(table.head)
    if rows <= 3 < len(numeric) - 1 and first.place and _AXIS.fullmatch(heading_words(top[0])):
        raise InputError("each line seems to be one coordinate: put a point on each line", line=line)
    is_whole = all(key.lstrip("-").isdecimal() for key in first.values)
    are_classes, are_ids = len(first.values) <= min(10, rows / 4), all(len(key) > 5 for key in first.values)
    if is_whole and len(numeric) > 3 and (are_classes or are_ids):
        question = f"{first.name} could be a measurement, or a class or an identifier"
        table.ask(question, "roles.x", table.name_of(first), table.name_of(numeric[1]))
    cells = [cell.strip() for cell in top]
    are_decimals = all("." in cell for n, cell in first.cells.items() if n > line)
    is_size = cells[0] == str(table.text.strip().count("\n")) and all(map(str.isdecimal, cells))
    if table.given.header is None and rows > 3 and are_decimals and (cells == ["0", "1"] or is_size):
        table.ask(f"line {line} could be a point, or a header", "header", 0, line)


def _only_counts(column: Column, table: Table) -> bool:
    is_long_enough = len(column.cells) >= (3 if table.header else 5)
    return column.counts_rows and is_long_enough and not _AXIS.fullmatch(heading_words(column.heading))


def _suspect_decimal_commas(table: Table) -> None:
    lines = [",".join(cells).strip() for _, cells in table.head]
    if lines and all(map(_COMMAS_BOTH_WAYS.fullmatch, lines)):
        cause = (
            f"{quoted(lines[0])} is ambiguous; if it has decimal commas, put semicolons between the numbers"
        )
        raise InputError(cause, line=table.first_line)
    numbers = [*map(_ONE_NUMBER.fullmatch, lines)]
    if lines and all(numbers) and (table.titles or any(number and number[1] for number in numbers)):
        question = f"{quoted(lines[0])} could be a point, or one number with a decimal comma"
        table.ask(question, "separator", "comma", "semicolon")


def _too_few_columns(table: Table, usable: list[Column], numeric: list[Column]) -> InputError:
    cause = "points need a column of numbers, but none is numeric"
    if numbering := [column for column in table.free if column not in usable and column.heading]:
        cause += f", and {quoted(numbering[0].name)} numbers the rows"
    cells = [item for column in usable if column not in numeric for item in column.cells.items()]
    if words := [(line, cell) for line, cell in cells if not is_number(cell)]:
        # A cell with a digit in it is the likeliest to have been meant as a number.
        line, cell = max(words, key=lambda word: any(map(str.isdigit, word[1])))
        return InputError(f"{cause}: {quoted(cell)} is not a number", line=line)
    return InputError(cause if table.free[1:] else f"{cause}; {FORM}", line=table.first_line)


_ACROSS, _UP = Role("x", wording="across", holds_values=True), Role("y", wording="up", holds_values=True)
_OTHERS = (
    Role("more", wording="as well", is_needed=False, takes_many=True),
    Role("truth", wording="as the truth", is_needed=False),
)
_PAIRS = Shape(
    (_ACROSS, _UP, *_OTHERS),
    FORM,
    is_value=lambda cell: unit_of(cell) is not None,
    separators="\t;|, ",
    notation=_without_brackets,
    default_names=("x", "y"),
)
# One number is weak evidence of a row, since a title may have one. So this is only the second try.
_LONE = replace(
    _PAIRS, roles=(_ACROSS, replace(_UP, is_needed=False), *_OTHERS), least_cells=1, default_names=("x",)
)
POINTS = TableKind(_PAIRS, _assign, fallback=TableKind(_LONE, _assign))
