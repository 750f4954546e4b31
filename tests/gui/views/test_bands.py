import numpy as np
import pytest
from PIL import Image, ImageDraw

from gui.picture.rect import Rect
from gui.views.bands import bands

X, Y = np.meshgrid(*[np.linspace(-1, 1, 100)] * 2)


def contours(level):
    return [mark.values for mark in bands(level, [1, 2], [3, 4], Rect(0, 0, 100, 100)) if mark.style.stroke]


def test_a_ring_has_two_closed_contours():
    loops = contours(5 * np.abs(np.hypot(X, Y) - 0.6))
    for loop, radius in zip(sorted(loops, key=len), (20, 40), strict=True):
        assert np.hypot(*(loop - 50).T) == pytest.approx(radius, abs=0.1)
        assert loop[0].tolist() == loop[-1].tolist()


def test_a_contour_that_leaves_the_picture_is_closed_along_its_edge():
    (loop,) = contours(X + 1)
    assert [*loop.min(axis=0), *loop.max(axis=0)] == pytest.approx([0, 0, 50, 100])


def test_every_contour_of_noise_is_closed():
    loops = contours(np.random.default_rng(0).uniform(0, 2, (100, 100)))
    assert all(loop[0].tolist() == loop[-1].tolist() for loop in loops)


@pytest.mark.parametrize(
    "level", [4 * np.abs(np.hypot(X, Y) - 0.5), 2 + 1.9 * np.sin(5 * X) * np.cos(4 * Y), X + Y + 2]
)
def test_each_band_has_its_colour_and_no_polygon_jumps_between_contours(level):
    ground, *marks = bands(level, [1, 2, 3, 4], [9] * 4, Rect(0, 0, 990, 990))
    image = Image.new("L", (991, 991), ground.style.fill)
    for polygon in (mark for mark in marks if mark.style.fill):
        assert np.abs(np.diff(polygon.values, axis=0)).max() < 11  # A PDF viewer shows a jump as a streak.
        ImageDraw.Draw(image).polygon(polygon.values.ravel().tolist(), polygon.style.fill)
    is_plain = np.abs(level - level.round()) > 0.15
    assert (np.asarray(image)[::10, ::10] == np.minimum(level.astype(int), 3) + 1)[is_plain].all()
