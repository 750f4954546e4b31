"""Joins the student's part of the page to the window."""

from collections.abc import Mapping
from functools import partial

from msgspec import Struct

from core.base.errors import InputError
from core.lessons.open_lesson import OpenLesson
from core.slides.formulas import without_tex
from gui.frame.headline import Message
from gui.frame.messages import sentence
from gui.frame.tab import Tab
from gui.host.services import host
from gui.web.bridge import Bridge
from gui.web.pictured import Pictured
from gui.web.student.address import address_of, go_to
from gui.web.student.drawer import Drawer
from gui.web.student.files import PageFiles
from gui.web.student.spoken import Spoken
from gui.web.student.storage import PageSettings, PageStore
from gui.web.window import Window
from gui.workspace.commands import MenuCommand
from gui.workspace.workspace import Workspace

UNKEPT = "This browser {}, so your work will not survive a reload."
BACK = "Your work from last time is back. Discard Changes, in the menu, resets the scene."


class Restart(Struct):
    """Why the page has started Python afresh."""

    was_stopped: bool  # by the student. Else it ended by itself.
    file: str  # that was being opened
    is_wary: bool  # It happened before any input, so the restored work is to blame.

    @property
    def message(self) -> Message:
        cause = f"{self.file} is damaged, or too large" if self.file else "That was too much"
        cause = "Stopped" if self.was_stopped else f"{cause} for a browser"
        work = "under Unsaved work, in the list of scenes" if self.is_wary else "as it was before"
        return Message(f"{cause}. Your work is {work}.", "error")


def stored_workspace(
    bridge: Bridge, published: OpenLesson, settings: Mapping[str, str], work: Mapping[str, str]
) -> tuple[Workspace, PageStore]:
    store = PageStore(published, work, lambda text, spent: bridge.send("keep", text=text, spent=spent))
    page_settings = PageSettings(settings, lambda values: bridge.send("settings", values=values))
    return Workspace(page_settings, store), store


class StudentPage:
    """The drawer, address, files and messages. Make it before the workspace starts, to hear of every tab."""

    def __init__(self, window: Window, published: OpenLesson, store: PageStore, pictured: Pictured) -> None:
        self._window, self._published, self._store = window, published, store
        bridge, workspace = self._bridge, self._workspace = window.bridge, window.workspace
        self._drawers: dict[Tab, Drawer] = {}
        self._drawer_is_stale, self._count = False, 0  # of the drawer's messages that have been heard
        self._addressed: object = None
        files = host.dialogs = PageFiles(bridge, workspace)
        Spoken(window, pictured)
        window.commands.own[:0] = [
            MenuCommand("Open a Table or Lesson…", files.ask_open, ["Ctrl+O"]),
            MenuCommand("Download as a Lesson", self._download, ["Ctrl+S"]),
            MenuCommand("Copy a Link to This Step", self._copy_link),
            MenuCommand("To the Lesson's Start", partial(self._follow, "scene=1")),
        ]
        workspace.tabs.opened.connect(self._add_drawer)
        workspace.documents.lesson_opened.connect(self._keep_own_lesson)
        window.showing.connect(self._show_drawer)
        window.showing.connect(self._show_address)
        bridge.on("drawer", self._hear_drawer)
        bridge.on("address", self._follow)
        bridge.on("unkept", self._warn_unkept)
        bridge.on("copied", self._tell_of_link)

    def begin(self, address: str, restart: Restart | None) -> None:
        """Where the address says; else at the work that was restored, or the lesson's start."""
        workspace = self._workspace
        if address.strip("#") or not self._has_work:
            self._follow(address)
        if restart:
            workspace.tabs.front.say(restart.message)
        elif self._store.remark:
            workspace.tabs.front.say(Message(self._store.remark, "notice"))
        elif self._has_work and not (workspace.tabs.front.session.pending or self._has_notice):
            workspace.tabs.front.say(Message(BACK))

    @property
    def _has_work(self) -> bool:
        session = self._workspace.tabs.front.session
        return (session.pending or session.document).unsaved

    @property
    def _has_notice(self) -> bool:
        flash = self._workspace.tabs.front.state.flash
        return flash is not None and flash.tone != "note"

    def _follow(self, address: str) -> None:
        workspace, self._addressed = self._workspace, None
        try:
            go_to(workspace, self._published, address.strip("#") or "scene=1")
        except InputError as error:
            if workspace.walk.index is None and not self._has_work:
                go_to(workspace, self._published, "scene=1")
            workspace.screen.toggle_overlay(None)
            workspace.tabs.front.say(Message(sentence(f"In the address, {error.cause}"), "notice"))

    def _keep_own_lesson(self) -> None:
        """After a reload its file is gone, so it counts as unsaved."""
        if (lesson := self._workspace.lessons.lesson) is not self._published:
            lesson.saved = None

    def _show_address(self) -> None:
        workspace, session = self._workspace, self._window.tab.session
        state = session.origin, session.position, session.scene.view, workspace.walk.index
        if state != self._addressed and not session.waiting:
            self._addressed, address = state, address_of(workspace, self._published)
            self._bridge.send("address", address=address, scene=without_tex(session.document.name))

    def _copy_link(self) -> None:
        self._bridge.send("copy link", address=address_of(self._workspace, self._published))

    def _tell_of_link(self) -> None:
        without = " Your own changes do not go with it." if self._has_work else ""
        self._window.tab.say(Message(f"The link is copied.{without}"))

    def _download(self) -> None:
        from gui.web.student.download import lesson_file  # tomlkit is slow to import.

        name, content = lesson_file(self._workspace)
        self._bridge.send("save", content, name=name)
        self._window.tab.say(
            Message(f"The lesson and your work are in {name}. Open it here, or in the desktop program.")
        )

    def _warn_unkept(self, is_full: bool) -> None:
        text = UNKEPT.format(
            "has no more room for this site" if is_full else "does not let the page store anything"
        )
        download = "Download it", partial(self._workspace.tabs.attempt, self._download)
        self._window.tab.say(Message(text, "error", download))

    def _add_drawer(self, tab: Tab) -> None:
        self._drawers[tab] = Drawer(tab)
        self._drawers[tab].changed.connect(self._outdate_drawer)

    def _outdate_drawer(self) -> None:
        self._drawer_is_stale = True

    def _show_drawer(self) -> None:
        if self._drawer_is_stale:
            self._drawer_is_stale, tab = False, self._window.tab
            rows = self._drawers[tab].rows()
            self._bridge.update("drawer", tab=tab.session.scene.topic, rows=rows, count=self._count)

    def _hear_drawer(self, event: str, key: str, text: str, pasted: int, count: int) -> None:
        drawer, self._count, self._drawer_is_stale = self._drawers[self._window.tab], count, True
        if event == "type":
            drawer.type(key, text, pasted)
        elif event == "press":
            drawer.press(key, text)
        else:
            for each in self._drawers.values():  # The caret may have left for another tab.
                each.finish()
