"""The edit drawer: the data and the settings. Changes take hold as they are typed."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from core.lessons.document import Document
from gui.frame.drawer import data_box, field_groups, type_data
from gui.frame.tab import Tab
from gui.frame.typed import HOLD_SECONDS
from gui.qt.appearance import Appearance
from gui.qt.form import Form
from gui.qt.side_panel import base_style_sheet, plain_label
from gui.qt.text_field import TextField

LAYOUT_MILLISECONDS = 20


class Drawer(QScrollArea):
    """The widgets for a tab's data box and fields."""

    def __init__(self, parent: QWidget, appearance: Appearance, tab: Tab) -> None:
        super().__init__(parent)
        self.appearance, self.tab, session, panel = appearance, tab, tab.session, tab.panel
        self.setAccessibleName("Edit drawer")
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content = QWidget()
        content.setObjectName("drawer")
        self.caption = plain_label("", content, "heading")
        self.data = TextField(content, appearance, session, "Data", partial(type_data, session))
        self.data.set_units(panel.data_height)
        if ".csv" in session.run.topic.opening.suffixes:  # A wrapped row of a table would pass for two.
            self.data.setLineWrapMode(TextField.LineWrapMode.NoWrap)
        self._column = QVBoxLayout(content)
        self._column.addWidget(self.caption)
        self._column.addWidget(self.data)
        self._forms = [Form(content, appearance, session) for _ in range(3)]
        for form in self._forms:
            self._column.addWidget(form)
            form.typed.connect(self._hold_play)
            form.refused.connect(self._scroll_to)
        self._column.addStretch()
        self.setWidget(content)
        self._hold = QTimer(self, singleShot=True, interval=1000 * HOLD_SECONDS)
        self._hold.timeout.connect(self._let_play)
        self.data.textChanged.connect(self._hold_play)
        tab.fields_changed.connect(self._show_step)
        tab.flushing.connect(self._flush)
        session.withdrawn.connect(self._show_step)
        session.replaced.connect(self._begin_anew)
        appearance.changed.connect(self._restyle)
        self._restyle()

    def _restyle(self) -> None:
        look = self.appearance.look
        theme, u = look.theme, look.unit
        self._column.setContentsMargins(*(round(side * u) for side in (0.7, 0.3, 0.7, 0.7)))
        self.setStyleSheet(
            base_style_sheet(look)
            + f"""
            #drawer {{ background: #{theme.card:08x}; }}
            QScrollBar:vertical {{ width: {0.5 * u:.0f}px; background: #{theme.card:08x}; }}
            QScrollBar:horizontal {{ height: {0.5 * u:.0f}px; background: #{theme.card:08x}; }}
            QScrollBar::handle:vertical {{ min-height: {2 * u:.0f}px; }}
            QScrollBar::handle:horizontal {{ min-width: {2 * u:.0f}px; }}
            QScrollBar::handle {{ background: #{theme.rule:08x}; border-radius: {0.2 * u:.0f}px; }}
            QScrollBar::add-line, QScrollBar::sub-line, QScrollBar::add-page, QScrollBar::sub-page {{
                width: 0; height: 0; background: none; }}
            #heading {{ padding-top: {0.3 * u:.0f}px; }}
            #error {{ color: #{theme.paper:08x}; background: #{theme.alert:08x};
                padding: {0.2 * u:.0f}px; border-radius: {0.3 * u:.0f}px; }}
            """
        )

    def _scroll_to(self, label: QWidget) -> None:
        """Once the layout has made room for it."""
        QTimer.singleShot(LAYOUT_MILLISECONDS, label, partial(self.ensureWidgetVisible, label, 0, 0))

    def _hold_play(self) -> None:
        self.tab.session.typing = True
        self._hold.start()

    def _let_play(self) -> None:
        self.tab.session.typing = False

    def _begin_anew(self, _: Document) -> None:
        for editor in self.findChildren(TextField):
            editor.typed.abandon()
            editor.show_top()
        if not self.tab.state.editing:  # Its fields would keep the run that they were made for.
            for form in self._forms:
                form.show_fields([])

    def _flush(self) -> None:
        """Apply what has just been typed, without waiting for a pause."""
        self.data.typed.finish()
        for form in self._forms:
            form.flush()

    def _show_step(self) -> None:
        tab = self.tab
        if not (tab.frame and tab.is_visible and tab.state.editing):
            return
        box = data_box(tab.frame.numbers)
        self.caption.setVisible(box is not None)
        self.data.setVisible(box is not None)
        self.data.setReadOnly(not (box and box.is_editable))
        if box:
            self.caption.setText(box.caption)
            self.data.offer(box.text, box.error)
        for form, fields in zip(self._forms, field_groups(tab.panel, tab.frame.numbers), strict=True):
            form.show_fields(fields)

    @property
    def controls(self) -> list[QWidget]:
        return [control for form in self._forms for control in form.controls]
