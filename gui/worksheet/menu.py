from PySide6.QtWidgets import QMenu

from gui.commands import Commands


def add_worksheets(commands: Commands, file: QMenu) -> None:
    pass
