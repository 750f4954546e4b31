"""Several lines of text in the drawer, applied after a pause in the typing."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QWidget

from core.errors import InputError
from gui.frame.data_editor import TYPING_MS, DataEditor
from gui.theme import Appearance

PADDING, LINE = 1.2, 1.4  # in units


class TextField(DataEditor):
    def __init__(
        self, parent: QWidget, appearance: Appearance, name: str, apply: Callable[[str, object], object]
    ) -> None:
        super().__init__(parent, appearance)
        self.setAccessibleName(name)
        self._apply, self._gesture = apply, object()
        self._typing = False  # What is being typed is left as it is, however the scene would spell it.
        self._given, self._lines = "", 5
        self._pause = QTimer(self, singleShot=True, interval=TYPING_MS)
        self._pause.timeout.connect(self._submit)
        self.textChanged.connect(self._typed)
        appearance.changed.connect(self._resize)
        self._resize()

    def _resize(self) -> None:
        self.set_height(PADDING + LINE * self._lines)

    def set_lines(self, lines: int) -> None:
        if lines != self._lines:
            self._lines = lines
            self._resize()

    def _typed(self) -> None:
        self._typing = True
        self._pause.start()

    def offer(self, text: str) -> None:
        """Text with an error in it is nowhere else, so it stays until the scene has something new."""
        if not self._typing and (self.message.isHidden() or text != self._given):
            self.show_text(text)
        self._given = text

    def flush(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self._submit()

    def finish(self) -> None:
        self.flush()
        self._typing, self._gesture = False, object()

    def _submit(self) -> None:
        try:
            self._apply(self.toPlainText(), self._gesture)
        except InputError as error:
            self.show_error(error)
        else:
            self.show_error(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.finish()
