import pytest
from PySide6.QtWidgets import QApplication

from gui.window import Window
from tests.gui.lecturer import Lecturer


@pytest.fixture
def launch(qtbot, tmp_path):
    """Opens a window. Windows of one test share their settings and unsaved work, as a user's would."""
    windows = []

    def launch(width=1024, height=768):
        QApplication.setStyle("Fusion")
        window = Window(tmp_path / "state")
        windows.append(window)
        window.resize(width, height)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return Lecturer(window, qtbot)

    yield launch
    for window in windows:
        window.close()
        window.deleteLater()
    qtbot.waitUntil(lambda: not any(isinstance(w, Window) for w in QApplication.topLevelWidgets()))


@pytest.fixture
def lecturer(launch):
    return launch()


@pytest.fixture(autouse=True)
def _no_warnings(recwarn):
    """A numpy warning while drawing is a NaN on its way to the screen."""
    yield
    assert [f"{w.filename}:{w.lineno}: {w.message}" for w in recwarn] == []
