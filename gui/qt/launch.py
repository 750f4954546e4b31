"""Opens the window."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from gui.qt.preflight import NO_DISPLAY, obstacle

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from gui.qt.window import Window


def launch(path: Path | None) -> int:
    if reason := obstacle():
        print(f"emstep: {reason}", file=sys.stderr)
        return 1
    return open_window(path)[0].exec()


def open_window(path: Path | None) -> "tuple[QApplication, Window]":
    # The window's arrays are small, and idle BLAS threads spin on the cores that painting needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from platformdirs import user_state_path
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication

    from gui.frame.headline import Message
    from gui.qt.window import Window
    from gui.workspace.warm_up import warm_up
    from resources import FOLDER

    with _explaining_a_failed_start():
        application = QApplication(["emstep"])
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(FOLDER / "icon.svg")))
    window = Window(user_state_path("emstep", appauthor=False))

    def carry_on(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        sys.__excepthook__(kind, error, trace)
        window.tab.state.flash = Message(f"That failed ({kind.__name__}); the scene is as it was.", "error")
        window.tab.session.progressed.emit()

    sys.excepthook = carry_on
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Unsaved work is on disk already.
    screen = application.primaryScreen().availableGeometry()
    window.resize(screen.size() * 0.85)
    if screen.width() <= 1366:
        window.setWindowState(Qt.WindowState.WindowMaximized)
    if path:
        window.workspace.tabs.attempt(lambda: window.workspace.documents.open_path(path))
    else:
        window.workspace.screen.offer_lessons_once()
    window.show()
    gc.freeze()  # The garbage collector need never walk what the launch has imported.
    warm_up(window.workspace.tabs)
    return application, window


@contextmanager
def _explaining_a_failed_start() -> Iterator[None]:
    """Qt aborts when it cannot reach the display. Leave with its reason and a plain message instead."""
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler

    said: list[str] = []

    def listen(kind: QtMsgType, _: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            reason = said[0] if said else message
            print(f"emstep: Qt cannot open a window: {reason}. {NO_DISPLAY}", file=sys.stderr, flush=True)
            os._exit(1)
        said.append(message.strip())

    qInstallMessageHandler(listen)
    yield
    qInstallMessageHandler(None)
