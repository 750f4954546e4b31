"""What the edit drawer and the lesson editor share: labels, the look of their text boxes, and Ctrl+E."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor, QTextFormat
from PySide6.QtWidgets import QLabel, QTextEdit, QWidget

from gui.picture.theme import Look, Theme, mix
from gui.qt.painter import qcolour


def base_style_sheet(look: Look) -> str:
    theme, u = look.theme, look.unit
    return f"""
        QLabel, QLineEdit, QPlainTextEdit, QListWidget {{
            font-size: {look.pixels()}px; color: #{theme.ink:08x}; }}
        QLineEdit, QPlainTextEdit, QListWidget {{ background: #{theme.paper:08x}; outline: none;
            padding: {0.15 * u:.0f}px; border: 1px solid #{theme.rule:08x};
            border-radius: {0.35 * u:.0f}px; }}
        QLineEdit:focus, QPlainTextEdit:focus, QListWidget:focus {{ border-color: #{theme.ink:08x}; }}
        #heading {{ font-weight: bold; }}
        """


def error_tint(cursor: QTextCursor, theme: Theme) -> QTextEdit.ExtraSelection:
    """For the cursor's line, across the whole box."""
    tint = QTextEdit.ExtraSelection()
    tint.cursor = cursor
    tint.format.setBackground(qcolour(mix(theme.paper, theme.alert, 0.18)))
    tint.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
    return tint


def plain_label(text: str, parent: QWidget, name: str = "") -> QLabel:
    label = QLabel(text, parent, textFormat=Qt.TextFormat.PlainText, wordWrap=bool(name))
    label.setObjectName(name)
    label.setIndent(0)
    return label


def error_label(parent: QWidget) -> QLabel:
    label = QLabel(parent, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
    label.setObjectName("error")
    label.hide()
    return label


class DrawerKey(QObject):
    """Keeps Ctrl+E for the drawer: on X11 a text field would take it for End."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.key() == Qt.Key.Key_E
            and event.modifiers() == Qt.KeyboardModifier.ControlModifier
        )
