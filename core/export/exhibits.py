"""What a step has to show, apart from any format. A plain string is always text, never markup."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.base.tree import Tree
from core.explain.formula import Quantity


@dataclass(frozen=True)
class Math:
    """A cell or a heading that is a formula."""

    markup: str  # in the notation of core/explain/notation.py


Cell = str | Math | Quantity | float | None
Point = tuple[float, float]
PARAMETERS = "parameters"  # in `covers`: LaTeX needs no list of the model's parameters besides


class Table(NamedTuple):
    """A titled table of text, formulas and numbers, for any format to write."""

    title: str
    headings: Sequence[Cell]
    rows: Iterable[Sequence[Cell]]  # read once, and only as far as a format has room
    length: int
    keys: int = 1  # how many of the first columns say which row it is
    covers: tuple[str, ...] = ()  # the quantities that it has in full, which need no other table
    as_on_stage: bool = False  # it has only the numbers that the stage shows


def table(title: str, headings: Sequence[Cell], rows: Sequence[Sequence[Cell]], keys: int = 1) -> Table:
    return Table(title, headings, rows, len(rows), keys)


class NotedTree(NamedTuple):
    """A parse tree, with a number beside some nodes and a box around the marked ones."""

    tree: Tree
    notes: Sequence[Quantity | None]  # for each node
    marked: frozenset[int] = frozenset()


class Label(NamedTuple):
    """What an edge writes, with its probability and its expected count."""

    symbol: str
    chance: Quantity | None
    expected: Quantity | None


class Edge(NamedTuple):
    """An arrow of a state diagram, with its labels."""

    source: int | None  # None is outside the machine
    target: int | None
    curve: Sequence[Point]  # the four points of a Bézier curve
    labels: Sequence[Label]
    labels_at: Point
    leader: bool = False  # it only points to a table


class Machine(NamedTuple):
    """A state diagram as it is laid out on the stage. Lengths are in ems, and y runs up."""

    title: str
    states: Sequence[tuple[str, Point]]
    radius: float
    edges: Sequence[Edge]


Exhibit = Table | NotedTree | Machine
