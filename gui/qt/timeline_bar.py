"""The timeline's buttons, around its scrubber."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.frame.timeline import Timeline
from gui.qt.appearance import Appearance
from gui.qt.button import Button
from gui.qt.canvas import Canvas
from gui.qt.painter import qcolour, qrect


class TimelineBar(QWidget):
    """The buttons and the scrubber, named as in `Timeline.places`."""

    def __init__(self, parent: QWidget, appearance: Appearance, timeline: Timeline) -> None:
        super().__init__(parent)
        self.appearance, self.timeline = appearance, timeline
        self.setAutoFillBackground(True)
        self.buttons = {}
        for icon, (name, action) in timeline.buttons.items():
            self.buttons[icon] = Button(self, appearance, name, "solid" if icon == "play" else "quiet", icon)
            self.buttons[icon].clicked.connect(lambda _=False, action=action: action())
        self.scrubber = Canvas(timeline.scrubber, self)
        substeps = self.buttons["substeps"] = Button(self, appearance, "Derivation")
        substeps.setCheckable(True)
        substeps.clicked.connect(lambda opened: timeline.session.display(substeps=opened))
        self.buttons["speed"] = Button(self, appearance, "Speed", "quiet")
        self.buttons["speed"].opens(timeline.speed_menu)
        timeline.changed.connect(self._relabel)
        self._relabel()

    def _relabel(self) -> None:
        self.buttons["play"].relabel(icon="pause" if self.timeline.playing else "play")
        self.buttons["speed"].relabel(f"{self.timeline.speed:g}×")

    def arrange(self) -> None:
        places, substeps = self.timeline.places(self.appearance.look, self.width()), self.buttons["substeps"]
        substeps.setVisible("substeps" in places)
        substeps.relabel(self.timeline.substeps_label)
        substeps.setChecked(self.timeline.session.scene.substeps)
        for name, place in places.items():
            self.buttons.get(name, self.scrubber).setGeometry(qrect(place))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.appearance.look.presenting:  # The why-card's edge is line enough.
            return
        with QPainter(self) as painter:
            painter.fillRect(0, 0, self.width(), 1, qcolour(self.appearance.look.theme.rule))
