"""A confusion matrix: a row for each true class, a column for each answer, and counts that can be chosen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.base.rows import Array
from core.explain.formula import Quantity
from gui.picture.picture import Picture, Target
from gui.views.heat_map import HeatMap, Matrix


@dataclass(frozen=True)
class Confusion:
    """A classifier's answers, counted by the true class."""

    names: Sequence[str]  # of the classes
    counts: Array  # true class by answer
    quantity: Callable[[int, int], Quantity]  # of a row and a column
    choose: Callable[[int, int], object]  # a click on a cell, which also explains its count
    chosen: tuple[int, int] | None = None
    noun: str = "class"
    extra: Sequence[str] = ()  # further columns, such as "none"
    tints: Sequence[int | None] | None = None  # of the rows; if not given, each has its own colour


def confusion_map(picture: Picture, confusion: Confusion, size: float = 1) -> HeatMap:
    """Its `width` and `height` say how much room it would like. Each row is shaded by its own shares."""
    counts, columns = confusion.counts, [*confusion.names, *confusion.extra]
    cells: dict[Quantity, tuple[int, int]] = {}
    requests = picture.requests  # A target must not hold its picture.

    def quantity(row: int, column: int) -> Quantity:
        count = confusion.quantity(row, column)
        cells[count] = row, column
        return count

    def click(count: Quantity) -> None:
        confusion.choose(*cells[count])
        requests.explain(count)

    def equip(target: Target, count: Quantity) -> None:
        row, column = cells[count]
        target.name = f"{confusion.names[row]} taken for {columns[column]}: {count.value:,.0f}"
        target.action = partial(click, count)

    matrix = Matrix(
        (f"Rows: the true {confusion.noun}. Columns: the answer.", "Rows: true. Columns: answer.", "True ↓"),
        confusion.names,
        columns,
        counts / np.maximum(1, counts.sum(axis=1, keepdims=True)),
        f"{counts.max(initial=0):,.0f}",
        quantity,
        range(len(confusion.names)) if confusion.tints is None else confusion.tints,
        equip,
        key="confusion",
        most=1,
        marked=[confusion.chosen] if confusion.chosen else [],
    )
    return HeatMap(picture, matrix, size)
