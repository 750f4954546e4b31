"""Paints a curve as an arrow."""

from collections.abc import Hashable

import numpy as np

from core.base.rows import Array
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.theme import Colour
from gui.views.diagram.shapes import direction, distances_along, head_size

NOTCH = 0.8  # how far behind the tip the head's back is at its middle, as a share of the head's length


def draw_arrow(
    picture: Picture, curve: Array, width: float, colour: Colour, key: Hashable, dashed: bool = False
) -> None:
    """The tip is the curve's last point. The numbers of points never change, so that arrows can glide."""
    points = curve[:, 0] + 1j * curve[:, 1]
    travelled = distances_along(points)
    total, tip = travelled[-1], points[-1]
    length, half_width = (picture.unit * size for size in head_size(width / picture.unit))
    neck = max(total - NOTCH * length, 0)
    backwards = direction(np.interp(neck, travelled, points) - tip)
    barb = complex(length, half_width)
    head = tip + backwards * np.array([0, barb, NOTCH * length, barb.conjugate()])
    # Qt's square cap reaches half a width beyond each end of a stroke.
    first, last = min(width / 2, neck), min(neck + 0.1 * length - width / 2, total)
    stroke = np.interp(np.linspace(first, max(first, last), len(points)), travelled, points)
    for part, line, style in (
        ("stroke", stroke, Style(0, colour, width, dashed)),
        ("head", head, Style(colour)),
    ):
        picture.line(np.column_stack([line.real, line.imag]), style, (key, part))
