"""Several lines of text in the drawer, applied after a pause in the typing."""

from collections.abc import Callable

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QWidget

from core.base.errors import InputError
from gui.frame.typed import TypedLines
from gui.qt.appearance import Appearance
from gui.qt.data_editor import DataEditor
from gui.session.session import Session

PADDING, LINE, TAB_STOP = 1.2, 1.4, 5.1  # in units


class TextField(DataEditor):
    """A box with the scene's text, or else with its draft of that text and the draft's error."""

    def __init__(
        self,
        parent: QWidget,
        appearance: Appearance,
        session: Session,
        name: str,
        apply: Callable[[str, object], object],
    ) -> None:
        super().__init__(parent, appearance)
        self.setAccessibleName(name)
        self.typed = TypedLines(session, name, apply)
        self._units = PADDING + 5 * LINE
        self.textChanged.connect(self._type)
        appearance.changed.connect(self._resize)
        self._resize()

    def _resize(self) -> None:
        self.set_height(self._units)
        self.setTabStopDistance(TAB_STOP * self.appearance.look.unit)

    def set_units(self, units: float) -> None:
        if units != self._units:
            self._units = units
            self._resize()

    def set_lines(self, lines: int) -> None:
        self.set_units(PADDING + LINE * lines)

    def _type(self) -> None:
        self.typed.type(self.toPlainText())

    def insertFromMimeData(self, source: QMimeData) -> None:
        super().insertFromMimeData(source)
        self.typed.note_paste(len(source.text()))

    def offer(self, text: str, fault: InputError | None = None) -> None:
        shown, error = self.typed.shown(text, fault)
        if shown is not None:
            self.show_text(shown)
        self.show_error(error)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.typed.finish()
