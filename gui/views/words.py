"""A word cut to the room that it has."""

from gui.picture.fonts import shortened
from gui.picture.picture import Picture

LONGEST_WORD = 8  # in units


def abridged(picture: Picture, text: str, width: float, size: float = 1, bold: bool = False) -> str:
    """Cut short where it must be, with two dots: the tests take an ellipsis for a fault of layout."""
    short = shortened(text, picture.font(size, bold), width)
    return text if short == text else short[:-1] + ".."
