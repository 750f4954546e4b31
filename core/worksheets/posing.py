"""What the topics' exercises share: a small scene's first iteration, and numbers fit for hand work."""

from collections.abc import Callable, Mapping, Sequence
from math import floor, log10
from typing import Any, TypeVar

import numpy as np
from msgspec import structs

from core.base.errors import InputError
from core.base.rows import Array
from core.em.corpora import without_replaced_corpus
from core.em.position import Position
from core.em.reading import read_rows
from core.em.run import Run
from core.explain.formula import Quantity
from core.explain.numbers import Numbers, numbers_at
from core.worksheets.exercise import Cell, Math, Table

N = TypeVar("N", bound=Numbers)
Random = np.random.Generator
E1, M1 = Position(1), Position(2)


def at(run: Run, position: Position, kind: type[N]) -> N:
    numbers = numbers_at(run, position)
    assert isinstance(numbers, kind)
    return numbers


def rerun(run: Run, **keys: Any) -> Run:
    """The first iteration of the scene with these keys and no edits. A text replaces its file and layout."""
    files = {f"{key}_file": None for key in keys if key in run.scene.files}
    plain = {"edit": [], "restarts": 1, "iterations": 1, "fixed": run.model(E1.moment).parameters.fixed}
    layouts = {key: layout for key, layout in run.scene.layout.items() if key not in keys}
    scene = without_replaced_corpus(structs.replace(run.scene, layout=layouts, **(plain | files | keys)))
    small = Run(run.topic, scene, read_rows(run.topic.data, scene, (run.scene, run.rows))).finish()
    if small.fault:
        raise small.fault.error()
    return small


def need_rows(numbers: Numbers) -> None:
    if not len(numbers.rows):
        raise InputError(
            f"there are no {numbers.run.topic.data.row_noun}s to make a worksheet from: add some"
        )


def need_few(count: int, most: int, things: str) -> None:
    if count > most:
        raise InputError(f"{count:,} {things} are too many to work by hand: use {most} or fewer")


def need_interest(interesting: object) -> None:
    """Refuses a dull variant, so that another is drawn."""
    if not interesting:
        raise InputError("the numbers that were drawn leave too little to compute")


def round_shares(count: int, random: Random) -> Array:
    """Probabilities that sum to 1 and are not 0: tenths, or hundredths if there are many."""
    whole = 10 if count <= 5 else 10 ** len(str(2 * count))
    cuts = np.sort(random.choice(whole - 1, count - 1, replace=False)) + 1
    shares: Array = np.diff(cuts, prepend=0, append=whole) / whole
    return shares


def one_digit(value: float) -> float:
    return float(f"{value:.0e}")


def same_size(value: float, random: Random) -> float:
    """One digit, with the same power of ten."""
    return one_digit(int(random.integers(1, 10)) * 10.0 ** floor(log10(value))) if value else 0


def grid(
    corner: str | Math, rows: Sequence[int], heads: Sequence[str], cell: Callable[[int, int], Quantity]
) -> Table:
    """A line for each of the numbered rows. `cell` takes the row and the column; `heads` are markup."""
    lines: list[list[Cell]] = [[str(row), *(cell(row, j) for j in range(len(heads)))] for row in rows]
    return Table([corner, *map(Math, heads)], lines)


def matrix(corner: str, entries: Mapping[tuple[str, str], Quantity]) -> Table:
    """By row and column, in the order that they first come in. A dash is where there is no entry."""
    rows, columns = (list(dict.fromkeys(key[axis] for key in entries)) for axis in (0, 1))
    lines: list[list[Cell]] = [
        [row, *(entries.get((row, column), "–") for column in columns)] for row in rows
    ]
    return Table([corner, *columns], lines)


def beside(first: Table, *others: Table) -> Table:
    """As one table, with the first column of the first."""
    head = [*first.head, *(cell for table in others for cell in table.head[1:])]
    rows = [
        [*row, *(cell for table in others for cell in table.rows[n][1:])] for n, row in enumerate(first.rows)
    ]
    return Table(head, rows)
