"""The lesson editor, beside the stage. Changes take hold as they are made."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QShowEvent, QTextCursor
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from core.lessons.document import Origin
from core.lessons.open_lesson import Slot
from gui.frame.menus import Item
from gui.frame.messages import error_message
from gui.picture.fonts import MONOSPACED
from gui.qt.appearance import Appearance
from gui.qt.button import Button
from gui.qt.side_panel import DrawerKey, base_style_sheet, error_label, plain_label
from gui.qt.teaching.scene_list import SceneList
from gui.qt.teaching.slide_box import SlideBox
from gui.qt.tips import set_tip
from gui.workspace.slides import scene_problems
from gui.workspace.workspace import Workspace

MOST_PROBLEMS = 2  # on show at once


class Editor(QWidget):
    """The lesson's scenes as a list, and the keys of the one that is chosen."""

    def __init__(
        self, parent: QWidget, appearance: Appearance, workspace: Workspace, commands: Mapping[str, QAction]
    ) -> None:
        super().__init__(parent)
        self.appearance, self.workspace, self._commands = appearance, workspace, commands
        self.tabs, self.lessons = workspace.tabs, workspace.lessons
        self.setObjectName("lesson")
        self.setAccessibleName("Lesson editor")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._chosen: Origin | None = None  # It stays chosen while the stage has another document.
        self._typing: QWidget | None = None
        self.buttons: dict[str, Button] = {}
        self._column = QVBoxLayout(self)
        heading = plain_label("Lesson", self, "heading")
        close = self._button("Close the lesson editor", partial(workspace.screen.show_editor, False), "close")
        self._row(heading, self._button("Undo", self.lessons.undo), close)
        self.lesson_title = self._entry("The lesson's title", self._retitle)
        self._column.addWidget(self.lesson_title)
        self.scenes = SceneList(self)
        self._column.addWidget(self.scenes, 1)
        self.scenes.picked.connect(lambda row: self.tabs.attempt(partial(workspace.walk.open, row)))
        self.scenes.dragged.connect(self.lessons.move)
        self.scenes.deleted.connect(self._on_chosen(self.lessons.remove))
        self._build_details()
        self._row(self._button("Save", workspace.saving.save_lesson), self._button("Save as", None))
        self.buttons["Save as"].opens(self._saves_menu)
        appearance.changed.connect(self._restyle)
        self._restyle()

    def showEvent(self, event: QShowEvent) -> None:
        """A new lesson begins with its title, whose letters would otherwise be commands."""
        lesson = self.lessons.lesson
        if not (event.spontaneous() or lesson.title or lesson.slots):
            self.lesson_title.setFocus()

    def _build_details(self) -> None:
        lessons = self.lessons
        add = self._button("Add the scene on the stage", lambda: lessons.add(self.index))
        add.relabel("Add this scene")
        self._row(add, self._button("Update", self._on_chosen(lessons.update)))
        add_slide = self._button("Add a slide", self._add_slide)
        self._row(add_slide, image := self._button("Add an image…", self.workspace.slides.ask_image))
        image.relabel("Add image…")
        first = len(self.buttons)
        self._row(
            self._button("Remove", self._on_chosen(lessons.remove)),
            self._button("Move up", self._on_chosen(lambda n: lessons.move(n, n - 1)), "up"),
            self._button("Move down", self._on_chosen(lambda n: lessons.move(n, n + 1)), "down"),
        )
        set_tip(self.buttons["Update"], "Make the chosen scene as it is on the stage")
        self.title = self._entry("The scene's title", partial(self._type, "title"))
        self.question = self._entry("A question for the class", partial(self._type, "question"))
        self.text = SlideBox(self)
        self.text.textChanged.connect(lambda: self._typed(self.text, self._write, self.text.toPlainText()))
        self.problems = error_label(self)
        self.problems.setAccessibleName("What is wrong in the scene's text")
        self.notes = QPlainTextEdit(self, placeholderText="Notes", tabChangesFocus=True)
        self.notes.setAccessibleName("The scene's notes")
        self.notes.installEventFilter(DrawerKey(self))
        self.notes.textChanged.connect(
            lambda: self._typed(self.notes, partial(self._type, "notes"), self.notes.toPlainText())
        )
        fields = QWidget(self)  # Its height is a fixed share, so that what it shows moves no button.
        fields.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._column.addWidget(fields, 2)
        self._fields = QVBoxLayout(fields)
        self._fields.setContentsMargins(0, 0, 0, 0)
        self._fields.addWidget(self.title)
        self._fields.addWidget(self.question)
        self._fields.addWidget(self.text, 8)
        self._fields.addWidget(self.problems)
        self._fields.addWidget(self.notes, 2)
        self._steps = QWidget(self)
        grid = QGridLayout(self._steps)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(1, 1)
        for row, (name, key) in enumerate({"Opens at": "step", "Hands over at": "until"}.items()):
            button = self._button(name, None)
            button.opens(partial(self._steps_menu, key))
            button.setMinimumWidth(1)  # A long name of a step is cut short.
            grid.addWidget(plain_label(name, self), row, 0)
            grid.addWidget(button, row, 1)
        self._fields.addWidget(self._steps)
        self._details = [self.title, self.question, self.notes, *list(self.buttons.values())[first:]]

    def _button(self, name: str, action: Callable[[], object] | None, icon: str = "") -> Button:
        button = self.buttons[name] = Button(self, self.appearance, name, icon=icon)
        if action:
            button.clicked.connect(lambda: self.tabs.attempt(action))
        return button

    def _row(self, *widgets: QWidget) -> None:
        """The first takes the spare room, so that none moves from under the mouse as a slide widens it."""
        row = QHBoxLayout()
        for number, widget in enumerate(widgets):
            row.addWidget(widget, int(number == 0))
        self._column.addLayout(row)

    def _entry(self, name: str, apply: Callable[[str], None]) -> QLineEdit:
        entry = QLineEdit(self, placeholderText=name)
        entry.setAccessibleName(name)
        entry.installEventFilter(DrawerKey(self))
        entry.textEdited.connect(partial(self._typed, entry, apply))
        return entry

    @property
    def index(self) -> int | None:
        return self.lessons.lesson.index(self._chosen)

    def _on_chosen(self, action: Callable[[int], object]) -> Callable[[], object]:
        return lambda: None if (index := self.index) is None else action(index)

    def _typed(self, field: QWidget, apply: Callable[[str], None], text: str) -> None:
        self._typing = field
        try:
            apply(text)
        finally:
            self._typing = None

    def _retitle(self, text: str) -> None:
        with self.lessons.changing() as lesson:
            lesson.retitle(text, gesture="title")

    def _type(self, key: str, text: str) -> None:
        if (index := self.index) is not None:
            with self.lessons.changing() as lesson:
                lesson.set_keys(index, (self._chosen, key), **{key: text})

    def _add_slide(self) -> None:
        self.workspace.slides.add()
        self.title.setFocus()

    def _write(self, text: str) -> None:
        if (index := self.index) is not None:
            self.workspace.slides.write(index, text, (self._chosen, "text"))

    def _steps_menu(self, key: str) -> list[Item]:
        session = self.tabs.front.session
        take = self._on_chosen(self.lessons.open_here if key == "step" else self.lessons.hand_over_here)
        label, default = ("The start", "start") if key == "step" else ("The end", "")
        here = partial(self.tabs.attempt, take) if session.origin is self._chosen else None
        name = self._step_name(str(session.position))
        return [Item(f"This step: {name}", here), Item(label, partial(self._type, key, default))]

    def _step_name(self, step: str) -> str:
        """As the timeline has it: Posterior, for start/input/1/product."""
        session, (stop, _, stage) = self.tabs.front.session, step.partition("/")
        if stage and session.origin is self._chosen and (name := session.track.stages.get(stage)):
            return name if stop == "start" else f"{stop}: {name}"
        return step

    def _saves_menu(self) -> list[Item]:
        labels = "Save Lesson As…", "Save a Copy with Its Data Inside…"
        return [Item(label, self._commands[label].trigger) for label in labels]

    def show_state(self) -> None:
        lesson, edited, before = self.lessons.lesson, self.lessons.edited(), self._chosen
        if (at := self.workspace.walk.index) is not None:
            self._chosen = lesson.slots[at].origin
        index = self.index
        slot = None if index is None else lesson.slots[index]
        self.buttons["Save"].kind = "solid" if lesson.unsaved else "outlined"
        self.buttons["Save"].relabel("Saved" if lesson.path and not lesson.unsaved else "Save")
        self.buttons["Save"].update()
        labels = [
            f"{number}. {'(edited) ' if each.origin in edited else ''}{' '.join(each.name.split())}"
            for number, each in enumerate(lesson.slots, start=1)
        ]
        self.scenes.show_scenes(labels, index)
        title, question, notes, step, until = (
            slot.text(key) if slot else "" for key in ("title", "question", "notes", "step", "until")
        )
        for entry, text in (
            (self.lesson_title, lesson.title),
            (self.title, title),
            (self.question, question),
        ):
            if entry is not self._typing and entry.text() != text:
                entry.setText(text)
                entry.setCursorPosition(0)
        for box, text in ((self.notes, notes), (self.text, slot.text("text") if slot else "")):
            if box is not self._typing and box.toPlainText() != text:
                box.blockSignals(True)
                box.setPlainText(text)
                if self._chosen is before:  # Typing goes on after an added image.
                    box.moveCursor(QTextCursor.MoveOperation.End)
                box.blockSignals(False)
        self._show_slide(slot, slot is not None and at == index and slot.origin not in edited)
        self.buttons["Opens at"].relabel(self._step_name(step) or "start")
        self.buttons["Hands over at"].relabel(self._step_name(until) or "the end")
        for widget in self._details:
            widget.setEnabled(slot is not None)
        self.buttons["Undo"].setEnabled(bool(lesson.past))

    def _show_slide(self, slot: Slot | None, is_on_stage: bool) -> None:
        """A slide's text takes the room of the fields that it has no need of."""
        is_slide, look = slot is not None and slot.is_slide, self.appearance.look
        self.text.setVisible(is_slide)
        is_written = is_slide and is_on_stage
        self.buttons["Add the scene on the stage"].setEnabled(not is_written)
        self.buttons["Update"].setEnabled(slot is not None and not is_written)
        self.buttons["Add an image…"].setEnabled(is_written)
        self._steps.setVisible(not is_slide)
        self.question.setVisible(not is_slide or bool(self.question.text()) or self.question.hasFocus())
        self.notes.setMaximumHeight(round((3.4 if is_slide else 100) * look.unit))
        problems = scene_problems(slot) if slot else []
        self.text.mark_lines([each.line for each in problems if each.line], look.theme)
        said = [error_message(each).text for each in problems[:MOST_PROBLEMS]]
        more = [f"And {len(problems) - len(said)} more."] if len(problems) > len(said) else []
        self.problems.setText("\n".join([*said, *more]))
        self.problems.setVisible(bool(problems))

    def _restyle(self) -> None:
        look = self.appearance.look
        theme, u = look.theme, look.unit
        self._column.setContentsMargins(*(round(side * u) for side in (0.7, 0.5, 0.7, 0.7)))
        for column in (self._column, self._fields):
            column.setSpacing(round(0.4 * u))
        self.setStyleSheet(
            base_style_sheet(look)
            + f"""
            #lesson {{ background: #{theme.card:08x}; }}
            QLabel#error {{ color: #{theme.alert:08x}; font-size: {look.pixels(0.9)}px; }}
            QPlainTextEdit#slide {{ font-family: {", ".join(map(repr, MONOSPACED))};
                font-size: {look.pixels(0.85)}px; }}
            QLineEdit:disabled, QPlainTextEdit:disabled {{ background: #{theme.card:08x}; }}
            QListWidget::item {{ padding: {0.2 * u:.0f}px; border-radius: {0.25 * u:.0f}px; }}
            QListWidget::item:selected {{ background: #{theme.ink:08x}; color: #{theme.paper:08x}; }}
            """
        )
