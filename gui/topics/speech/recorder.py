"""Listening to the microphone until a word has been said, and playing a recording."""

from collections.abc import Callable
from functools import partial

import numpy as np

from core.base.errors import InputError
from core.base.notice import Notice
from core.base.rows import Array
from core.topics.speech.microphone import Capture, peak_level
from core.topics.speech.recordings import Recordings
from core.topics.speech.sound import RATE, as_text, normalised, resampled
from gui.host.services import Microphone, host
from gui.host.timers import Timer
from gui.session.session import Session

POLL_SECONDS = 0.07
MOST_EMPTY_POLLS = 45  # A wireless headset takes a second or two to begin.
QUIETEST, FALL = -60.0, 4  # The meter's foot, and how far it sinks at a poll, in decibels.
STALLED = "the microphone sends nothing: it may have been unplugged"


def play(recordings: Recordings, r: int) -> None:
    host.sound.play(partial(resampled, normalised(recordings.samples(r)), RATE))


class Recorder:
    """The microphone is open only from Record until the word is over."""

    def __init__(self, session: Session, redraw: Callable[[], None]) -> None:
        self._session, self._redraw, self._timer = session, redraw, Timer()
        self._microphone: Microphone | None = None
        self._then: Callable[[str], object] = str
        self._blocks: list[Array] = []
        self._empty_polls = 0
        self.word: str | None = None  # that is being recorded; None for one that is to be recognised
        self.level = QUIETEST
        self.notices: list[Notice] = []  # on the last recording
        session.proposed.connect(self.cancel)  # It was meant for the scene that is leaving.

    @property
    def is_on(self) -> bool:
        return self._microphone is not None

    def start(self, word: str | None, then: Callable[[str], object]) -> None:
        """`then` takes the recording, as a scene holds it."""
        self.cancel()
        try:
            self._microphone, self.word, self._then = host.sound.listen(), word, then
            self._timer.start(POLL_SECONDS, partial(self._session.attempt, self._poll))
        finally:
            self._redraw()

    def cancel(self) -> None:
        self._timer.stop()
        if self._microphone:
            self._microphone.close()
        self._microphone, self._blocks, self._empty_polls = None, [], 0
        self.level, self.notices = QUIETEST, []

    def stop(self) -> None:
        """Ends the recording before it has ended by itself."""
        if self._microphone:
            self._finish(self._capture(self._microphone))

    def _capture(self, microphone: Microphone) -> Capture:
        self._blocks.append(block := microphone.read())
        self._empty_polls = 0 if len(block) else self._empty_polls + 1
        self.level = max(QUIETEST, self.level - FALL, peak_level(block))
        return Capture(np.concatenate(self._blocks), microphone.rate)

    def _poll(self) -> None:
        assert self._microphone
        capture = self._capture(self._microphone)
        if capture.is_over or self._empty_polls >= MOST_EMPTY_POLLS:
            self._finish(capture)
        else:
            self._timer.start(POLL_SECONDS, partial(self._session.attempt, self._poll))
            self._redraw()

    def _finish(self, capture: Capture) -> None:
        has_stalled = self._empty_polls >= MOST_EMPTY_POLLS
        self.cancel()
        try:
            if has_stalled and not capture.words:
                raise InputError(STALLED)
            self._then(as_text(capture.trimmed()))
            self.notices = capture.notices()
        finally:
            self._redraw()
