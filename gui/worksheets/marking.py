"""Every student's answers in one table, for marking."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO

from core.explain.formula import Quantity
from core.export.exhibits import Cell, Math
from core.export.spreadsheet import field
from core.slides.formulas import without_tex
from core.worksheets.homework import Copy

HEADINGS = ("name", "id", "file", "question", "marks", "scene", "blank", "answer")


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
    csv.writer(text).writerows(map(field, row) for row in rows)
    return text.getvalue().encode()
