"""A word cut to the room that it has."""

from gui.picture.fonts import cut_on_purpose, shortened
from gui.picture.picture import Picture

LONGEST_WORD = 8  # in units


def abridged(picture: Picture, text: str, width: float, size: float = 1, bold: bool = False) -> str:
    short = shortened(text, picture.font(size, bold), width)
    return text if short == text else cut_on_purpose(short)
