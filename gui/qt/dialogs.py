"""What the dialogs for exporting, worksheets, publishing and the students' copy are built from."""

import os
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QStyledItemDelegate,
    QWidget,
)

from core.files.paths import user_path

TICKED, UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class Dialog(QDialog):
    """A dialog that is made for one showing."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def button_box(self, accept: QPushButton) -> QDialogButtonBox:
        """Cancel, and the button that Enter presses."""
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        buttons.addButton(accept, QDialogButtonBox.ButtonRole.AcceptRole)
        accept.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        return buttons


class FolderDialog(QFileDialog):
    """Asks for a folder to write into. Unlike the platforms' own, it takes a typed name that is new."""

    def __init__(self, parent: QWidget, title: str, folder: str = "") -> None:
        super().__init__(parent, title, folder)
        self.setOptions(self.Option.DontUseNativeDialog | self.Option.ShowDirsOnly)
        self.setFileMode(self.FileMode.Directory)
        self.setLabelText(self.DialogLabel.FileName, "New or existing folder:")
        (buttons,), (self.name,) = self.findChildren(QDialogButtonBox), self.findChildren(QLineEdit)
        choose = buttons.button(QDialogButtonBox.StandardButton.Open)
        self.name.textChanged.connect(lambda: choose.setEnabled(True))

    def accept(self) -> None:
        if self.name.text() == "..":
            super().accept()  # It goes up.
        else:
            self.done(self.DialogCode.Accepted)

    def ask(self) -> Path | None:
        """Not by `selectedFiles`, which may give a folder that the typed path only passed through."""
        is_chosen = self.exec()
        chosen = Path(self.directory().absolutePath(), user_path(self.name.text()))
        self.deleteLater()
        return Path(os.path.normpath(chosen)) if is_chosen else None


def paragraph(text: str = "") -> QLabel:
    """A label that wraps, and never takes its text for HTML."""
    return QLabel(text, wordWrap=True, textFormat=Qt.TextFormat.PlainText)


def row_of(*widgets: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    for widget in widgets:
        row.addWidget(widget)
    return row


def add_field(form: QFormLayout, label: str, field: QWidget) -> None:
    field.setAccessibleName(label.replace("&", ""))
    form.addRow(label, field)


def add_choice(form: QFormLayout, label: str, options: Mapping[str, object]) -> QComboBox:
    """`options` has the value of each entry, by its text."""
    box = QComboBox()
    box.setItemDelegate(QStyledItemDelegate(box))  # The default fills rows with a menu's outline colour.
    for text, value in options.items():
        box.addItem(text, value)
    add_field(form, label, box)
    return box
