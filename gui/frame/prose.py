"""Fitting text to its room: plain sentences, and titles, questions and notes that may have maths."""

from collections.abc import Sequence
from math import inf

from gui.picture.fonts import baseline, elided, wrapped
from gui.picture.picture import Picture
from gui.picture.prose import prose_lines
from gui.picture.theme import Colour

LINE = 1.35  # from one line of text to the next, in units


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def draw_fitted(
    picture: Picture,
    x: float,
    y: float,
    text: str,
    width: float,
    sizes: Sequence[float],
    colour: Colour = 0,
    bold: bool = False,
) -> None:
    """One line of plain text, at the first size that fits; else at the ordinary size, cut short."""
    size = next((size for size in sizes if picture.measure(text, size, bold) <= width), 1)
    picture.text(x, y, elided(text, picture.font(size, bold), width), colour, size=size, bold=bold)


def draw_wrapped(
    picture: Picture, x: float, y: float, text: str, width: float, colour: Colour, most: int
) -> float:
    """Plain text in at most so many lines. Gives the height."""
    lines, pitch = wrapped(text, picture.font(), width, most), LINE * picture.unit
    for number, line in enumerate(lines):
        picture.text(x, y + pitch * number, line, colour)
    return pitch * len(lines)


def fitting_size(
    picture: Picture, text: str, width: float, sizes: Sequence[float], bold: bool = False
) -> float:
    """The first size at which text with maths is one line; else the last."""
    for size in sizes:
        if prose_lines(picture, text, inf, size=size, bold=bold)[0].width <= width:
            break
    return size


def draw_paragraph(
    picture: Picture,
    x: float,
    y: float,
    text: str,
    width: float,
    colour: Colour,
    size: float = 1,
    bold: bool = False,
    most: int = 1,
) -> float:
    """A first line of plain text is centred on y. Gives the height, which a fraction adds to."""
    em, height = size * picture.unit, 0.0
    for line in prose_lines(picture, text, width, most, colour, size=size, bold=bold):
        height += max(0, line.above - 1.035 * em)
        line.draw(picture, x, baseline(y + height, em))
        height += 1.035 * em + max(0.315 * em, line.below)
    return height
