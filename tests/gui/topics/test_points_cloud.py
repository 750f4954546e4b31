"""Which points a cloud draws, against a count of them one by one."""

import numpy as np
import pytest

from gui.canvas.rect import Rect
from gui.topics.points import cloud
from gui.views.axes import Axes


@pytest.mark.parametrize("count", [50, 3_000], ids=["each a dot", "merged"])
@pytest.mark.parametrize("strays", [[], [[-0.01, 5]], [[5, 10.01]], [[1e30, -1e30]]])
def test_every_pixel_with_a_point_is_drawn_and_strays_are_noticed(qapp, monkeypatch, count, strays):
    monkeypatch.setattr(cloud, "MOST_DOTS", 100)
    monkeypatch.setattr(cloud, "BLOCK", 64)
    points = np.random.default_rng(count).uniform(0, 10, (count, 2))
    axes = Axes(Rect(7, 3, 40, 30), (0, 10), (0, 10))
    drawn = cloud.Cloud(np.vstack([points, *strays]), axes, unit=1, density=1)
    pixels = [tuple(pixel) for pixel in np.floor(axes.to_screen(points)).tolist()]
    latest = dict(zip(pixels, range(count), strict=True))
    assert drawn.indices.tolist() == (list(range(count)) if count == 50 else sorted(latest.values()))
    assert drawn.is_cropped == bool(strays)
    assert np.count_nonzero(drawn.coloured(np.zeros(len(drawn.indices), np.uint32)).values) == len(latest)
