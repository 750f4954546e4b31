"""Further runs that a view compares, such as one for each k. They are computed in turn."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QObject, Signal

from core.em import Run
from core.errors import InputError
from core.rows import Rows
from core.scene import Scene
from gui.jobs import Job


class SideRuns(QObject):
    finished_one = Signal()
    refused = Signal(InputError)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.runs: list[Run] = []
        self.scenes: Sequence[Scene] = ()
        self.job: Job | None = None
        self._rows: Rows | None = None
        self._is_set_aside = False

    def want(self, scenes: Sequence[Scene], rows: Rows) -> None:
        """Asking again for what was cancelled does not start it again."""
        known = self._rows
        same_rows = known is not None and (known is rows or np.array_equal(known.values, rows.values))
        if not (same_rows and scenes == self.scenes):
            self.cancel()
            self.scenes, self._rows, self.runs = scenes, rows, []
        elif not self._is_set_aside:
            return
        self.resume()

    def set_aside(self) -> None:
        """Their view has been left. Those that are finished are kept until it comes back."""
        self._is_set_aside |= self.job is not None
        self.cancel()

    def resume(self) -> None:
        self._is_set_aside = False
        if self.job is None and len(self.runs) < len(self.scenes):
            self.job = Job(self, self.scenes[len(self.runs)], self._rows)
            self.job.advanced.connect(self._advanced)
            self.job.failed.connect(self._failed)
            self.job.start()

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()
            self.job = None

    def forget(self) -> None:
        self.cancel()
        self.scenes, self._rows, self.runs = (), None, []

    def _advanced(self) -> None:
        if self.job and self.job.run and self.job.run.stopped:
            self.runs.append(self.job.run)
            self.cancel()
            self.resume()
            self.finished_one.emit()

    def _failed(self, error: InputError) -> None:
        self.cancel()
        self.refused.emit(error)
