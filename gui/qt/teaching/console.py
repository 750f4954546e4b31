"""The lecturer's view: what the class sees, what comes next, the notes and a clock."""

from collections.abc import Callable

from PySide6.QtCore import QElapsedTimer, QRectF, Qt, QTime, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from core.base.errors import InputError
from core.em.position import Position
from core.slides.formulas import without_tex
from gui.frame.headline import Message
from gui.frame.menus import Item
from gui.frame.messages import as_notes, for_lecturer
from gui.host.faults import contained
from gui.picture.fonts import Font, elided
from gui.picture.picture import Picture
from gui.picture.prose import draw_prose
from gui.picture.rect import Rect
from gui.picture.surface import Surface
from gui.picture.theme import Look, unit_for
from gui.qt.appearance import Appearance
from gui.qt.button import Button
from gui.qt.canvas import Canvas
from gui.qt.teaching.notes import Notes
from gui.qt.teaching.previews import Thumbnail
from gui.qt.text import qfont
from gui.workspace.next_scene import NextScene
from gui.workspace.workspace import Workspace

REFRESH_MS = 100
MARGIN = 1.1


def elapsed_text(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


class Console(QWidget):
    """A window of its own, which follows the main one ten times a second."""

    closed = Signal()

    def __init__(
        self,
        main: QWidget,
        workspace: Workspace,
        clock: QElapsedTimer,
        screens_menu: Callable[[], list[Item]],
    ) -> None:
        super().__init__()
        self.main, self.workspace, self._clock, self.appearance = main, workspace, clock, Appearance(self)
        commands = {action.text(): action for action in main.actions()}
        self.setWindowTitle("Lecturer's view – emstep")
        self.setMinimumSize(640, 480)
        self.addActions(main.actions())  # Every key works here as it does there.
        for command in main.actions():
            command.triggered.connect(self._follow_typing)
        self.heading, self.captions = (Canvas(Surface(name), self) for name in ("Scene and clock", "Steps"))
        self.captions.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.now = Thumbnail(self, self.appearance, "What the class sees")
        self.next = Thumbnail(self, self.appearance, "What comes next")
        self.notes = Notes(self)
        self.buttons = {}
        for name, action in {
            "Back": commands["Back"].trigger,
            "Forward": commands["Forward"].trigger,
            "Blank": commands["Blank the Screen"].trigger,
            "Restart the clock": clock.start,
            "Screen": None,
            "Present": commands["Present"].trigger,
        }.items():
            button = self.buttons[name] = Button(self, self.appearance, name)
            if action:
                button.clicked.connect(lambda _=False, action=action: action())
        self.buttons["Forward"].kind = "solid"
        self.buttons["Screen"].opens(screens_menu)
        self._next_scene: NextScene | None = None
        self._drawn_for: object = None  # the pictures that the next step was last drawn after
        self._written: object = None
        self._noted: object = None  # the frame that the notes are about
        self._next_name, self._shape = "", workspace.tabs.front.size
        self._timer = QTimer(self, interval=REFRESH_MS)
        self._timer.timeout.connect(self.refresh)
        self._timer.start()
        self.heading.setFocus()

    def _follow_typing(self) -> None:
        """A field that a key has opened on the stage needs the keyboard."""
        if self.workspace.tabs.front.stage.typing:
            self.main.activateWindow()

    def _arrange(self) -> None:
        theme, width, height = self.workspace.tabs.front.look.theme, self.width(), self.height()
        look = Look(theme, unit_for(width, height, 1, False), self.devicePixelRatioF(), motion=False)
        self.appearance.set(look)
        u, margin, tab = look.unit, MARGIN * look.unit, self.workspace.tabs.front
        half = (width - 3 * margin) / 2
        tall = min(half * tab.size[1] / max(tab.size[0], 1), 0.5 * height)
        top, foot = 6.2 * u + tall + margin, height - 3.4 * u
        places: dict[QWidget, Rect] = {
            self.heading: Rect(0, 0, width, 4 * u),
            self.captions: Rect(0, round(4 * u), width, 2 * u),
            self.now: Rect(margin, 6.2 * u, half, tall),
            self.next: Rect(2 * margin + half, 6.2 * u, half, tall),
            self.notes: Rect(margin, top, width - 2 * margin, foot - top),
        }
        sizes = {button: max(button.sizeHint().width(), 5.5 * u) for button in self.buttons.values()}
        x = margin
        for button, size in sizes.items():
            if button is self.buttons["Screen"]:
                x = width - margin - size - sizes[self.buttons["Present"]] - 0.4 * u
            places[button] = Rect(x, foot + 0.6 * u, size, 2.2 * u)
            x += size + 0.4 * u
        for widget, place in places.items():
            widget.setGeometry(QRectF(*place.rounded()).toRect())
        self.next.setFont(qfont(Font(look.pixels(1.1))))
        self._written, self._noted, self._shape = None, None, tab.size
        self.refresh()

    @contained()
    def refresh(self) -> None:
        """Pictures wait until the glide on the projector is over, so as not to slow it."""
        tab, index = self.workspace.tabs.front, self.workspace.walk.index
        lesson = self.workspace.lessons.lesson
        if tab.size != self._shape or tab.look.theme is not self.appearance.look.theme:
            self._arrange()
            return
        if index is not None and not self.workspace.walk.is_on_stage:
            self._noted = None
            self.notes.show_messages(self.appearance.look, as_notes(lesson.slots[index].text("notes")))
        elif tab.frame and tab.frame is not self._noted:
            self._noted = tab.frame
            messages = for_lecturer(tab.panel, tab.frame.numbers)
            if (
                any(target.edits for target in tab.stage.picture.targets)
                and not tab.stage.picture.clicks_edit
            ):
                messages.append(Message("Clicks only inspect, until you press A."))
            self.notes.show_messages(self.appearance.look, messages)
        if not tab.stage.glide and not tab.stage.dragging:
            self.now.show_pictures(
                [tab.headline.picture, tab.stage.picture, tab.card.picture], code=tab.code.picture
            )
            self._show_next(index)
        self.buttons["Present"].relabel("Leave" if self.workspace.screen.presenting else "Present")
        self._draw_heading_and_captions(index)

    def _show_next(self, index: int | None) -> None:
        tab, lesson = self.workspace.tabs.front, self.workspace.lessons.lesson
        session = tab.session
        if tab.is_predicting:
            self._show_step(session.position)
            self._next_name = "the hidden numbers, one at a time"
        elif index is not None and self.workspace.walk.hands_over and not session.pending:
            if index + 1 < len(lesson.slots):
                self._drawn_for = None
                self._show_scene(index + 1)
            else:
                self._show_text("The end of the lesson")
        elif not session.pending and (following := session.track.after(session.position)):
            self._show_step(following)
        else:
            self._show_text(
                "This is the last step" if session.at_end and not session.pending else "Computing…"
            )

    def _show_text(self, text: str) -> None:
        self._next_name, self._drawn_for = "", None
        self.next.show_pictures([], text)

    def _show_step(self, position: Position) -> None:
        tab = self.workspace.tabs.front
        if self._drawn_for is not tab.stage.picture:
            self._drawn_for, frame = tab.stage.picture, tab.preview(position)
            self._next_name = tab.panel.title(frame.numbers)
            self.next.show_pictures([frame.headline, frame.stage, frame.card], code=frame.code)

    def _show_scene(self, index: int) -> None:
        workspace, tab = self.workspace, self.workspace.tabs.front
        self._next_name = f"scene {index + 1}, {without_tex(workspace.lessons.lesson.slots[index].name)}"
        try:
            document = workspace.walk.entered(index)
            if not (self._next_scene and self._next_scene.is_of(document, tab)):
                self._close_next_scene()
                self._next_scene = NextScene(document, tab)
            pictures, error = self._next_scene.pictures(), self._next_scene.error
        except InputError as refusal:
            pictures, error = [], str(refusal)
        self.next.show_pictures(
            pictures, f"It cannot be opened: {error}" if error else "" if pictures else "Opening…"
        )

    def _close_next_scene(self) -> None:
        if self._next_scene:
            self._next_scene.close()
        self._next_scene = None

    def _draw_heading_and_captions(self, index: int | None) -> None:
        covered, lesson = self.workspace.screen.overlay_page, self.workspace.lessons.lesson
        place = (
            ""
            if index is None
            else f"Scene {index + 1} of {len(lesson.slots)}  ·  {without_tex(lesson.name)}"
        )
        name = self.workspace.tabs.front.session.document.name if index is None else lesson.slots[index].name
        clock = QTime.currentTime().toString("HH:mm")
        elapsed = elapsed_text(self._clock.elapsed() // 1000)
        now = "Now: the screen is covered" if covered else "Now"
        following = f"Next: {self._next_name}" if self._next_name else "Next"
        if self._written == (written := (place, name, clock, elapsed, now, following)):
            return
        self._written, look = written, self.appearance.look
        picture = Picture(look, self.heading.width(), self.heading.height())
        theme, u = picture.theme, picture.unit
        left, right = MARGIN * u, self.width() - MARGIN * u
        for label, time, colour in (("Time", clock, theme.muted), ("Elapsed", elapsed, theme.ink)):
            picture.text(right, 1.05 * u, label, theme.muted, align=1)
            picture.text(right, 2.75 * u, time, colour, size=1.8, bold=True, align=1)
            right -= picture.measure("0" * max(len(time), 5), 1.8, True) + u
        picture.text(left, 1.05 * u, elided(place, picture.font(), right - left), theme.muted)
        draw_prose(picture, left, 2.75 * u, name, right - left, size=1.5, bold=True)
        self.heading.surface.show_picture(picture)
        self.heading.setAccessibleDescription(f"{place} {without_tex(name)}. {elapsed} elapsed, at {clock}")
        picture = Picture(look, self.captions.width(), self.captions.height())
        picture.text(left, 1.1 * u, now, theme.alert if covered else theme.muted, bold=True)
        picture.text(
            self.next.x(), 1.1 * u, elided(following, picture.font(1, True), self.next.width()), bold=True
        )
        self.captions.surface.show_picture(picture)

    def resizeEvent(self, event: QResizeEvent) -> None:
        with contained():
            self._arrange()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._timer.stop()
        self._close_next_scene()
        self.closed.emit()
