"""The widget that paints a surface, and passes the mouse and the keys on to it."""

from collections.abc import Callable, Iterator, Mapping

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QSinglePointEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from gui.frame.menus import Item, choices
from gui.host.faults import contained
from gui.picture.display import Display, Showing, ValueRequest
from gui.picture.picture import Cursor, Picture, Point
from gui.picture.rect import Rect
from gui.picture.surface import Surface
from gui.qt.bitmap import bitmap
from gui.qt.glide_painter import GlidePainter
from gui.qt.menu import Menu
from gui.qt.painter import paint_marks, qcolour, qrect
from gui.qt.tips import set_tip
from gui.qt.value_field import ValueField

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PINCH = Qt.NativeGestureType.ZoomNativeGesture
TAB_STEPS = {Qt.Key.Key_Tab.value: 1, Qt.Key.Key_Backtab.value: -1}
KEYS = {
    Qt.Key.Key_Return.value: "Enter",
    Qt.Key.Key_Enter.value: "Enter",
    Qt.Key.Key_Space.value: "Enter",  # where it is not Play
    Qt.Key.Key_F2.value: "F2",
    Qt.Key.Key_Left.value: "Left",
    Qt.Key.Key_Right.value: "Right",
    Qt.Key.Key_Up.value: "Up",
    Qt.Key.Key_Down.value: "Down",
}
CURSORS = {
    Cursor.HAND: Qt.CursorShape.PointingHandCursor,
    Cursor.ARROW: Qt.CursorShape.ArrowCursor,
    Cursor.TEXT: Qt.CursorShape.IBeamCursor,
    Cursor.CROSS: Qt.CursorShape.CrossCursor,
    Cursor.GRAB: Qt.CursorShape.OpenHandCursor,
    Cursor.MOVE: Qt.CursorShape.SizeAllCursor,
    Cursor.ACROSS: Qt.CursorShape.SizeHorCursor,
    Cursor.UP_AND_DOWN: Qt.CursorShape.SizeVerCursor,
}


class Canvas(QWidget, Display):
    """A surface's display on the desktop."""

    def __init__(self, surface: Surface, parent: QWidget) -> None:
        super().__init__(parent)
        self.surface, surface.display = surface, self
        self.setAccessibleName(surface.name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    @property
    def picture(self) -> Picture:
        return self.surface.picture

    def show_changes(self, area: Rect | None = None) -> None:
        if area:
            self.update(qrect(area))
            return
        for field in self.findChildren(ValueField):  # What is typed may move the box that it is typed in.
            if box := next(filter(field.request.is_over, self.picture.targets), None):
                field.setGeometry(qrect(box.rect))
        self.update()

    def paint_ahead(self, showing: Showing) -> Iterator[None]:
        if showing.glide:
            showing.painted = GlidePainter(showing.glide)
            yield from showing.painted.prepare()
        else:
            showing.painted = bitmap(showing.picture, showing.picture.marks.values())

    def paintEvent(self, event: QPaintEvent) -> None:
        showing = self.surface.showing
        with contained(), QPainter(self) as painter:
            if showing.glide and not showing.painted:
                showing.painted = GlidePainter(showing.glide)
            if showing.painted:
                showing.painted.paint(painter, self.surface.eased_progress)
            else:
                painter.fillRect(event.rect(), qcolour(self.picture.theme.paper))
                paint_marks(painter, self.picture.marks.values())
            if opacity := self.surface.controls_opacity:
                painter.setOpacity(opacity)
                paint_marks(painter, self.picture.controls.values())
                painter.setOpacity(1)
            paint_marks(painter, self.surface.overlay)

    def open_field(self, request: ValueRequest) -> None:
        ValueField(self, request, self.picture.look)

    @property
    def has_open_field(self) -> bool:
        return any(field.isVisible() for field in self.findChildren(ValueField))

    def close_fields(self, keep: bool, live_too: bool = True) -> None:
        for field in self.findChildren(ValueField):
            if live_too or not field.request.is_live:
                field.finish(keep)

    def open_menu(
        self, under: Rect, options: Mapping[str, str], chosen: str, choose: Callable[[str], object]
    ) -> None:
        self.drop_items(under, choices(options, chosen, choose))

    def drop_items(self, under: Rect, items: list[Item]) -> None:
        menu = Menu(self, self.picture.look, items)
        left = min(under.x, self.width() - menu.sizeHint().width())
        menu.popup(self.mapToGlobal(QPoint(round(left), round(under.bottom))))

    def hide_tip(self) -> None:
        set_tip(self, "")
        QToolTip.hideText()

    def announce(self, text: str) -> None:
        self.setAccessibleDescription(text)
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def take_keys(self) -> None:
        self.setFocus()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == LEFT:
            self.surface.press(_point(event))
        elif event.button() == RIGHT:
            self.surface.right_click(_point(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == LEFT:
            self.surface.double_click(_point(event))
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        target = self.surface.move(_point(event))
        self.setCursor(CURSORS[target.cursor if target else Cursor.ARROW])
        set_tip(self, target.name if target and target.tip else "")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == LEFT:
            self.surface.release(_point(event))

    def leaveEvent(self, event: QEvent) -> None:
        self.surface.leave()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.surface.turn_wheel(_point(event), event.angleDelta().x(), event.angleDelta().y())

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() == Qt.FocusReason.TabFocusReason:
            self.surface.focus(0)
        elif event.reason() == Qt.FocusReason.BacktabFocusReason:
            self.surface.focus(len(self.surface.reachable) - 1)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.surface.focus(None)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == PINCH:
            self.surface.pinch(_point(event), event.value())
            return True
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            step = TAB_STEPS.get(event.key())
            if step and self.hasFocus() and self.surface.move_focus(step):
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.surface.press_key(KEYS.get(event.key(), "")))


def _point(event: QSinglePointEvent) -> Point:
    return event.position().x(), event.position().y()
