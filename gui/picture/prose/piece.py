"""What text and formulas are laid out in: pieces, which hold marks and other pieces."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from core.slides.maths import Mode
from gui.picture.fonts import MATH, PLAIN, Font, advance, ink
from gui.picture.marks import Box, Mark, Style, Text, shifted
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.picture.theme import Colour, Theme
from gui.picture.typeset import SCRIPT


@dataclass(frozen=True)
class Pen:
    """The size and colour of what is being written."""

    size: float  # of an em, in pixels
    least: float  # Scripts are no smaller.
    colour: Colour
    theme: Theme
    mode: Mode = "text"

    def font(self, face: str = PLAIN) -> Font:
        return Font(max(1, round(self.size)), face)

    def scaled(self, factor: float) -> "Pen":
        return replace(self, size=max(factor * self.size, min(self.least, self.size)))

    @property
    def script(self) -> "Pen":
        return replace(self.scaled(0.8 if self.mode == "script" else SCRIPT), mode="script")

    @property
    def thickness(self) -> int:
        """Of a rule."""
        return max(1, round(0.055 * self.size))


@dataclass
class Piece:
    """A box of marks and smaller pieces. Coordinates are from the start of its baseline, and y runs down."""

    width: float = 0
    above: float = 0
    below: float = 0
    marks: list[Mark] = field(default_factory=list)
    parts: list[tuple[float, float, int, "Piece"]] = field(default_factory=list)
    lean: float = 0  # how far the top of an italic letter reaches past its foot

    @property
    def height(self) -> float:
        return self.above + self.below

    def place(self, part: "Piece", x: float = 0, y: float = 0, delay: int = 0) -> "Piece":
        """It is revealed `delay` steps after this piece."""
        self.parts.append((x, y, delay, part))
        self.width = max(self.width, x + part.width)
        self.above, self.below = max(self.above, part.above - y), max(self.below, part.below + y)
        return self

    def append(self, part: "Piece", gap: float = 0) -> "Piece":
        x = self.width + gap
        self.place(part, x).width = x + part.width
        return self

    def placed(self, x: float, y: float, step: int = 0) -> Iterator[tuple[int, Mark]]:
        """Each mark where it falls, with the step that reveals it."""
        for mark in self.marks:
            yield step, shifted(mark, x, round(y) if isinstance(mark, Text) else y)
        for right, down, delay, part in self.parts:
            yield from part.placed(x + right, y + down, step + delay)

    def draw(self, picture: Picture, x: float, baseline: float) -> None:
        for _, mark in self.placed(x, baseline):
            picture.add(mark)


def glyphs(text: str, pen: Pen, face: str = MATH) -> Piece:
    """The face "lacking" is plain, in the colour of an error."""
    font, colour = (pen.font(), pen.theme.alert) if face == "lacking" else (pen.font(face), pen.colour)
    if not text.strip():
        return Piece(advance(text, font))
    if text[0] == " ":  # A host would count the blank as ink.
        words = text.lstrip(" ")
        return Piece(advance(text.removesuffix(words), font)).append(glyphs(words, pen, face))
    width = advance(text, font)
    left, top, right, bottom = ink(text, font)
    shift, lean = (max(0, -left), max(0, right - width)) if face == MATH else (0, 0)
    return Piece(shift + width + lean, -top, bottom, [Text(shift, 0, text, font, colour)], lean=lean)


def bar(width: float, height: float, colour: Colour) -> Piece:
    """A rectangle that stands on the baseline."""
    return Piece(width, height, 0, [Box(Rect(0, -height, width, height), Style(colour))])
