"""Choosing what goes into a copy of the lesson."""

import os
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from core.base.notice import counted, listed
from core.lessons.copying import Included, NamedFile
from gui.qt.dialogs import TICKED, UNTICKED, Dialog, paragraph

# By the field of `Included`.
EXTRAS = {
    "notes": "The presenter's &notes",
    "comments": "The lesson file's &comments",
    "pins": "Pinned &runs, with their data",
    "unused_columns": "Co&lumns of tables that no scene uses",
    "paths": "The &paths of files on this computer",
}


class CopyDialog(Dialog):
    """What to put in a copy. At first that is the scenes, and the files in the lesson's own folder."""

    title, action = "Save a copy for students", "Save…"

    def __init__(self, parent: QWidget, scene_count: int, files: Sequence[NamedFile]) -> None:
        super().__init__(parent, self.title)
        self._files, self._scene_count = files, scene_count
        self.files = QListWidget(self)
        self.files.setWordWrap(True)
        self.files.setSpacing(2)
        self.files.setAccessibleName("Files to put inside")
        self.files.setVisible(bool(files))
        for file in files:
            self.files.addItem(_item(file))
        self.extras = {name: QCheckBox(label) for name, label in EXTRAS.items()}
        self.summary = paragraph()
        buttons = self.button_box(QPushButton(self.action))
        self.column = column = QVBoxLayout(self)
        column.setSpacing(10)
        for widget in (self.summary, self.files, QLabel("Also put in:"), *self.extras.values(), buttons):
            column.addWidget(widget)
        self.setMinimumWidth(round(0.6 * parent.width()))
        self.files.itemChanged.connect(self._summarise)
        for box in self.extras.values():
            box.toggled.connect(self._summarise)
        self._summarise()

    @property
    def included(self) -> Included:
        ticked = [
            file.path
            for row, file in enumerate(self._files)
            if self.files.item(row).checkState() == TICKED and not file.is_image
        ]
        return Included(frozenset(ticked), **{name: box.isChecked() for name, box in self.extras.items()})

    def _summarise(self) -> None:
        self.summary.setText(self._summary())

    def _summary(self) -> str:
        text = f"The copy has {counted(self._scene_count, 'scene')}"
        if not all(file.is_image for file in self._files):
            text += ", with the data of the ticked files"
        elif not self._files:
            text += ", and needs no other file"
        text += "."
        if needed := [file.path.name for file in self._files if file.path not in self.included.files]:
            text += f" Students will need {listed(needed)} beside it."
        return text


def _item(file: NamedFile) -> QListWidgetItem:
    scenes = f"{'Scenes' if file.scenes[1:] else 'Scene'} {listed(file.scenes)}"
    name = file.path.name if file.is_beside else os.path.realpath(file.path)
    item = QListWidgetItem(f"{name}\n{scenes}: {_facts(file)}")
    item.setCheckState(TICKED if file.goes_in_unasked or file.is_image else UNTICKED)
    if file.size is None:
        item.setFlags(Qt.ItemFlag.NoItemFlags)
    return item


def _facts(file: NamedFile) -> str:
    if file.is_image:
        return "a slide's image, which always goes with it"
    if file.size is None:
        is_there = os.path.exists(file.path)  # noqa: PTH110
        return "a lesson cannot hold sound, a photograph or a folder" if is_there else "not found"
    size = f"{max(1, round(file.size / 1000)):,} kB"
    return size if file.is_beside else f"{size}, not among the files in the lesson's folder"
