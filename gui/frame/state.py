"""What the user has clicked, opened or hidden in one tab. None of it is saved, or changes a number."""

from collections.abc import Hashable

from core.explain.formula import Quantity
from gui.frame.headline import Message
from gui.frame.prediction import Prediction
from gui.host.signals import Signal


class FrameState:
    """A tab's selection, message and open panes. It emits `changed` to ask for a new drawing."""

    def __init__(self) -> None:
        self.changed = Signal[[float]]()  # with the seconds that the stage is to glide for
        self.said = Signal[[str]]()  # for screen readers
        self.trail: list[Quantity] = []  # the numbers clicked in turn; the last is explained
        self.flash: Message | None = None  # shown until the next step or edit
        self.message_number = 0
        self.pointed: Hashable = None
        self.prediction: Prediction | None = None
        self.editing = self.shows_code = self.card_folded = False
        self.notes_are_private = False  # They are on the lecturer's own screen.
        self.projects_notes = False  # The class sees them unasked.

    def forget_selection(self) -> None:
        self.trail, self.flash, self.message_number = [], None, 0

    def hush(self) -> None:
        """A class is about to look: only what has gone wrong stays said."""
        self.flash = self.flash if self.flash and self.flash.tone in ("notice", "error") else None
        self.message_number = 0

    def explain(self, *trail: Quantity) -> None:
        self.trail = list(trail)
        self.card_folded = self.card_folded and not trail
        self.changed.emit(0)

    def dismiss(self) -> None:
        self.flash, self.message_number = None, 0
        self.explain()

    def say(self, message: Message) -> None:
        self.flash, self.message_number = message, 0
        self.changed.emit(0)
        self.said.emit(message.text)

    def next_message(self) -> None:
        if not self.flash:
            self.message_number += 1
        self.flash = None
        self.changed.emit(0)

    def toggle_card(self) -> None:
        self.card_folded = not self.card_folded
        self.changed.emit(0)

    def point_at(self, pointer: Hashable) -> None:
        self.pointed = pointer
        self.changed.emit(0)
