"""The data as text, with an error shown beside its line."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QResizeEvent, QTextCursor, QTextFormat
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QTextEdit, QWidget

from core.errors import InputError
from gui.canvas.marks import qcolour
from gui.theme import Appearance, mix

TYPING_MS = 150


def error_label(parent: QWidget) -> QLabel:
    label = QLabel(parent, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
    label.setObjectName("error")
    label.hide()
    return label


class DataEditor(QPlainTextEdit):
    entered = Signal()

    def __init__(self, parent: QWidget, appearance: Appearance) -> None:
        super().__init__(parent)
        self.appearance = appearance
        self.setAccessibleName("Data")
        self.setTabChangesFocus(True)
        self.message = error_label(self)
        self.message.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._spot: QTextCursor | None = None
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
        self.show_error(None)

    def show_error(self, error: InputError | None) -> None:
        self.message.setVisible(error is not None)
        self._spot, marks = None, []
        if error:
            block = self.document().findBlockByNumber((error.line or 0) - 1)
            self._spot = QTextCursor(block) if block.isValid() else self.textCursor()
            self._spot.movePosition(QTextCursor.MoveOperation.EndOfBlock)
            self.message.setText(f"Line {error.line}: {error.cause}" if error.line else error.cause)
            theme, mark = self.appearance.look.theme, QTextEdit.ExtraSelection()
            mark.cursor = self._spot
            mark.format.setBackground(qcolour(mix(theme.paper, theme.alert, 0.18)))
            mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            marks = [mark]
        self.setExtraSelections(marks)
        self._place_message()

    def _place_message(self) -> None:
        """Just under the line, or over it where there is no room below."""
        if self._spot:
            line, width = self.cursorRect(self._spot), self.viewport().width() - 8
            height = self.message.heightForWidth(width)
            below = line.bottom() + 4
            top = below if below + height <= self.height() else min(line.top(), self.height()) - height
            self.message.setGeometry(6, max(0, top), width, height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_message()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit()
