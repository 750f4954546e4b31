"""Timers and jobs with no thread or process: each takes its turn between the page's messages."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from time import perf_counter

from core.lessons.lesson import scene_from_json
from core.publishing.limits import is_too_costly
from core.registry import TOPICS
from core.runtime import wire
from core.runtime.worker import replies
from gui.host.faults import contained
from gui.host.services import Cancel, T
from gui.host.timers import Timer

TURN_SECONDS = 0.012
LONG_PASS_SECONDS = 0.1  # A rest follows such a pass, or a picture that is drawn in slices would starve.
TOO_LARGE = "this is too much for a browser: use less data or a smaller model, or the desktop program"


class TooSlowError(Exception):
    """The watchdog raises it in the middle of a long turn. It is no InputError, which readers pass over."""


class SlicedWorker:
    """The worker process's work, one pass over the data a turn, so that Cancel is heard between them."""

    def __init__(self, heard: Callable[[], object]) -> None:
        self.has_ended, self._heard, self._sent, self._timer = False, heard, b"", Timer()

    def send(self, request: memoryview) -> None:
        self._replies = _affordable_replies(wire.decode(request[wire.HEADER :], wire.Request))
        self._timer.start(0, self._work)

    def _work(self) -> None:
        self.has_ended = True  # as a process would have, if this raises
        began = perf_counter()
        try:
            if reply := next(self._replies, None):
                self._sent, self.has_ended = self._sent + wire.encode(reply), False
                seconds = perf_counter() - began
                self._timer.start(seconds / 2 if seconds > LONG_PASS_SECONDS else 0, self._work)
        finally:
            self._heard()

    def receive(self) -> bytes:
        sent, self._sent = self._sent, b""
        return sent

    def kill(self) -> None:
        self._timer.stop()


def _affordable_replies(request: wire.Request) -> Iterator[wire.Reply]:
    """No pass is begun that is known to be too long. One that turns out so ends the run."""
    scene, rows, coming = scene_from_json(request.scene, TOPICS), request.rows, replies(request)
    with suppress(TooSlowError):
        while rows is None or not is_too_costly(TOPICS[scene.topic], scene, rows):
            if (reply := next(coming, None)) is None:
                return
            rows = reply.rows if isinstance(reply, wire.Loaded) else None
            yield reply
    yield wire.Failed(TOO_LARGE, "", None)


class WebClock:
    """The host's service of timers and jobs. The Web Worker calls `run_due` when `wait` has passed."""

    def __init__(self) -> None:
        self._timers: dict[object, tuple[float, Callable[[], object]]] = {}

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Cancel:
        self._timers[key := object()] = perf_counter() + seconds, callback
        return lambda: self._timers.pop(key, None)

    @property
    def wait(self) -> float | None:
        """Seconds until the next timer, if there is one."""
        return (
            max(0, min(when for when, _ in self._timers.values()) - perf_counter()) if self._timers else None
        )

    def run_due(self) -> None:
        deadline = perf_counter() + TURN_SECONDS
        while self.wait == 0 and perf_counter() < deadline:
            _, callback = self._timers.pop(min(self._timers, key=lambda key: self._timers[key][0]))
            with contained():
                callback()

    def in_background(self, work: Callable[[], T], then: Callable[[Future[T]], None]) -> Future[T]:
        future = Future[T]()

        def run() -> None:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)
            then(future)

        self.call_later(0, run)
        return future

    def start_worker(self, heard: Callable[[], object]) -> SlicedWorker:
        return SlicedWorker(heard)
