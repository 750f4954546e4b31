"""Drives the window through real mouse and key events."""

from functools import cache
from pathlib import Path

import numpy as np
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.em import editing
from core.lessons.document import Document, Origin
from core.lessons.examples import example
from core.lessons.lesson import check_scene, read_lesson
from core.registry import TOPICS
from gui.picture.marks import Text
from resources import examples_path

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier
examples_of = cache(lambda topic: read_lesson(examples_path(topic)))
EXAMPLES = [(topic, table["title"]) for topic in TOPICS for table in examples_of(topic).tables]
COMPUTED = [(topic, title) for topic, title in EXAMPLES if topic != "slide"]
FIRST_EXAMPLES = list(dict(reversed(COMPUTED)).items())


def pixel(point):
    return QPoint(round(point[0]), round(point[1]))


def widget(canvas):
    """Of a surface, or itself."""
    return getattr(canvas, "display", canvas)


def texts(picture):
    return [mark.text for mark, _ in picture.marks.values() if isinstance(mark, Text)]


def shown(lecturer):
    return texts(lecturer.tab.stage.picture)


def enter(text):
    """Over whatever the field in focus holds."""
    field = QApplication.focusWidget()
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def shake_start(session, dice, names):
    start = editing.start_of(session.run)["start"]
    for name in sorted(start.keys() & names):
        values = np.array(start[name])
        factors = np.reshape([dice.uniform(0.8, 1.1) for _ in values.flat], values.shape)
        start[name] = (values * factors).tolist()
    session.restart(start=start)


class Lecturer:
    def __init__(self, window, qtbot):
        self._window, self.qtbot, self._was_shown = window, qtbot, window.isVisible()

    def show(self):
        if not self._was_shown:
            self._was_shown = True
            with self.qtbot.waitActive(self._window):
                self._window.show()
                self._window.activateWindow()

    @property
    def window(self):
        self.show()
        return self._window

    @property
    def tab(self):
        return self.window.tab

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def page(self):
        """The widgets of the tab in front."""
        return self.window.pages[self.tab]

    @property
    def drawer(self):
        return self.page.drawer

    @property
    def session(self):
        return self.tab.session

    @property
    def step(self):
        return str(self.session.position)

    @property
    def state(self):
        return self.session.run.state(self.session.position)

    @property
    def rows(self):
        return self.session.run.model(self.session.position.moment).rows

    @property
    def headline(self):
        return " ".join(texts(self.tab.headline.picture))

    @property
    def card(self):
        return " ".join(texts(self.tab.card.picture))

    @property
    def numbers(self):
        """Every number of the present step, to compare with those of another time or window."""
        params = {name: values.tolist() for name, values in self.state.params.items()}
        return self.step, self.rows.values.tolist(), params, self.state.expectation.objective

    def param(self, name):
        return self.state.params[name].tolist()

    def _open(self, document):
        self._window.workspace.documents.open_document(document)
        self.show()

    def open_scene(self, topic, **keys):
        scene = check_scene({"topic": topic, **keys}, Path(), TOPICS)
        self._open(Document(scene, Origin("A scene", scene)))
        self.settle()

    def forward(self, steps=1):
        self.press(*["PgDown"] * steps)
        self.tab.stage.rest()

    def tick(self):
        """One beat of play, without the wait for it."""
        assert self.tab.timeline.playing
        self.tab.timeline.beat()

    def push(self, button):
        QTest.mouseClick(button, LEFT)

    def use_bar(self, name):
        """Click a tab or a button at the top."""
        self.click(name, self.window.bar)

    def shown(self, quantity, canvas=None):
        """The targets of the numbers of this kind."""
        targets = (canvas or self.tab.stage).picture.targets
        return [t for t in targets if t.quantity and t.quantity.address.quantity == quantity]

    def begin_example(self, topic, title):
        lesson = examples_of(topic)
        number = [table["title"] for table in lesson.tables].index(title) + 1
        self._open(example(lesson, number, TOPICS))

    def open_example(self, topic, title, whole=True):
        """Unless `whole`, its run is computed only as far as it is stepped."""
        self.begin_example(topic, title)
        if not whole and not self.session.pending:
            self.session.cancel()
        self.settle()

    @property
    def busy(self):
        return self.session.busy_job or self.tab.panel.busy

    def settle(self):
        """Wait for whatever is being computed, and end any glide."""
        while self.busy:
            self.qtbot.waitUntil(lambda: not self.busy, timeout=60_000)
            self.tab.refresh()  # The line of progress would stay for a moment.
        self.tab.stage.rest()

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(key))

    def target(self, name, canvas=None):
        """The first target whose accessible name begins so."""
        targets = (canvas or self.tab.stage).picture.targets
        found = [target for target in targets if target.name.startswith(name)]
        assert found, f"no {name!r} among {[target.name for target in targets]}"
        return found[0]

    def click(self, where, canvas=None, button=LEFT):
        """On a named target, or at a place."""
        point = self.target(where, canvas).rect.centre if isinstance(where, str) else where
        QTest.mouseClick(widget(canvas or self.tab.stage), button, PLAIN, pixel(point))

    def drag(self, start, *path, canvas=None):
        canvas = widget(canvas or self.tab.stage)
        QTest.mousePress(canvas, LEFT, PLAIN, pixel(start))
        for point in path:
            QTest.mouseMove(canvas, pixel(point))
        QTest.mouseRelease(canvas, LEFT, PLAIN, pixel(path[-1]))

    def wheel(self, point, turns):
        place, none = QPointF(*point), Qt.MouseButton.NoButton
        event = QWheelEvent(
            place, place, QPoint(), QPoint(0, 120 * turns), none, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
        )
        QApplication.sendEvent(self.tab.stage.display, event)

    def drop(self, *paths):
        mime = QMimeData()
        mime.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        place = QPoint(300, 300)
        for kind in (QDragEnterEvent, QDropEvent):
            QApplication.sendEvent(self.window, kind(place, Qt.DropAction.CopyAction, mime, LEFT, PLAIN))

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def field(self, label):
        """A control of the open drawer."""
        return next(control for control in self.drawer.controls if control.accessibleName() == label)

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        for number, line in enumerate(text.split("\n")):
            if number:
                QTest.keyClick(field, Qt.Key.Key_Return)
            QTest.keyClicks(field, line)
        self.tab.flush()

    def choose(self, label):
        """From the menu that is open."""
        menu = QApplication.activePopupWidget()
        self.qtbot.waitUntil(lambda: QApplication.focusWindow() is menu.windowHandle())
        action = next(action for action in menu.actions() if action.text().startswith(label))
        if not menu.rect().adjusted(0, 40, 0, -40).contains(menu.actionGeometry(action)):
            menu.setActiveAction(action)  # A long menu scrolls to it.
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
        self.qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not menu)
        if not QApplication.activePopupWidget():  # Offscreen, no window manager hands the keys back.
            self.window.activateWindow()
            self.qtbot.waitUntil(lambda: QApplication.focusWindow() is self.window.windowHandle())
