"""The box in which a slide is written."""

from collections.abc import Iterable

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gui.picture.theme import Theme
from gui.qt.side_panel import DrawerKey, error_tint

HINT = """The slide, in Markdown:

- a list, **bold**, *italic*
$x^2$ in a line, $$x^2$$ by itself
--- on a line is a pause

Drop an image to add it."""


class SlideBox(QPlainTextEdit):
    """A slide's Markdown, with a tint on the lines that have a fault."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, placeholderText=HINT, tabChangesFocus=True)
        self.setObjectName("slide")
        self.setAccessibleName("The slide's text")
        self.installEventFilter(DrawerKey(self))
        self.setAcceptDrops(False)  # A file goes to the window, and is not typed in as its address.

    def mark_lines(self, lines: Iterable[int], theme: Theme) -> None:
        marks = []
        for line in set(lines):
            cursor = QTextCursor(self.document().findBlockByNumber(line - 1))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            marks.append(error_tint(cursor, theme))
        self.setExtraSelections(marks)
