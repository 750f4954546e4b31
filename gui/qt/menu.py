"""The menus that drop from buttons."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QActionGroup, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from gui.frame.menus import SEPARATOR, Item
from gui.picture.fonts import Font
from gui.picture.theme import Look
from gui.qt.text import qfont


def menu_text(text: str) -> str:
    """Users' text as a menu entry: on one line, and with & as itself."""
    words = " ".join(text.split())
    return (words if len(words) <= 70 else f"{words[:69]}…").replace("&", "&&")


class Clicker(QObject):
    """A filter for menus: a clicker steps even while one is open."""

    def __init__(self, parent: QObject, window: QWidget) -> None:
        super().__init__(parent)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.key() not in (Qt.Key.Key_PageDown, Qt.Key.Key_PageUp):
            return False
        while (popup := QApplication.activePopupWidget()) and popup.close():
            pass
        for action in self._window.actions():
            if QKeySequence(event.key()) in action.shortcuts():
                action.trigger()
        return True


class Menu(QMenu):
    """A menu that is made for one showing."""

    def __init__(self, parent: QWidget, look: Look, items: Iterable[Item]) -> None:
        super().__init__(parent)
        self.setFont(qfont(Font(look.pixels())))
        fill_menu(self, items)
        clicker = Clicker(self, parent.window())
        for menu in (self, *self.findChildren(QMenu)):
            menu.installEventFilter(clicker)
        self.aboutToShow.connect(self._fit)
        self.aboutToHide.connect(self.deleteLater)

    def _fit(self) -> None:
        """A long menu has several columns, and one too long for that scrolls."""
        column = max((self.actionGeometry(action).width() for action in self.actions()), default=0)
        if 1.06 * self.sizeHint().width() > self.screen().availableGeometry().width():
            self.setStyleSheet("QMenu { menu-scrollable: 1 }")
        # Fusion paints at a rounded point size, and would elide the widest entry.
        self.setMinimumWidth(round(1.06 * column))


def fill_menu(menu: QMenu, items: Iterable[Item]) -> None:
    menu.clear()
    group = QActionGroup(menu)
    for item in items:
        if item is SEPARATOR:
            menu.addSeparator()
        elif item.items:
            submenu = menu.addMenu(menu_text(item.label))
            submenu.setFont(menu.font())
            fill_menu(submenu, item.items)
        else:
            action = menu.addAction(menu_text(item.label))
            action.setEnabled(item.do is not None)
            action.triggered.connect(lambda _=False, do=item.do: do())
            if item.is_chosen is not None:
                group.addAction(action).setCheckable(True)
                action.setChecked(item.is_chosen)
            if item.is_current:
                menu.setDefaultAction(action)
