import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel


@pytest.fixture
def drawer(lecturer):
    lecturer.use_bar("Edit")
    return lecturer.drawer


def errors(drawer):
    return [label.text() for label in drawer.findChildren(QLabel, "error") if label.isVisible()]


def test_a_bad_line_is_marked_and_the_last_good_picture_stays(lecturer, drawer):
    lecturer.type(drawer.data, "HHT\nTTT\nHTH")
    good = lecturer.numbers
    lecturer.press("Up")
    QTest.keyClicks(drawer.data, "x")
    lecturer.qtbot.waitUntil(lambda: bool(errors(drawer)))
    assert errors(drawer)[0].startswith("Line 2: ")
    (mark,) = drawer.data.extraSelections()
    assert mark.cursor.blockNumber() == 1
    line = drawer.data.cursorRect(mark.cursor)
    assert -3 <= drawer.data.message.y() - line.bottom() - line.height() < 10  # It hides no later line.
    assert lecturer.numbers == good
    lecturer.press("Backspace", "H", "PgDown")
    assert errors(drawer) == []
    assert lecturer.rows.values.tolist() == ["HHT", "TTTH", "HTH"]


def test_text_with_an_error_outlasts_a_step_but_not_another_scene(lecturer, drawer):
    lecturer.type(drawer.data, "HHT\nTxT\nHTH")
    lecturer.forward()
    assert drawer.data.toPlainText() == "HHT\nTxT\nHTH"
    assert errors(drawer)
    lecturer.open_example("coins", "One coin")
    assert (drawer.data.toPlainText(), errors(drawer)) == ("HHTHHHTHTH", [])


def test_a_bad_setting_says_why_and_changes_nothing(lecturer, drawer):
    before = lecturer.numbers
    for label, text, cause in [
        ("Heads", "0.5", "takes 2 numbers"),
        ("Heads", "nan 0.5", "not a number"),
        ("Seed", "-1", "whole number"),
        ("Their heads", "7", "from 0 to 1"),
    ]:
        lecturer.type(lecturer.field(label), text)
        assert any(cause in error for error in errors(drawer))
        assert lecturer.numbers == before
    assert not lecturer.session.can_undo


@pytest.mark.parametrize("text", ["0,7 0,25", "0,7; 0,25", "0.7,0.25", "0.7, 0.25"])
def test_a_comma_parts_numbers_or_is_their_decimal_mark(lecturer, drawer, text):
    lecturer.type(lecturer.field("Heads"), text)
    assert (lecturer.param("heads"), errors(drawer)) == ([0.7, 0.25], [])


def test_commas_part_numbers_if_that_gives_as_many_as_are_wanted(lecturer):
    lecturer.open_scene("points", data="0,0\n1,5\n4,2\n6,3", model="lines", k=1)
    lecturer.use_bar("Edit")
    (line,) = (each for each in lecturer.drawer.controls if each.accessibleName() == "Lines 1")
    lecturer.type(line, "1,2 3,4")
    assert lecturer.param("lines") == [[[1, 2], [3, 4]]]


def test_the_error_of_a_field_at_the_drawers_foot_is_scrolled_into_view(lecturer, drawer):
    field = lecturer.field("Restarts")
    drawer.ensureWidgetVisible(field, 0, 0)
    lecturer.type(field, "x")
    (label,) = (label for label in drawer.findChildren(QLabel, "error") if label.isVisible())
    QApplication.processEvents()
    lecturer.qtbot.waitUntil(lambda: label.visibleRegion().boundingRect() == label.rect())


def test_a_spell_of_typing_is_one_undo_entry_and_spares_the_other_values(lecturer, drawer):
    lecturer.forward(2)
    before, heads = lecturer.numbers, lecturer.field("Heads")
    second = lecturer.param("heads")[1]
    lecturer.type(heads, f"1/4 {heads.text().split()[1]}")
    assert lecturer.param("heads") == [0.25, second]
    lecturer.press("Esc", "Ctrl+Z")
    assert lecturer.numbers == before
    assert heads.text().startswith("0.713")
    assert not lecturer.session.can_undo


