"""Opening examples, lessons, data files, pasted text, and the work that was left unsaved."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from core.base.errors import InputError, within
from core.em.reading import SMALL_BYTES, is_small_file
from core.lessons import opening
from core.lessons.document import Document
from core.lessons.importing import Import
from core.lessons.open_lesson import EMPTY, OpenLesson
from core.lessons.saving import built_in_lesson
from core.lessons.unpacking import is_lesson_file
from core.registry import TOPICS
from gui.frame.attach import file_kinds, preview_of, previewable_keys
from gui.frame.headline import Message
from gui.frame.keys import key_names
from gui.frame.messages import error_message
from gui.frame.tab import Tab
from gui.host.services import T, host
from gui.host.signals import Signal
from gui.session.preview import Preview
from gui.workspace.backups import Store
from gui.workspace.lessons import Lessons
from gui.workspace.screen import Screen
from gui.workspace.settings import Settings
from gui.workspace.tabs import Tabs, first_example
from gui.workspace.walk import Walk
from resources import lesson_path

READING, LOOKING = Message("Reading the lesson…"), Message("Looking at the file…")


@dataclass
class Documents:
    """Each way of putting something on a stage."""

    tabs: Tabs
    lessons: Lessons
    screen: Screen
    walk: Walk
    settings: Settings
    _reading: Future[Any] | None = field(default=None, init=False)  # a long lesson, or a zip

    def __post_init__(self) -> None:
        self.lesson_opened = Signal[[]]()
        self.tabs.opened.connect(self._listen_to)
        self.screen.accepted.connect(self._accept)

    def _listen_to(self, tab: Tab) -> None:
        tab.session.offered.connect(self._take)
        tab.session.previewed.connect(self._show_preview)

    def restore(self, store: Store) -> None:
        tabs, lessons = self.tabs, self.lessons
        on_stage, aside = store.adopt()
        tabs.set_aside = [*on_stage, *aside]
        for lesson, is_open in store.lessons:
            if is_open:
                lessons.adopt(lesson)
            else:
                lessons.set_aside.append(lesson)
        lessons.catch_up()
        if lessons.lesson.unsaved and not on_stage:
            self.open_lesson(lessons.lesson)
            self._mention(key_names("This is your unsaved lesson from last time. Ctrl+L edits it."))
        for document in {document.scene.topic: document for document in on_stage}.values():
            message = Message("This is your unsaved work from last time. Examples are in the picker above.")
            tabs.attempt(partial(self.open_document, document, message))
        told = self.settings.get("unreadable")
        if untold := [path for path in store.unreadable if path.name not in told]:
            self.settings.set("unreadable", " ".join([told, *(path.name for path in untold)]))
            tabs.front.say(Message(f"A backup cannot be read, and was left at {untold[0]}.", "error"))

    def _mention(self, text: str) -> None:
        """Unless the headline has something more pressing to say."""
        if not self.tabs.front.state.flash:
            self.tabs.front.say(Message(text))

    def open_document(self, document: Document, message: Message | None = None) -> None:
        """The tab comes forward at once if the document is slow to open, to show the progress."""
        tab = self.tabs.of(document.scene.topic)
        self.stop_reading()
        tab.flush()
        tab.session.open(document)
        self.tabs.choose(document.scene.topic)
        if message and not tab.session.pending:  # It would hide the progress and its Cancel.
            tab.say(message)

    def open_lesson(self, lesson: OpenLesson) -> None:
        self.lessons.adopt(lesson)
        self.screen.withdraw_offer()
        if lesson.slots:
            self.walk.open(0)
        if any(other.is_at(lesson.path) for other in self.lessons.set_aside):
            self._mention("Your unsaved changes to this lesson are under File > Unsaved Work.")
        self.tabs.changed.emit()
        self.lesson_opened.emit()

    def open_built_in(self, name: str) -> None:
        self.open_lesson(built_in_lesson(lesson_path(name), TOPICS))

    def new_lesson(self) -> None:
        self.open_lesson(OpenLesson(EMPTY, Path.cwd(), TOPICS))
        self.screen.show_editor(True)

    def ask_open(self) -> None:
        kinds = file_kinds("Lessons and data", list(TOPICS.values()), ".toml")
        host.dialogs.with_file(self.open_path, "Open", kinds, self.settings.folder)

    def open_path(self, path: Path) -> None:
        path = path.absolute()
        if is_lesson_file(path):
            self._read_lesson(partial(OpenLesson.read, path, TOPICS), is_small_file(path))
            return
        staged = {name: tab.session.scene for name, tab in self.tabs.by_topic.items()}
        read = partial(opening.opened_path, path, self.tabs.topic, staged, TOPICS)
        self.read(read, partial(self._show_data, path), opening.is_quick_to_judge(path), LOOKING)

    def _show_data(self, path: Path, found: Path | Document | Import) -> None:
        if isinstance(found, Path):
            self.open_path(found)
            if host.is_desktop and not path.is_dir():
                folder = found.relative_to(path.parent).parts[0]
                self._mention(f"{path.name} was unpacked into the folder {folder}, beside it.")
            return
        if isinstance(found, Import):
            self._take(Preview(found))
        else:
            message = self._open_data(found)
            self.tabs.front.announce(next(iter(found.scene.files), ""), message)
        self.settings.note_recent(path)

    def open_text(self, text: str) -> None:
        """What was dropped or pasted."""
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if not text.strip():
            raise InputError("there is no file or text here to open")
        if opening.is_lesson_text(text):
            self._read_lesson(partial(_pasted_lesson, text), len(text) <= SMALL_BYTES)
        else:
            self._take(Preview(opening.pasted_import(text, self.tabs.topic, TOPICS)))

    def discard_changes(self) -> None:
        """Back to the scene as opened or saved, or else to the first example. Undo brings them back."""
        tabs, origin = self.tabs, self.tabs.front.session.origin
        self.open_document(Document(origin.saved, origin) if origin.saved else first_example(tabs.topic))
        tabs.set_aside = [document for document in tabs.set_aside if document.origin is not origin]

    @property
    def is_reading(self) -> bool:
        return self._reading is not None

    def stop_reading(self) -> None:
        self._reading = None

    def show_reading(self) -> None:
        """Of the front tab's main text."""
        tab = self.tabs.front
        tab.flush()
        self._show_preview(preview_of(tab.session, previewable_keys(tab.session)[0]))

    def _take(self, preview: Preview) -> None:
        """A clean file costs no click. Where two readings are plausible, the user is asked first."""
        if preview.data.doubt:
            self._show_preview(preview)
        else:
            self._accept(preview)

    def _show_preview(self, preview: Preview) -> None:
        self.screen.toggle_overlay(replace(preview))
        self.screen.overlay.focus(0 if preview.data.can_open else None)  # on Open, for Enter

    def _accept(self, preview: Preview) -> None:
        data, look_again = preview.data, ("Preview", partial(self._show_preview, preview))
        try:
            if preview.change and data.base is preview.base:
                preview.change(data)
                message = Message("")
            else:
                message = self._open_data(data.document())
        except InputError as error:
            self.tabs.front.timeline.pause()
            self.tabs.front.say(replace(error_message(error), button=look_again))
        else:
            self.tabs.front.session.imports[data.key] = data
            remarks = data.opened.remarks if data.is_whole else ()
            self.tabs.front.announce(data.key, replace(message, button=look_again), remarks)

    def _open_data(self, document: Document) -> Message:
        """Sentences are put to what the tab has loaded. Other data takes the stage, with a way back."""
        document = document.in_notation(self.tabs.front.session.scene.notation)
        tab, message = self.tabs.by_topic.get(document.scene.topic), Message("")
        if tab:
            tab.flush()
            left = tab.session.pending or tab.session.document
            document = opening.joined(document, left, tab.session.topic)
            if document.origin is not left.origin and not left.is_example:
                back = "Back to it", partial(self.open_document, left)
                message = Message(f"This has taken the place of {left.name}.", other_button=back)
        self.open_document(document)
        return message

    def _read_lesson(self, read: Callable[[], OpenLesson], is_small: bool) -> None:
        self.read(read if is_small else partial(_ready_to_open, read), self._show_lesson, is_small, READING)

    def read(
        self, read: Callable[[], T], show: Callable[[T], None], is_quick: bool, message: Message
    ) -> None:
        """What is slow is read in the background, and dropped if something else is opened meanwhile."""
        self.stop_reading()
        if is_quick:
            show(read())
            return
        tab, lesson = self.tabs.front, self.lessons.lesson

        def arrive(future: Future[T]) -> None:
            if tab.state.flash is message:
                tab.state.dismiss()
            if future is self._reading and lesson is self.lessons.lesson:
                self.stop_reading()
                self.tabs.attempt(lambda: show(future.result()))

        tab.say(message)
        self._reading = host.clock.in_background(read, arrive)

    def _show_lesson(self, lesson: OpenLesson) -> None:
        self.open_lesson(lesson)
        if lesson.path:
            self.settings.note_recent(lesson.path)


def _pasted_lesson(text: str) -> OpenLesson:
    with within("Pasted lesson"):
        return OpenLesson(text, Path.cwd(), TOPICS)


def _ready_to_open(read: Callable[[], OpenLesson]) -> OpenLesson:
    lesson = read()
    with suppress(InputError):  # It is told of when the scene is opened.
        lesson.document(0)
    return lesson
