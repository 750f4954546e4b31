"""What a topic's exercise is made of. A plain string is always text, and never markup."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.base.rows import Array
from core.base.tree import Tree
from core.explain.formula import Quantity


class Math(NamedTuple):
    """A cell or a heading that is a formula."""

    markup: str  # in the notation of core/explain/notation.py


class Answer(NamedTuple):
    """A blank whose answer is in words."""

    text: str
    label: str = ""  # what it answers, in the table for marking


Cell = str | Math | Quantity | Answer


class Table(NamedTuple):
    """Rows of cells under headings. In a question, it is filled in row by row."""

    head: Sequence[str | Math]
    rows: Sequence[Sequence[Cell]]

    def cells(self) -> Iterator[Cell]:
        """An answer in words is labelled by its row."""
        for row in self.rows:
            for cell in row:
                yield (
                    Answer(cell.text, row[0])
                    if isinstance(cell, Answer) and isinstance(row[0], str)
                    else cell
                )


class Values(NamedTuple):
    """Numbers that are each printed as symbol = value."""

    quantities: Sequence[Quantity]

    def cells(self) -> Iterator[Cell]:
        return iter(self.quantities)


class Reasons(NamedTuple):
    """Lines for a few sentences."""

    answer: Answer

    def cells(self) -> Iterator[Cell]:
        yield self.answer


class Node(NamedTuple):
    """A state at one time."""

    name: str
    value: Quantity
    sources: Sequence[int] = ()  # places in the column before
    best: int | None = None  # of those, the back pointer


class Trellis(NamedTuple):
    """A column of nodes for each symbol. It is filled in column by column."""

    heads: Sequence[tuple[str, str]]  # the time, and the symbol
    columns: Sequence[Sequence[Node]]
    is_backward: bool = False

    def cells(self) -> Iterator[Cell]:
        return (node.value for column in self.columns[:: -1 if self.is_backward else 1] for node in column)


class Chart(NamedTuple):
    """CKY's triangle."""

    words: Sequence[str]
    entries: Sequence[tuple[int, int, str, Quantity]]  # start, end, symbol and value, in the order of filling

    def cells(self) -> Iterator[Cell]:
        return (value for *_, value in self.entries)


class Plot(NamedTuple):
    """A figure of points, with the means or lines that are fitted to them."""

    points: Array  # (n, 2), numbered from 1
    letter: str  # of the shapes
    shapes: Array  # means (k, 2), or lines (k, 2, 2)


class Diagram(NamedTuple):
    """A figure of a machine's states and arcs."""

    states: Sequence[str]
    arcs: Sequence[tuple[int, int, str, Quantity]]  # from, to, what it writes, and its probability


class Trees(NamedTuple):
    """A figure of parse trees, each with its name."""

    named: Sequence[tuple[Math, Tree]]


Figure = Plot | Diagram | Trees
Part = Table | Values | Reasons | Trellis | Chart | Figure


class Section:
    """Something given, or a question. Without `formulas`, a question shows those of its first blanks."""

    def __init__(self, text: str, *parts: Part, formulas: Sequence[str] = ()) -> None:
        self.text, self.parts, self.formulas = text, parts, formulas

    def cells(self) -> Iterator[Cell]:
        return (cell for part in self.parts if not isinstance(part, Figure) for cell in part.cells())

    def quantities(self) -> list[Quantity]:
        return [cell for cell in self.cells() if isinstance(cell, Quantity)]


class Subject(NamedTuple):
    """What an exercise is on, and the views that show that. "" is the topic's first view."""

    text: str
    views: Sequence[str]


@dataclass(frozen=True)
class Exercise:
    """What is given and what is asked. A question's numbers are blanks, unless they have no derivation."""

    given: Sequence[Section]
    questions: Sequence[Section]
    cut: str = ""  # what was left out of the scene, to make it fit for hand work
    subject: Subject | None = None
    understanding: Section | None = None  # a last question, on what the numbers mean
