"""No text is small, clipped, overlapping or faint, beyond the examples."""

import pytest

from gui.frame.overlays import ABOUT, KEYS
from gui.frame.overview import ARGMAX, EM
from gui.picture.theme import CONTRAST, DARK, LIGHT, contrast
from tests.gui.checks import faults, present


@pytest.mark.parametrize(
    ("topic", "title", "k"), [("coins", "Three coins, sixty trials", 5), ("points", "Old Faithful", 20)]
)
def test_the_most_components(lecturer, topic, title, k):
    lecturer.open_example(topic, title)
    lecturer.session.restart(k=k, iterations=3)
    lecturer.settle()
    present(lecturer, 1024, 768)
    for _ in range(3):
        lecturer.settle()
        assert list(faults(lecturer.window)) == []
        lecturer.press("PgDown")


@pytest.mark.parametrize("page", [KEYS, ABOUT, EM, ARGMAX])
def test_the_overlays(lecturer, page):
    lecturer.settle()  # A line of progress ends in an ellipsis, which `faults` takes for a cut.
    present(lecturer, 1024, 768)
    lecturer.workspace.screen.toggle_overlay(page)
    assert list(faults(lecturer.window)) == []


def test_the_check_finds_faults(lecturer):
    picture = lecturer.tab.stage.picture
    picture.text(5, 5, "tiny", size=0.5)
    picture.text(5, 5, "on top")
    assert {"small", "clipped", "overlaps"} <= set(" ".join(faults(lecturer.window)).split())


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_text_colours_have_contrast(theme):
    for colour in (theme.ink, theme.muted, theme.notice, theme.alert, *theme.inks):
        assert min(contrast(colour, ground) for ground in (theme.paper, theme.card, theme.lit)) >= CONTRAST
    assert len(set(theme.fills[:20])) == 20
