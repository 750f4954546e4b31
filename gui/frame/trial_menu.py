from PySide6.QtWidgets import QMenu

from gui.commands import Commands


def add_trials(commands: Commands, step: QMenu) -> None:
    pass