def test_play_waits_for_the_typist(lecturer, drawer):
    lecturer.press("Space")
    heads = lecturer.field("Heads")
    lecturer.type(heads, "0.9 0.")
    lecturer.tick()
    QTest.keyClicks(heads, "25")
    assert (lecturer.step, lecturer.param("heads")) == ("E1", [0.9, 0.25])
    drawer._hold.timeout.emit()
    lecturer.tick()
    assert lecturer.step == "M1"


def test_the_cursor_keeps_its_line_when_a_step_rewrites_the_data(lecturer, drawer):
    lecturer.forward(2)
    lecturer.type(drawer.data, "hh\ntt")
    lecturer.forward()
    lecturer.press("H", "PgDown")
    assert lecturer.rows.values.tolist() == ["HH", "TTH"]


def test_another_scenes_data_is_shown_from_its_first_line(lecturer, drawer):
    lecturer.open_scene("coins", data="HT\n" * 40)
    QTest.keySequence(drawer.data, "Ctrl+End")
    assert drawer.data.verticalScrollBar().value() > 0
    lecturer.open_scene("coins", data="HH\n" * 40)
    assert (drawer.data.verticalScrollBar().value(), drawer.data.textCursor().position()) == (0, 0)


def test_choosing_what_is_chosen_keeps_the_run(lecturer, drawer):
    lecturer.forward(2)
    before = lecturer.numbers
    lecturer.push(lecturer.field("Coins"))
    lecturer.choose("2")
    assert lecturer.numbers == before
    lecturer.push(lecturer.field("Coins"))
    lecturer.choose("3")
    assert (lecturer.step, len(lecturer.param("heads"))) == ("start", 3)


def test_large_data_is_a_read_only_preview(lecturer, drawer):
    lecturer.open_scene("coins", data="HT\nHH\n" * 2000, iterations=1)
    assert drawer.data.isReadOnly()
    assert "4,000 trials" in drawer.caption.text()
    assert drawer.data.blockCount() < 1000


def test_a_covariance_is_typed_as_three_numbers_and_leaves_the_others_exact(lecturer):
    lecturer.open_example("points", "Three blobs")
    lecturer.forward(2)
    before = lecturer.param("covariances")
    lecturer.press("Ctrl+E")
    lecturer.type(lecturer.field("Covariances 2"), "2 0.5 1")
    assert lecturer.param("covariances") == [before[0], [[2, 0.5], [0.5, 1]], before[2]]


def test_k_can_be_typed_with_two_digits(lecturer):
    lecturer.press("Ctrl+2", "Ctrl+E")
    field = lecturer.field("k")
    field.setFocus()
    field.selectAll()
    lecturer.press("1", "5", "Return")
    assert len(lecturer.param("weights")) == 15
    assert field.hasFocus()


def test_a_value_that_ends_in_an_error_leaves_the_scene_as_it_was(lecturer):
    lecturer.press("Ctrl+2", "Ctrl+E")
    before = lecturer.session.document.scene
    lecturer.type(lecturer.field("Means 1"), "3 4x")
    assert lecturer.param("means")[0] == [3, 4]
    lecturer.press("Return")
    assert lecturer.session.document.scene == before
    assert "'4x' is not a number" in lecturer.headline


def test_an_error_keeps_clear_of_the_scroll_bar_and_does_not_move_with_it(lecturer, drawer):
    widths = []
    lecturer.qtbot.waitUntil(drawer.verticalScrollBar().isVisible)
    for lines in (1, 40):
        lecturer.type(drawer.data, "HT\n" * lines + "Hx")
        lecturer.qtbot.waitUntil(
            lambda lines=lines: drawer.data.verticalScrollBar().isVisible() == (lines > 1)
        )
        widths.append(drawer.data.message.width())
    assert widths[0] == widths[1]
    assert drawer.data.message.geometry().right() <= drawer.data.viewport().geometry().right()
