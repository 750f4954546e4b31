"""T reaches the box for the input, and no letter after it is taken for a command."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.session import jobs
from tests.gui.effort import THOROUGH
from tests.gui.lecturer import EXAMPLES, FIRST_EXAMPLES

CORPORA = {  # with no input
    "spelling": {"words": "cat 5\nbat 3"},
    "parsing": {"data": "S -> 'a' [1.0]"},
    "tagging": {"training": "a/A ./P"},
    "translation": {"data": "das haus\tthe house"},
    "speech": {"lexicon": "cat k ae t"},
    "sentiment": {"training": "pos\tgood\nneg\tbad"},
}
SCENES = EXAMPLES if THOROUGH else FIRST_EXAMPLES


def type_after_t(lecturer, text):
    """Each key goes to whatever has the focus by then."""
    lecturer.press("T")
    for letter in text:
        QTest.keyClicks(QApplication.focusWidget(), letter)


def assert_arrives(lecturer, text):
    lecturer.qtbot.waitUntil(lambda: not lecturer.session.pending, timeout=60_000)
    lecturer.qtbot.waitUntil(lambda: text in lecturer.session.run.input_text.split("\n"), timeout=20_000)
    field = QApplication.focusWidget()
    box = next(target for target in lecturer.tab.stage.picture.targets if target.is_input)
    assert (field.text(), field.isVisible(), lecturer.workspace.screen.overlay_page) == (text, True, None)
    assert box.rect.contains(*field.geometry().center().toTuple())
    lecturer.press("Esc")


@pytest.mark.parametrize(("topic", "title"), [scene for scene in SCENES if scene[0] in CORPORA])
def test_from_every_view(lecturer, topic, title):
    lecturer.open_example(topic, title, whole=False)
    before = lecturer.session.document
    for view in lecturer.tab.panel.offered_views():
        lecturer.session.open(before)
        lecturer.settle()
        lecturer.session.display(view=view)
        type_after_t(lecturer, "b")
        assert_arrives(lecturer, "b")


@pytest.mark.parametrize("keys", ["P R", "C", "H", "Ctrl+E", "Ctrl+L Esc", "B", "O", "?", "F5", "F5 C"])
def test_whatever_is_open(lecturer, keys):
    lecturer.open_example(*next(scene for scene in SCENES if scene[0] == "translation"))
    lecturer.press("P", "PgDown", *keys.split())
    type_after_t(lecturer, "ob v")
    assert_arrives(lecturer, "ob v")


@pytest.mark.parametrize("topic", CORPORA)
def test_after_a_corpus_with_no_input(lecturer, topic):
    lecturer.open_scene(topic, **CORPORA[topic])
    type_after_t(lecturer, "b c")
    assert_arrives(lecturer, "b c")


def test_over_a_line_too_long_for_the_box(lecturer):
    lecturer.open_scene("sentiment", **CORPORA["sentiment"], input="good " * 500)
    type_after_t(lecturer, "bad")
    assert_arrives(lecturer, "bad")


def test_while_a_corpus_is_loading(lecturer, monkeypatch):
    lecturer.workspace.tabs.choose("tagging")
    lecturer.session.display(view="score")
    monkeypatch.setattr(jobs, "is_quick_to_read", lambda *_: False)
    monkeypatch.setattr(lecturer, "settle", lambda: None)
    lecturer.open_scene("tagging", **CORPORA["tagging"], view="score", test="a/A")
    type_after_t(lecturer, "ob v")
    assert lecturer.session.coming
    assert_arrives(lecturer, "ob v")
    assert lecturer.session.scene.training == CORPORA["tagging"]["training"]
