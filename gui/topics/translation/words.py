"""A word cut to the room that it has."""

from gui.picture.fonts import shortened
from gui.picture.picture import Picture

LONGEST_WORD = 8  # in units


def fitted(picture: Picture, text: str, width: float, size: float = 1, bold: bool = False) -> str:
    """Cut short where it must be, with a mark that no clipping leaves."""
    short = shortened(text, picture.font(size, bold), width)
    return text if short == text else short[:-1] + ".."
