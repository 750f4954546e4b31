"""The lesson's scenes as a list, to pick from and to drag into order."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QListWidget, QWidget

HINT = "Set up a scene on the stage, go to the step where it should open, and add it. Or add a slide."
OWN_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Home, Qt.Key.Key_End)


class SceneList(QListWidget):
    """A list that only reports what the user does: the lesson changes, and the list follows."""

    picked = Signal(int)
    dragged = Signal(int, int)
    deleted = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Scenes")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.clicked.connect(lambda index: self.picked.emit(index.row()))

    def show_scenes(self, labels: list[str], chosen: int | None) -> None:
        while self.count() > len(labels):
            self.takeItem(self.count() - 1)
        self.addItems(labels[self.count() :])
        for row, label in enumerate(labels):
            self.item(row).setText(label)
        self.setCurrentRow(-1 if chosen is None else chosen)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A slide's box takes most of the list's room."""
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.count():
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(12, 0, -12, 0), flags, HINT)

    def event(self, event: QEvent) -> bool:
        """Here these keys move in the list. PageDown and PageUp still step."""
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.key() in OWN_KEYS
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, key = self.currentRow(), event.key()
        if key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.deleted.emit()
            return
        super().keyPressEvent(event)
        if self.currentRow() >= 0 and (
            self.currentRow() != row or key in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        ):
            self.picked.emit(self.currentRow())

    def dropEvent(self, event: QDropEvent) -> None:
        """The lesson is reordered, and the list follows it."""
        point, row = event.position().toPoint(), self.currentRow()
        under = self.indexAt(point)
        gap = (
            under.row() + (point.y() > self.visualRect(under).center().y())
            if under.isValid()
            else self.count()
        )
        event.ignore()
        self.setState(QListWidget.State.NoState)
        self.viewport().update()
        self.dragged.emit(row, gap - (gap > row))
