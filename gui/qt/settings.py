"""The settings, in a file."""

from pathlib import Path

from PySide6.QtCore import QSettings

from gui.workspace.settings import Settings


class FileSettings(Settings):
    """Settings in an INI file, which Qt writes when it is next idle."""

    def __init__(self, path: Path) -> None:
        self._file = QSettings(str(path), QSettings.Format.IniFormat)

    def get(self, name: str, default: str = "") -> str:
        return str(self._file.value(name, default))

    def set(self, name: str, value: str) -> None:
        self._file.setValue(name, value)

    def write(self) -> None:
        self._file.sync()
