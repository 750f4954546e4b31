from PySide6.QtWidgets import QMenu

from gui.commands import Commands


def add_exports(commands: Commands, file: QMenu, edit: QMenu) -> None:
    pass
