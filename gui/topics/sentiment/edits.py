"""The changes that the views of Sentiment offer: to the review, the switches and the training."""

from core.em.position import Position
from core.topics.sentiment.editing import with_document
from core.topics.sentiment.explain.numbers import SentimentNumbers
from core.topics.sentiment.scene import SWITCHES
from gui.session.session import Session
from gui.topics.sentiment.selection import Selection
from gui.views.input_bar import InputBar


class Edits:
    """Turns clicks and typing on the stage into changes of the scene."""

    def __init__(self, session: Session, selection: Selection) -> None:
        self.session, self._selection = session, selection
        self.input = InputBar(session, "The review", cleared=lambda _: {"held_out": None})

    def read(self, text: str, held_out: int | None = None) -> None:
        """Show the verdict on a document."""
        self.input.set(text, held_out=held_out)
        self.session.display(view="review")
        self.session.go(Position(0, "input/1/product"))

    def browse(self, numbers: SentimentNumbers, d: int) -> None:
        """Read a document as it was scored."""
        self._selection.browsing = True
        self.read(str(numbers.experiment.scored.texts[d]), d + 1 if numbers.experiment.folds else None)

    def switch(self, switches: int) -> None:
        self.session.configure(None, **{key: bool(switches & bit) for key, bit in SWITCHES.items()})

    def label(self, d: int, label: str | None, text: str | None = None) -> None:
        """Relabels, adds or removes a training document, as `with_document` does."""
        self.session.change(lambda run, _: with_document(run, d, label, text))
