"""The Code view. The tour in test_examples checks each example's listings."""

import numpy as np
import pytest

from core.explain.listing import Listing
from gui.frame.code import draw_code
from gui.picture.marks import Box, Text
from gui.picture.picture import Picture
from tests.gui.checks import faults, present
from tests.gui.lecturer import shown, texts


def lit_text(lecturer):
    picture = lecturer.tab.code.picture
    marks = [mark for mark, _ in picture.marks.values()]
    bands = [mark.rect for mark in marks if isinstance(mark, Box) and mark.style.fill == picture.theme.lit]
    return "".join(m.text for m in marks if isinstance(m, Text) and any(b.contains(m.x, m.y) for b in bands))


def test_the_line_that_makes_the_clicked_number_is_lit_beside_its_values(lecturer):
    lecturer.press("C")
    lecturer.forward()
    assert lit_text(lecturer) == "responsibilities, log_evidence = bayes_rule(joint)"
    assert {"e_step", "0.449", "0.551"} <= set(texts(lecturer.tab.code.picture))
    lecturer.forward()
    assert lit_text(lecturer).startswith("heads = ")
    lecturer.click(lecturer.shown("expected_total")[0].rect.centre)
    assert lit_text(lecturer).startswith("heads_seen = ")
    lecturer.press("C")
    assert (lecturer.tab.code.display.isVisible(), lecturer.tab.stage.display.width()) == (
        False,
        lecturer.page.width(),
    )


@pytest.mark.parametrize("key", ["H", "Ctrl+E", "Ctrl+L"])
def test_it_gives_way_to_a_prediction_and_to_the_editors(lecturer, key):
    lecturer.press("C")
    assert lecturer.tab.code.display.isVisible()
    lecturer.press(key)
    assert not lecturer.tab.code.display.isVisible()


def test_on_a_narrow_projector_the_values_take_the_pictures_place(lecturer):
    lecturer.settle()
    present(lecturer, 1024, 768)
    lecturer.press("C")
    lecturer.forward()
    assert {"responsibilities", "0.449"} <= set(shown(lecturer))
    assert list(faults(lecturer.window)) == []


def test_a_large_value_is_given_by_its_size(lecturer):
    def spread(many, few):
        return many, few

    code = Picture(lecturer.tab.look, 500, 500)
    draw_code(code, None, Listing(spread, (np.zeros((3, 2000)), {"a": 0.25})), lecturer.tab.frame.numbers)
    assert {"3 × 2,000 values", "a", "0.25"} <= set(texts(code))
