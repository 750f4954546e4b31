"""Giving one of a scene's text keys the contents of a file."""

from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication, QFileDialog

from core.errors import within
from core.formats.text import read_text
from core.reading import is_small_file


def ask_for_text(key: str, title: str) -> dict[str, Any] | None:
    """The keys to set. A small file's text goes into the scene, so that moving the file loses nothing."""
    name = QFileDialog.getOpenFileName(QApplication.activeWindow(), title)[0]
    if not name:
        return None
    if not is_small_file(path := Path(name).absolute()):
        return {key: None, f"{key}_file": str(path)}
    with within(path.name):
        return {key: read_text(path), f"{key}_file": None}
