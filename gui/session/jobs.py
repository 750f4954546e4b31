"""The one job runner. A small scene runs here, in slices; a large one in a process that streams steps."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from time import perf_counter

from msgspec import structs

from core.base.errors import InputError
from core.base.needs import require
from core.base.rows import Rows
from core.em.corpora import EVERYDAY, corpus_name
from core.em.position import Position
from core.em.reading import Earlier, is_quick_to_read, read_rows
from core.em.run import START, Iteration, Run
from core.em.scene import Scene
from core.lessons.lesson import scene_json
from core.registry import TOPICS, needs_of
from core.runtime import wire
from gui.host.services import T, Worker, host
from gui.host.signals import Signal
from gui.host.timers import Timer

QUICK_COST = 250_000  # up to here, the one iteration that an edit changes is quicker than a process
QUICK_BYTES = 2_000_000  # The window's own thread handles so many at once.
HISTORY_BYTES = 2_000_000_000
SLICE_SECONDS = 0.004
AT_ONCE_SECONDS = 0.05
SETTLE_SECONDS = 0.12  # a drag makes many scenes a second: wait for the last before starting a process

BROKEN = "the computation ended unexpectedly, perhaps for lack of memory"

Arrival = Run | wire.Stepped | InputError


class Job:
    """Computes one scene. A new scene is a new job, and a cancelled job says nothing more."""

    def __init__(
        self, scene: Scene, rows: Rows | None, earlier: Run | None = None, *, at_once: bool = True
    ) -> None:
        """Small data is read before this returns, if `at_once`."""
        self.advanced, self.failed = Signal[[]](), Signal[[InputError]]()
        self.scene, topic = scene, TOPICS[scene.topic]
        for library in () if host.is_desktop else needs_of(scene).libraries:
            require(library, "this scene")
        known = (earlier.scene, earlier.rows) if earlier else None
        self._reading: Callable[[], Run | InputError] | None = None
        if rows is None and is_quick_to_read(topic.data, scene, known):
            # The everyday models are too slow to make at once, and a process would have to make them too.
            if not at_once or (earlier and corpus_name(scene) == EVERYDAY != corpus_name(earlier.scene)):
                self._reading = partial(_read_and_ready, scene, known)
            else:
                rows = read_rows(topic.data, scene, known)
        self.run = None if rows is None else Run(topic, scene, rows)
        if self.run and earlier:
            self.run.adopt(earlier)
        self.began: float | None = None  # None unless it is computing
        self._steps: Iterator[None] | None = None
        self.worker: Worker | None = None
        self._inbox = wire.Inbox()
        self._due = 0  # the number of the iteration that the process sends next
        self._timer = Timer()
        self._unpacking: Future[list[Arrival]] | None = None
        self._readying: Future[Run | InputError] | None = None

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
        deadline = perf_counter() + (seconds or AT_ONCE_SECONDS)
        while (self._inline or near) and not self.has(stop) and perf_counter() < deadline:
            steps, self._steps = self._steps or run.steps(), None  # One that raises is not used again.
            next(steps, None)
            self._steps = steps
        return self.has(stop)

    def start(self) -> None:
        if self.began is None and not (self.run and self.run.stopped):
            self.began = perf_counter()
            self._timer.start(0 if self._inline or self.run is None else SETTLE_SECONDS, self._work)

    def cancel(self) -> None:
        self._timer.stop()
        self.began = self._readying = None
        if worker := self.worker:
            self.worker, self._steps, self._unpacking, self._inbox = None, None, None, wire.Inbox()
            worker.kill()

    def _work(self) -> None:
        if self.run is None and self._reading:
            self._readying = host.clock.in_background(self._reading, self._readied)
        elif self._inline:
            self._compute_slice(sys.maxsize, SLICE_SECONDS)
        else:
            self._spawn()

    def _compute_slice(self, stop: int, seconds: float) -> None:
        try:
            self.reach(stop, seconds)
        except InputError as error:
            self._fail(error)
            return
        if self.run and self.run.stopped:
            self.cancel()
        else:
            self._timer.start(0, self._work)
        self.advanced.emit()

    def _readied(self, future: Future[Run | InputError]) -> None:
        if future is not self._readying:
            return
        if isinstance(run := self._result(future), InputError):
            self._fail(run)
            return
        self.run = run
        self._compute_slice(Position.parse(self.scene.step).stop, AT_ONCE_SECONDS)

    def _spawn(self) -> None:
        worker = self.worker = host.clock.start_worker(self._read)
        rows, known = (self.run.rows, self.run.iterations[:]) if self.run else (None, [])
        self._due = len(known)
        host.clock.in_background(partial(_request, self.scene, rows, known), partial(self._send, worker))

    def _send(self, worker: Worker, packed: Future[memoryview]) -> None:
        if worker is self.worker:
            worker.send(self._result(packed))

    def _result(self, future: Future[T]) -> T:
        if future.exception():  # It is raised below, and nothing must go on waiting.
            self._fail(InputError(BROKEN))
        return future.result()

    def _read(self) -> None:
        if self.worker is None:
            return
        self._inbox.add(self.worker.receive())
        if self._unpacking:
            return
        if not (messages := self._inbox.take()):
            if self.worker.has_ended:
                self._fail(InputError(BROKEN))
        elif self.run is not None and self.run.iterations and sum(map(len, messages)) <= QUICK_BYTES:
            self._apply(_unpack(self.scene, None, messages))
        else:
            unseen = None if self.run is None or self.run.iterations else self.run
            self._unpacking = host.clock.in_background(
                partial(_unpack, self.scene, unseen, messages), self._unpacked
            )

    def _unpacked(self, future: Future[list[Arrival]]) -> None:
        if future is self._unpacking:
            self._unpacking = None
            self._apply(self._result(future))

    def _apply(self, arrivals: list[Arrival]) -> None:
        for arrival in arrivals:
            if isinstance(arrival, InputError):
                self._fail(arrival)
                return
            if isinstance(arrival, Run):
                self.run = arrival
            elif self.run is not None:
                self.run.starts_tried = arrival.starts_tried
                if step := arrival.iteration:  # It replaces one that was computed here meanwhile.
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
        self.advanced.emit()
        self._read()

    def _fail(self, error: InputError) -> None:
        self.cancel()
        self.failed.emit(error)


def _request(scene: Scene, rows: Rows | None, known: list[Iteration]) -> memoryview:
    return wire.encode(wire.Request(scene_json(scene), rows, known[-1] if known else None, len(known)))


def _unpack(scene: Scene, unseen: Run | None, messages: list[memoryview]) -> list[Arrival]:
    """`unseen` is a run that has no step yet. Its first comes ready to be drawn."""
    arrivals = [_arrival(scene, wire.decode(message, wire.Reply)) for message in messages]
    for arrival in arrivals:
        if isinstance(arrival, Run):
            unseen = arrival
        elif unseen and isinstance(arrival, wire.Stepped) and arrival.iteration:
            unseen.model(START).warm_up_for(arrival.iteration.at_m)
            break
    return arrivals


def _arrival(scene: Scene, reply: wire.Reply) -> Arrival:
    """New data comes as a run that is ready to be drawn."""
    if isinstance(reply, wire.Failed):
        return InputError(reply.cause, where=reply.where, line=reply.line)
    if isinstance(reply, wire.Stepped):
        return reply
    return _ready(scene, reply.rows)


def _read_and_ready(scene: Scene, known: Earlier | None) -> Run | InputError:
    try:
        return _ready(scene, read_rows(TOPICS[scene.topic].data, scene, known))
    except InputError as error:
        return error


def _ready(scene: Scene, rows: Rows) -> Run | InputError:
    try:
        run = Run(TOPICS[scene.topic], scene, rows)
        run.model(START).warm_up()
    except InputError as error:
        return error
    with suppress(InputError):  # The worker reports a bad edit, if the run gets so far.
        run.model(Position.parse(scene.step).moment).warm_up()
    return run


def _size(iterations: list[Iteration]) -> int:
    """In bytes, taking each to be like the last."""
    if not iterations:
        return 0
    state = iterations[-1].last
    tables = state.params, state.expectation.sums, state.digest
    return len(iterations) * sum(values.nbytes for table in tables for values in table.values())
