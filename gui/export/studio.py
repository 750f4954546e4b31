"""A scene in a tab that no window shows, for drawing figures."""

from collections.abc import Callable

from core.base.errors import InputError
from core.em.position import Position
from core.explain.numbers import numbers_at
from core.lessons.document import Document
from gui.export.subject import Subject, wait_while
from gui.frame.composer import Frame
from gui.frame.layout import Layout
from gui.picture.theme import Look
from gui.workspace.tabs import quick_tab


class Studio:
    """A tab without a window. While its methods wait they call `pulse`, which may raise to give up."""

    def __init__(self, document: Document, pulse: Callable[[], object] = lambda: None) -> None:
        self.tab, self._pulse = quick_tab(document.scene.topic), pulse
        self.session, self.panel = self.tab.session, self.tab.panel
        self._error: InputError | None = None
        for source in (self.session, self.tab.side_runs):
            source.refused.connect(self._refused)
        try:
            self.session.open(document, undoable=False)
        except InputError as error:
            self._refused(error)
        self._wait(lambda: self.session.waiting or bool(self.tab.ghosts.restorer.jobs))

    def check_view(self) -> None:
        """For a view that was asked for by name: the first must not stand in for it unannounced."""
        if self.session.scene.view not in ("", self.tab.view):
            raise InputError(f"this scene has only {', '.join(self.panel.offered_views())}", where="view")

    def go(self, position: Position) -> None:
        """To that position, or else the nearest one before it."""
        self.session.go(position)
        self._wait(lambda: self.session.waiting)

    def subject(self, look: Look, width: float, height: float) -> Subject:
        return Subject(self.tab, self._wait, look, width, height)

    def presented(self, layout: Layout) -> Frame:
        """The present step as the class sees it, once the side runs that it needs are done."""
        numbers = numbers_at(self.session.run, self.session.position)
        self.session.cancel()  # The rest of the run is not wanted, nor is its progress.
        while True:
            self.panel.prepare(numbers)
            self._wait(lambda: self.panel.busy)
            frame = self.tab.composer.draw(layout, numbers, present=False)
            if not (frame.unfinished or self.panel.busy):
                return frame

    def close(self) -> None:
        self.tab.close()

    def _refused(self, error: InputError) -> None:
        self._error = error

    def _wait(self, busy: Callable[[], bool]) -> None:
        try:
            wait_while(lambda: busy() and not self._error, self._pulse)
            if self._error:
                raise self._error
        except BaseException:
            self.close()
            raise
