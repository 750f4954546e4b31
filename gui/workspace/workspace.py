"""The whole program but for its host: the tabs, the open lesson, and the files behind them."""

from pathlib import Path

from core.base.errors import InputError
from core.slides.formulas import without_tex
from gui.frame.headline import Message
from gui.frame.overview import PAGES, Overview, family
from gui.session.session import Session
from gui.workspace.backups import Backups, Store
from gui.workspace.corpora import Corpora
from gui.workspace.documents import Documents
from gui.workspace.lessons import Lessons
from gui.workspace.saving import Saving
from gui.workspace.screen import Screen
from gui.workspace.settings import Settings
from gui.workspace.slides import Slides
from gui.workspace.tabs import Tabs
from gui.workspace.walk import Walk

EDITED = " (edited)"


class Workspace:
    """Joins the parts. Each uses only those made before it, and hears of their changes by signals."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings = settings
        self.tabs = Tabs()
        self.lessons = Lessons(self.tabs)
        self.screen = Screen(self.tabs, self.lessons, settings)
        self.walk = Walk(self.tabs, self.lessons, self.screen)
        self.backups = Backups(self.tabs, self.lessons, store)
        self.documents = Documents(self.tabs, self.lessons, self.screen, self.walk, settings)
        self.slides = Slides(self.documents)
        self.corpora = Corpora(self.tabs, self.screen, self.walk, self.documents)
        self.saving = Saving(self.tabs, self.lessons, self.screen, self.backups, settings)
        self._has_warned = False
        self.tabs.changed.connect(lambda: self.tabs.front.show_place(*self.place))
        self.tabs.changed.connect(self.slides.read_ahead)
        self.tabs.opened.connect(lambda tab: tab.session.proposed.connect(self._forget_warning))
        self.lessons.changed.connect(self._forget_warning)

    def start(self) -> None:
        """Once the host is listening."""
        self.tabs.choose(self.tabs.topic)
        self.documents.restore(self.backups.store)

    @property
    def history(self) -> Lessons | Session:
        """What Undo and Redo act on: with the editor open, whichever was changed last."""
        is_lessons = self.screen.editor_is_open and self.lessons.changed_last
        return self.lessons if is_lessons else self.tabs.front.session

    @property
    def place(self) -> tuple[int, int]:
        """The scene that a lesson of several is at, from 1, and how many it has. Else (0, 0)."""
        index, count = self.walk.index, len(self.lessons.lesson.slots)
        return (index + 1, count) if index is not None and count > 1 else (0, 0)

    @property
    def caption(self) -> str:
        """On the picker."""
        document, (number, count) = self.tabs.front.session.document, self.place
        name = document.name + EDITED if document.unsaved else document.name
        if count and not self.walk.is_on_stage:
            name = self.lessons.lesson.slots[number - 1].name
        return without_tex(f"{number}/{count}  {name}" if count else name)

    @property
    def title(self) -> str:
        """Of the window."""
        document = self.tabs.front.session.document
        where = f" in {Path(document.origin.path).name}" if document.origin.path else ""
        mark = "• " if document.unsaved or self.lessons.lesson.unsaved else ""
        return f"{mark}{without_tex(document.name)}{where} – emstep"

    def toggle_overview(self) -> None:
        """Of the lesson's family of topics; outside a lesson, of the tab's."""
        session, shown = self.tabs.front.session, self.screen.overlay_page
        if isinstance(shown, Overview):
            page = None
        elif self.place[1]:
            slots = self.lessons.lesson.slots
            named = next(filter(None, (slot.text("overview") for slot in slots)), "")
            page = PAGES.get(named) or family([slot.text("topic") for slot in slots], ranks=False)
        else:
            page = family([session.scene.topic], ranks=bool(session.track.stages))
        self.screen.toggle_overlay(page)

    def _forget_warning(self) -> None:
        """The user has not agreed to lose what is changed after it."""
        self._has_warned = False

    def close(self) -> bool:
        """No question is asked, since unsaved work comes back. Only if it cannot is closing refused, once."""
        for tab in self.tabs.all:
            tab.flush()
        try:
            if any(tab.session.has_queue for tab in self.tabs.all) and not self._has_warned:
                raise InputError("Your last changes are still being computed")
            self.backups.back_up()
        except InputError as error:
            if not self._has_warned:
                self._has_warned = True
                self.tabs.front.say(Message(f"{error}. Save first, or close again to lose them.", "error"))
                return False
        for tab in self.tabs.all:
            tab.close()
        self.screen.fader.switch(False)
        self.walk.forget()
        self.corpora.stop()
        self.documents.stop_reading()
        self.saving.copying.stop()
        self.backups.timer.stop()
        return True
