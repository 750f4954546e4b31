"""The edit drawer, as rows of plain data that the page shows as HTML fields."""

from collections.abc import Callable
from functools import partial
from typing import Any

from core.base.errors import InputError
from core.lessons.document import Document
from gui.frame.drawer import data_box, field_groups, type_data
from gui.frame.fields import Choice, Command, Entry, Field, Heading, Lines
from gui.frame.tab import Tab
from gui.frame.typed import HOLD_SECONDS, TypedEntries, TypedLines
from gui.host.signals import Signal
from gui.host.timers import Timer

Row = dict[str, Any]
DATA = "Data"


class Drawer:
    """One tab's drawer. A row keeps its key while others come and go, so the field with the caret stays."""

    def __init__(self, tab: Tab) -> None:
        self.changed = Signal[[]]()
        self._tab, self._session = tab, tab.session
        self._fields: dict[str, Field] = {}
        self._boxes: dict[str, TypedLines] = {}
        self._entries, self._hold = TypedEntries(tab.session), Timer()
        self._typed: tuple[str, str] | None = None  # the entry that is left as it was typed, and its error
        tab.fields_changed.connect(self.changed.emit)
        tab.flushing.connect(self.finish)
        tab.session.withdrawn.connect(self.changed.emit)
        tab.session.replaced.connect(self._begin_anew)

    def rows(self) -> list[Row]:
        tab, fields, fault = self._tab, list[Field](), None
        if not (tab.frame and tab.state.editing):
            return []
        if box := data_box(tab.frame.numbers):
            apply, fault = partial(type_data, self._session) if box.is_editable else None, box.error
            is_table = ".csv" in self._session.topic.opening.suffixes
            lines = round(tab.panel.data_height / 1.5)
            fields += [Heading(box.caption), Lines(DATA, box.text, apply, lines=lines, wraps=not is_table)]
        self._fields = {}
        for field in (
            *fields,
            *(each for group in field_groups(tab.panel, tab.frame.numbers) for each in group),
        ):
            key = f"{type(field).__name__} {'' if isinstance(field, Heading) else field.label}"
            while key in self._fields:
                key += "'"
            self._fields[key] = field
        return [self._row(key, field, fault) for key, field in self._fields.items()]

    def _row(self, key: str, field: Field, fault: InputError | None) -> Row:
        row: Row = {"key": key, "kind": type(field).__name__.lower(), "label": field.label}
        if isinstance(field, Choice):
            row |= {"options": list(field.options.items()), "chosen": field.chosen}
        elif isinstance(field, Entry):
            text, cause = (
                (None, self._typed[1]) if self._typed and self._typed[0] == key else (field.text, "")
            )
            row |= {"text": text, "hint": field.hint, "error": cause, "fixed": field.lock and field.lock[0]}
        elif isinstance(field, Lines):
            text, error = self._box(key).shown(field.text, fault if field.label == DATA else None)
            row |= {"text": text, "hint": field.hint, "lines": field.lines, "wraps": field.wraps}
            row |= {"locked": not field.apply, "line": error and error.line, "error": error and error.cause}
        return row

    def _box(self, key: str) -> TypedLines:
        if key not in self._boxes:
            self._boxes[key] = TypedLines(self._session, self._fields[key].label, partial(self._apply, key))
        return self._boxes[key]

    def _apply(self, key: str, text: str, gesture: object) -> None:
        if isinstance(field := self._fields.get(key), Lines) and field.apply:
            field.apply(text, gesture)

    def type(self, key: str, text: str, pasted: int = 0) -> None:
        """`pasted` counts the characters that came from the clipboard."""
        self._session.typing = True
        self._hold.start(HOLD_SECONDS, partial(setattr, self._session, "typing", False))
        if isinstance(field := self._fields.get(key), Lines):
            self._box(key).type(text)
            self._box(key).note_paste(pasted)
        elif isinstance(field, Entry):
            self._typed = key, ""
            self._typed = key, self._entries.type(field, text)
            self.changed.emit()

    def finish(self) -> None:
        """The caret has left its field, or the scene is about to step."""
        for box in list(self._boxes.values()):
            box.finish()
        if typed := self._typed:
            self._typed, field = None, self._fields.get(typed[0])
            self._entries.finish(field.label if field else "", typed[1])
            self.changed.emit()

    def press(self, key: str, option: str = "") -> None:
        """A button, an entry's lock, or one of a choice's options."""
        self.finish()
        action: Callable[[], object] | None = None
        if isinstance(field := self._fields.get(key), Command):
            action = field.apply
        elif isinstance(field, Entry) and field.lock:
            action = field.lock[1]
        elif isinstance(field, Choice) and option in field.options and option != field.chosen:
            action = partial(field.apply, option)
        if action:
            self._session.attempt(action)
        self.changed.emit()  # A choice that was refused goes back.

    def _begin_anew(self, _: Document) -> None:
        for box in self._boxes.values():
            box.abandon()
        self._fields, self._typed = {}, None
