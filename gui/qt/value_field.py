"""A field that opens over a number, to type it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from gui.picture.display import ValueRequest
from gui.picture.fonts import Font
from gui.picture.theme import Look
from gui.qt.painter import qrect
from gui.qt.side_panel import DrawerKey
from gui.qt.text import qfont


class ValueField(QLineEdit):
    """A line to type in. If live, it replaces the box that was drawn; else it covers its number."""

    def __init__(self, canvas: QWidget, request: ValueRequest, look: Look) -> None:
        super().__init__(request.text, canvas)
        self._canvas, self.request, over = canvas, request, qrect(request.rect)
        self.setAccessibleName(request.name)
        self.installEventFilter(DrawerKey(self))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if request.is_live:
            self.setGeometry(over)
            self.setFont(qfont(Font(round(0.57 * over.height()))))
            self.setTextMargins(round(0.15 * over.height()), 0, 0, 0)
            self.textEdited.connect(lambda text: self.setModified(not request.apply(text)))
        else:
            self.setFont(qfont(Font(look.pixels(1.1))))
            needed = self.fontMetrics().horizontalAdvance(f"{request.text}00")
            width = max(over.width() + round(2 * look.unit), needed)
            left = max(0, min(over.x() - 2, canvas.width() - width))
            self.setGeometry(left, over.y() - 4, width, over.height() + 8)
        self.returnPressed.connect(self._submit)
        self.selectAll()
        self.show()
        self.setFocus()
        if request.amends:
            self.setCursorPosition(0)

    def _submit(self) -> None:
        """A refused value stays open, to be typed again."""
        request = self.request
        if (request.amends or not request.is_live) and (not self.isModified() or request.apply(self.text())):
            self.setModified(False)
            self._canvas.setFocus()
        elif not request.amends:
            self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.finish(keep=True)

    def finish(self, keep: bool) -> None:
        entered = keep and self.isModified()
        self.setModified(False)
        if self.hasFocus():  # Or Qt would hand the keys to a tab's button.
            self._canvas.setFocus()
        self.close()
        if entered:
            self.request.apply(self.text())
