"""The four edits, and every way in which they turn a word into a typo."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from core.base.rows import Array

MATRICES = ("sub", "ins", "del", "trans")
MEANINGS = ("x typed as y", "x typed as xy", "xy typed as x", "xy typed as yx")
SUB, INS, DEL, TRANS = range(4)
BEGINNING = "#"  # the letter before a word's first


class Cell(NamedTuple):
    """An edit. sub: x typed as y. ins: x as xy. del: xy as x. trans: xy as yx."""

    kind: int
    x: str
    y: str

    @classmethod
    def at(cls, *ids: int) -> Self:
        """From a number's ids, which begin with the cell's."""
        return cls(ids[0], chr(ids[1]), chr(ids[2]))

    def is_in(self, alphabet: str) -> bool:
        return self.x in alphabet and self.y in alphabet

    @property
    def meant(self) -> str:
        return self.x if self.kind in (SUB, INS) else self.x + self.y

    @property
    def typed(self) -> str:
        return (self.y, self.x + self.y, self.x, self.y + self.x)[self.kind]

    @property
    def ids(self) -> tuple[int, int, int]:
        return self.kind, ord(self.x), ord(self.y)

    def __str__(self) -> str:
        return f"{MATRICES[self.kind]}({self.x},{self.y})"


Edit = tuple[int, str, str, int]  # a cell, and the place in the word that was meant
Way = tuple[Edit, ...]


def ways(meant: str, typed: str, edits: int, i: int = 0, j: int = 0) -> list[Way]:
    """With exactly so many edits, none of which touches another's letters. From meant[i:] to typed[j:]."""
    if not edits:
        return [()] if meant[i:] == typed[j:] else []
    found: list[Way] = []
    longer, rest = len(typed) - j - (len(meant) - i), edits - 1
    while True:
        before, x, y = meant[i - 1] if i else BEGINNING, meant[i : i + 1], typed[j : j + 1]
        if y and abs(longer - 1) <= rest:
            found += [((INS, before, y, i), *way) for way in ways(meant, typed, rest, i, j + 1)]
        if x and abs(longer + 1) <= rest:
            found += [((DEL, before, x, i), *way) for way in ways(meant, typed, rest, i + 1, j)]
        if x != y or not x:  # Past a difference, an edit would come too late.
            break
        i, j = i + 1, j + 1
    if x and y and abs(longer) <= rest:
        found += [((SUB, x, y, i), *way) for way in ways(meant, typed, rest, i + 1, j + 1)]
        if meant[i : i + 2] == x + y and typed[j : j + 2] == y + x:
            found += [((TRANS, x, y, i), *way) for way in ways(meant, typed, rest, i + 2, j + 2)]
    return found


@lru_cache(8192)  # Each drawing of a ranking asks again for all its candidates.
def distance(meant: str, typed: str) -> int:
    """The fewest edits, none of which touches another's letters."""
    if meant == typed:
        return 0
    rows = [list(range(len(typed) + 1))]
    for i, x in enumerate(meant):
        above, row = rows[i], [i + 1]
        for j, y in enumerate(typed):
            fewest = min(above[j] + (x != y), above[j + 1] + 1, row[j] + 1)
            is_swap = i and j and x == typed[j - 1] and y == meant[i - 1]
            row.append(min(fewest, rows[i - 1][j - 1] + 1) if is_swap else fewest)
        rows.append(row)
    return rows[-1][-1]


def cells_of(way: Way) -> list[Cell]:
    return [Cell(kind, x, y) for kind, x, y, _ in way]


def aligned(meant: str, way: Way) -> list[tuple[str, str, int | None]]:
    """Letter by letter: what was meant, what was typed, and the kind of edit there, if any."""
    columns: list[tuple[str, str, int | None]] = []
    done = 0
    for kind, x, y, place in way:
        columns += [(letter, letter, None) for letter in meant[done:place]]
        pairs = ([(x, y)], [("", y)], [(y, "")], [(x, y), (y, x)])[kind]
        columns += [(above, below, kind) for above, below in pairs]
        done = place + (1, 0, 1, 2)[kind]
    return columns + [(letter, letter, None) for letter in meant[done:]]


def edit_table(meant: Sequence[str], typed: Sequence[str]) -> Array:
    """A row for each way to make a pair's one edit: the pair, kind, x, y, and how many ways it has."""
    rows = []
    for pair, (right, wrong) in enumerate(zip(meant, typed, strict=True)):
        found = ways(right, wrong, 1)
        rows += [(pair, kind, ord(x), ord(y), len(found)) for ((kind, x, y, _),) in found]
    return np.array(rows, np.int32).reshape(-1, 5)
