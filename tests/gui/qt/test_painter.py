import numpy as np
import pytest
from pyqtgraph.functions import ndarray_to_qimage
from PySide6.QtGui import QImage, QPainter

from gui.picture.fonts import MATH, Font
from gui.picture.marks import Path, Style, Text
from gui.qt.painter import paint_mark


@pytest.mark.parametrize(
    ("text", "font"), [("Hx", Font(40)), ("H × 1", Font(40)), ("S → NP", Font(40)), ("𝑃", Font(40, MATH))]
)
def test_text_is_painted_where_its_bounds_say(qapp, text, font):
    pixels, mark = np.zeros((300, 300), np.uint32), Text(20, 150, text, font, 0xFF000000)
    image = ndarray_to_qimage(pixels, QImage.Format.Format_ARGB32)
    with QPainter(image) as painter:
        paint_mark(painter, mark)
    rows = np.flatnonzero(pixels.any(axis=1))
    assert (rows[0], rows[-1]) == pytest.approx((mark.bounds.y, mark.bounds.bottom), abs=2.5)


def test_a_scribble_covers_what_the_joined_line_would(qapp, monkeypatch):
    points = np.column_stack([np.linspace(20, 1180, 150), np.random.default_rng(0).uniform(20, 280, 150)])

    def inked():
        pixels = np.zeros((300, 1200), np.uint32)
        image = ndarray_to_qimage(pixels, QImage.Format.Format_ARGB32)
        with QPainter(image) as painter:
            paint_mark(painter, Path(points.tobytes(), Style(stroke=0xFF000000, width=3)))
        return pixels >> 24 > 127

    apart = inked()
    monkeypatch.setattr("gui.qt.painter.MOST_JOINED", np.inf)
    joined = inked()
    assert 0 < (apart != joined).sum() < 0.05 * joined.sum()
