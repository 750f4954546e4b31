"""Keeping unsaved work as it changes, so that it outlasts closing and a kill."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Protocol

from core.base.errors import InputError
from core.lessons.backup import KeptLesson, kept_lesson
from core.lessons.document import Document, Origin
from core.lessons.open_lesson import OpenLesson
from gui.frame.tab import Tab
from gui.host.timers import Timer
from gui.workspace.lessons import Lessons
from gui.workspace.tabs import Tabs

BACKUP_SECONDS = 0.25


class Store(Protocol):
    """Where a host keeps unsaved work."""

    lessons: list[tuple[OpenLesson, bool]]  # those adopted, and whether each was open
    unreadable: list[Path]
    failing: bool  # whether the last backup failed

    def adopt(self) -> tuple[list[Document], list[Document]]:
        """What earlier windows left: the documents on a stage, newest last, and those set aside."""

    def keep(
        self, on_stage: list[Document], set_aside: list[Document], lessons: Sequence[KeptLesson]
    ) -> None: ...

    def turn_to_save(self) -> AbstractContextManager[None]:
        """Keeps other windows from saving meanwhile."""


class Backups:
    """Gives the unsaved work to the host's store, a moment after every change."""

    def __init__(self, tabs: Tabs, lessons: Lessons, store: Store) -> None:
        self._tabs, self._lessons, self.store = tabs, lessons, store
        self.timer = Timer()
        tabs.opened.connect(self._watch)
        lessons.changed.connect(self.back_up_soon)

    def _watch(self, tab: Tab) -> None:
        for signal in (tab.session.changed, tab.session.moved, tab.session.proposed, tab.session.pinned):
            signal.connect(self.back_up_soon)

    def back_up_soon(self) -> None:
        if not self.timer.is_active:
            self.timer.start(BACKUP_SECONDS, partial(self._tabs.attempt, self.back_up_in_passing))

    def back_up_in_passing(self) -> None:
        """A full disk is told of once, and not at every step of the lecture."""
        was_failing = self.store.failing
        try:
            self.back_up()
        except InputError:
            if not was_failing:
                raise

    def back_up(self) -> None:
        self.timer.stop()
        tabs, lesson = self._tabs, self._lessons.lesson
        latest: dict[Origin, Document] = {}
        for tab in sorted(tabs.all, key=lambda tab: tab is tabs.front):  # The last is in front next time.
            latest |= {each.origin: each for each in (tab.session.document, tab.session.pending) if each}
        staged = [document for document in latest.values() if document.unsaved]
        aside = [document for document in tabs.set_aside if document.origin not in latest]
        every, lessons = [*staged, *aside], self._lessons.set_aside
        if lesson.unsaved or any(lesson.index(document.origin) is not None for document in every):
            lessons = [lesson, *lessons]
        self.store.keep(staged, aside, [kept_lesson(each, every, each is lesson) for each in lessons])
