"""What `page/worker.js` starts, and then calls for each message and timer."""

import gc
import sys
from collections.abc import Callable
from pathlib import Path
from types import TracebackType
from typing import Any

import msgspec

from core.lessons.open_lesson import OpenLesson
from core.publishing.site import Site
from core.registry import TOPICS
from gui.frame.headline import Message
from gui.host.services import host
from gui.web.bridge import Bridge, Letter
from gui.web.clock import TooSlowError, WebClock
from gui.web.packs import Packs
from gui.web.pictured import Pictured
from gui.web.services import CanvasText, NoSound
from gui.web.student.page import Restart, StudentPage, stored_workspace
from gui.web.watchdog import Watchdog
from gui.web.window import SURFACE_KEYS, Window

LONG_MESSAGE = 1_000  # characters. A longer one has text that was pasted.


class Application:
    """The workspace, with the published lesson open in it."""

    def __init__(
        self,
        launch: str,
        folder: str,
        measure: Callable[[str, int, str], Any],
        unpack: Callable[[str], bool],
        alarm: Callable[[float | None], object],
    ) -> None:
        """`launch` is the JSON that `page/main.js` gathers, and `folder` holds the lesson."""
        given, self.bridge, self._clock = msgspec.json.decode(launch), Bridge(), WebClock()
        site = msgspec.convert(given["site"], Site)
        host.text, host.clock, host.sound = CanvasText(measure), self._clock, NoSound()
        host.is_desktop, host.is_touched = False, given["touched"]
        host.served_images = {Path(folder, name): (it.file, it.aspect) for name, it in site.images.items()}
        (packs := Packs(site.packs, unpack)).install()
        lesson = OpenLesson.read(Path(folder) / "lesson.toml", TOPICS)
        pictured = Pictured(lesson, site.scenes)
        workspace, store = stored_workspace(self.bridge, lesson, given["settings"], given["work"])
        self.workspace, self._store = workspace, store
        self.watchdog = Watchdog(workspace, lesson, alarm, given["seconds"])
        packs.loading.connect(self.watchdog.start_again)
        store.is_proven = lambda: self.watchdog.is_settled
        restart = msgspec.convert(given.get("restart"), Restart | None)
        store.is_wary = bool(restart and restart.is_wary)
        self.window = Window(self.bridge, workspace, pictured, **given["size"])
        self.student = StudentPage(self.window, lesson, store, pictured)
        workspace.tabs.topic = lesson.document(0).scene.topic  # No other need be imported yet.
        workspace.tabs.choose(workspace.tabs.topic)
        self.bridge.send("live", keys=[*self.window.commands.by_key, *SURFACE_KEYS])
        sys.excepthook = self._carry_on
        with self.watchdog.turn(self.window.show, is_input=True, brings_data=False):
            workspace.start()
            self.student.begin(given["address"], restart)
        gc.freeze()  # The garbage collector need never walk what the launch has imported.

    def turn(self, message: str = "", data: Any = None) -> tuple[list[Letter], float | None]:
        """Take a message, or else ring the timers. Gives what to tell the page, and how long to wait."""
        with self.watchdog.turn(self.window.show, bool(message), bool(data) or len(message) > LONG_MESSAGE):
            if message:
                self.bridge.receive(message, data.to_bytes() if data else None)
            else:
                self._clock.run_due()
        if self._store.is_behind and self.watchdog.is_settled:
            self._store.is_behind = False
            self.workspace.backups.back_up_soon()
        return self.bridge.take(), self._clock.wait

    def _carry_on(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, TooSlowError):
            self.watchdog.note_overrun()
            return
        sys.__excepthook__(kind, error, trace)
        tab = self.window.tab
        tab.state.flash = Message(f"That failed ({kind.__name__}); the scene is as it was.", "error")
        tab.session.progressed.emit()
