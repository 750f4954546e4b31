"""One tab's state: its scene, the run, the position in it, and undo. It draws nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from msgspec import structs

from core.base.errors import InputError
from core.em import editing
from core.em.corpora import without_replaced_corpus
from core.em.position import Position
from core.em.reading import is_quick_to_read, same_data
from core.em.run import Run
from core.em.scene import MAX_ITERATIONS, Draft, Scene
from core.em.track import END, Steps, Track
from core.lessons.document import Document, Origin
from core.lessons.examples import relabelled
from core.lessons.importing import Import
from core.registry import TOPICS
from gui.host.faults import contained
from gui.host.signals import Signal
from gui.session.jobs import Job
from gui.session.preview import Preview

UNDO_DEPTH = 500

Change = Callable[[Run, Position], Scene]


@dataclass(eq=False)
class Typing:
    """The gesture of a spell of typing in a box. Text that is refused becomes a draft of the scene."""

    box: str
    text: str = ""
    has_pasted_table: bool = False


@dataclass
class _Gesture:
    """A drag or a spell of typing. Each of its changes starts again from the run that it began with."""

    token: object
    run: Run
    position: Position
    is_remembered: bool = False  # whether undo has its entry


@dataclass
class _Pending:
    """A scene that is not on show yet, because its step is still being computed."""

    document: Document
    job: Job
    done: Callable[[], None]
    gesture: object = None


class Mark(NamedTuple):
    """A session as it once stood, with what it had computed, so that going back takes no time."""

    job: Job
    origin: Origin
    scene: Scene
    position: Position
    undo: list[Document]
    redo: list[Document]


class Session:
    """A scene comes on show only when its step is computed, so bad input leaves the old one in place."""

    def __init__(self, document: Document) -> None:
        """The first document must be small: there is nothing to show meanwhile."""
        self.moved = Signal[[]]()  # The position has changed, in the same run.
        self.changed = Signal[[]]()  # The scene has changed.
        self.replaced = Signal[[Document]]()  # Another document has come. It gives the one that left.
        self.pinned = Signal[[]]()  # A run has been pinned or unpinned.
        self.asked = Signal[[Document]]()  # A document is wanted, and is not yet read or computed.
        self.proposed = Signal[[]]()  # It is pending, and may take a while to come on show.
        self.withdrawn = Signal[[]]()  # Cancel or an error has ended what was pending.
        self.progressed = Signal[[]]()
        self.play_wanted = Signal[[]]()
        self.offered = Signal[[Preview]]()  # A file is to be imported, at once unless it is in doubt.
        self.previewed = Signal[[Preview]]()
        self.imports: dict[str, Import] = {}  # the last under each key
        self.refused = Signal[[InputError]]()
        self.origin, self.scene, self.position = document.origin, document.scene, Position()
        self.topic = TOPICS[document.scene.topic]
        self.job = self._job(document.scene, None)
        self.job.reach(0, seconds=60)
        self.job.start()
        self._undo: list[Document] = []
        self._redo: list[Document] = []
        self._gesture: _Gesture | None = None
        self._pending: _Pending | None = None
        self._waiting: dict[object, Callable[[], None]] = {}  # steps and edits made while one is pending
        self._left_at: dict[tuple[str, ...], str] = {}  # by track: coming back to one resumes it there
        self._ahead: Job | None = None  # reads a scene that is likely to be opened next
        self.typing = False
        self.steps_of_view: Callable[[], Steps] = Steps  # A panel puts its own here.
        self._wanted: Position | None = None  # asked for, and not computed yet

    @property
    def run(self) -> Run:
        assert self.job.run is not None
        return self.job.run

    @property
    def track(self) -> Track:
        return Track(self.run, self.scene.substeps, self.steps_of_view())

    @property
    def document(self) -> Document:
        return Document(structs.replace(self.scene, step=str(self.position)), self.origin)

    @property
    def pending(self) -> Document | None:
        return self._pending.document if self._pending else None

    @property
    def coming(self) -> Document | None:
        """What is pending, if it is another document and not a change to this."""
        return self.pending if self.pending and self.pending.origin is not self.origin else None

    @property
    def waiting(self) -> bool:
        """Whether what was last asked for is still being typed or computed."""
        return self.typing or self._pending is not None or self._wanted is not None

    @property
    def has_queue(self) -> bool:
        return bool(self._waiting)

    @property
    def busy_job(self) -> Job | None:
        job = self._pending.job if self._pending else self.job
        return job if job.began is not None else None

    def _put_off(self, action: Callable[[], None], gesture: object = None) -> bool:
        """Queue it behind a pending change to this document. Of one gesture, only the latest is kept."""
        if self._pending is None or self.coming:
            return False
        self._waiting[gesture or object()] = action
        return True

    def go(self, position: Position) -> None:
        if self._put_off(partial(self.go, position)):
            return
        try:
            reached = self.job.reach(position.stop)
        except InputError as error:
            self._failed(error)
            position, reached = END, True
        self._wanted = None if reached else position
        if not reached:
            self.job.start()
        if (nearest := self.track.nearest(position)) != self.position:
            self.position, self._gesture = nearest, None
            self.moved.emit()

    def stay(self) -> None:
        """Give up waiting for a later step. The run goes on."""
        self._wanted = None

    def forward(self) -> None:
        if self._put_off(self.forward):
            return
        if self._wanted:
            self.go(Position(min(self._wanted.stop + 1, END.stop)))
        elif following := self.track.after(self.position):
            self.go(following)
        elif not self.track.stages:  # The next stop may only be waiting to be computed.
            self.go(Position(self.position.stop + 1))

    def back(self) -> None:
        if self._put_off(self.back):
            return
        if self._wanted and self._wanted != END:
            self.go(Position(self._wanted.stop - 1))
        else:
            self.go(self.track.before(self.position) or self.position)

    @property
    def at_end(self) -> bool:
        return bool(self.run.stopped or self.track.stages) and self.track.after(self.position) is None

    def display(self, **keys: Any) -> None:
        """Change what is looked at. That is not an edit, so it is not undone."""
        self._left_at[self._track_name] = self.position.substep
        self._set(**keys)
        if self.track.stages:
            self.position = Position(self.position.stop, self._resumed())
        self.position = self.track.nearest(self.position)
        self.changed.emit()

    def set_pins(self, pins: dict[str, Scene]) -> None:
        """Pinning is no edit: a pin outlasts the undoing of its run."""

        def repinned(document: Document) -> Document:
            if document.origin is not self.origin or document.scene.pins != old:
                return document
            return Document(structs.replace(document.scene, pins=pins), document.origin)

        if pins != (old := self.scene.pins):
            self._undo[:], self._redo[:] = map(repinned, self._undo), map(repinned, self._redo)
            self._set(pins=pins)
            self.pinned.emit()

    def _set(self, **keys: Any) -> None:
        self.scene = structs.replace(self.scene, **keys)
        if (pending := self._pending) and pending.document.origin is self.origin:
            pending.document = Document(structs.replace(pending.document.scene, **keys), self.origin)

    def _resumed(self) -> str:
        """Where this track was left, unless another input has been reached since."""

        def line(name: str) -> int:
            return Position(0, name).stage.line

        left, here = self._left_at.get(self._track_name, ""), self.position.stage
        if line(left) == here.line or not here.input:
            return left
        return next((name for name in self.track.stages if name and line(name) == here.line), left)

    @property
    def _track_name(self) -> tuple[str, ...]:
        return tuple(islice(self.track.stages, 2))

    def attempt(self, action: Callable[[], object]) -> None:
        """For an action with no place of its own to show an error."""
        try:
            action()
        except InputError as error:
            self.refused.emit(error)

    def edit(self, gesture: object = None, **operation: Any) -> None:
        self.change(lambda run, position: editing.edited(run, position, **operation), gesture)

    def restart(self, gesture: object = None, **changes: Any) -> None:
        self.change(lambda run, position: editing.restarted(run, position, **changes), gesture, rewind=True)

    def configure(self, gesture: object = None, **keys: Any) -> None:
        self.change(lambda run, _: structs.replace(run.scene, **keys), gesture)

    def change(
        self,
        change: Change,
        gesture: object = None,
        *,
        rewind: bool | Callable[[Run], bool] = False,
        finish: bool = False,
    ) -> None:
        """Make a change at the present position, or raise InputError and leave all as it was.

        `rewind` goes to the start. It may depend on the run that the gesture began with.
        `finish` goes to the new run's end.
        """
        ongoing = self._gesture if self._gesture and gesture and self._gesture.token == gesture else None
        rewind = rewind(ongoing.run if ongoing else self.run) if callable(rewind) else rewind
        if self._pending and not ongoing:
            if not self._still_applies(self._pending, rewind):
                raise InputError("this picture is about to be replaced: edit the new one when it comes")
            self._put_off(partial(self.change, change, gesture, rewind=rewind, finish=finish), gesture)
            return
        base, before = ongoing or _Gesture(gesture, self.run, self.position), self.document
        scene = relabelled(
            editing.without_stale_layouts(
                without_replaced_corpus(change(base.run, base.position)), base.run.scene
            ),
            self.topic,
            self.origin.example,
            base.run.rows.last_id,
        )
        step = str(Position(2 * MAX_ITERATIONS)) if finish else "start" if rewind else str(base.position)
        kept = {key: getattr(self.scene, key) for key in ("view", "plot", "substeps", "pins", "drafts")}
        scene = structs.replace(scene, step=step, **kept)
        if isinstance(gesture, Typing):
            scene = self._as_typed(scene, base.run.scene, gesture)
        elif "data" in scene.drafts and not rewind and editing.has_new_row_edit(scene, before.scene):
            raise InputError(
                "the drawer's data has an error: mend or discard that before you change the rows"
            )
        if scene == before.scene and not self._pending:
            return
        self._propose(Document(scene, self.origin), partial(self._remember_once, base, before), gesture)
        self._gesture = base

    def _as_typed(self, scene: Scene, before: Scene, typing: Typing) -> Scene:
        """The box's draft has been mended. A table is imported until the user has typed over all of it."""
        if (draft := self.scene.drafts.get(typing.box)) and draft.imported and not before.imported:
            typing.has_pasted_table = True
        is_own = typing.box == "data" and editing.is_typed_afresh(scene, before)
        imported = typing.has_pasted_table or (scene.imported and not is_own)
        return structs.replace(scene, drafts=self._drafts_without(typing.box), imported=imported)

    def keep_draft(self, typing: Typing, error: InputError) -> None:
        """It joins the undo entry of its spell of typing."""
        earlier = self.scene.drafts.get(typing.box, Draft(""))
        is_files = typing.box in self.scene.files
        imported = self.scene.imported or is_files or typing.has_pasted_table or earlier.imported
        draft = Draft(typing.text, error.cause, error.line, imported)
        if self._pending and self._pending.gesture is typing:
            self.cancel()
        if not (self._gesture and self._gesture.token is typing):
            self._gesture = _Gesture(typing, self.run, self.position)
        self._remember_once(self._gesture, self.document)
        self.display(drafts=self.scene.drafts | {typing.box: draft})

    def discard_draft(self, box: str) -> None:
        self._remember(self.document)
        self._gesture = None
        self.display(drafts=self._drafts_without(box))

    def _drafts_without(self, box: str) -> dict[str, Draft]:
        return {name: draft for name, draft in self.scene.drafts.items() if name != box}

    def _still_applies(self, pending: _Pending, rewind: bool) -> bool:
        """An edit names rows and components of the picture on show, which the next one may not share."""
        run = pending.job.run
        if pending.document.origin is not self.origin or run is None:
            return False
        return run.rows is self.run.rows if rewind else run.has_parts_of(self.run)

    def open(self, document: Document, undoable: bool = True) -> None:
        def opened() -> None:
            if undoable:
                self._remember(before)

        before, waiting = self.document, self._waiting
        self._waiting = {}
        try:
            self._propose(document, opened)
        except InputError:
            self._waiting = waiting
            raise
        self._gesture = None

    def read_ahead(self, scene: Scene) -> None:
        """Not the user's files, which may change before the scene is opened."""
        self._drop_ahead()
        if not (scene.files or is_quick_to_read(self.topic.data, scene, (self.scene, self.run.rows))):
            job = self._ahead = Job(scene, None)
            job.advanced.connect(self._rest_ahead)
            job.start()

    def _rest_ahead(self) -> None:
        if self._ahead and self._ahead.has(0):
            self._ahead.cancel()

    def _drop_ahead(self) -> Run | None:
        """Stop reading ahead, and give the run that was read."""
        job, self._ahead = self._ahead, None
        if job:
            job.cancel()
        return job.run if job else None

    def _remember(self, document: Document) -> None:
        self._undo, self._redo = [*self._undo[1 - UNDO_DEPTH :], document], []

    def _remember_once(self, gesture: _Gesture, document: Document) -> None:
        if not gesture.is_remembered:
            gesture.is_remembered = True
            self._remember(document)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self) -> None:
        self._travel(self._undo, self._redo)

    def take_back(self, gesture: object) -> bool:
        """Undo this gesture, if it is the latest and changed anything."""
        if self._gesture is None or self._gesture.token != gesture:
            return False
        self.undo()
        return True

    def redo(self) -> None:
        self._travel(self._redo, self._undo)

    def _travel(self, source: list[Document], destination: list[Document]) -> None:
        def done() -> None:
            source.pop()
            destination.append(before)

        before, self._gesture = self.document, None
        if self._pending:
            self.cancel()
        elif source:
            self._propose(source[-1], done)

    def cancel(self) -> None:
        """Stop computing. What is on show stays, and stepping past its end computes on."""
        pending = self._pending
        self._drop_ahead()
        self.job.cancel()
        self._pending, self._waiting, self._wanted, self._gesture = None, {}, None, None
        if pending:
            pending.job.cancel()
            self.withdrawn.emit()
        self.progressed.emit()

    def mark(self) -> Mark:
        return Mark(self.job, self.origin, self.scene, self.position, self._undo[:], self._redo[:])

    def go_back(self, mark: Mark) -> None:
        """As if nothing had been asked since. It cannot be redone."""
        self.cancel()
        left = self.document
        self.job, self.origin, self.scene, self.position, self._undo[:], self._redo[:] = mark
        if left.origin is not self.origin:
            self._left_at = {}
            self.replaced.emit(left)
        self.changed.emit()

    def _job(self, scene: Scene, earlier: Run | None) -> Job:
        rows = earlier.rows if earlier and same_data(self.topic.data, scene, earlier.scene) else None
        job = Job(scene, rows, earlier)
        job.advanced.connect(self._advanced)
        job.failed.connect(self._failed)
        return job

    def _propose(self, document: Document, done: Callable[[], None], gesture: object = None) -> None:
        self.asked.emit(document)
        files = document.scene.files
        new = {key for key, path in files.items() if self.scene.files.get(key) != path}
        joins = new and new <= set(self.scene.display_keys)  # A new input is put to the models on show.
        reread = document.origin is not self.origin and files and not joins  # They may have changed.
        ready = (
            self._drop_ahead()
            if self._ahead and same_data(self.topic.data, document.scene, self._ahead.scene)
            else None
        )
        job = self._job(document.scene, ready or (None if reread else self.run))
        job.reach(Position.parse(document.scene.step).stop)
        if self._pending:
            self._pending.job.cancel()
        self.job.cancel()
        self._pending, self._wanted = _Pending(document, job, done, gesture), None
        job.start()
        self.proposed.emit()
        self._advanced()

    def _advanced(self) -> None:
        pending = self._pending
        if pending and pending.job.has((position := Position.parse(pending.document.scene.step)).stop):
            left, self._pending, self._wanted = self.document, None, None
            self.job.cancel()
            self.job, self.origin, self.scene = pending.job, pending.document.origin, pending.document.scene
            self.position = Position()
            with contained():  # A view's stages may fail or be broken off, and `left` must still be kept.
                self._begin_at(position)
            pending.done()
            if left.origin is not self.origin:
                self._left_at = {}
                self.replaced.emit(left)
            self.changed.emit()
            self._make_waiting_changes()
        elif self._wanted and not pending:
            self.go(self._wanted)
        self.progressed.emit()

    def _begin_at(self, position: Position) -> None:
        """Sub-steps are opened if it names one that the track lacks."""
        if position.substep not in self.track.within(Position(min(position.stop, self.run.last_stop))):
            self.scene = structs.replace(self.scene, substeps=True)
        self.position = self.track.nearest(position)

    def _make_waiting_changes(self) -> None:
        while self._waiting and not self._pending:
            gesture = next(iter(self._waiting))
            try:
                self._waiting.pop(gesture)()
            except InputError as error:
                self._refuse(error, gesture)

    def _failed(self, error: InputError) -> None:
        gesture = self._pending.gesture if self._pending else None
        self.cancel()
        self._refuse(error, gesture)

    def _refuse(self, error: InputError, gesture: object) -> None:
        if isinstance(gesture, Typing):
            self.keep_draft(gesture, error)
        else:
            self.refused.emit(error)
