"""The data as text, with an error shown beside its line."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.base.errors import InputError
from gui.qt.appearance import Appearance
from gui.qt.side_panel import DrawerKey, error_label, error_tint


class DataEditor(QPlainTextEdit):
    """A box of text that can mark one line, and say what is wrong there."""

    def __init__(self, parent: QWidget, appearance: Appearance) -> None:
        super().__init__(parent)
        self.appearance = appearance
        self.setTabChangesFocus(True)
        self.message = error_label(self)
        self.message.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._spot: QTextCursor | None = None
        self._height = 100
        self.installEventFilter(DrawerKey(self))
        self.verticalScrollBar().valueChanged.connect(self._place_message)

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            scrolled, old = self.verticalScrollBar().value(), self.textCursor()
            line, column = old.blockNumber(), old.positionInBlock()
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)
            block = self.document().findBlockByNumber(min(line, self.blockCount() - 1))
            cursor = QTextCursor(block)
            cursor.setPosition(block.position() + min(column, block.length() - 1))
            self.setTextCursor(cursor)
            self.verticalScrollBar().setValue(scrolled)

    def show_top(self) -> None:
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.verticalScrollBar().setValue(0)

    def show_error(self, error: InputError | None) -> None:
        self.message.setVisible(error is not None)
        self._spot, marks = None, []
        if error:
            block = self.document().findBlockByNumber((error.line or 0) - 1)
            self._spot = QTextCursor(block) if block.isValid() else self.textCursor()
            self._spot.movePosition(QTextCursor.MoveOperation.EndOfBlock)
            self.message.setText(f"Line {error.line}: {error.cause}" if error.line else error.cause)
            marks = [error_tint(self._spot, self.appearance.look.theme)]
        self.setExtraSelections(marks)
        self._place_message()

    def set_height(self, units: float) -> None:
        self._height = round(units * self.appearance.look.unit)
        self._place_message()

    def _place_message(self) -> None:
        """Under the text, so that it hides none. If the box is full, it grows to hold the message."""
        # Whether or not the scroll bar shows: it comes and goes with the room that the message takes.
        width, docked = self.width() - self.verticalScrollBar().sizeHint().width() - 16, 0
        if self._spot:
            end = QTextCursor(self.document())
            end.setPosition(len(self.toPlainText().rstrip().encode("utf-16-le")) // 2)
            height, top = self.message.heightForWidth(width), self.cursorRect(end).bottom() + 6
            if not 6 < top <= self._height - height - 4:
                docked, top = height + 4, self._height
            self.message.setGeometry(6, top, width, height)
        if self.viewportMargins().bottom() != docked:
            self.setViewportMargins(0, 0, 0, docked)
        self.setFixedHeight(self._height + docked)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_message()
