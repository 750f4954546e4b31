"""A pointer that dims all but a circle at the mouse."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QColor, QCursor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QRegion
from PySide6.QtWidgets import QWidget

from gui.qt.appearance import Appearance

RADIUS = 6
SHADE = QColor(0, 0, 0, 150)


class Spotlight(QWidget):
    """A shade over the window, with a hole. A move repaints only the squares around the old and new holes."""

    def __init__(self, window: QWidget, appearance: Appearance) -> None:
        super().__init__(window)
        self.appearance = appearance
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.centre = QPoint()
        self._hole = QPixmap()
        self.hide()

    def toggle(self) -> None:
        window = self.window()
        self.setVisible(self.isHidden())
        if self.isHidden():
            window.windowHandle().removeEventFilter(self)
            return
        window.windowHandle().installEventFilter(self)  # It hears the mouse, whichever widget is under it.
        mouse = window.mapFromGlobal(QCursor.pos())
        self.centre = mouse if window.rect().contains(mouse) else window.rect().center()
        self.arrange()

    def arrange(self) -> None:
        if self.isHidden():
            return
        self.setGeometry(self.window().rect())
        self.raise_()
        side, density = self._square.width(), self.devicePixelRatioF()
        self._hole = QPixmap(round(side * density), round(side * density))
        self._hole.setDevicePixelRatio(density)
        self._hole.fill(SHADE)
        with QPainter(self._hole) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(Qt.GlobalColor.black)
            painter.drawEllipse(1, 1, side - 2, side - 2)
        self.update()

    @property
    def _square(self) -> QRect:
        radius = round(RADIUS * self.appearance.look.unit)
        return QRect(self.centre.x() - radius, self.centre.y() - radius, 2 * radius, 2 * radius)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseMove and isinstance(event, QMouseEvent):
            self.update(self._square)
            self.centre = event.position().toPoint()
            self.update(self._square)
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(self._square, self._hole)
            painter.setClipRegion(event.region().subtracted(QRegion(self._square)))
            painter.fillRect(event.rect(), SHADE)
