"""The widgets for a list of fields. They are rebuilt only when the list changes its shape."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QLineEdit, QSizePolicy, QVBoxLayout, QWidget

from gui.frame.fields import Choice, Command, Entry, Field, Heading, Lines
from gui.frame.menus import Item, choices
from gui.frame.typed import TypedEntries
from gui.qt.appearance import Appearance
from gui.qt.button import Button
from gui.qt.side_panel import DrawerKey, error_label, plain_label
from gui.qt.text_field import TextField
from gui.session.session import Session


def _shape(fields: list[Field]) -> list[tuple[type, str]]:
    """A heading may change while the box under it is typed in."""
    return [(type(field), "" if isinstance(field, Heading) else field.label) for field in fields]


class Form(QWidget):
    """A widget for each field, one under another."""

    typed = Signal()
    refused = Signal(QWidget)  # the label that says why

    def __init__(self, parent: QWidget, appearance: Appearance, session: Session) -> None:
        super().__init__(parent)
        self.appearance, self.session = appearance, session
        self.controls: list[QWidget] = []
        self._fields: list[Field] = []
        self._locks: dict[int, Button] = {}
        self._errors: dict[int, QLabel] = {}
        self._form = QWidget(self)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addWidget(self._form)
        self._entries = TypedEntries(session)
        self._typing: QWidget | None = None  # the field whose text is being applied, which is left as typed

    def show_fields(self, fields: list[Field]) -> None:
        rebuild = _shape(fields) != _shape(self._fields)
        self._fields = fields
        if rebuild:
            self._build()
        for index, (field, control) in enumerate(zip(fields, self.controls, strict=True)):
            if isinstance(field, Heading) and isinstance(control, QLabel):
                control.setText(field.label)
            elif isinstance(field, Choice) and isinstance(control, Button):
                control.relabel(field.options[field.chosen])
            elif isinstance(field, Lines) and isinstance(control, TextField):
                control.setReadOnly(field.apply is None)
                control.setPlaceholderText(field.hint)
                control.set_lines(field.lines)
                control.offer(field.text)
            elif isinstance(field, Entry) and isinstance(control, QLineEdit):
                if control is not self._typing and control.text() != field.text:
                    control.setText(field.text)
                    control.setCursorPosition(0)
                self._errors[index].hide()
                if field.lock:
                    self._locks[index].setChecked(field.lock[0])
                    self._locks[index].relabel(icon="locked" if field.lock[0] else "unlocked")

    def _build(self) -> None:
        old, self._form = self._form, QWidget()
        self._column.replaceWidget(old, self._form)
        old.hide()
        old.deleteLater()
        grid = QGridLayout(self._form)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(1, 1)
        self._locks, self._errors = {}, {}
        self.controls = [self._add(grid, index, field) for index, field in enumerate(self._fields)]

    def _add(self, grid: QGridLayout, index: int, field: Field) -> QWidget:
        row = grid.rowCount()
        control: QWidget
        if isinstance(field, Heading):
            control = plain_label(field.label, self._form, "heading")
        elif isinstance(field, Lines):
            control = TextField(
                self._form, self.appearance, self.session, field.label, partial(self._apply_lines, index)
            )
            control.textChanged.connect(self.typed)
            if not field.wraps:
                control.setLineWrapMode(TextField.LineWrapMode.NoWrap)
        elif isinstance(field, Entry):
            control = QLineEdit(self._form, placeholderText=field.hint)
            control.setAccessibleName(field.label)
            control.installEventFilter(DrawerKey(control))
            control.textEdited.connect(partial(self._apply_entry, index))
            control.editingFinished.connect(partial(self._finish_entry, index))
            self._errors[index] = error_label(self._form)
            grid.addWidget(self._errors[index], row + 1, 0, 1, 2)
        else:
            control = Button(self._form, self.appearance, field.label)
            if isinstance(field, Choice):
                control.opens(partial(self._choices, index))
            else:
                control.clicked.connect(lambda: self._press(index))
        if isinstance(field, Heading | Lines | Command):
            grid.addWidget(control, row, 0, 1, 2)
            return control
        control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if isinstance(field, Entry) and field.lock:
            grid.addLayout(self._parameter_line(index, field, control), row, 0, 1, 2)
        else:
            grid.addWidget(plain_label(field.label, self._form), row, 0)
            grid.addWidget(control, row, 1)
        return control

    def _parameter_line(self, index: int, field: Entry, control: QWidget) -> QHBoxLayout:
        """A parameter's numbers get the drawer's whole width, with a lock at the end."""
        lock = self._locks[index] = Button(
            self._form, self.appearance, f"Fix {field.label.lower()}", icon="unlocked"
        )
        lock.setCheckable(True)
        lock.clicked.connect(lambda: self._press(index))
        line = QHBoxLayout()
        line.addWidget(plain_label(field.label.split()[-1], self._form))
        line.addWidget(control, 1)
        line.addWidget(lock)
        return line

    def _choices(self, index: int) -> list[Item]:
        field = self._fields[index]
        assert isinstance(field, Choice)
        return choices(
            field.options, field.chosen, lambda value: self.session.attempt(partial(field.apply, value))
        )

    def _press(self, index: int) -> None:
        field = self._fields[index]
        if isinstance(field, Command):
            self.session.attempt(field.apply)
        elif isinstance(field, Entry) and field.lock:
            self.session.attempt(field.lock[1])

    def _apply_lines(self, index: int, text: str, gesture: object) -> None:
        field = self._fields[index]
        if isinstance(field, Lines) and field.apply:
            field.apply(text, gesture)

    def flush(self) -> None:
        for control in self.controls:
            if isinstance(control, TextField):
                control.typed.finish()

    def _apply_entry(self, index: int, text: str) -> None:
        field, label = self._fields[index], self._errors[index]
        assert isinstance(field, Entry)
        self.typed.emit()
        self._typing = self.controls[index]
        try:
            cause = self._entries.type(field, text)
        finally:
            self._typing = None
        label.setText(cause)
        label.setVisible(bool(cause))
        if cause:
            self.refused.emit(label)

    def _finish_entry(self, index: int) -> None:
        if (label := self._errors.get(index)) and not label.isHidden():
            self._entries.finish(self._fields[index].label, label.text())
        else:
            self._entries.finish("", "")
