"""Text with TeX in it, as its author typed it: slides, titles and notes."""

from core.slides.blocks import Span
from core.slides.formulas import with_formulas
from gui.picture.fonts import BOLD, PLAIN, advance, baseline, wrapped
from gui.picture.picture import Picture
from gui.picture.prose.lines import broken
from gui.picture.prose.piece import Pen, Piece, glyphs
from gui.picture.theme import Colour

LONGEST = 2_000  # characters


def prose_lines(
    picture: Picture,
    text: str,
    width: float,
    most: int = 1,
    colour: Colour = 0,
    *,
    size: float = 1,
    bold: bool = False,
) -> list[Piece]:
    """A title or a note with $...$ in it, in at most so many lines; the last is cut short if it must be."""
    face, parts = BOLD if bold else PLAIN, with_formulas(" ".join(text[:LONGEST].split()))
    pen = Pen(picture.look.pixels(size), picture.look.pixels(), colour or picture.theme.ink, picture.theme)
    if all(isinstance(part, str) for part in parts):
        plain = "".join(map(str, parts))
        return [glyphs(line, pen, face) for line in wrapped(plain, pen.font(face), width, most)]
    inline = tuple(Span(part, face) if isinstance(part, str) else part for part in parts)
    lines = broken(inline, pen, width)
    if len(lines) > most:
        lines = broken(inline, pen, width - advance("…", pen.font(face)))[:most]
        lines[-1].append(glyphs("…", pen, face))
    return lines


def draw_prose(
    picture: Picture,
    x: float,
    y: float,
    text: str,
    width: float,
    colour: Colour = 0,
    *,
    size: float = 1,
    bold: bool = False,
) -> float:
    """One line, centred on y as `Picture.text` is. Gives its width."""
    (line,) = prose_lines(picture, text, width, 1, colour, size=size, bold=bold)
    line.draw(picture, x, baseline(y, picture.look.pixels(size)))
    return line.width
