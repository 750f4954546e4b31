"""What is said to the lecturer alone, as the lecturer's view shows it."""

from collections.abc import Sequence

from gui.frame.headline import Message, draw_message
from gui.frame.prose import LINE, draw_paragraph
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.theme import Look

PADDING, MOST_LINES = 0.8, 200
SIZES = (1.5, 1.3, 1.1)


def draw_notes(look: Look, width: float, height: float, messages: Sequence[Message]) -> Picture:
    """As large as they fit. If they do not, the picture is taller, to be scrolled."""
    u = look.unit
    for size in SIZES:
        picture, top = Picture(look, width, height), PADDING * u
        theme, left, right = picture.theme, PADDING * u, width - PADDING * u
        picture.box(picture.rect, Style(theme.card), 0.4 * u, "card")
        for message in messages:
            if message.has_maths:
                for line in filter(str.strip, message.text.splitlines()):
                    y = top + LINE * size * u / 2
                    top += draw_paragraph(
                        picture, left, y, line, right - left, theme.ink, size, most=MOST_LINES
                    )
            else:
                top += draw_message(picture, left, right, top + LINE * u / 2, message, MOST_LINES)
            top += 0.5 * u
        if top <= height:
            break
    picture.rect = picture.rect._replace(height=max(height, round(top)))
    picture.box(picture.rect, Style(theme.card), 0.4 * u, "card")
    return picture
