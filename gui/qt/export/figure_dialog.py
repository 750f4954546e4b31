"""Exporting a figure from the window: its options, beside a preview."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QRectF, QSignalBlocker, QSizeF, Qt, QTimer
from PySide6.QtGui import QFont, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QGridLayout,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QPushButton,
    QSpinBox,
    QWidget,
)

from core.base.errors import InputError
from core.em.position import Position
from core.export.figure_options import MOST_PANELS, FigureOptions, Size
from gui.frame.messages import error_message
from gui.picture.figure import REST
from gui.picture.fonts import MONOSPACED
from gui.qt.dialogs import TICKED, UNTICKED, Dialog, add_choice, add_field, paragraph
from gui.qt.export.formats import FORMATS, Format

AS_DRAWN = "As on the stage"
SIZES = (AS_DRAWN, "16:9", "3:2", "4:3", "1:1", "16x9cm", "8.5x6cm", "6.5x4in", "1920x1080")
SETTLE_MS = 120  # after a change, before the preview is drawn

Previewed = tuple[QImage | str, list[str]]  # a figure or a file's text, and the names of the parts
# Takes the longest side in pixels. Gives None if it is cancelled.
Previewer = Callable[[Format, FigureOptions, int], Previewed | None]


class FigurePreview(QWidget):
    """An image, as large as fits, on a ground that shows its edges."""

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setAccessibleName("Preview")

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QSizeF(self.width() - 24, self.height() - 24)
        place = QRectF()
        place.setSize(QSizeF(self.image.size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio))
        place.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().mid())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(place, self.image)


class Checklist(QListWidget):
    """A list of things to tick."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.items_by_value: dict[Any, QListWidgetItem] = {}

    def offer(self, value: object, label: str, is_ticked: bool) -> None:
        item = self.items_by_value[value] = QListWidgetItem(label)
        item.setCheckState(TICKED if is_ticked else UNTICKED)
        self.addItem(item)

    def values_in(self, state: Qt.CheckState) -> tuple[Any, ...]:
        return tuple(value for value, item in self.items_by_value.items() if item.checkState() == state)


class FigureDialog(Dialog):
    """A figure's options, beside a preview that follows them. What a format has no use for is greyed."""

    def __init__(
        self, window: QWidget, suffix: str, steps: Mapping[Position, str], present: Position, draw: Previewer
    ) -> None:
        super().__init__(window, "Export")
        self._draw = draw
        side = QWidget()
        form = QFormLayout(side)
        form.setContentsMargins(0, 0, 0, 0)
        self.format = add_choice(form, "&Format", {kind.label: ending for ending, kind in FORMATS.items()})
        self.format.setCurrentIndex(max(0, self.format.findData(suffix)))
        self.shape = add_choice(form, "Si&ze", dict.fromkeys(SIZES))
        self.shape.setEditable(True)
        self.label, self.formula = QCheckBox("The step's &label"), QCheckBox("The f&ormula")
        self.parts, self.steps = Checklist("Parts"), Checklist("Steps")
        for position, title in steps.items():
            self.steps.offer(position, title, position == present)
        self.steps.setCurrentItem(self.steps.items_by_value[present])
        self.columns = QSpinBox(maximum=MOST_PANELS)
        self.columns.setSpecialValueText("Automatic")
        form.addRow("Add", self.label)
        form.addRow("", self.formula)
        form.addRow("&Parts", self.parts)
        form.addRow("S&teps", self.steps)
        add_field(form, "&Columns", self.columns)
        self.preview, self.save = FigurePreview(), QPushButton("Save…")
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setFont(QFont(MONOSPACED))
        self.text.setAccessibleName("Preview of the text")
        self.text.hide()
        self.remark = paragraph()
        grid = QGridLayout(self)
        grid.setSpacing(14)
        grid.addWidget(self.preview, 0, 0)
        grid.addWidget(self.text, 0, 0)
        grid.addWidget(side, 0, 1)
        grid.addWidget(self.remark, 1, 0)
        grid.addWidget(self.button_box(self.save), 1, 1)
        grid.setColumnStretch(0, 1)
        grid.setRowStretch(0, 1)
        self.resize(window.size() * 0.92)
        self.settling = QTimer(self, singleShot=True)
        self.settling.timeout.connect(self._show_preview)
        self.finished.connect(self.settling.stop)
        for changed in (
            *(self.format.currentIndexChanged, self.shape.currentTextChanged, self.columns.valueChanged),
            *(self.label.toggled, self.formula.toggled, self.parts.itemChanged, self.steps.itemChanged),
        ):
            changed.connect(lambda *_: self.settling.start(SETTLE_MS))
        self.settling.start(0)

    @property
    def options(self) -> FigureOptions:
        """Or InputError."""
        kind, size, steps = FORMATS[self.format.currentData()], self.shape.currentText().strip(), self.steps
        if "steps" in kind.options and not steps.values_in(TICKED):
            raise InputError("tick a step")
        chosen: dict[str, Callable[[], Any]] = {
            "size": lambda: None if size in ("", AS_DRAWN) else Size.parse(size),
            "label": self.label.isChecked,
            "formula": self.formula.isChecked,
            "without": lambda: self.parts.values_in(UNTICKED),
            "steps": lambda: steps.values_in(TICKED),
            "columns": self.columns.value,
        }
        return FigureOptions(**{name: value() for name, value in chosen.items() if name in kind.options})

    def _show_preview(self) -> None:
        kind = FORMATS[self.format.currentData()]
        for field in (self.shape, self.label, self.formula, self.steps):
            field.setEnabled("steps" in kind.options)
        self.parts.setEnabled("without" in kind.options)
        self.columns.setEnabled(self.steps.isEnabled() and len(self.steps.values_in(TICKED)) > 1)
        try:
            drawn = self._draw(kind, self.options, 2 * max(self.preview.width(), self.preview.height()))
        except InputError as error:
            drawn = None
            self.remark.setText(error_message(error).text)
            self.save.setEnabled(False)
        else:
            self.remark.setText(kind.about if drawn else "The preview was cancelled.")
            self.save.setEnabled(True)
        shown, parts = drawn or (QImage(), [])
        self.preview.image, text = (QImage(), shown) if isinstance(shown, str) else (shown, "")
        self.text.setPlainText(text)
        self.text.setVisible(bool(text))
        self.preview.update()
        for name in sorted(parts, key=lambda name: name == REST):
            if name not in self.parts.items_by_value:
                self.parts.offer(name, name.capitalize(), True)
        if rest := self.parts.items_by_value.get(REST):
            with QSignalBlocker(self.parts):
                rest.setText("All the rest" if self.parts.count() > 1 else "The whole figure")
