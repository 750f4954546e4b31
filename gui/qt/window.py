"""The main window: it lays the workspace out, and adds the commands that only a desktop has."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QShowEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from core.lessons.copying import named_files
from core.registry import SLIDE
from gui.frame.tab import Tab
from gui.host.faults import contained
from gui.picture.picture import Picture
from gui.picture.surface import Surface
from gui.qt.actions import Actions
from gui.qt.appearance import Appearance, style_application
from gui.qt.canvas import Canvas
from gui.qt.painter import qrect
from gui.qt.recovery import Recovery, make_private
from gui.qt.services import install_services
from gui.qt.settings import FileSettings
from gui.qt.tab_page import TabPage
from gui.qt.teaching.copy_dialog import CopyDialog
from gui.qt.teaching.editor import Editor
from gui.qt.teaching.fading import Stirrer, show_at
from gui.qt.teaching.presenter import Presenter
from gui.qt.teaching.spotlight import Spotlight
from gui.session.preview import Preview
from gui.workspace import offer
from gui.workspace.commands import MenuCommand, Submenu, is_available, menu_bar
from gui.workspace.top_bar import TopBar
from gui.workspace.workspace import Workspace

if TYPE_CHECKING:  # They are imported when first used, so that a launch does not wait.
    from gui.qt.export.exports import Exports
    from gui.qt.manual import Manual

EDITOR_WIDTH, WIDTH_BESIDE_SLIDE = 17, 24  # in units


class Window(QMainWindow):
    """The desktop's view of a workspace, which it follows by signals."""

    def __init__(self, folder: Path) -> None:
        """`folder` holds the settings and the unsaved work."""
        super().__init__()
        install_services()
        make_private(folder)
        self._settings, self.recovery = FileSettings(folder / "settings.ini"), Recovery(folder)
        workspace = self.workspace = Workspace(self._settings, self.recovery)
        self.appearance = Appearance(self)
        self.setMinimumSize(720, 540)
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.page = QWidget(self)
        self.setCentralWidget(self.page)
        self.top_bar = TopBar(workspace, lambda: self.presenter.toggle())
        self.bar = Canvas(self.top_bar.surface, self.page)
        self.bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._stirrer = Stirrer(self, workspace.screen.fader)
        self.overlay = Canvas(workspace.screen.overlay, self)
        self.offer = Canvas(Surface("Built-in lessons"), self.page)
        self.pages: dict[Tab, TabPage] = {}
        self.editor: Editor | None = None
        self.spotlight, self.presenter = Spotlight(self, self.appearance), Presenter(self, workspace)
        self._dark_figures = False
        self.commands = Actions(self, menu_bar(workspace), self._own_commands(), workspace.tabs.attempt)
        self._listen()
        workspace.start()

    def _listen(self) -> None:
        tabs, screen = self.workspace.tabs, self.workspace.screen
        tabs.opened.connect(self._add_page)
        tabs.fronted.connect(self._show_front)
        tabs.changed.connect(self._show_state)
        screen.changed.connect(self._arrange)
        screen.changed.connect(self._show_state)
        screen.fader.changed.connect(self._show_bars)
        screen.fader.is_held = self._holds_controls
        self.top_bar.menu_wanted.connect(self.bar.drop_items)
        self.page.installEventFilter(self)

    def _own_commands(self) -> list[MenuCommand | Submenu]:
        presenter, screen = self.presenter, self.workspace.screen
        return [
            MenuCommand("Export…", lambda: self._exports.ask_export(), ["Ctrl+Shift+E"]),
            MenuCommand("Export the Lesson as PDF…", lambda: self._exports.ask_lesson()),
            MenuCommand(
                "Export on a Dark Background", self._toggle_dark_figures, is_on=lambda: self._dark_figures
            ),
            MenuCommand("Worksheet…", lambda: self._exports.ask_worksheet()),
            MenuCommand("Publish…", self._ask_publish),
            MenuCommand("Quit", self.close, ["Ctrl+Q"]),
            MenuCommand(
                "Paste Data or Lesson", lambda: self._open(QGuiApplication.clipboard().mimeData()), ["Ctrl+V"]
            ),
            MenuCommand("Copy Figure", lambda: self._exports.copy_figure(), ["Ctrl+Shift+C"]),
            MenuCommand("Copy Numbers", lambda: self._exports.copy_numbers()),
            MenuCommand("Copy LaTeX", lambda: self._exports.copy_latex()),
            MenuCommand(
                "Spotlight", self.spotlight.toggle, ["S"], is_on=lambda: not self.spotlight.isHidden()
            ),
            MenuCommand("Full Screen", self._toggle_full_screen, ["F11"]),
            MenuCommand("Present", presenter.toggle, ["F5", "Shift+F5"], is_on=lambda: screen.presenting),
            Submenu("Present On", presenter.screens_menu),
            MenuCommand(
                "Lecturer's View", presenter.toggle_console, ["F6"], is_on=lambda: bool(presenter.console)
            ),
            MenuCommand("Save a Copy with Its Data Inside…", self._ask_copy),
            MenuCommand("Help on This Tab", self._help_on_tab, ["F1"]),
            MenuCommand("Walk-Through", lambda: self.manual.open("docs/walkthrough.md")),
            MenuCommand("Manual", lambda: self.manual.open("README.md#the-manual")),
        ]

    @property
    def tab(self) -> Tab:
        return self.workspace.tabs.front

    def _add_page(self, tab: Tab) -> None:
        self.pages[tab] = TabPage(self.page, self.appearance, tab)
        self.pages[tab].hide()
        tab.shown.connect(self._show_tool)

    def _show_tool(self) -> None:
        """A topic's own toolbar can take the tool, which Edit shows."""
        if self.workspace.screen.presenting:
            self.top_bar.draw(self.appearance.look, self.page.width())

    def _show_front(self) -> None:
        in_editor = self.editor and self.editor.isVisible() and self.editor.isAncestorOf(self.focusWidget())
        self._arrange()
        for tab, page in self.pages.items():
            page.setVisible(tab is self.tab)
        if not in_editor:
            self.tab.stage.display.take_keys()

    def _show_state(self) -> None:
        workspace, screen = self.workspace, self.workspace.screen
        self.top_bar.draw(self.appearance.look, self.page.width())
        self.setWindowTitle(workspace.title.replace("[*]", "[*][*]"))
        self.commands.show_state(partial(is_available, workspace))
        if self.editor and screen.editor_is_open:
            self.editor.show_state()

    def _show_bars(self) -> None:
        show_at(self.bar, self.workspace.screen.fader.opacity)
        self.pages[self.tab].show_timeline()

    def _holds_controls(self) -> bool:
        focus = self.focusWidget()
        in_bars = focus is self.bar or self.pages[self.tab].timeline.isAncestorOf(focus)
        is_dragged = self.tab.timeline.scrubber.dragging
        return in_bars or is_dragged or self.tab.is_in_use or QApplication.activePopupWidget() is not None

    def _arrange(self) -> None:
        screen = self.workspace.screen
        look = screen.look_for(self.width(), self.height(), self.devicePixelRatioF())
        style_application(look)
        self.appearance.set(look)
        self.menuBar().setVisible(not screen.presenting)
        self.top_bar.draw(look, self.page.width())
        self.bar.setGeometry(qrect(self.bar.picture.rect))
        self.bar.raise_()
        top = 0 if screen.presenting else self.bar.height()
        self.offer.setVisible(screen.offers_lessons)
        if screen.offers_lessons:
            strip = Picture(look, self.width(), round(offer.HEIGHT * look.unit))
            offer.draw_offer(strip, self.workspace.documents.open_built_in, screen.withdraw_offer)
            self.offer.setGeometry(0, top, self.width(), round(strip.rect.height))
            self.offer.surface.show_picture(strip)
            top += self.offer.height()
        units = WIDTH_BESIDE_SLIDE if self.workspace.tabs.topic == SLIDE else EDITOR_WIDTH
        side = round(units * look.unit) if screen.editor_is_open else 0
        width, height = self.page.width() - side, self.page.height() - top
        for page in self.pages.values():
            page.setGeometry(0, top, width, height)
        if screen.editor_is_open and not self.editor:
            self.editor = Editor(self.page, self.appearance, self.workspace, self.commands)
        if self.editor:
            self.editor.setGeometry(width, top, side, height)
            self.editor.setVisible(screen.editor_is_open)
        self.overlay.setVisible(screen.overlay_page is not None)
        if screen.overlay_page:
            self.overlay.setGeometry(self.rect())
            self.overlay.raise_()
            screen.draw_overlay(look, self.width(), self.height())
        self.spotlight.arrange()

    @property
    def _exports(self) -> "Exports":
        from gui.qt.export.exports import Exports

        return Exports(self, self.workspace, self._dark_figures)

    @cached_property
    def manual(self) -> "Manual":
        from gui.qt.manual import Manual

        return Manual(self, self.appearance)

    def _help_on_tab(self) -> None:
        topic = self.workspace.tabs.topic
        if isinstance(self.workspace.screen.overlay_page, Preview):
            self.manual.open("docs/data.md")
        else:
            self.manual.open("docs/slides.md" if topic == SLIDE else f"docs/topics/{topic}.md")

    def _toggle_dark_figures(self) -> None:
        self._dark_figures = not self._dark_figures

    def _toggle_full_screen(self) -> None:
        if self.workspace.screen.presenting:
            self.presenter.toggle()
        else:
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _ask_publish(self) -> None:
        from gui.qt.export.publish_dialog import ask_publish

        ask_publish(self, self.workspace)

    def _ask_copy(self) -> None:
        workspace, lesson = self.workspace, self.workspace.lessons.lesson
        workspace.saving.lesson_name()  # It refuses an empty lesson.
        dialog = CopyDialog(self, len(lesson.slots), named_files(lesson))
        dialog.accepted.connect(
            lambda: workspace.tabs.attempt(partial(workspace.saving.ask_copy, dialog.included))
        )
        dialog.open()

    def _open(self, mime: QMimeData | None) -> None:
        if mime and (files := [url.toLocalFile() for url in mime.urls() if url.isLocalFile()]):
            self.workspace.slides.open_dropped(list(map(Path, files)))
        else:
            self.workspace.documents.open_text(mime.text() if mime else "")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Watches the page under the menu bar."""
        if event.type() in (QEvent.Type.Resize, QEvent.Type.DevicePixelRatioChange):
            with contained():
                self._arrange()
        return False

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self._stirrer)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)  # Never a move: the file stays where it is.
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.workspace.tabs.attempt(partial(self._open, event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.workspace.close():
            event.ignore()
            return
        self.presenter.stop()
        self._settings.write()
        self.recovery.release()
