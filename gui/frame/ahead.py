"""While the lecturer talks, the steps on either side are drawn, so that a key press has only to show one."""

from collections.abc import Iterator
from functools import partial

from core.em.position import Position
from core.explain.numbers import numbers_at
from gui.frame.composer import Composer, Frame
from gui.frame.layout import Layout
from gui.host.timers import Timer

TURN_SECONDS = 0.001  # between two slices of work, so that input and painting get a turn


class FramesAhead(dict[Position, Frame]):
    """The frames of the next step and the one before, as far as they have been drawn."""

    def __init__(self, composer: Composer) -> None:
        self._composer, self._timer = composer, Timer()

    def start(self, layout: Layout, delay: float) -> None:
        self._timer.start(max(delay, TURN_SECONDS), partial(self._draw_a_slice, self._slices(layout)))

    def discard(self) -> None:
        self._timer.stop()
        self.clear()

    def _draw_a_slice(self, slices: Iterator[None]) -> None:
        for _ in slices:
            self._timer.start(TURN_SECONDS, partial(self._draw_a_slice, slices))
            return

    def _slices(self, layout: Layout) -> Iterator[None]:
        """Each is short enough to fit between two frames of a glide."""
        composer, session = self._composer, self._composer.panel.session
        here, track = session.position, session.track
        for position in filter(None, [track.after(here), track.before(here)]):
            composer.panel.view.leading(numbers := numbers_at(session.run, position))
            yield  # On large data, that has filled the step's caches.
            while (frame := composer.draw(layout, numbers, present=False)).unfinished:
                yield
            self[position] = frame
            yield
            if frame.stage.glides:
                frame.prepared[frame.stage] = yield from composer.stage.prepare(frame.stage, glides=True)
            for surface, picture in (
                (composer.headline, frame.headline),
                (composer.card, frame.card),
                (composer.timeline.scrubber, frame.scrubber),
            ):
                frame.prepared[picture] = yield from surface.prepare(picture)
