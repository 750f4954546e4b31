"""Drawing larger where there is room."""

import pytest

from gui.picture.picture import Picture
from gui.picture.theme import Look
from gui.views.enlarging import enlarged


@pytest.mark.parametrize(
    ("width", "height", "unit"), [(10, 10, 28), (40, 10, 24), (10, 22, 22), (99, 10, 20)]
)
def test_the_unit_grows_as_far_as_both_sides_allow_and_never_shrinks(width, height, unit):
    picture = Picture(Look(unit=20), 1000, 500)
    with enlarged(picture, picture.rect, width, height):
        assert picture.font().pixels == unit
    assert picture.font().pixels == picture.unit == 20
