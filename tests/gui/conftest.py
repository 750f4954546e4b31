from functools import cache

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from core.em import reading
from core.files.text import read_text
from core.topics.spelling.sources import SOURCES
from gui.qt.services import install_services
from gui.qt.window import Window
from gui.session import jobs
from tests.gui.lecturer import Lecturer


@pytest.fixture(autouse=True)
def _qt_is_the_host(qapp):
    install_services()


@pytest.fixture(scope="session")
def _fusion(qapp):
    QApplication.setStyle("Fusion")


@pytest.fixture
def launch(qtbot, tmp_path, _fusion):
    """Opens a window. Windows of one test share their settings and unsaved work, as a user's would."""
    windows = []

    def launch(width=1024, height=768, shown=True):
        window = Window(tmp_path / "state")
        windows.append(window)
        window.resize(width, height)
        lecturer = Lecturer(window, qtbot)
        if shown:
            lecturer.show()
        return lecturer

    yield launch
    for window in windows:
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # Or each test would wait for a poll.
    qtbot.waitUntil(lambda: not any(isinstance(w, Window) for w in QApplication.topLevelWidgets()))


@cache
def _reader(key):
    read = SOURCES[key].read_default
    return SOURCES[key]._replace(read_default=read and cache(read))


@pytest.fixture(autouse=True)
def english_at_hand(monkeypatch):
    """English is read once for all the tests, and here, not by a worker for each window."""
    quick = jobs.is_quick_to_read
    for key in SOURCES:
        monkeypatch.setitem(SOURCES, key, _reader(key))
    monkeypatch.setattr(reading, "read_text", _read_text)
    monkeypatch.setattr(
        jobs,
        "is_quick_to_read",
        lambda data, s, known: (s.topic == "spelling" and not s.files) or quick(data, s, known),
    )


def _read_text(path):
    return (_read_installed if "site-packages" in path.parts else read_text)(path)


_read_installed = cache(read_text)


@pytest.fixture(autouse=True)
def _no_dialog_for_a_slow_machine(monkeypatch):
    """Offscreen, no window manager would hand the keys back after it."""
    monkeypatch.setattr("gui.qt.export.progress.SLOW_SECONDS", 600)


@pytest.fixture(autouse=True)
def _same_on_a_slow_machine(monkeypatch):
    monkeypatch.setattr("gui.frame.messages.SLOW_SECONDS", 600)
    monkeypatch.setattr("gui.picture.pausing.SECONDS", 600)
    monkeypatch.setattr(jobs, "AT_ONCE_SECONDS", 0.3)
    monkeypatch.setattr("gui.workspace.tabs.COLLECT_AFTER_SECONDS", 600)


@pytest.fixture
def lecturer(launch):
    """Its window is shown at first use, so a test that begins by opening a scene draws no other."""
    return launch(shown=False)


@pytest.fixture(autouse=True)
def _no_warnings(recwarn):
    """A numpy warning while drawing is a NaN on its way to the screen."""
    yield
    assert [f"{w.filename}:{w.lineno}: {w.message}" for w in recwarn] == []
