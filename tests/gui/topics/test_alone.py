"""The views that leave out what a class has not been taught yet."""

import pytest

from tests.gui.lecturer import FIRST_EXAMPLES, texts

LATER = {"coins": "ln L", "liars": "ln L", "automaton": "Path", "senses": "Largest", "entropy": "Lagrange"}


@pytest.mark.parametrize("topic", LATER)
def test_the_wide_view_has_the_picture_and_nothing_beside_it(lecturer, topic):
    def is_beside():
        shown = " ".join(texts(lecturer.tab.stage.picture))
        return any(words in shown for words in (LATER[topic], "Log-likelihood"))

    lecturer.window.resize(1600, 900)
    lecturer.open_example(topic, dict(FIRST_EXAMPLES)[topic])
    assert is_beside()
    lecturer.session.display(view="wide")
    lecturer.settle()
    assert lecturer.tab.view == "wide"
    assert lecturer.numbers
    assert not is_beside()
