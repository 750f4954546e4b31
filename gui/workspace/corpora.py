"""Offering corpora, and fetching them when the user asks."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from core.base.errors import InputError
from core.base.notice import listed
from core.em.corpora import CORPORA, corpus_name
from core.files.published import is_present
from core.lessons.corpus_scenes import corpora_named, corpus_document
from core.registry import TOPICS
from gui.frame.corpus_page import CorpusPage
from gui.frame.headline import Message
from gui.frame.messages import error_message
from gui.host.services import host
from gui.host.timers import Timer
from gui.workspace.documents import Documents
from gui.workspace.screen import Screen
from gui.workspace.tabs import Tabs
from gui.workspace.walk import Walk

if TYPE_CHECKING:
    from core.files.download import Download

POLL_SECONDS = 0.1

AfterFetching = Callable[[], object] | None


@dataclass
class _Fetching:
    """A download, the page that asked for it, and what it was wanted for."""

    download: "Download"
    outcome: Future[None]
    page: CorpusPage
    then: AfterFetching


class Corpora:
    """The pages of corpora, and one download. That goes on if its page is closed, but then opens nothing."""

    def __init__(self, tabs: Tabs, screen: Screen, walk: Walk, documents: Documents) -> None:
        self._tabs, self._screen, self._walk, self._documents = tabs, screen, walk, documents
        self._fetching: _Fetching | None = None
        self._timer = Timer()
        tabs.opened.connect(lambda tab: tab.corpus_wanted.connect(self._offer_one))
        documents.lesson_opened.connect(self._offer_lessons)

    @property
    def is_offered(self) -> bool:
        return self._tabs.topic in CORPORA or self._fetching is not None

    @property
    def label(self) -> str:
        """Of the button that shows them."""
        if self._fetching:
            download = self._fetching.download
            return f"{download.received / max(download.size, 1):.0%}"
        return "Corpora" if self.is_offered else ""

    def show(self) -> None:
        """The front tab's; or the download, while there is one."""
        if self._fetching:
            self._screen.toggle_overlay(self._fetching.page)
            return
        topic, in_use = self._tabs.topic, corpus_name(self._tabs.front.session.scene)
        page = CorpusPage(f"Corpora for {topic.title()}", list(CORPORA[topic]), self._cancel, in_use=in_use)
        page.choose = partial(self._choose, page, topic)
        self._show(page)

    def show_lessons(self) -> None:
        names = corpora_named(self._walk.lessons.lesson)
        self._offer("The corpora that this lesson needs", names, self._walk.try_again)

    def _offer_lessons(self) -> None:
        if host.is_desktop and not all(map(is_present, corpora_named(self._walk.lessons.lesson))):
            self.show_lessons()

    def _offer_one(self, name: str, then: AfterFetching) -> None:
        self._offer("This scene needs a corpus", [name], then)

    def _offer(self, title: str, names: Sequence[str], then: AfterFetching) -> None:
        page = CorpusPage(title, names, self._cancel)
        page.fetch_all = lambda: self._fetch(page, page.absent, then)
        self._show(page)

    def _show(self, page: CorpusPage) -> None:
        self._tabs.front.flush()
        self._screen.toggle_overlay(page)

    def _choose(self, page: CorpusPage, topic: str, name: str) -> None:
        def open_it() -> None:
            self._documents.open_document(corpus_document(topic, name, TOPICS))

        self._fetch(page, [name] if name in page.absent else [], open_it)

    def _fetch(self, page: CorpusPage, names: Sequence[str], then: AfterFetching) -> None:
        from core.files.download import Download

        if not names:
            self._go_on(then)
        elif not self._fetching:
            download, page.message = Download(names), None
            self._fetching = _Fetching(download, download.start(), page, then)
            self._watch(self._fetching)

    def _watch(self, fetching: _Fetching) -> None:
        if fetching.outcome.done():
            self.stop()
            self._finish(fetching)
        else:
            if isinstance(page := self._screen.overlay_page, CorpusPage):
                page.progress = fetching.download.received, fetching.download.size
            self._timer.start(POLL_SECONDS, partial(self._watch, fetching))
        self._redraw()

    def _redraw(self) -> None:
        is_shown = isinstance(self._screen.overlay_page, CorpusPage)
        (self._screen.changed if is_shown else self._tabs.changed).emit()

    def _finish(self, fetching: _Fetching) -> None:
        page, is_watched = fetching.page, self._screen.overlay_page is fetching.page
        try:
            fetching.outcome.result()
        except InputError as error:
            page.message = error_message(error)
            if not is_watched:
                self._tabs.front.say(page.message)
            return
        then = fetching.then if not is_watched else None
        way_on = ("Open", partial(self._tabs.attempt, then)) if then else None
        self._tabs.front.say(Message(f"Fetched {listed(fetching.download.names)}.", "success", way_on))
        if is_watched:
            self._go_on(fetching.then)

    def _go_on(self, then: AfterFetching) -> None:
        self._screen.toggle_overlay(None)
        if then:
            self._tabs.attempt(then)
        if self._tabs.front.session.pending:  # A message would hide its progress.
            self._tabs.front.state.dismiss()

    def _cancel(self) -> None:
        self.stop()
        if isinstance(page := self._screen.overlay_page, CorpusPage):
            page.message = Message("Cancelled. No part of an unfinished corpus is kept.")
        self._redraw()

    def stop(self) -> None:
        fetching, self._fetching = self._fetching, None
        self._timer.stop()
        if fetching:
            fetching.download.cancel()
            fetching.page.progress = None
        if isinstance(page := self._screen.overlay_page, CorpusPage):
            page.progress = None
