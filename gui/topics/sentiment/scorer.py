"""Scores a large corpus a fold at a time, between the window's events."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from time import perf_counter

from PySide6.QtCore import QObject, QTimer

from core.topics.sentiment.model import Sentiment
from core.topics.sentiment.review import pieces_of
from core.topics.sentiment.sieve import Sieve
from core.topics.sentiment.study import Study

SLICE_SECONDS, PATIENCE_SECONDS = 0.008, 0.03
WARM_UP_MILLISECONDS = 500  # after the glide


class Scorer(QObject):
    def __init__(self, parent: QObject, redraw: Callable[[], None]) -> None:
        super().__init__(parent)
        self._redraw = redraw
        self._task: tuple[Study, Sequence[Sieve]] | None = None
        self._warm: Sentiment | None = None
        self._cold: list[Sieve] = []
        self._left: Iterator[None] = iter(())
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._work)
        self._warming = QTimer(self, singleShot=True, interval=WARM_UP_MILLISECONDS)
        self._warming.timeout.connect(self._warm_next)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def want(self, study: Study, sieves: Sequence[Sieve]) -> None:
        if self._task != (study, sieves):
            self._task, self._left = (study, sieves), chain.from_iterable(map(study.scoring, sieves))
            (self._timer.stop if self._finish(PATIENCE_SECONDS) else self._timer.start)()

    def warm_up(self, model: Sentiment) -> None:
        """Have each improvement build its tables in a turn of its own, before a review needs both."""
        if model is not self._warm:
            self._warm, self._cold = model, [Sieve(parts=()), Sieve(drops_objective=True)]
            self._warming.start()

    def _warm_next(self) -> None:
        if self._warm is not None and self._cold:
            # An unseen word needs the tagger's guesser too.
            pieces_of(self._warm, self._cold.pop(0), "Xyzzy")
            self._warming.start()

    def clear(self) -> None:
        self._timer.stop()
        self._task, self._left, self._warm = None, iter(()), None

    def _finish(self, seconds: float) -> bool:
        deadline = perf_counter() + seconds
        return all(perf_counter() < deadline for _ in self._left)

    def _work(self) -> None:
        scored = self._scored()
        if done := self._finish(SLICE_SECONDS):
            self._timer.stop()
        if done or self._scored() > scored:
            self._redraw()

    def _scored(self) -> int:
        return len(self._task[0].scores) if self._task else 0
