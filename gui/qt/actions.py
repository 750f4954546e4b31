"""The menu bar's commands as Qt's actions. They belong to the window, so their keys work without the bar."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gui.frame.keys import shortcuts
from gui.qt.menu import Clicker, fill_menu
from gui.workspace.commands import Entry, MenuCommand, Submenu

ROLES = {"Quit": QAction.MenuRole.QuitRole, "About emstep": QAction.MenuRole.AboutRole}


class Actions(dict[str, QAction]):
    """The window's actions, by their labels."""

    def __init__(
        self,
        window: QMainWindow,
        menus: Mapping[str, list[Entry]],
        own: Iterable[MenuCommand | Submenu],
        attempt: Callable[[Callable[[], object]], None],
    ) -> None:
        """`own` are the entries that the menus name only by their labels."""
        super().__init__()
        self._window, self._attempt = window, attempt
        self._own = {entry.label: entry for entry in own}
        self._commands: list[MenuCommand] = []
        bar = window.menuBar()
        for name, entries in menus.items():
            self._fill(bar.addMenu(f"&{name}") if name else QMenu(window), entries)
        clicker = Clicker(bar, window)
        for menu in (bar, *bar.findChildren(QMenu)):
            menu.installEventFilter(clicker)

    def _fill(self, menu: QMenu, entries: Iterable[Entry]) -> None:
        for entry in entries:
            entry = self._own[entry] if isinstance(entry, str) else entry
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, MenuCommand):
                menu.addAction(self._action(entry))
            elif callable(items := entry.entries):
                inner = menu.addMenu(entry.label)
                inner.aboutToShow.connect(lambda inner=inner, items=items: fill_menu(inner, items()))
            else:
                self._fill(menu.addMenu(entry.label), items)

    def _action(self, command: MenuCommand) -> QAction:
        action = self[command.label] = QAction(command.label, self._window)
        action.setCheckable(command.is_on is not None)
        action.setMenuRole(ROLES.get(command.label, QAction.MenuRole.NoRole))  # Or macOS goes by its wording.
        action.setShortcuts([QKeySequence(key) for key in shortcuts(tuple(command.keys))])
        action.triggered.connect(partial(self._do, command))
        self._window.addAction(action)
        self._commands.append(command)
        return action

    def _do(self, command: MenuCommand, _: bool = False) -> None:
        self._attempt(command.do)

    def show_state(self, is_available: Callable[[MenuCommand], bool]) -> None:
        for command in self._commands:
            self[command.label].setEnabled(is_available(command))
            if command.is_on:
                self[command.label].setChecked(command.is_on())
