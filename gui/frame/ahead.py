"""Steps drawn ahead of time, in slices short enough to fit between the frames of a glide."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, QTimer

from core.formula import Quantity
from core.numbers import Numbers
from core.position import Position
from gui.canvas.glide import Glide
from gui.canvas.picture import Picture
from gui.canvas.sheet import Sheet


@dataclass
class Frame:
    """All that is drawn for one position."""

    numbers: Numbers
    about: Quantity | None  # the number that the card explains
    headline: Picture
    stage: Picture
    card: Picture
    scrubber: Picture
    prepared: dict[Picture, Glide | Sheet] = field(default_factory=dict)
    unfinished: bool = False  # The stage is a stand-in, and must be drawn again.


class Ahead(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.frames: dict[Position, Frame] = {}
        self._spent: dict[Position, Frame] = {}  # Freeing their images takes a millisecond, so it waits too.
        self._work: Iterator[None] = iter(())
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._slice)

    def start(self, work: Iterator[None], delay: int) -> None:
        self._work = work
        self._timer.start(max(delay, 1))

    def drop(self) -> None:
        """What was drawn ahead no longer holds."""
        self._timer.stop()
        self._spent, self.frames, self._work = self.frames or self._spent, {}, iter(())

    def _slice(self) -> None:
        self._spent = {}
        for _ in self._work:
            self._timer.start(1)
            return
