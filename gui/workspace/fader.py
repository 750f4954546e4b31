"""While presenting, the controls come when the mouse moves, and fade when it rests."""

from collections.abc import Callable
from functools import partial
from time import perf_counter

from gui.host.signals import Signal
from gui.host.timers import Timer
from gui.picture.surface import FRAME_SECONDS

REST_SECONDS, COMING_SECONDS, GOING_SECONDS = 2, 0.12, 0.4


class Fader:
    """The controls' `opacity` over time. The host calls `stir` for the mouse and the Tab key."""

    def __init__(self, has_motion: Callable[[], bool]) -> None:
        self.changed = Signal[[]]()
        self.is_held: Callable[[], bool] = lambda: False  # by a menu, a field or the keyboard's focus
        self.opacity, self._goal, self._is_on = 1.0, 1.0, False
        self._has_motion, self._resting, self._frames = has_motion, Timer(), Timer()

    def switch(self, is_on: bool) -> None:
        """A presentation begins with a clean stage. Outside one, the controls stay."""
        self._resting.stop()
        self._is_on = is_on
        self._fade(0 if is_on else 1, 0)

    def stir(self) -> None:
        if self._is_on:
            self._resting.start(REST_SECONDS, self.rest)
            if not self._goal:
                self._fade(1, COMING_SECONDS)

    def rest(self) -> None:
        if self.is_held():
            self.stir()
        elif self._is_on and self._goal:
            self._fade(0, GOING_SECONDS)

    def _fade(self, goal: float, seconds: float) -> None:
        self._goal = goal
        self._frames.stop()
        self._tick(self.opacity, perf_counter() - FRAME_SECONDS, seconds if self._has_motion() else 0)

    def _tick(self, start: float, began: float, seconds: float) -> None:
        progress = (perf_counter() - began) / seconds if seconds else 1
        self.opacity = start + (self._goal - start) * progress if progress < 1 else self._goal
        if progress < 1:
            self._frames.start(FRAME_SECONDS, partial(self._tick, start, began, seconds))
        self.changed.emit()
