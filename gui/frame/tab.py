"""One topic's page: headline, stage, why-card, drawer and timeline, kept in step with its session."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from core.errors import InputError
from core.formula import Quantity, leaves
from core.notation import printed
from core.numbers import Numbers, numbers_at
from core.position import Position
from core.work import Work
from gui.canvas.canvas import Canvas
from gui.canvas.glide import Glide
from gui.canvas.picture import Picture, Target
from gui.canvas.rect import Rect
from gui.faults import contained
from gui.frame import drawer, timeline
from gui.frame.ahead import Ahead, Frame
from gui.frame.ghosts import Ghosts
from gui.frame.headline import MARGIN, Message, draw_headline
from gui.frame.menu import Menu, add_choices
from gui.frame.messages import PATIENCE_SECONDS, error_message, progress_text, step_messages, step_sentence
from gui.frame.prediction import Prediction, verdict
from gui.frame.staging import draw_veiled, draw_with_ghosts
from gui.frame.why_card import CardActions, draw_card
from gui.session import Session, seconds_busy
from gui.side_runs import SideRuns
from gui.theme import Appearance
from gui.topics import panel_type

PROGRESS_MS, STILL_MS = 100, 120


class Tab(QWidget):
    def __init__(self, parent: QWidget, appearance: Appearance, work: Work) -> None:
        super().__init__(parent)
        self.appearance = appearance
        self.session, self.side_runs = Session(self, work), SideRuns(self)
        self.panel = panel_type(work.scene.topic)(self.session, self.side_runs, self._look_elsewhere)
        self.headline, self.stage = Canvas("Headline", self), Canvas("Stage", self)
        self.card = Canvas("Why", self)
        self.timeline = timeline.Timeline(self, appearance, self.session, self.stage)
        self.drawer: drawer.Drawer | None = None
        self.ghosts = Ghosts(self.session, self._look_elsewhere)
        self.prediction: Prediction | None = None
        self.timeline.step_on = self._step_on
        self.editing = self.card_folded = False
        self.trail: list[Quantity] = []  # the numbers clicked in turn; the last is explained
        self.flash: Message | None = None  # shown until the next step or edit
        self._pointed: Hashable = None
        self._message_number = 0
        self._frame: Frame | None = None
        self._ahead = Ahead(self)
        self._pulse = QTimer(self, singleShot=True, interval=PROGRESS_MS)
        self._pulse.timeout.connect(self._show_progress)
        self.session.moved.connect(self._moved)
        self.session.changed.connect(self._changed)
        self.session.replaced.connect(self._replaced)
        self.session.progressed.connect(self._progressed)
        self.session.play_wanted.connect(self.timeline.toggle_play)
        self.stage.dropped.connect(self._progressed)  # The headline may have been held back.
        self.stage.pointed.connect(self._point_at)
        self.side_runs.finished_one.connect(self.refresh)
        for source in (self.session, self.side_runs, self.headline, self.stage, self.card):
            source.refused.connect(self.show_error)
        appearance.changed.connect(self.refresh)

    @property
    def view(self) -> str:
        views = self.panel.views()
        return self.session.scene.view if self.session.scene.view in views else next(iter(views))

    @property
    def is_predicting(self) -> bool:
        """Whether numbers are hidden, so that the next step key reveals one and stays here."""
        return self.prediction is not None

    def predict(self) -> None:
        """Go to the next step with its numbers hidden; or, if some are hidden, reveal them all."""
        session = self.session
        self.timeline.pause()
        if self.prediction:
            self.prediction = None
            self._forget_selection()
            self.refresh(timeline.GLIDE_SECONDS)
        elif session.at_end or session.waiting:
            self.say(Message(f"There is no next step to predict{' yet' * session.waiting}."))
        else:
            position = session.track.after(session.position) or Position(session.position.stop + 1)
            self.prediction = Prediction(numbers_at(session.run, session.position), position)
            self.ghosts.comparing = self.card_folded = False
            session.forward()

    def guess(self, quantity: Quantity | None = None) -> None:
        """Open a field for this hidden number, or for the next."""
        if not (self.prediction and self.prediction.waiting):
            return
        quantity = quantity or self.prediction.waiting[0]
        self.prediction.choose(quantity)
        self.dismiss()
        targets = (target for each, target in self.stage.picture.hidden if each.address == quantity.address)
        u, foot = self.appearance.look.unit, self.stage.height()
        spot = Rect(MARGIN * u, foot - 1.8 * u, 6 * u, 1.4 * u)
        self.stage.ask(next(targets, Target(spot, "Your guess", typed=partial(self.judge, quantity))))

    def judge(self, quantity: Quantity, text: str) -> None:
        more = self.prediction and len(self.prediction.waiting) > 1
        self._reveal(
            quantity, replace(verdict(text, quantity), button=("Reveal all", self.predict) if more else None)
        )

    def _reveal(self, quantity: Quantity, message: Message | None = None) -> None:
        if self.prediction:
            self.prediction.reveal(quantity)
            self.trail, self.flash, self._message_number = [quantity], message, 0
            self.refresh(timeline.GLIDE_SECONDS)
            self.headline.announce(message.text if message else printed(quantity))

    def _step_on(self) -> None:
        if self.prediction and self.prediction.waiting:
            self._reveal(self.prediction.waiting[0])
        elif not self.prediction:
            self.session.forward()

    def preview(self, position: Position) -> Frame:
        """Another position of this run, as it would be drawn."""
        return self._ahead.frames.get(position) or self._draw(numbers_at(self.session.run, position), False)

    def next_view(self) -> None:
        views = list(self.panel.views())
        self.session.display(view=views[(views.index(self.view) + 1) % len(views)])

    def set_editing(self, editing: bool) -> None:
        if editing and self.drawer is None:
            self.drawer = drawer.Drawer(self, self.appearance, self.session, self.panel)
        self.flush()
        self.editing = editing
        self.prediction = None if editing else self.prediction  # The drawer shows the parameters.
        if self.drawer:
            self.drawer.setVisible(editing)
        if not editing and self.isVisible():
            self.stage.setFocus()
        self.refresh()
        self._show_fields()

    def flush(self) -> None:
        """Apply whatever is half typed."""
        self.stage.end_typing(keep=True)
        if self.drawer:
            self.drawer.flush()

    def toggle_card(self) -> None:
        self.card_folded = not self.card_folded
        self.refresh()

    def explain(self, *trail: Quantity) -> None:
        self.trail = list(trail)
        self.card_folded = self.card_folded and not trail
        self.refresh()

    def dismiss(self) -> None:
        self.flash = None
        self.explain()

    def say(self, message: Message) -> None:
        self.flash, self._message_number = message, 0
        self.refresh()
        self.headline.announce(message.text)

    def show_error(self, error: InputError) -> None:
        self.timeline.pause()
        self.say(error_message(error))

    @contained()
    def refresh(self, seconds: float = 0) -> None:
        """Draw the present position afresh."""
        self._ahead.drop()
        if self.isVisible():
            self.timeline.setVisible(self.timeline.has_steps)
            self.timeline.setGeometry(0, self._timeline_top, self.width(), self.height() - self._timeline_top)
            self.timeline.arrange()
            self._show(self._draw_present(), seconds)

    def _point_at(self, pointer: Hashable) -> None:
        self._pointed = pointer
        self.refresh()

    def _look_elsewhere(self) -> None:
        self.trail, self.prediction = [], None if self.ghosts.comparing else self.prediction
        self.refresh()

    def _forget_selection(self) -> None:
        self.trail, self.flash, self._message_number = [], None, 0

    def _moved(self) -> None:
        self._forget_selection()
        self.ghosts.note_step()
        if self.prediction and self.prediction.position != self.session.position:
            self.prediction = None
        ready = None if self.prediction else self._ahead.frames.get(self.session.position)
        self._ahead.drop()
        if self.isVisible():
            if ready:
                self.panel.prepare(ready.numbers, self.view)
            frame = ready or self._draw_present()
            self._show(frame, self.timeline.glide_seconds(frame.stage.pace))
            self._show_fields()

    def _changed(self) -> None:
        self.prediction = None
        self.ghosts.note_change()
        self._forget_selection()
        self.refresh(timeline.GLIDE_SECONDS if self.panel.edits_glide() and not self.stage.dragging else 0)
        self._show_fields()

    def _replaced(self) -> None:
        self.timeline.pause()
        self.stage.abandon_drag()
        self._pointed = None
        self.panel.reset()
        self.ghosts.clear()

    def _progressed(self) -> None:
        self._ahead.drop()
        if not self._pulse.isActive():
            self._pulse.start()

    def _show_progress(self) -> None:
        """The stage is left alone: only the headline and the timeline know how far a job has come."""
        frame = self._frame
        if frame and self.isVisible():
            headline = self._draw_headline(frame.numbers, frame.about, present=True)
            if headline.rect != frame.headline.rect:
                self.refresh()
            else:
                self.headline.show_picture(headline)
                self.timeline.scrubber.show_picture(self.timeline.draw(self.session.position))
                self._look_ahead(0)
        if self.session.busy_job or self.side_runs.job:
            self._pulse.start()

    @contained()
    def _show_fields(self) -> None:
        if self.drawer and self.editing and self._frame and self.isVisible():
            self.drawer.show_step(self._frame.numbers)

    @property
    def _timeline_top(self) -> int:
        return self.height() - round(timeline.HEIGHT * self.appearance.look.unit) * self.timeline.has_steps

    @property
    def _stage_right(self) -> int:
        return self.width() - self.editing * round(drawer.WIDTH * self.appearance.look.unit)

    def _draw_present(self) -> Frame:
        numbers = numbers_at(self.session.run, self.session.position)
        self.panel.prepare(numbers, self.view)
        if self.side_runs.job:
            self._progressed()
        if not self._veil(present=True):
            return self._draw(numbers, present=True)
        assert self.prediction is not None
        waiting, frame = list(self.prediction.waiting), self._draw(numbers, present=True)
        if self.prediction.waiting == waiting and waiting:
            return frame
        if not self.prediction.waiting:  # Only drawing the stage tells which numbers are hidden.
            self.prediction = None
            self.flash = (
                self.flash
                if waiting or self.trail
                else Message("In this view, the step has no new number to hide.")
            )
        return self._draw(numbers, present=True)

    def _veil(self, present: bool) -> Prediction | None:
        here = present and self.prediction and self.prediction.position == self.session.position
        return self.prediction if here else None

    def _look_ahead(self, delay: int) -> None:
        if not self.session.busy_job:
            self._ahead.start(self._draw_ahead(), delay)

    def _draw_ahead(self) -> Iterator[None]:
        """While the lecturer talks, draw the steps on either side: a key press has only to show one."""
        session, track = self.session, self.session.track
        for position in filter(None, [track.after(session.position), track.before(session.position)]):
            frame = self._draw(numbers_at(session.run, position), present=False)
            self._ahead.frames[position] = frame
            yield
            if self.appearance.look.motion:
                frame.glide = Glide(self.stage.picture.marks, frame.stage)
                yield
                yield from frame.glide.prepare()
                yield

    def _draw(self, numbers: Numbers, present: bool) -> Frame:
        look, view = self.appearance.look, self.view
        trail = self.trail if present else []
        veil = self._veil(present)
        asking = veil.on_show if veil and veil.waiting and not trail else None
        quantity = (
            trail[-1] if trail else veil.waiting[0] if veil and asking else self.panel.leading(numbers, view)
        )
        explained = (quantity, quantity.why()) if quantity else None
        actions = CardActions(
            pick=partial(self.explain, *(trail or filter(None, [quantity]))),
            back=partial(self.explain, *trail[:-1]) if len(trail) > 1 else None,
            close=self.explain if trail else None,
            fold=self.toggle_card,
        )
        headline = self._draw_headline(numbers, quantity, present)
        if self.stage.dragging and self._frame and headline.rect != self._frame.headline.rect:
            headline = self._frame.headline  # What is held must not move from under the hand.
        card = (
            draw_card(
                look,
                self._stage_right,
                explained,
                numbers.position,
                self.card_folded,
                actions,
                asking,
                numbers.run.title,
            )
            if self.panel.has_numbers(view)
            else Picture(look, self._stage_right, 0)
        )
        height = self._timeline_top - headline.rect.height - card.rect.height
        stage = Picture(look, self._stage_right, max(height, round(8 * look.unit)))
        stage.explain, stage.drop_menu = self.explain, partial(self._drop_menu, self.stage)
        stage.ask, stage.pointed = self.stage.ask, self._pointed
        if explained and not self.card_folded:
            stage.selected = explained[0].address
            stage.lit = {stage.selected, *(t.quantity.address for t in card.targets if t.quantity)}
            stage.lit |= {leaf.address for leaf in leaves(explained[1].tree if asking else None)}
        if veil:
            draw_veiled(stage, self.panel, numbers, view, veil, self.guess, self.judge)
        else:
            draw_with_ghosts(stage, self.panel, numbers, view, self.ghosts)
        return Frame(numbers, quantity, headline, stage, card, self.timeline.draw(numbers.position))

    def _draw_headline(self, numbers: Numbers, about: Quantity | None, present: bool) -> Picture:
        veil = self._veil(present)
        messages = step_messages(self.session, self.panel, numbers, self.view)
        if veil:  # A notice, too, could give the answer away.
            messages = [Message(veil.prompt, "note", ("Reveal all", self.predict))]
        for job, cancel in (
            (self.side_runs.job, self._cancel_side_runs),
            (self.session.busy_job, self._cancel),
        ):
            if job and seconds_busy(job) > PATIENCE_SECONDS:
                messages = [Message(progress_text(job), "note", ("Cancel", cancel))]
        if present and self.flash:
            messages = [
                self.flash,
                *(m for m in messages if m.tone == "notice" and self.flash.tone == "note"),
            ]
        number = self._message_number % len(messages) if present else 0
        more = (f"Next note ({number + 1}/{len(messages)})", self.next_message) if len(messages) > 1 else None
        sentence = "What does this step give?" if veil else step_sentence(self.panel, numbers, self.view)
        views = self.panel.views(), self.view, lambda view: self.session.display(view=view)
        picture = draw_headline(
            self.appearance.look,
            self.width(),
            self.panel.title(numbers, self.view),
            sentence,
            views,
            messages[number],
            more,
        )
        picture.drop_menu, picture.explain = partial(self._drop_menu, self.headline), self.explain
        self.ghosts.draw(picture, numbers, None if veil else about)
        return picture

    def _show(self, frame: Frame, seconds: float) -> None:
        self._frame = frame
        top = 0
        for canvas, picture in (
            (self.headline, frame.headline),
            (self.stage, frame.stage),
            (self.card, frame.card),
        ):
            canvas.setGeometry(0, top, round(picture.rect.width), round(picture.rect.height))
            canvas.show_picture(picture, seconds if canvas is self.stage else 0, frame.glide)
            top += canvas.height()
        self.timeline.scrubber.show_picture(frame.scrubber)
        # After an edit, another is likely: the next step can wait until the hand is still.
        self._look_ahead(0 if seconds else STILL_MS)
        if self.drawer and self.editing:
            top = self.headline.height()
            self.drawer.setGeometry(
                self._stage_right, top, self.width() - self._stage_right, self._timeline_top - top
            )

    def next_message(self) -> None:
        self._message_number += not self.flash
        self.flash = None
        self.refresh()

    def _cancel(self) -> None:
        self.timeline.pause()
        self.session.cancel()
        self.say(Message("Cancelled. The steps computed so far are kept; step past them to go on."))

    def _cancel_side_runs(self) -> None:
        self.side_runs.cancel()
        self.refresh()

    def _drop_menu(
        self,
        canvas: Canvas,
        under: Rect,
        options: Mapping[str, str],
        chosen: str,
        choose: Callable[[str], object],
    ) -> None:
        menu = Menu(self, self.appearance.look)
        add_choices(menu, options, chosen, lambda value: self.session.attempt(partial(choose, value)))
        left = min(under.x, canvas.width() - menu.sizeHint().width())
        menu.popup(canvas.mapToGlobal(QPoint(round(left), round(under.bottom))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        self._show_fields()

    def hideEvent(self, event: QHideEvent) -> None:
        self._ahead.drop()
        if not event.spontaneous():
            self.timeline.pause()
