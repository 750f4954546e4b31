"""One topic's page: headline, stage, why-card, code and timeline, kept in step with its session."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import Any

from core.base.errors import InputError
from core.em.position import Position
from core.explain.numbers import numbers_at
from core.files.published import AbsentCorpusError
from core.lessons.document import Document
from gui.frame.ahead import TURN_SECONDS, FramesAhead
from gui.frame.announcement import Announcement
from gui.frame.composer import Composer, Frame
from gui.frame.dashes import draw_dashes
from gui.frame.headline import MARGIN, Message
from gui.frame.layout import Layout
from gui.frame.messages import error_message
from gui.frame.panel import Panel
from gui.frame.predictor import Predictor
from gui.frame.state import FrameState
from gui.frame.timeline import GLIDE_SECONDS, Timeline, timeline_height
from gui.frame.typist import Typist
from gui.host.faults import contained
from gui.host.services import host
from gui.host.signals import Signal
from gui.host.timers import Timer
from gui.picture import pausing
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.picture.surface import Surface
from gui.picture.theme import Look
from gui.session.ghosts import Ghosts
from gui.session.session import Session
from gui.session.side_runs import SideRuns
from gui.views.pager import Scroll

PROGRESS_SECONDS, STILL_SECONDS = 0.1, 0.12
CROWDED = 400  # marks
SHORT = 32  # units. A lower tab has too little room for both the stage and the why-card.


def _is_short(look: Look, height: int) -> bool:
    return look.is_small and height < SHORT * look.unit


class Tab:
    """A topic's page, drawn while it is visible. A host gives it a size, and a display for each surface."""

    def __init__(self, panel_type: type[Panel[Any]], document: Document) -> None:
        self.shown = Signal[[]]()  # a frame, whose parts the host must now place
        self.fields_changed = Signal[[]]()  # the drawer's
        self.menus_outdated = Signal[[]]()  # Any that are open must be closed.
        self.flushing = Signal[[]]()  # whatever is half typed in the drawer
        self.corpus_wanted = Signal[[str, Callable[[], object] | None]]()  # and what to do once it has come
        self.session, self.side_runs, self.state = Session(document), SideRuns(), FrameState()
        self.panel = panel_type(self.session, self.side_runs, self._look_elsewhere)
        self.ghosts = Ghosts(self.session, self._look_elsewhere)
        self.headline, self.stage, self.card, self.code = map(Surface, ("Headline", "Stage", "Why", "Code"))
        self.dashes, self._place = Surface("The lesson's progress"), (0, 0)
        self.predictor = Predictor(self.session, self.state, self.stage)
        self.timeline = Timeline(self.session, self.stage, self.predictor.step_on)
        self.typist = Typist(self.panel, self.state, self.stage, self._is_drawn)
        parts = self.panel, self.state, self.ghosts, self.predictor, self.timeline
        surfaces = self.headline, self.stage, self.card
        self.composer = Composer(*parts, *surfaces, self._cancel, Scroll(self._look_elsewhere))
        self.look, self.size, self.is_visible = Look(), (1, 1), False
        self.frame: Frame | None = None
        self.ahead = FramesAhead(self.composer)
        self._announcement: Announcement | None = None  # for the pending scene
        self._progress, self._again = Timer(), Timer()
        self._listen()

    def _listen(self) -> None:
        session = self.session
        session.moved.connect(self._moved)
        session.changed.connect(self._changed)
        session.replaced.connect(self._replaced)
        session.progressed.connect(self._note_progress)
        session.withdrawn.connect(self.refresh)
        session.proposed.connect(self._forget_announcement)
        session.play_wanted.connect(self.timeline.toggle_play)
        self.side_runs.finished_one.connect(self.refresh)
        self.shown.connect(self.typist.resume_soon)
        self.state.changed.connect(self.refresh)
        self.state.said.connect(lambda text: self.headline.display.announce(text))
        self.stage.dropped.connect(self._show_progress)  # The headline may have been held back.
        self.stage.pointed.connect(self.state.point_at)
        for source in (session, self.side_runs, self.headline, self.stage, self.card):
            source.refused.connect(self.show_error)

    @property
    def view(self) -> str:
        return self.panel.view_name

    @property
    def layout(self) -> Layout:
        return Layout(
            self.look, *self.size, self.timeline.has_steps, self.state.editing, self.state.shows_code
        )

    @property
    def is_predicting(self) -> bool:
        """Whether numbers are hidden, so that the next step key reveals one and stays here."""
        return self.state.prediction is not None

    @property
    def is_active(self) -> bool:
        """Whether a pause would be seen."""
        moving = self.timeline.playing or self.stage.dragging or self.stage.glide is not None
        return moving or self.session.busy_job is not None or self.side_runs.job is not None

    @property
    def is_in_use(self) -> bool:
        """Whether something on it is being dragged or typed, or has the keyboard's ring."""
        return any(surface.is_in_use for surface in (self.headline, self.stage, self.card))

    # What the host does

    def resize(self, look: Look, width: int, height: int) -> None:
        if (look, (width, height)) != (self.look, self.size):
            if (is_short := _is_short(look, height)) != _is_short(self.look, self.size[1]):
                self.state.card_folded = is_short  # A tap on a number unfolds it.
            self.look, self.size = look, (width, height)
            self.show_place(*self._place)
            self.refresh()

    def set_visible(self, is_visible: bool) -> None:
        self.is_visible = is_visible
        self.refresh()
        self.fields_changed.emit()
        if self.frame and not is_visible:  # Its images are not needed meanwhile.
            self.frame.prepared.clear()
            self.stage.rest()

    def show_controls(self, opacity: float) -> None:
        for surface in (self.headline, self.stage, self.card, self.code):
            surface.show_controls(opacity)

    def show_place(self, number: int, count: int) -> None:
        """Which scene this is, of how many in the lesson."""
        self._place, u = (number, count), self.look.unit
        picture = Picture(self.look, self.size[0], timeline_height(self.look))
        row = Rect(MARGIN * u, picture.rect.height - 1.4 * u, self.size[0] - 2 * MARGIN * u, 0.28 * u)
        draw_dashes(picture, row, number, count)
        self.dashes.show_picture(picture)

    def close(self) -> None:
        """Stop all that goes on by itself."""
        self.typist.stop()
        self.timeline.pause()
        self.session.cancel()
        self.side_runs.cancel()
        self.ghosts.restorer.cancel()
        self.panel.task.clear()
        self.set_visible(False)

    # What the user does

    def say(self, message: Message) -> None:
        self.state.say(message)

    def announce(self, key: str, message: Message, remarks: Sequence[str] = ()) -> None:
        """Say what was read under this key, before the message's own text, as soon as it is on show."""
        self._announcement = Announcement(key, message, remarks)
        self._announce_if_shown()

    def _forget_announcement(self) -> None:
        self._announcement = None

    def _announce_if_shown(self) -> None:
        if self._announcement and not self.session.pending:
            announcement, self._announcement = self._announcement, None
            if message := announcement.with_summary(self.session):
                self.say(message)

    def show_error(self, error: InputError, again: Callable[[], object] | None = None) -> None:
        """`again` repeats what failed."""
        self.timeline.pause()
        button = self._announcement.message.button if self._announcement else None
        self._forget_announcement()
        if isinstance(error, AbsentCorpusError):
            self.say(self.offer_to_fetch("That", error.name, again or error.again))
        else:
            self.say(replace(error_message(error), button=button))

    def offer_to_fetch(self, subject: str, name: str, then: Callable[[], object] | None) -> Message:
        if not host.is_desktop:
            return Message(f"{subject} needs the corpus {name}, which this site does not have.", "notice")
        text = f"{subject} needs the corpus {name}, which is not on this computer."
        return Message(text, "notice", ("Fetch it…", partial(self.corpus_wanted.emit, name, then)))

    def next_view(self) -> None:
        views = list(self.panel.offered_views())
        self.session.display(view=views[(views.index(self.view) + 1) % len(views)])

    def type_input(self) -> None:
        if self.ghosts.comparing:  # The table has the stage's place.
            self.ghosts.toggle_comparing()
        self.typist.begin()

    def set_editing(self, editing: bool) -> None:
        self.flush()
        self.state.editing = editing
        if editing:  # The drawer has the code's place, and shows the parameters.
            self.state.shows_code, self.state.prediction = False, None
        self.refresh()
        self.fields_changed.emit()
        if self.is_visible and not editing:
            self.stage.display.take_keys()

    def set_code(self, shown: bool) -> None:
        if shown and not self.panel.view.listing:
            self.say(Message("Nothing is computed here, so there is no code to show."))
            return
        self.state.shows_code = shown
        if shown:  # Its values would give the step away.
            self.state.prediction = None
        self.set_editing(False)

    def predict(self) -> None:
        """Go to the next step with its numbers hidden; or, if some are hidden, reveal them all."""
        self.timeline.pause()
        if self.is_predicting:
            self.predictor.reveal_all()
        else:
            self.ghosts.comparing = False
            self.predictor.hide_next_step()

    def flush(self) -> None:
        """Apply whatever is half typed."""
        self.stage.display.close_fields(keep=True)
        self.flushing.emit()

    def _cancel(self) -> None:
        """A view of side runs says for itself where they stopped."""
        coming, pending, side_job = self.session.coming, self.session.pending, self.side_runs.job
        self.timeline.pause()
        self.side_runs.cancel()
        self.session.cancel()
        self._forget_announcement()
        if pending:
            outcome = f"{coming.name} was not opened" if coming else "Nothing was changed"
            self.say(Message(f"Cancelled. {outcome}."))
        elif side_job:
            self.refresh()
        else:
            self.say(Message("Cancelled. The steps computed so far are kept; step past them to go on."))

    # What the session does

    def _look_elsewhere(self) -> None:
        self.state.trail = []
        if self.ghosts.comparing:
            self.state.prediction = None
        self.refresh()

    def _moved(self) -> None:
        state, position = self.state, self.session.position
        state.forget_selection()
        self.ghosts.note_step()
        if state.prediction and state.prediction.position != position:
            state.prediction = None
        ready = None if state.prediction else self.ahead.get(position)
        self.ahead.discard()
        if not self.is_visible:
            return
        if ready:
            self.panel.prepare(ready.numbers)
        began = perf_counter()
        frame = ready or self._draw()
        # A crowded picture's glide is slow to begin: too slow during a job, or after a slow drawing.
        hurried = self.session.busy_job or perf_counter() - began > pausing.SECONDS
        # On the way to a later step, each glide would be cut short, with its numbers a step behind.
        jumps = self.session.waiting or (hurried and len(frame.stage.marks) > CROWDED)
        self._show(frame, 0 if jumps else self.timeline.glide_seconds(frame.stage.pace))
        self.fields_changed.emit()

    def _changed(self) -> None:
        if self.frame and not self.frame.numbers.run.has_parts_of(self.session.run):
            self._close_fields_and_menus()
        self.state.prediction = None
        self.ghosts.note_change()
        self.state.forget_selection()
        self.refresh(GLIDE_SECONDS if self.panel.edits_glide() and not self.stage.dragging else 0)
        self.fields_changed.emit()
        self._announce_if_shown()

    def _replaced(self, _: Document) -> None:
        self.timeline.pause()
        self.stage.abandon_drag()
        self._close_fields_and_menus()
        self.state.pointed = None
        self.panel.task.clear()
        self.panel.reset()
        self.panel.has_tool = bool(self.session.scene.tool)
        self.ghosts.clear()
        self.side_runs.forget_unless_on(self.session.run.rows)

    def _close_fields_and_menus(self) -> None:
        """They were opened on a number that is gone, and would edit whatever has taken its place."""
        self.stage.display.close_fields(keep=False, live_too=False)
        self.menus_outdated.emit()

    def _note_progress(self) -> None:
        self.ahead.discard()
        for surface in (self.stage, self.card, self.code):
            surface.dim(self.session.coming is not None)
        if not self._progress.is_active:
            self._progress.start(PROGRESS_SECONDS, self._show_progress)

    def _show_progress(self) -> None:
        """The stage is left alone: only the headline and the timeline know how far a job has come."""
        if (frame := self.frame) and self.is_visible:
            headline = self.composer.draw_headline(self.layout, frame.numbers, frame.about, present=True)
            if headline.rect != frame.headline.rect:
                self.refresh()
            else:
                self.headline.show_picture(headline)
                scrubber = self.timeline.draw(self.look, self.size[0], self.session.position)
                self.timeline.scrubber.show_picture(scrubber)
                self._look_ahead(0)
        if self.session.busy_job or self.side_runs.job:
            self._progress.start(PROGRESS_SECONDS, self._show_progress)

    # Drawing

    @contained()
    def refresh(self, seconds: float = 0) -> None:
        """Draw the present position afresh."""
        self.ahead.discard()
        if self.is_visible:
            self._show(self._draw(), seconds)

    def preview(self, position: Position) -> Frame:
        """Another position of this run, as it would be drawn."""
        frame = self.ahead.get(position)
        while frame is None or frame.unfinished:
            frame = self.composer.draw(self.layout, numbers_at(self.session.run, position), present=False)
        return frame

    def _is_drawn(self) -> bool:
        return self.is_visible and self.frame is not None and not self.frame.unfinished

    def _draw(self) -> Frame:
        numbers = numbers_at(self.session.run, self.session.position)
        self.panel.prepare(numbers)
        if self.side_runs.job:
            self._note_progress()
        return self.composer.draw_present(self.layout, numbers)

    def _show(self, frame: Frame, seconds: float) -> None:
        self.frame = frame
        if frame.unfinished:
            self._again.start(TURN_SECONDS, self.refresh)
        self.stage.show_picture(frame.stage, seconds, frame.prepared.get(frame.stage))
        for surface, picture in (
            (self.headline, frame.headline),
            (self.card, frame.card),
            (self.code, frame.code),
            (self.timeline.scrubber, frame.scrubber),
        ):
            surface.show_picture(picture, prepared=frame.prepared.get(picture))
        self.shown.emit()
        # After an edit, another is likely: the next step can wait until the hand is still.
        self._look_ahead(0 if seconds else STILL_SECONDS)

    def _look_ahead(self, delay: float) -> None:
        if not (self.session.busy_job or self._again.is_active):
            self.ahead.start(self.layout, delay)
