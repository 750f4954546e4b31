"""When Python collects its garbage. Pictures refer to themselves, and so keep the runs that they showed."""

import gc
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

QUIET_MS = 2_000


def collect_seldom() -> None:
    """A full collection walks every object of every import, which would be a stall in mid-glide."""
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)


class Sweeper(QObject):
    """Frees the data of scenes that are gone, once the window has been quiet for a while."""

    def __init__(self, parent: QObject, is_busy: Callable[[], bool]) -> None:
        super().__init__(parent)
        self._is_busy = is_busy
        self._timer = QTimer(self, singleShot=True, interval=QUIET_MS)
        self._timer.timeout.connect(self._sweep)

    def sweep_soon(self) -> None:
        self._timer.start()

    def put_off(self) -> None:
        if self._timer.isActive():
            self._timer.start()

    def _sweep(self) -> None:
        if self._is_busy() or not gc.isenabled():
            self._timer.start()
        else:
            gc.collect()
