"""The window's lesson: opening one, and changing it in step with the stage."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from msgspec import structs

from core.base.errors import InputError
from core.em.position import Position
from core.em.scene import LECTURE, TEXTBOOK, Scene
from core.lessons.document import Document, Origin
from core.lessons.hand_over import has_reached
from core.lessons.open_lesson import EMPTY, OpenLesson
from core.lessons.saving import is_changed_on_disk
from core.registry import TOPICS
from gui.frame.headline import Message
from gui.frame.tab import Tab
from gui.host.signals import Signal
from gui.session.session import Session
from gui.workspace.tabs import Tabs

# The stage's scene follows the lesson in these.
SHARED_KEYS = ("title", "question", "notes", "until", "notation")


class Lessons:
    """The open lesson, the unsaved ones beside it, and the edits that the lesson editor offers."""

    def __init__(self, tabs: Tabs) -> None:
        self.tabs = tabs
        self.changed = Signal[[]]()
        self.reassigned = Signal[[]]()  # The stage's scene has another place, or another lesson.
        self.lesson = OpenLesson(EMPTY, Path.cwd(), TOPICS)
        self.set_aside: list[OpenLesson] = []  # unsaved lessons that are not open, newest first
        self._labels: dict[Origin, dict[str, str]] = {}  # those that the stage has had from the lesson
        self.changed_last = False  # since the stage's last change, so Undo means the lesson
        tabs.opened.connect(self._watch)

    def _watch(self, tab: Tab) -> None:
        tab.session.proposed.connect(self._stage_changed)
        tab.session.changed.connect(partial(self._keep_labels, tab))

    def _relabel(self, session: Session, keys: dict[str, str]) -> None:
        self._labels[session.origin] = self._labels.get(session.origin, {}) | keys
        session.run.scene = structs.replace(session.run.scene, **keys)  # The next edit starts from this.
        session.display(**keys)

    def _keep_labels(self, tab: Tab) -> None:
        """Undoing an edit on the stage does not undo what the lesson editor typed. The drawer may."""
        session, labels = tab.session, self._labels.get(tab.session.origin, {})
        if stale := {key: text for key, text in labels.items() if getattr(session.scene, key) != text}:
            if tab.state.editing:
                self._labels[session.origin] = {key: labels[key] for key in labels.keys() - stale.keys()}
            else:
                self._relabel(session, stale)

    def _stage_changed(self) -> None:
        self.changed_last = False

    @property
    def can_undo(self) -> bool:
        return bool(self.lesson.past)

    @property
    def can_redo(self) -> bool:
        return bool(self.lesson.future)

    def adopt(self, lesson: OpenLesson) -> None:
        others = [self.lesson, *self.set_aside]
        self.set_aside = [other for other in others if other.unsaved and other is not lesson]
        self.lesson, self.changed_last = lesson, False
        self.reassigned.emit()
        self.changed.emit()

    def reread(self, path: Path, *known: Origin) -> None:
        self.adopt(OpenLesson.read(path, TOPICS, [*known, *(slot.origin for slot in self.lesson.slots)]))

    def catch_up(self) -> None:
        """With what a text editor has saved meanwhile, if that loses nothing."""
        with suppress(InputError):
            if self.lesson.path and not self.lesson.unsaved and is_changed_on_disk(self.lesson):
                self.reread(self.lesson.path)
                self.tabs.changed.emit()

    @property
    def _documents(self) -> list[Document]:
        return [*(tab.session.document for tab in self.tabs.all), *self.tabs.set_aside]

    def as_changed(self, planned: Document) -> Document:
        """The scene with whatever has been changed in it, on a stage or before it was left."""
        return next((document for document in self._documents if document.origin is planned.origin), planned)

    def edited(self) -> set[Origin]:
        return {document.origin for document in self._documents if document.unsaved}

    @contextmanager
    def changing(self) -> Iterator[OpenLesson]:
        with self.relabelling():
            yield self.lesson
        self.changed_last = True
        self.changed.emit()
        self.tabs.changed.emit()

    @contextmanager
    def relabelling(self) -> Iterator[None]:
        """The stage follows what is changed meanwhile in the lesson's titles, notes and slides."""
        before = {slot.origin: slot for slot in self.lesson.slots}
        yield
        for slot in self.lesson.slots:
            old = before.get(slot.origin, slot)
            shared = (*SHARED_KEYS, "text") if slot.is_slide else SHARED_KEYS
            if keys := {key: slot.text(key) for key in shared if slot.text(key) != old.text(key)}:
                self.tabs.set_aside = [
                    Document(structs.replace(each.scene, **keys), each.origin)
                    if each.origin is slot.origin
                    else each
                    for each in self.tabs.set_aside
                ]
                for tab in self.tabs.all:
                    if tab.session.origin is slot.origin:
                        self._relabel(tab.session, keys)

    def _settled(self) -> Session:
        self.tabs.front.flush()
        if self.tabs.front.session.pending:
            raise InputError("the scene is still being computed: wait for it, or cancel it")
        return self.tabs.front.session

    def _claim_stage(self, index: int) -> None:
        """What is on the stage is now that scene of the lesson."""
        session, slot = self.tabs.front.session, self.lesson.slots[index]
        self.reassigned.emit()
        session.origin = slot.origin
        self._relabel(session, {key: slot.text(key) for key in SHARED_KEYS})

    def add(self, after: int | None = None) -> None:
        """The scene on the stage, to open at its present step. By default it goes last."""
        document = self._settled().document
        with self.changing() as lesson:
            index = len(lesson.slots) if after is None else after + 1
            lesson.insert(index, structs.replace(document.scene, title=document.name, until=""))
            self._claim_stage(index)
        self.tabs.front.say(Message(f"Added as scene {index + 1} of the lesson."))

    def update(self, index: int) -> None:
        """Its own work keeps the steps chosen for it. Other work takes its place and its words."""
        document, slot = self._settled().document, self.lesson.slots[index]
        scene: Scene = document.scene
        if document.origin is slot.origin:
            scene = structs.replace(scene, step=slot.text("step"), until=slot.text("until"))
            origin = document.origin
        else:
            words = {key: slot.text(key) or getattr(scene, key) for key in ("question", "notes")}
            title = slot.text("title") or document.name
            scene, origin = structs.replace(scene, title=title, until="", **words), Origin("")
        with self.changing() as lesson:
            lesson.put(index, scene, origin)
            self._claim_stage(index)
        self.tabs.front.say(Message(f"Scene {index + 1} is now as on the stage.", button=("Undo", self.undo)))

    def remove(self, index: int) -> None:
        name = self.lesson.slots[index].name
        with self.changing() as lesson:
            lesson.remove(index)
        self.tabs.front.say(Message(f"Removed from the lesson: {name}", button=("Undo", self.undo)))

    def move(self, index: int, to: int) -> None:
        with self.changing() as lesson:
            lesson.move(index, to)

    def open_here(self, index: int) -> None:
        """At the stage's step and view. A hand-over that would come before it is dropped."""
        session, until = self._settled(), self.lesson.slots[index].text("until")
        scene, position = session.scene, session.position
        if until and until != str(position) and has_reached(session.track, position, Position.parse(until)):
            until = ""
        with self.changing() as lesson:
            lesson.set_keys(index, step=str(position), until=until, view=scene.view, substeps=scene.substeps)

    def hand_over_here(self, index: int) -> None:
        session, step = self._settled(), self.lesson.slots[index].text("step")
        scene, position = session.scene, session.position
        if not has_reached(session.track, position, Position.parse(step)):
            raise InputError(f"the scene opens at {step}, so it cannot hand over before that")
        # A sub-step exists only in its view.
        looking = {"view": scene.view, "substeps": scene.substeps} if position.substep else {}
        with self.changing() as lesson:
            lesson.set_keys(index, until=str(position), **looking)

    def toggle_notation(self) -> None:
        """Of the whole lesson, if the scene on the stage is one of its own."""
        session = self._settled()
        notation = LECTURE if session.scene.notation == TEXTBOOK else TEXTBOOK
        if self.lesson.index(session.origin) is None:
            session.configure(notation=notation)
            return
        with self.changing() as lesson:
            lesson.set_notation(notation)
            self._relabel(session, {"notation": notation})

    def undo(self) -> None:
        with self.changing() as lesson:
            lesson.undo()
        self.tabs.front.state.dismiss()

    def redo(self) -> None:
        with self.changing() as lesson:
            lesson.redo()
