import sys

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton

from gui.export.progress import terminal_progress
from gui.qt.export import progress
from gui.qt.export.figure_dialog import FigureDialog


@pytest.fixture
def choose(monkeypatch):
    def choose(path, kind=""):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), kind))

    return choose


@pytest.fixture
def clipboard(qapp):
    yield QGuiApplication.clipboard()
    QGuiApplication.clipboard().clear()


def export(lecturer):
    lecturer.window.commands["Export…"].trigger()
    next(filter(FigureDialog.isVisible, lecturer.window.findChildren(FigureDialog))).accept()


def test_the_step_on_show_is_exported_on_white(lecturer, choose, tmp_path):
    lecturer.press("Ctrl+D", "PgDown")
    choose(tmp_path / "step 1.5", "Figure as SVG (*.svg)")
    export(lecturer)
    figure = (tmp_path / "step 1.5.svg").read_text()
    assert "E-step 1</title>" in figure
    assert 'fill="#ffffff"/>' in figure.split("</title>")[1].split("\n")[1]
    assert "Exported step 1.5.svg" in lecturer.headline
    lecturer.press("PgDown")
    export(lecturer)  # The dialog has not asked about replacing this name.
    assert "exists already" in lecturer.headline
    assert (tmp_path / "step 1.5.svg").read_text() == figure


def test_cancel_keeps_the_old_file(lecturer, choose, tmp_path, monkeypatch, qtbot):
    def cancel():
        qtbot.mouseClick(QApplication.activeModalWidget().findChild(QPushButton), Qt.MouseButton.LeftButton)

    monkeypatch.setattr(progress, "SLOW_SECONDS", 0)
    (old := tmp_path / "run.gif").write_text("old")
    choose(old)
    lecturer.show()
    QTimer.singleShot(0, cancel)
    export(lecturer)
    assert "Cancelled" in lecturer.headline
    assert old.read_text() == "old"
    assert QApplication.activeModalWidget() is None


def test_copies_have_the_live_view(lecturer, clipboard):
    lecturer.open_scene("parsing", tree="(S (NP dogs) (VP bark))", view="tree")
    lecturer.press("Ctrl+Shift+C")
    before = bytes(clipboard.mimeData().data("image/svg+xml").data())
    assert clipboard.image().width() > 100
    lecturer.click("Zoom in")
    lecturer.press("Ctrl+Shift+C")
    assert bytes(clipboard.mimeData().data("image/svg+xml").data()) != before
    lecturer.window.commands["Copy LaTeX"].trigger()
    assert r"\begin{forest}" in clipboard.text()
    assert r"\documentclass" not in clipboard.text()
    lecturer.press("Ctrl+1")
    lecturer.window.commands["Copy Numbers"].trigger()
    assert "heads\t1\t0.6\t" in clipboard.text()


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_is_for_a_terminal_only(monkeypatch, capsys, terminal):
    monkeypatch.setattr("gui.export.progress.SLOW_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    with terminal_progress("Exporting") as report:
        report(1, 2)
    assert ("Exporting 50%" in capsys.readouterr().err) == terminal
