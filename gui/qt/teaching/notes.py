"""The notes in the lecturer's view."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from gui.frame.headline import Message
from gui.frame.notes import draw_notes
from gui.picture.picture import Target
from gui.picture.surface import Surface
from gui.picture.theme import Look
from gui.qt.canvas import Canvas


class Notes(QScrollArea):
    """The scene's notes in a scrolling box, drawn again only when they change."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.canvas = Canvas(Surface("Notes"), self)
        self.setWidget(self.canvas)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._shown: object = None

    def show_messages(self, look: Look, messages: list[Message]) -> None:
        texts, bar = [message.text for message in messages], self.verticalScrollBar()
        if self._shown == (shown := (look, texts, self.size())):
            return
        self._shown, picture = shown, draw_notes(look, self.width(), self.height(), messages)
        if picture.rect.height > self.height():
            picture = draw_notes(look, self.width() - bar.sizeHint().width(), self.height(), messages)
        pace = round(3 * look.unit)
        picture.target(Target(picture.rect, "Notes", scroll=lambda n: bar.setValue(bar.value() + pace * n)))
        self.canvas.resize(round(picture.rect.width), round(picture.rect.height))
        self.canvas.surface.show_picture(picture)
        self.canvas.setAccessibleDescription(" ".join(texts))
