"""The T key: it opens the box for the scene's input, and sees that every letter reaches it."""

from collections.abc import Callable
from typing import Any

from core.lessons.document import Document
from gui.frame.headline import MARGIN, Message
from gui.frame.panel import Panel
from gui.frame.state import FrameState
from gui.host.timers import Timer
from gui.picture.display import ValueRequest
from gui.picture.picture import Target
from gui.picture.surface import Surface

NO_INPUT = Message("There is no input to type here.", "notice")


class Typist:
    """Opens the input's field at once, lest letters be commands, and holds its text for a coming scene."""

    def __init__(
        self, panel: Panel[Any], state: FrameState, stage: Surface, is_drawn: Callable[[], bool]
    ) -> None:
        self._panel, self._session, self._state, self._stage = panel, panel.session, state, stage
        self._is_drawn, self._resuming = is_drawn, Timer()
        self._apply: Callable[[str], bool] | None = None  # the box's, once it is found
        self._own: Document | None = None  # what the last key left pending
        self._is_waiting = False  # for the box
        self._held: str | None = None  # typed meanwhile
        self._session.proposed.connect(self._note_proposal)
        self._session.replaced.connect(self._lose_box)
        self._session.progressed.connect(self.resume_soon)

    def begin(self) -> None:
        stage = self._stage
        self.stop()
        if not self._panel.input_views:  # Its own box, such as a search, is the nearest thing.
            if box := next((target for target in stage.picture.targets if target.live), None):
                stage.ask(box)
            else:
                self._state.say(NO_INPUT)
            return
        if box := self._find_box() or (self._stand_in() if self._is_waiting else None):
            request = ValueRequest(box.name, box.text, box.rect, self._type, is_live=True, is_input=True)
            stage.display.open_field(request)

    def _stand_in(self) -> Target:
        """An empty box, for a picture that has not come."""
        picture, box = self._stage.picture, self._box_on_show
        u = picture.unit
        top = picture.rect.cut(left=MARGIN * u, right=MARGIN * u, top=0.3 * u)._replace(height=2 * u)
        return Target(box.rect if box else top, "The input")

    def stop(self) -> None:
        self._resuming.stop()
        self._apply, self._own, self._held, self._is_waiting = None, None, None, False

    def resume_soon(self) -> None:
        """Not from within the change or the drawing that tells of it."""
        if self._is_waiting and not self._session.pending:
            self._resuming.start(0, self._resume)

    @property
    def _box_on_show(self) -> Target | None:
        return next((target for target in self._stage.picture.targets if target.is_input), None)

    def _find_box(self) -> Target | None:
        """In the view on show, or else in the topic's view for typing."""
        panel, is_coming = self._panel, self._session.pending is not None
        if not is_coming and self._is_drawn() and not self._box_on_show:
            view = next((name for name in panel.input_views if name in panel.views()), panel.view_name)
            if view != panel.view_name:
                self._session.display(view=view)
        self._is_waiting = is_coming or not self._is_drawn()
        box = None if self._is_waiting else self._box_on_show
        self._apply = self._stage.live_typing(box) if box else None
        if not (box or self._is_waiting):
            self._state.say(NO_INPUT)
        return box

    def _type(self, text: str) -> bool:
        pending = self._session.pending
        if not self._apply or (pending and pending is not self._own):
            self._find_box()
        self._held = text if self._is_waiting else None
        if not self._apply:
            return True
        accepted, self._own = self._apply(text), self._session.pending
        return accepted

    def _resume(self) -> None:
        if self._held is not None:
            self._type(self._held)
        elif self._is_waiting and self._stage.typing:
            self._find_box()

    def _note_proposal(self) -> None:
        """Text that was left behind is not for yet another scene."""
        if not self._stage.typing:
            self._held, self._is_waiting = None, False

    def _lose_box(self, _: Document) -> None:
        self._apply = None
