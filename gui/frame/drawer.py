"""The edit drawer: the data and the settings. Changes take hold as they are typed."""

from collections.abc import Callable
from functools import partial

from msgspec import structs
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMenu,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from core import editing
from core.errors import InputError
from core.notice import counted
from core.numbers import Numbers
from gui.frame.button import Button
from gui.frame.data_editor import DataEditor, error_label
from gui.frame.fields import Choice, Command, Entry, Field, Heading
from gui.frame.menu import add_choices
from gui.frame.scene_fields import scene_fields
from gui.session import Session
from gui.theme import Appearance
from gui.topics import Panel

WIDTH = 20
EDITABLE_ROWS = 3_000
EDITABLE_CHARACTERS = 200_000
PREVIEW_ROWS = 200
TYPING_MS = 150
HOLD_MS = 2_000  # play waits this long after a key, since a step rewrites the fields


class Drawer(QScrollArea):
    def __init__(self, parent: QWidget, appearance: Appearance, session: Session, panel: Panel) -> None:
        super().__init__(parent)
        self.appearance, self.session, self.panel = appearance, session, panel
        self.setAccessibleName("Edit drawer")
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content = QWidget()
        content.setObjectName("drawer")
        self.caption = _label("", content, "heading")
        self.data = DataEditor(content, appearance)
        self._column = QVBoxLayout(content)
        self._column.addWidget(self.caption)
        self._column.addWidget(self.data)
        self._form = QWidget(content)
        self._column.addWidget(self._form)
        self._column.addStretch()
        self.setWidget(content)
        self._fields: list[Field] = []
        self.controls: list[QWidget] = []
        self._locks: dict[int, Button] = {}
        self._errors: dict[int, QLabel] = {}
        self._gesture = object()
        self._typing: QWidget | None = None  # the field whose text is being applied, which is left as typed
        self._pause = QTimer(self, singleShot=True, interval=TYPING_MS)
        self._pause.timeout.connect(self._apply_data)
        self.data.textChanged.connect(self._pause.start)
        self._hold = QTimer(self, singleShot=True, interval=HOLD_MS)
        self._hold.timeout.connect(self._let_play)
        self.data.textChanged.connect(self._hold_play)
        self._numbers: Numbers | None = None
        session.withdrawn.connect(self._show_again)
        self.data.entered.connect(self._new_gesture)
        appearance.changed.connect(self._restyle)
        self._restyle()

    def _restyle(self) -> None:
        look = self.appearance.look
        theme, u = look.theme, look.unit
        self._column.setContentsMargins(*(round(side * u) for side in (0.7, 0.3, 0.7, 0.7)))
        self.data.setFixedHeight(round(9.5 * u))
        self.setStyleSheet(
            f"""
            #drawer {{ background: #{theme.card:08x}; }}
            QLabel, QLineEdit, QPlainTextEdit {{ font-size: {look.pixels()}px; color: #{theme.ink:08x}; }}
            QLineEdit, QPlainTextEdit {{ background: #{theme.paper:08x}; padding: {0.15 * u:.0f}px;
                border: 1px solid #{theme.rule:08x}; border-radius: {0.35 * u:.0f}px; }}
            QLineEdit:focus, QPlainTextEdit:focus {{ border-color: #{theme.ink:08x}; }}
            QScrollBar:vertical {{ width: {0.5 * u:.0f}px; background: #{theme.card:08x}; }}
            QScrollBar::handle:vertical {{ background: #{theme.rule:08x}; min-height: {2 * u:.0f}px;
                border-radius: {0.2 * u:.0f}px; }}
            QScrollBar::add-line, QScrollBar::sub-line, QScrollBar::add-page, QScrollBar::sub-page {{
                height: 0; background: none; }}
            #heading {{ font-weight: bold; padding-top: {0.3 * u:.0f}px; }}
            #error {{ color: #{theme.paper:08x}; background: #{theme.alert:08x};
                padding: {0.2 * u:.0f}px; border-radius: {0.3 * u:.0f}px; }}
            """
        )

    def _new_gesture(self) -> None:
        self._gesture = object()

    def _hold_play(self) -> None:
        self.session.typing = True
        self._hold.start()

    def _let_play(self) -> None:
        self.session.typing = False

    def _show_again(self) -> None:
        if self._numbers and self.isVisible():
            self.show_step(self._numbers)

    def flush(self) -> None:
        """Apply what has just been typed, without waiting for a pause."""
        if self._pause.isActive():
            self._pause.stop()
            self._apply_data()

    def show_step(self, numbers: Numbers) -> None:
        self._show_data(numbers)
        self._numbers = numbers
        fields = [*self.panel.fields(numbers), *scene_fields(self.session, numbers)]
        rebuild = [(type(f), f.label) for f in fields] != [(type(f), f.label) for f in self._fields]
        self._fields = fields
        if rebuild:
            self._build()
        for index, (field, control) in enumerate(zip(fields, self.controls, strict=True)):
            if isinstance(field, Choice) and isinstance(control, Button):
                control.relabel(field.options[field.chosen])
            elif isinstance(field, Entry) and isinstance(control, QLineEdit):
                if control is not self._typing and control.text() != field.text:
                    control.setText(field.text)
                    control.setCursorPosition(0)
                self._errors[index].hide()
                if field.lock:
                    self._locks[index].setChecked(field.lock[0])
                    self._locks[index].relabel(icon="locked" if field.lock[0] else "unlocked")

    def _show_data(self, numbers: Numbers) -> None:
        rows, run = numbers.rows, numbers.run
        editable = len(rows) <= EDITABLE_ROWS and len(run.scene.data or "") <= EDITABLE_CHARACTERS
        self.data.setReadOnly(not editable)
        size = counted(len(rows), run.topic.row_noun)
        self.caption.setText(
            f"Data: {size}" if editable else f"Data: the first of {size} (too many to type in)"
        )
        # Text with an error in it is nowhere else, so it stays for as long as the data does.
        unfinished = not self.data.message.isHidden() and self._numbers and self._numbers.rows is rows
        if self._typing is not self.data and not self._pause.isActive() and not unfinished:
            preview = structs.replace(rows, values=rows.values[:PREVIEW_ROWS])
            self.data.show_text(
                editing.data_text(run, numbers.position)
                if editable
                else run.topic.write(preview)[:EDITABLE_CHARACTERS]
            )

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
            control = _label(field.label, self._form, "heading")
        elif isinstance(field, Entry):
            control = QLineEdit(self._form, placeholderText=field.hint)
            control.setAccessibleName(field.label)
            control.textEdited.connect(partial(self._apply_entry, index))
            control.editingFinished.connect(self._new_gesture)
            self._errors[index] = error_label(self._form)
            grid.addWidget(self._errors[index], row + 1, 0, 1, 2)
        else:
            control = Button(self._form, self.appearance, field.label)
            if isinstance(field, Choice):
                control.opens(partial(self._fill_choices, index))
            else:
                control.clicked.connect(lambda: self._press(index))
        if isinstance(field, Heading | Command):
            grid.addWidget(control, row, 0, 1, 2)
            return control
        control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if isinstance(field, Entry) and field.lock:
            grid.addLayout(self._parameter_line(index, field, control), row, 0, 1, 2)
        else:
            grid.addWidget(_label(field.label, self._form), row, 0)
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
        line.addWidget(_label(field.label.split()[-1], self._form))
        line.addWidget(control, 1)
        line.addWidget(lock)
        return line

    def _fill_choices(self, index: int, menu: QMenu) -> None:
        field = self._fields[index]
        assert isinstance(field, Choice)
        add_choices(
            menu, field.options, field.chosen, lambda value: self.session.attempt(partial(field.apply, value))
        )

    def _press(self, index: int) -> None:
        field = self._fields[index]
        if isinstance(field, Command):
            self.session.attempt(field.apply)
        elif isinstance(field, Entry) and field.lock:
            self.session.attempt(field.lock[1])

    def _apply_entry(self, index: int, text: str) -> None:
        field, label = self._fields[index], self._errors[index]
        assert isinstance(field, Entry)
        self._hold_play()
        error = self._apply(self.controls[index], lambda: field.apply(text, (self._gesture, field.label)))
        label.setText(error.cause if error else "")
        label.setVisible(error is not None)

    def _apply_data(self) -> None:
        change = partial(editing.typed, text=self.data.toPlainText())
        self.data.show_error(self._apply(self.data, lambda: self.session.change(change, self._gesture)))

    def _apply(self, field: QWidget, apply: Callable[[], object]) -> InputError | None:
        self._typing = field
        try:
            apply()
        except InputError as error:
            return error
        finally:
            self._typing = None
        return None


def _label(text: str, parent: QWidget, name: str = "") -> QLabel:
    label = QLabel(text, parent, textFormat=Qt.TextFormat.PlainText, wordWrap=bool(name))
    label.setObjectName(name)
    label.setIndent(0)
    return label
