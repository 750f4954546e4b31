"""Saving the scene on the stage, the open lesson, and a copy of that for students."""

from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from msgspec import structs

from core.base.errors import InputError
from core.base.notice import counted, listed
from core.files.paths import file_stem, with_added_suffix
from core.lessons.copying import Included, copy_of, named_files
from core.lessons.document import Document, Origin, missing_data, save, slide_text
from core.lessons.privacy import savable
from core.lessons.saving import NO_SCENE, needed_files, save_lesson, write_over
from core.lessons.unpacking import is_lesson_file
from gui.frame.headline import Message
from gui.frame.messages import SLOW_SECONDS, error_message
from gui.host.services import host
from gui.host.timers import Timer
from gui.workspace.backups import Backups
from gui.workspace.lessons import Lessons
from gui.workspace.screen import Screen
from gui.workspace.settings import Settings
from gui.workspace.tabs import Tabs

POLL_SECONDS = 0.05


@dataclass
class Saving:
    """The commands that write a lesson file."""

    tabs: Tabs
    lessons: Lessons
    screen: Screen
    backups: Backups
    settings: Settings
    copying: Timer = field(default_factory=Timer, init=False)  # waits for a large copy

    def save_scene(self) -> None:
        lesson, origin = self.lessons.lesson, self.tabs.front.session.origin
        in_lesson = lesson.index(origin) is not None
        if (self.screen.editor_is_open and lesson.slots) or (in_lesson and lesson.unsaved):
            self._save_lesson_with_stage()
        elif origin.path:
            self.save_scene_to(Path(origin.path))
        else:
            self.ask_save_scene()

    def ask_save_scene(self) -> None:
        title = "Save the scene in a new lesson, or add it to one"
        if path := self._ask_path(title, self.tabs.front.session.document.name, replacing=False):
            self.save_scene_to(path)

    def save_scene_to(self, path: Path) -> None:
        tab, path, lesson = self.tabs.front, path.absolute(), self.lessons.lesson
        tab.flush()
        if tab.session.pending:
            raise InputError("the last change is still being computed: save when it is done, or cancel it")
        document = tab.session.document
        index = lesson.index(document.origin)
        if lesson.unsaved and lesson.is_at(path):  # The file no longer has the scenes where the lesson has.
            if index is None:
                self.lessons.add()
            self._save_lesson_with_stage()
            return
        if index is not None and lesson.is_at(path):
            slot = lesson.slots[index]
            if until := slot.text("until"):  # Its steps were chosen, and stay.
                scene = structs.replace(document.scene, step=slot.text("step"), until=until)
                document = Document(scene, document.origin)
        elif index is not None and lesson.unsaved:  # The open lesson keeps its scene; the file gets a copy.
            document = Document(document.scene, Origin(document.name, folder=document.origin.folder))
        with self.backups.store.turn_to_save():
            number = save(document, path, tab.session.topic)
        if (saved := document.origin.saved) and document.origin is tab.session.origin and slide_text(saved):
            tab.session.configure(text=slide_text(saved))  # Its images may have other names there.
        if not lesson.unsaved:
            self.lessons.reread(path, document.origin)
        self._report_scene(document, f"Saved as scene {number} of {path.name}")
        self._note_saved(path)

    def _report_scene(self, document: Document, saved: str) -> None:
        tab, scene = self.tabs.front, document.scene
        warning = missing_data(scene.files.values())
        if withheld := scene.drafts.keys() - savable(scene, tab.session.topic.data).drafts.keys():
            warning += f" The text with an error is not in it: mend {listed(withheld)}, and save again."
        elif scene.drafts:
            warning += f" The text typed as {listed(scene.drafts)} is saved with its error, and not used yet."
        if document.origin.table.get("data") != scene.data:
            saved += ", with only the columns in use"
        tab.say(Message(f"{saved}.{warning}", "notice" if warning else "note"))

    def _save_lesson_with_stage(self) -> None:
        """For a scene that cannot be saved apart from its lesson."""
        if (index := self.lessons.lesson.index(self.tabs.front.session.origin)) is not None:
            self.lessons.update(index)
        self.save_lesson()

    def save_lesson(self) -> None:
        if path := self.lessons.lesson.path:
            self.save_lesson_to(path)
        else:
            self.ask_save_lesson()

    def ask_save_lesson(self) -> None:
        if path := self._ask_path("Save the lesson as", self.lesson_name(), replacing=True):
            self.save_lesson_to(path, overwrite=True)

    def save_lesson_to(self, path: Path, overwrite: bool = False) -> None:
        lesson = self.lessons.lesson
        try:
            with self.backups.store.turn_to_save(), self.lessons.relabelling():
                save_lesson(lesson, path.absolute(), overwrite)
        except InputError as error:
            self.tabs.front.say(replace(error_message(error), button=("Save As", self.ask_save_lesson)))
            return
        saved = f"Saved {counted(len(lesson.slots), 'scene')} in {path.name}."
        self._report_lesson(saved, missing_data(needed_files(lesson)))
        self._note_saved(path.absolute())

    def _report_lesson(self, text: str, warning: str = "") -> None:
        edited = self.lessons.edited()
        left_out = [str(n) for n, slot in enumerate(self.lessons.lesson.slots, 1) if slot.origin in edited]
        if left_out:
            scenes = ", ".join(left_out)
            warning += f" Changes on the stage are left out until you press Update (scene {scenes})."
        self.tabs.front.say(Message(text + warning, "notice" if warning else "note"))

    def _note_saved(self, path: Path) -> None:
        self.settings.note_recent(path)
        self.tabs.changed.emit()
        self.backups.back_up_in_passing()

    def ask_copy(self, included: Included) -> None:
        name = f"{self.lesson_name()} for students"
        if path := self._ask_path("Save a copy for students", name, replacing=True):
            self.copy_to(path, included)

    def copy_to(self, path: Path, included: Included) -> None:
        """Large data is spelled out in a thread. Nothing is written until that is done."""

        def finish() -> None:
            if not copy.done():
                self.copying.start(POLL_SECONDS, partial(self.tabs.attempt, finish))
                return
            write_over(path, *copy.result())
            needs = f"{listed(needed)} beside it" if needed else "no other file"
            self._report_lesson(f"Saved {path.name}, which needs {needs}.")

        def cancel() -> None:
            self.copying.stop()
            self.tabs.front.state.dismiss()

        lesson = self.lessons.lesson
        if lesson.is_at(path):
            raise InputError("this is the lesson itself: give the copy another name", where=path.name)
        needed = [file.path.name for file in named_files(lesson) if file.path not in included.files]
        pool = ThreadPoolExecutor(1)
        copy = pool.submit(copy_of, lesson, lesson.contents, included, path.absolute().parent)
        pool.shutdown(wait=False)
        if not wait([copy], SLOW_SECONDS).done:
            self.tabs.front.say(Message("Putting the data inside…", button=("Cancel", cancel)))
        finish()

    def lesson_name(self) -> str:
        """Or InputError, if there is no lesson to save."""
        lesson = self.lessons.lesson
        if not lesson.slots:
            raise InputError(NO_SCENE)
        return lesson.path.stem if lesson.path else lesson.title

    def _ask_path(self, title: str, name: str, replacing: bool) -> Path | None:
        """Unless `replacing`, nothing is overwritten, so there is nothing to confirm."""
        suggested = Path(self.settings.folder, f"{file_stem(name) or 'lesson'}.toml")
        chosen = host.dialogs.ask_where(title, suggested, "Lessons (*.toml)", confirms=replacing)
        if chosen is None or is_lesson_file(chosen):
            return chosen
        return with_added_suffix(chosen, ".toml") if replacing else Path(f"{chosen}.toml")
