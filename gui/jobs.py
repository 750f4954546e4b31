"""The one job runner. A small scene runs here, in slices; a large one in a process that streams steps."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from msgspec import structs
from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, QTimer, Signal

import core
from core import wire
from core.em import Iteration, Run
from core.errors import InputError
from core.lesson import scene_table
from core.reading import is_quick_to_read, read_rows
from core.rows import Rows
from core.scene import Scene

QUICK_COST = 250_000  # up to here, the one iteration that an edit changes is quicker than a process
HISTORY_BYTES = 2_000_000_000
SLICE_SECONDS = 0.004
PATIENCE_SECONDS = 0.05
SETTLE_MS = 120  # a drag makes many scenes a second: wait for the last before starting a process


class Job(QObject):
    """Computes one scene. A new scene is a new job, and a cancelled job says nothing more."""

    advanced = Signal()
    failed = Signal(InputError)

    def __init__(self, parent: QObject, scene: Scene, rows: Rows | None, earlier: Run | None = None) -> None:
        super().__init__()
        self.scene, self._owner = scene, parent
        known = (earlier.scene, earlier.rows) if earlier else None
        rows = read_rows(scene, known) if rows is None and is_quick_to_read(scene, known) else rows
        self.run = None if rows is None else Run(scene, rows)
        if self.run and earlier:
            self.run.adopt(earlier)
        self.began: float | None = None  # None unless it is computing
        self._steps: Iterator[None] | None = None
        self._process: QProcess | None = None
        self._received = bytearray()
        self._due = 0  # the number of the iteration that the process sends next
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)
        self._replies: list[wire.Reply] = []  # decoded, and yet to be applied
        self._untold = False  # whether some are applied that `advanced` has not told of
        self._next_turn = QTimer(self, singleShot=True, interval=1)
        self._next_turn.timeout.connect(self._apply)

    @property
    def _inline(self) -> bool:
        return self.run is not None and self.run.is_small

    def has(self, stop: int) -> bool:
        return self.run is not None and (self.run.last_stop >= stop or self.run.stopped is not None)

    def reach(self, stop: int, seconds: float = 0) -> bool:
        """Compute as far as this stop at once, if that is quick."""
        run = self.run
        if run is None:
            return self.has(stop)
        near = (
            run.cost <= QUICK_COST
            and stop - run.last_stop <= 2
            and (run.iterations or run.scene.restarts <= 1)
        )
        deadline = perf_counter() + (seconds or PATIENCE_SECONDS)
        while (self._inline or near) and not self.has(stop) and perf_counter() < deadline:
            steps, self._steps = self._steps or run.steps(), None  # One that raises is not used again.
            next(steps, None)
            self._steps = steps
        return self.has(stop)

    def start(self) -> None:
        if self.began is None and not (self.run and self.run.stopped):
            self.began = perf_counter()
            self._timer.start(0 if self._inline or self.run is None else SETTLE_MS)

    def cancel(self) -> None:
        self._timer.stop()
        self.began = None
        if process := self._process:
            self._process, self._steps, self._replies = None, None, []
            process.blockSignals(True)
            process.kill()
            process.waitForFinished()
            process.deleteLater()

    def _work(self) -> None:
        if not self._inline:
            self._spawn()
            return
        try:
            finished = self.reach(sys.maxsize, SLICE_SECONDS)
        except InputError as error:
            self._fail(error)
            return
        if finished:
            self.cancel()
        else:
            self._timer.start(0)
        self.advanced.emit()

    def _spawn(self) -> None:
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("OPENBLAS_NUM_THREADS", "1")  # Leave the window a core.
        paths = [str(Path(core.__file__).parents[1]), environment.value("PYTHONPATH")]
        environment.insert("PYTHONPATH", os.pathsep.join(filter(None, paths)))
        process = self._process = QProcess(self._owner)
        process.setProcessEnvironment(environment)
        process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        process.readyReadStandardOutput.connect(self._read)
        process.finished.connect(self._ended)
        process.errorOccurred.connect(self._ended)
        known, table = self.run.iterations if self.run else [], scene_table(self.scene)
        request = wire.Request(
            table, self.run.rows if self.run else None, known[-1] if known else None, len(known)
        )
        self._received, self._due = bytearray(), len(known)
        process.start(sys.executable, ["-P", "-m", "core.worker"])  # -P: never a `core` in the user's folder
        process.write(wire.encode(request))
        process.closeWriteChannel()

    def _read(self) -> None:
        if self._process is None:
            return
        began = perf_counter()
        self._received += self._process.readAllStandardOutput().data()
        self._replies += wire.take_replies(self._received)
        if self._next_turn.isActive():
            return
        if perf_counter() - began > SLICE_SECONDS:
            self._next_turn.start()  # Unpacking has taken this turn of the window's time.
        else:
            self._apply()

    def _apply(self) -> None:
        if self._process is None:
            return
        replies, self._replies, began = self._replies, [], perf_counter()
        self._untold |= bool(replies)
        for reply in replies:
            if isinstance(reply, wire.Failed):
                self._fail(InputError(reply.cause, where=reply.where, line=reply.line))
                return
            if isinstance(reply, wire.Loaded):
                self.run = Run(self.scene, reply.rows)
            elif self.run is not None:
                self.run.starts_tried = reply.starts_tried
                if step := reply.iteration:  # It replaces one that was computed here meanwhile.
                    if self._due and not self.run.edited(self._due):  # The wire made two copies of one.
                        step = structs.replace(step, learned=step.at_m.params)
                    self.run.iterations[self._due : self._due + 1] = [step]
                    self._due += 1
        if self.run and not self.run.stopped and _size(self.run.iterations) > HISTORY_BYTES:
            limit = f"{HISTORY_BYTES / 1e9:g} GB"
            self._fail(
                InputError(f"the steps so far fill the window's limit of {limit}: `emstep run` goes on")
            )
            return
        if self.run and self.run.stopped:
            self.cancel()
        elif perf_counter() - began > SLICE_SECONDS:  # The model was made just now: drawing it can wait.
            self._next_turn.start()
            return
        if self._untold:
            self._untold = False
            self.advanced.emit()

    def _ended(self) -> None:
        self._read()
        self._apply()
        if self._process is not None:
            self._fail(InputError("the computation ended unexpectedly, perhaps for lack of memory"))

    def _fail(self, error: InputError) -> None:
        self.cancel()
        self.failed.emit(error)


def _size(iterations: list[Iteration]) -> int:
    """In bytes, taking each to be like the last."""
    if not iterations:
        return 0
    state = iterations[-1].last
    tables = state.params, state.expectation.sums, state.digest
    return len(iterations) * sum(values.nbytes for table in tables for values in table.values())
