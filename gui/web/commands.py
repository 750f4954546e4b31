"""Those of the desktop's commands that work in a browser, as one menu and as keys."""

from collections.abc import Iterable
from functools import partial

from gui.frame.menus import SEPARATOR, Item
from gui.frame.overlays import KEYS, Page
from gui.workspace.commands import MenuCommand, is_available, menu_bar
from gui.workspace.workspace import Workspace

# By label. None is a separator.
MENU: list[str | tuple[str, list[str | None]] | None] = [
    *("Undo", "Redo", "Discard Changes", None),
    *("Predict the Next Step, or Reveal All", "Type a Guess", "Code"),
    ("Compare", ["Pin This Run", "Compare the Runs", "Remove Ghosts and Pins"]),
    (
        "View",
        [
            *("Dark Theme", "No Motion", None),
            *("Larger Text", "Smaller Text", "Normal Text", None),
            *("Fold or Unfold the Why-Card", "What the Topics Share"),
        ],
    ),
    *(None, "Keys", "About emstep"),
]
ONLY_KEYS = {
    *("Forward", "Back", "Play or Pause", "To the Start", "To the End", "Escape", "Blank the Screen"),
    *("Edit Drawer", "Edit by Clicking While Presenting", "Next View", "Type the Input", "Next Notice"),
}
DESKTOP_KEYS = ("F5", "Ctrl+E", "Ctrl+O", "Ctrl+Shift+E", "Ctrl+1", "B ")  # how rows of the list begin
WEB_KEYS: Page = (
    KEYS[0],
    [
        *(row for row in KEYS[1][:-1] if not row[0].startswith(DESKTOP_KEYS)),
        ("Ctrl+E", "The edit drawer"),
        KEYS[1][-1],
        ("Long press, double tap", "As a right click; as a double click"),
    ],
)


class Commands:
    """The page's menu and keys. Its `own` commands, such as those for files, come first in the menu."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.own: list[MenuCommand] = []
        entries = (entry for menu in menu_bar(workspace).values() for entry in menu)
        self._shared = {entry.label: entry for entry in entries if isinstance(entry, MenuCommand)}
        self._shared["Keys"] = MenuCommand("Keys", partial(workspace.screen.toggle_overlay, WEB_KEYS), ["?"])

    @property
    def by_key(self) -> dict[str, MenuCommand]:
        in_menu = (label for line in MENU for label in (line[1] if isinstance(line, tuple) else [line]))
        offered = [*(self._shared[label] for label in (*in_menu, *ONLY_KEYS) if label), *self.own]
        return {key: command for command in offered for key in command.keys}

    def press(self, key: str) -> None:
        if (command := self.by_key.get(key)) and is_available(self._workspace, command):
            self._workspace.tabs.attempt(command.do)

    def menu(self) -> list[Item]:
        return [*map(self._item, self.own), SEPARATOR, *self._items(MENU)]

    def _items(self, lines: Iterable[str | tuple[str, list[str | None]] | None]) -> list[Item]:
        return [
            Item(line[0], items=self._items(line[1]))
            if isinstance(line, tuple)
            else self._item(self._shared[line])
            if line
            else SEPARATOR
            for line in lines
        ]

    def _item(self, command: MenuCommand) -> Item:
        do = partial(self._workspace.tabs.attempt, command.do)
        is_on = command.is_on() if command.is_on else None
        return Item(command.label, do if is_available(self._workspace, command) else None, is_chosen=is_on)
