"""A field that opens over a number, to type it."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from gui.canvas.fonts import Font, qfont
from gui.theme import Look


class ValueField(QLineEdit):
    entered = Signal(str)

    def __init__(self, canvas: QWidget, name: str, text: str, look: Look, over: QRect) -> None:
        super().__init__(text, canvas)
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFont(qfont(Font(look.pixels(1.1))))
        self.setGeometry(over.adjusted(-2, -4, round(2 * look.unit), 4))
        self.returnPressed.connect(canvas.setFocus)
        self.selectAll()
        self.show()
        self.setFocus()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.finish(keep=True)

    def finish(self, keep: bool) -> None:
        entered = keep and self.isModified()
        self.setModified(False)
        self.close()
        if entered:
            self.entered.emit(self.text())
