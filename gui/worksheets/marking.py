"""Every student's answers in one table, for marking."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO
from sys import float_info

from core.explain.formula import Quantity
from core.export.exhibits import Cell, Math
from core.export.spreadsheet import field
from core.slides.formulas import without_tex
from core.worksheets.homework import Copy

HEADINGS = ("name", "id", "file", "question", "marks", "scene", "blank", "answer")
DIGITS = 12  # of an answer; with more, 0.05 is 0.05000000000000001


def answer_rows(copy: Copy, file: str) -> Iterator[list[Cell]]:
    """One for each blank. A question's marks are in its first row alone, so that the column adds up."""
    assert copy.student
    for task in copy.tasks:
        for section, number, marks in task.questions:
            for place, blank in enumerate(task.solved.asked(section) if number else []):
                said: list[Cell] = (
                    [Math(blank.symbol), blank] if isinstance(blank, Quantity) else [blank.label, blank.text]
                )
                yield [*copy.student, file, number, None if place else marks, without_tex(task.title), *said]


def as_bytes(rows: Iterable[Iterable[Cell]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(map(_rounded, row) for row in rows)
    return text.getvalue().encode()


def _rounded(cell: Cell) -> str:
    if isinstance(cell, Quantity) and float_info.min <= abs(cell.value) <= float_info.max:
        return f"{cell.value:.{DIGITS}g}"
    return field(cell)
