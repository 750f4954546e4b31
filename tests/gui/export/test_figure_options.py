from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from gui.qt.export.figure_dialog import FigureDialog
from main import main

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def export(qapp, tmp_path):
    def export(words, name="figure.svg"):
        topic, *more = words.split()
        assert main(["export", topic, str(tmp_path / name), *more]) == 0
        return tmp_path / name

    return export


def elements(path, tag):
    return list(ElementTree.parse(path).getroot().iter(SVG + tag))


def texts(path):
    return [element.text for element in elements(path, "text")]


def test_the_tree_alone_with_its_label_and_formula(export):
    words = "parsing --step start/input/1/product"
    whole, alone = set(texts(export(words))), set(texts(export(f"{words} --only tree")))
    assert {"gunman", "NP"} <= alone < whole
    assert "How it differs" in whole - alone
    assert {"Posterior", "Why 0.75?"} <= set(texts(export(f"{words} --only tree --label --formula"))) - alone


def test_a_part_inside_another_can_be_left_out(export):
    def lines(more):
        return len(elements(export(f"points --step M2 --only board {more}"), "polyline"))

    assert lines("") - lines("--without trails") == 3  # one for each component


def test_panels_are_lettered_and_have_the_same_axes(export):
    figure = export("points --steps start,M1,M5 --columns 1 --label --only board,progress --without names")
    panels = " ".join(texts(figure)).split("(")[1:]
    assert [panel[:11] for panel in panels][1:] == ["b) M-step 1", "c) M-step 5"]
    ticks = [(e.text, e.get("x")) for e in elements(figure, "text") if e.text.lstrip("−").isdecimal()]
    assert len(ticks) > 30
    assert ticks == 3 * ticks[: len(ticks) // 3]


def test_a_size_is_exact(export):
    assert Image.open(BytesIO(export("coins --size 640x480", "a.png").read_bytes())).size == (640, 480)
    assert Image.open(BytesIO(export("coins --size 3x2in", "a.png").read_bytes())).size == (900, 600)
    assert b"/MediaBox [0 0 360.000000 216.000000]" in export("coins --size 5x3in", "a.pdf").read_bytes()
    root = ElementTree.parse(export("points --only board --size 1:1")).getroot()
    assert root.get("width") == root.get("height")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("a.svg --size wide", "such as 4:3"),
        ("a.svg --size 0:0", "at most 5 times"),
        ("a.png --size 90000x90000", "to 8000 px"),
        ("a.svg --only tree", "this view has surface"),
        ("a.svg --only trials --without trials", "nothing is left"),
        ("a.svg --steps E1,M9999", "the run ends at"),
        (f"a.svg --steps {'E1,' * 13}", "at most 12"),
        ("a.csv --label", "no use for this"),
    ],
)
def test_what_cannot_be_done_is_refused(qapp, tmp_path, capsys, words, cause):
    name, *more = words.split()
    assert main(["export", "coins", str(tmp_path / name), *more]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / name).exists()


def test_the_dialog_previews_what_it_saves(lecturer, qtbot, tmp_path, monkeypatch):
    def preview():
        qtbot.waitUntil(lambda: not dialog.settling.isActive())
        return dialog.preview.image

    def tick(ticks, label):
        ticks.setCurrentItem(ticks.findItems(label, Qt.MatchFlag.MatchExactly)[0])
        qtbot.keyClick(ticks, Qt.Key.Key_Space)

    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "a.svg"), ""))
    lecturer.press("PgDown", "Ctrl+Shift+E")
    dialog = lecturer.window.findChild(FigureDialog)
    whole = preview()
    dialog.shape.lineEdit().selectAll()
    qtbot.keyClicks(dialog.shape, "2:")
    assert preview().isNull()
    assert ("such as 4:3" in dialog.remark.text(), dialog.save.isEnabled()) == (True, False)
    qtbot.keyClicks(dialog.shape, "1")
    tick(dialog.parts, "Parameters")
    tick(dialog.steps, "Start")
    assert preview() != whole
    assert preview().width() == pytest.approx(2 * preview().height(), abs=2)
    qtbot.mouseClick(dialog.save, Qt.MouseButton.LeftButton)
    assert {"(a)", "(b)", "0.45"} <= set(texts(tmp_path / "a.svg"))
    assert lecturer.step == "E1"


def test_a_notebook_is_previewed_as_its_exercise(lecturer, qtbot):
    lecturer.press("PgDown", "Ctrl+Shift+E")
    dialog = lecturer.window.findChild(FigureDialog)
    for ending, is_text in ((".ipynb", True), (".svg", False)):
        dialog.format.setCurrentIndex(dialog.format.findData(ending))
        qtbot.waitUntil(lambda: not dialog.settling.isActive())
        assert ("def e_step" in dialog.text.toPlainText()) == dialog.text.isVisible() == is_text
        assert dialog.preview.image.isNull() == is_text
    dialog.reject()


def test_the_dialog_is_legible_with_one_part_and_an_open_list(lecturer, qtbot):
    lecturer.open_scene("automaton", data="abba", model="hmm", view="posterior")
    lecturer.press("Ctrl+Shift+E")
    dialog = lecturer.window.findChild(FigureDialog)
    qtbot.waitUntil(lambda: not dialog.settling.isActive())
    assert [item.text() for item in dialog.parts.items_by_value.values()] == ["The whole figure"]
    dialog.format.showPopup()
    view = dialog.format.view()
    row = view.visualRect(view.model().index(2, 0))
    assert view.viewport().grab().toImage().pixelColor(row.right() - 3, row.center().y()).lightness() > 230
    dialog.format.hidePopup()
    dialog.reject()
