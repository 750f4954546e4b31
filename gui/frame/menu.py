"""The menus that drop from buttons."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from gui.canvas.fonts import Font, qfont
from gui.theme import Look


def menu_text(text: str) -> str:
    """Users' text as a menu entry: on one line, and with & as itself."""
    words = " ".join(text.split())
    return (words if len(words) <= 70 else f"{words[:69]}…").replace("&", "&&")


class Menu(QMenu):
    """Made for one showing."""

    def __init__(self, parent: QWidget, look: Look) -> None:
        super().__init__(parent)
        self._window = parent.window()
        self.setFont(qfont(Font(look.pixels())))
        self.aboutToHide.connect(self.deleteLater)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A clicker steps even while a menu is open."""
        if event.key() not in (Qt.Key.Key_PageDown, Qt.Key.Key_PageUp):
            super().keyPressEvent(event)
            return
        self.close()
        for action in self._window.actions():
            if QKeySequence(event.key()) in action.shortcuts():
                action.trigger()


def add_choices(
    menu: QMenu, options: Mapping[str, str], chosen: str, choose: Callable[[str], object]
) -> None:
    def pick(value: str) -> None:
        if value != chosen:  # Choosing it again could begin a new run.
            choose(value)

    group = QActionGroup(menu)
    for value, label in options.items():
        action = group.addAction(menu.addAction(menu_text(label), partial(pick, value)))
        action.setCheckable(bool(chosen))
        action.setChecked(value == chosen)
