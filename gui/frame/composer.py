"""Drawing one position of a tab: its headline, stage, why-card, code and scrubber."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from core.explain.formula import Quantity, Why, leaves
from core.explain.numbers import Numbers
from core.registry import SLIDE
from gui.frame.code import draw_code
from gui.frame.ghost_chips import draw_ghost_chips
from gui.frame.headline import Message, draw_headline
from gui.frame.layout import Layout
from gui.frame.messages import (
    as_notes,
    for_class,
    for_lecturer,
    is_slow,
    progress_text,
    step_messages,
    step_sentence,
)
from gui.frame.panel import Panel
from gui.frame.prediction import Prediction
from gui.frame.predictor import Predictor
from gui.frame.staging import draw_with_blanks, draw_with_ghosts
from gui.frame.state import FrameState
from gui.frame.timeline import Timeline
from gui.frame.title import Heading, draw_heading, title_of
from gui.frame.why_card import CardActions, draw_card
from gui.picture.display import Showing
from gui.picture.pausing import UnfinishedError, interruptible
from gui.picture.picture import Picture, Requests
from gui.picture.surface import Surface
from gui.session.ghosts import Ghosts
from gui.views.pager import Scroll

PREDICTING = "What does this step give?"


@dataclass
class Frame:
    """All that is drawn for one position."""

    numbers: Numbers
    about: Quantity | None  # the number that the card explains
    headline: Picture
    stage: Picture
    card: Picture
    scrubber: Picture
    code: Picture  # of no width, unless the Code view is open
    prepared: dict[Picture, Showing] = field(default_factory=dict)
    unfinished: bool = False  # The stage is a stand-in, and must be drawn again.


@dataclass
class Composer:
    """Draws frames. One that is not `present` is as a step would come on show: with nothing clicked."""

    panel: Panel[Any]
    state: FrameState
    ghosts: Ghosts
    predictor: Predictor
    timeline: Timeline
    headline: Surface
    stage: Surface
    card: Surface
    cancel: Callable[[], object]  # every job of the tab
    comparison: Scroll

    def draw_present(self, layout: Layout, numbers: Numbers) -> Frame:
        """Only drawing the stage tells which numbers a prediction hides, so it may be drawn twice."""
        state = self.state
        if not (prediction := self._prediction(numbers, present=True)):
            return self.draw(layout, numbers, present=True)
        waiting, frame = list(prediction.waiting), self.draw(layout, numbers, present=True)
        if prediction.waiting == waiting and waiting:
            return frame
        if not prediction.waiting:
            state.prediction = None
            if not (waiting or state.trail):
                state.flash = Message("In this view, the step has no new number to hide.")
        return self.draw(layout, numbers, present=True)

    def draw(self, layout: Layout, numbers: Numbers, present: bool) -> Frame:
        look, view, prediction = layout.look, self.panel.view, self._prediction(numbers, present)
        trail = self.state.trail if present else []
        question = prediction if prediction and prediction.waiting and not trail else None
        has_card = self.panel.session.scene.card
        asked = trail[-1] if trail else question.waiting[0] if question else None
        about = asked or (view.leading(numbers) if has_card else None)
        explained = (about, about.why()) if about else None
        headline = self.draw_headline(layout, numbers, about, present)
        if self.stage.dragging and headline.rect != self.headline.picture.rect:
            headline = self.headline.picture  # What is dragged must not move from under the hand.
        card = Picture(look, layout.stage_right, 0)
        if view.has_numbers:
            card = self._draw_card(layout, numbers, explained, trail, question)
        if look.presenting and not explained:  # Its room is kept if a step may bring it, so nothing jumps.
            card = Picture(
                look, layout.stage_right, card.rect.height if has_card and layout.has_timeline else 0
            )
        height = layout.timeline_top - headline.rect.height
        stage = Picture(look, layout.stage_right, max(height - card.rect.height, round(8 * look.unit)))
        stage.requests = Requests(self.state.explain, self.stage.ask, self.stage.drop_menu)
        stage.pointed, stage.clicks_edit = self.state.pointed, self._clicks_edit(layout)
        if explained and not self.state.card_folded:
            stage.selected = explained[0].address
            stage.lit = {stage.selected, *(t.quantity.address for t in card.targets if t.quantity)}
            stage.lit |= {leaf.address for leaf in leaves(explained[1].tree if question else None)}
        scrubber = self.timeline.draw(look, layout.width, numbers.position)
        frame = Frame(
            numbers, about, headline, stage, card, scrubber, Picture(look, layout.code_width, height)
        )
        if layout.shows_code and view.listing:
            address = about.address if about and not about.address.run else None  # not another run's
            listing = view.listing(numbers, address)
            draw_code(frame.code, stage if layout.code_covers_stage else None, listing, numbers)
        if not (layout.code_covers_stage or (look.presenting and self._awaits_first_scene)):
            self._draw_stage_or_stand_in(frame, prediction)
        return frame

    @property
    def _awaits_first_scene(self) -> bool:
        """A new tab's empty scene is nothing for a class to read."""
        return self.panel.session.coming is not None and not self.panel.session.scene.title

    def draw_stage(self, picture: Picture, numbers: Numbers, veiled: bool = True) -> None:
        """With its ghosts; or, if `veiled` and the step is being predicted, with its blanks."""
        if prediction := self._prediction(numbers, veiled):
            draw_with_blanks(
                picture, self.panel, numbers, prediction, self.predictor.ask_guess, self.predictor.judge
            )
        else:
            draw_with_ghosts(picture, self.panel, numbers, self.ghosts, self.comparison)

    def _draw_stage_or_stand_in(self, frame: Frame, prediction: Prediction | None) -> None:
        try:
            with nullcontext() if prediction or self.stage.dragging else interruptible():
                self.draw_stage(frame.stage, frame.numbers, veiled=prediction is not None)
        except UnfinishedError:
            stage = frame.stage = Picture(frame.stage.look, *frame.stage.rect[2:])
            stage.text(*stage.rect.centre, "Laying out the picture…", stage.theme.muted, align=0.5)
            frame.unfinished = True

    def _prediction(self, numbers: Numbers, present: bool) -> Prediction | None:
        """The prediction, if it is of this step."""
        prediction = self.state.prediction
        return prediction if present and prediction and prediction.position == numbers.position else None

    def _draw_card(
        self,
        layout: Layout,
        numbers: Numbers,
        explained: tuple[Quantity, Why] | None,
        trail: list[Quantity],
        question: Prediction | None,
    ) -> Picture:
        state = self.state
        actions = CardActions(
            pick=partial(state.explain, *(trail or (explained[:1] if explained else ()))),
            back=partial(state.explain, *trail[:-1]) if len(trail) > 1 else None,
            close=state.explain if trail else None,
            fold=state.toggle_card,
        )
        return draw_card(
            layout.look,
            layout.stage_right,
            explained,
            numbers.position,
            state.card_folded,
            actions,
            numbers.run.title,
            question.on_show if question else None,
        )

    def headline_words(self, numbers: Numbers) -> tuple[str, str, Message]:
        """The step, its sentence and the note, as they are on show."""
        prediction = self._prediction(numbers, present=True)
        messages = self._messages(numbers, prediction, self.state.flash)
        return *self._step_and_sentence(numbers, prediction), messages[
            self.state.message_number % len(messages)
        ]

    def _step_and_sentence(self, numbers: Numbers, prediction: Prediction | None) -> tuple[str, str]:
        return self.panel.title(numbers), PREDICTING if prediction else step_sentence(self.panel, numbers)

    def draw_headline(
        self, layout: Layout, numbers: Numbers, about: Quantity | None, present: bool
    ) -> Picture:
        panel, session, prediction = self.panel, self.panel.session, self._prediction(numbers, present)
        step, sentence = self._step_and_sentence(numbers, prediction)
        if (coming := session.coming) and is_slow(session.busy_job):
            step, sentence = "Opening", coming.name
        labels = {name: view.label for name, view in panel.offered_views().items()}
        views = labels, panel.view_name, lambda view: session.display(view=view)
        picture = Picture(layout.look, layout.width, 0)
        picture.requests.drop_menu, picture.requests.explain = self.headline.drop_menu, self.state.explain
        picture.clicks_edit = self._clicks_edit(layout)
        if layout.look.presenting or session.scene.topic == SLIDE:  # A slide looks the same as it is written.
            draw_heading(
                picture, self._heading(numbers, step, sentence, present), views, panel.toolbar(numbers)
            )
        else:
            messages = self._messages(numbers, prediction, self.state.flash if present else None)
            number = self.state.message_number % len(messages) if present else 0
            more = f"Next note ({number + 1}/{len(messages)})", self.state.next_message
            draw_headline(picture, step, sentence, views, messages[number], more if messages[1:] else None)
        draw_ghost_chips(picture, self.ghosts, numbers, None if prediction else about)
        return picture

    def _heading(self, numbers: Numbers, step: str, sentence: str, present: bool) -> Heading:
        session, prediction = self.panel.session, self._prediction(numbers, present)
        scene = session.scene
        notices = [] if prediction else for_class(self.panel, numbers)  # A notice could give the answer away.
        passing = self._passing_messages(numbers, prediction, present, notices)
        if session.coming and self._awaits_first_scene:
            return Heading(title_of(session.coming.scene), message=next(iter(passing), None))
        notes = as_notes(scene.notes) if self.state.projects_notes and not prediction else []
        return Heading(
            title_of(scene),
            scene.credit,
            scene.question,
            "" if scene.topic == SLIDE else step,
            sentence,
            message=next(iter(passing + notices), None),
            message_lasts=not passing,
            notes=next(iter(notes), None),
        )

    def _clicks_edit(self, layout: Layout) -> bool:
        return self.panel.has_tool or not layout.look.presenting

    def _progress(self) -> list[Message]:
        jobs = self.panel.session.busy_job, self.panel.side_runs.job
        slow = next((job for job in jobs if job and is_slow(job)), None)
        return [Message(progress_text(slow), "note", ("Cancel", self.cancel))] if slow else []

    def _passing_messages(
        self, numbers: Numbers, prediction: Prediction | None, present: bool, notices: list[Message]
    ) -> list[Message]:
        """They come before the class's `notices`. N goes through the lecturer's, and then to none."""
        state = self.state
        passing = [*filter(None, [state.flash if present else None]), *self._progress()]
        if present and state.message_number and not prediction:
            own = for_lecturer(self.panel, numbers, with_notes=not state.notes_are_private)
            own = [message for message in own if not notices or message.text != notices[0].text]
            passing += own[(state.message_number - 1) % (len(own) + 1) :]
        return passing

    def _messages(
        self, numbers: Numbers, prediction: Prediction | None, flash: Message | None
    ) -> list[Message]:
        progress = self._progress()
        if progress:
            messages = progress
        elif prediction:  # A notice, too, could give the answer away.
            messages = [Message(prediction.prompt, "note", ("Reveal all", self.predictor.reveal_all))]
        else:
            messages = step_messages(self.panel, numbers, with_notes=not self.state.notes_are_private)
        if flash is None:
            return messages
        return [flash, *progress, *(m for m in messages if m.tone == "notice" and flash.tone == "note")]
