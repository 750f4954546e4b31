"""A slide as it has been read: a flat list of blocks, each with the step that reveals it."""

from dataclasses import dataclass
from typing import NamedTuple

from core.base.errors import InputError
from core.slides.maths import Group


class Span(NamedTuple):
    """Text in one face. A newline in it breaks the line."""

    text: str
    face: str = "plain"


Inline = tuple[Span | Group, ...]


class Paragraph(NamedTuple):
    """Running text, or a heading."""

    parts: Inline
    heading: int = 0  # its level, from 1


class Table(NamedTuple):
    """A table, whose first row is the header."""

    rows: tuple[tuple[Inline, ...], ...]
    aligns: tuple[float, ...]  # of each column: 0 is left and 1 is right


class Code(NamedTuple):
    """Lines to show as they were typed."""

    lines: tuple[str, ...]


class NamedImage(NamedTuple):
    """An image that a slide asks for."""

    name: str
    description: str
    line: int


class Images(NamedTuple):
    """Images side by side."""

    images: tuple[NamedImage, ...]


Content = Paragraph | Table | Code | Images | Group  # A group is a displayed formula.


@dataclass(frozen=True)
class Block:
    """Something that takes a slide's whole width."""

    content: Content
    step: int
    depth: int = 0  # of the lists that it is in
    marker: str = ""  # if it begins an item: its number, or "-"
    quote: int = 0  # which quotation it is in, from 1


@dataclass(frozen=True, eq=False)
class Slide:
    """All that a slide's text says."""

    blocks: tuple[Block, ...]
    steps: int
    problems: tuple[InputError, ...]

    @property
    def images(self) -> list[NamedImage]:
        return [each for b in self.blocks if isinstance(b.content, Images) for each in b.content.images]
