"""The tabs that have been opened, the one in front, and the unsaved documents that have left them."""

import gc
from collections.abc import Callable

from core.base.errors import InputError
from core.lessons.document import Document, empty_document
from core.lessons.examples import example
from core.lessons.lesson import read_lesson
from core.registry import MAIN_TOPICS, TOPICS
from gui.frame.tab import Tab
from gui.host.signals import Signal
from gui.host.timers import Timer
from gui.registry import panel_type
from resources import examples_path

COLLECT_AFTER_SECONDS = 2


def first_example(topic: str) -> Document:
    return example(read_lesson(examples_path(topic)), 1, TOPICS)


def quick_tab(topic: str) -> Tab:
    """On its first example; or on an empty scene, if that example is slow to read."""
    return Tab(panel_type(topic), empty_document(TOPICS[topic]) or first_example(topic))


class Tabs:
    """The topics' tabs, each of which is made when it is first needed."""

    def __init__(self) -> None:
        self.opened = Signal[[Tab]]()
        self.chosen = Signal[[]]()  # by the user, and not by the lesson's walk
        self.fronted = Signal[[]]()
        self.changed = Signal[[]]()  # anything that the window's title, bar or menus show
        self.by_topic: dict[str, Tab] = {}
        self.topic = MAIN_TOPICS[0]
        self.set_aside: list[Document] = []  # newest first
        self._collecting = Timer()

    @property
    def front(self) -> Tab:
        return self.by_topic[self.topic]

    @property
    def all(self) -> list[Tab]:
        return list(self.by_topic.values())

    def of(self, topic: str) -> Tab:
        if topic not in self.by_topic:
            tab = self.by_topic[topic] = quick_tab(topic)
            tab.session.replaced.connect(self._set_aside)
            tab.session.replaced.connect(self._free_data)
            tab.session.changed.connect(self.changed.emit)
            tab.session.pinned.connect(self.changed.emit)
            self.opened.emit(tab)
            if TOPICS[topic].opening.empty is not None:
                tab.session.open(first_example(topic), undoable=False)
        return self.by_topic[topic]

    def choose(self, topic: str) -> None:
        self.chosen.emit()
        self.bring_forward(topic)

    def bring_forward(self, topic: str) -> None:
        self.of(topic)
        self.topic = topic
        self.fronted.emit()
        self.changed.emit()

    def attempt(self, action: Callable[[], object]) -> None:
        """For an action with no place of its own to show an error."""
        try:
            action()
        except InputError as error:
            self.front.show_error(error, action)

    def _set_aside(self, left: Document) -> None:
        on_stage = [tab.session.origin for tab in self.all]
        documents = [left, *self.set_aside] if left.unsaved else self.set_aside
        self.set_aside = [document for document in documents if document.origin not in on_stage]

    def _free_data(self, left: Document) -> None:
        """A model and its caches refer to each other, and a few vast arrays never prompt a collection."""
        if left.scene.files:
            self._collecting.start(COLLECT_AFTER_SECONDS, gc.collect)
