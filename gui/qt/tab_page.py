"""The widgets of one tab: a canvas for each of its surfaces, the timeline's buttons, and the drawer."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gui.frame.places import places
from gui.frame.tab import Tab
from gui.qt.appearance import Appearance
from gui.qt.canvas import Canvas
from gui.qt.drawer import Drawer
from gui.qt.menu import Menu
from gui.qt.painter import qrect
from gui.qt.teaching.fading import show_at
from gui.qt.timeline_bar import TimelineBar


class TabPage(QWidget):
    """A tab's widgets, placed as its layout says. It gives the tab its size."""

    def __init__(self, parent: QWidget, appearance: Appearance, tab: Tab) -> None:
        super().__init__(parent)
        self.appearance, self.tab = appearance, tab
        surfaces = tab.headline, tab.stage, tab.card, tab.code
        self.headline, self.stage, self.card, self.code = (Canvas(each, self) for each in surfaces)
        self.code.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.dashes = Canvas(tab.dashes, self)
        self.dashes.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.timeline = TimelineBar(self, appearance, tab.timeline)
        self.drawer: Drawer | None = None
        tab.shown.connect(self._place)
        tab.menus_outdated.connect(self._close_menus)
        appearance.changed.connect(self._tell_size)

    def _tell_size(self) -> None:
        self.tab.resize(self.appearance.look, self.width(), self.height())

    def _close_menus(self) -> None:
        for menu in self.findChildren(Menu):
            menu.close()

    def _place(self) -> None:
        layout, at = self.tab.layout, {name: qrect(rect) for name, rect in places(self.tab).items()}
        for name, canvas in (("headline", self.headline), ("stage", self.stage), ("card", self.card)):
            canvas.setGeometry(at[name])
        if layout.editing and self.drawer is None:
            self.drawer = Drawer(self, self.appearance, self.tab)
        for widget, is_open in ((self.code, layout.shows_code), (self.drawer, layout.editing)):
            if widget:
                widget.setGeometry(at["side"])
                widget.setVisible(is_open)
        for foot in (self.dashes, self.timeline):
            foot.setGeometry(at["foot"])
        self.dashes.setVisible(layout.look.presenting)
        self.timeline.arrange()
        self.show_timeline()

    def show_timeline(self) -> None:
        show_at(self.timeline, self.tab.stage.controls_opacity * self.tab.layout.has_timeline)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._tell_size()

    def showEvent(self, event: QShowEvent) -> None:
        self._tell_size()
        self.tab.set_visible(True)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # A window that is only minimised plays on.
            self.tab.set_visible(False)
            self.tab.timeline.pause()
