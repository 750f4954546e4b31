"""Which points a cloud draws, against a count of them one by one."""

import numpy as np
import pytest

from core.lessons.document import Document, Origin
from core.topics.points.projection import Projection
from gui.picture import pausing
from gui.picture.marks import Image
from gui.picture.rect import Rect
from gui.topics.points import board, cloud
from gui.topics.points.viewport import BoardAxes

PLANE = Projection(np.eye(2), np.zeros(2), ("x", "y"))


@pytest.mark.parametrize("count", [50, 3_000], ids=["each a dot", "merged"])
@pytest.mark.parametrize("strays", [[], [[-0.01, 5]], [[5, 10.01]], [[1e30, -1e30]]])
def test_every_pixel_with_a_point_is_drawn_and_strays_are_noticed(qapp, monkeypatch, count, strays):
    monkeypatch.setattr(cloud, "MOST_DOTS", 100)
    monkeypatch.setattr(cloud, "BLOCK", 64)
    points = np.random.default_rng(count).uniform(0, 10, (count, 2))
    axes = BoardAxes(Rect(7, 3, 40, 30), (0, 10), (0, 10), PLANE)
    drawn = cloud.Cloud(np.vstack([points, *strays]), axes, unit=1, density=1)
    drawn.lay_out()
    pixels = [tuple(pixel) for pixel in np.floor(axes.to_screen(points)).tolist()]
    latest = dict(zip(pixels, range(count), strict=True))
    assert drawn.indices.tolist() == (list(range(count)) if count == 50 else sorted(latest.values()))
    assert drawn.is_cropped == bool(strays)
    assert np.count_nonzero(drawn.coloured(np.zeros(len(drawn.indices), np.uint32)).values) == len(latest)


def test_a_dot_takes_its_colour_from_a_dot_in_its_own_patch(qapp, monkeypatch):
    monkeypatch.setattr(cloud, "MOST_DOTS", 100)
    points = np.random.default_rng(0).uniform(0, 10, (9_000, 2))
    axes = BoardAxes(Rect(0, 0, 40, 30), (0, 10), (0, 10), PLANE)
    drawn = cloud.Cloud(points, axes, unit=1, density=1)
    drawn.lay_out()
    chosen, own = drawn.stand_ins(150)
    assert len(chosen) == 14 * 10
    assert (axes.to_screen(chosen[own]) // 3 == axes.to_screen(points[drawn.indices]) // 3).all()
    assert drawn.stand_ins(1_200)[0].tolist() == points[drawn.indices].tolist()


def test_a_vast_cloud_is_laid_out_over_several_turns_but_not_while_zooming(lecturer, monkeypatch):
    def pixels():
        return lecturer.tab.stage.picture.marks[Image, "cloud"].mark.pixels.values

    keys = {"data": "1 1\n2 1\n5 5\n6 5", "step": "E1"}
    lecturer.open_scene("points", **keys)
    at_once = pixels()
    monkeypatch.setattr(board, "VAST", 3)
    monkeypatch.setattr(pausing, "SECONDS", 0)
    lecturer.session.open(Document(lecturer.session.scene, Origin("Again")))
    assert lecturer.tab.frame.unfinished
    lecturer.qtbot.waitUntil(lambda: not lecturer.tab.frame.unfinished)
    assert (pixels() == at_once).all()
    lecturer.wheel(lecturer.target("The plane").rect.centre, 1)
    assert (pixels() != at_once).any()
