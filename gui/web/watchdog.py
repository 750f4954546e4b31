"""No turn may hold the page up: one that runs too long is broken off, and what asked for it is taken back."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from traceback import walk_stack
from types import FrameType

from core.base.errors import InputError
from core.em.corpora import corpus_name
from core.em.scene import Scene
from core.lessons.document import Document, Origin
from core.lessons.open_lesson import OpenLesson
from core.publishing.limits import OPENING_SECONDS
from core.registry import needs_of
from gui.frame.tab import Tab
from gui.host.faults import contained
from gui.session.jobs import Job
from gui.session.session import Mark
from gui.web.clock import TOO_LARGE, TooSlowError
from gui.workspace.workspace import Workspace

# A turn's limit is a share of the time that the launch's imports took, so a slow device refuses no more.
SHARE_OF_LAUNCH, LEAST_SECONDS, MOST_SECONDS = 0.6, 1.5, 5
AGAIN_SECONDS, MARKS_KEPT = 0.005, 4
SHORT_INPUT = 150  # characters
SLOWEST_DEVICE = 5  # times slower than the lecturer's computer, on which publishing has tried each scene
# These modules change the workspace's state, and are quick. Only what they call may be broken off.
BOOKKEEPING = ("gui.host.", "gui.session.", "gui.workspace.", "gui.web.")
# These run to their end with all that they call, and the turn then has its time afresh.
ATOMIC = (
    "importlib.",
    "core.files.sheets",  # It would take the interrupt for a damaged workbook.
    "gui.topics.points.cloud",  # A cached cloud is laid out by a generator, which an exception ends for good.
    "gui.web.student.download",
    "gui.web.student.storage",  # Work that was only half read would be overwritten.
)


class Watchdog:
    """Times each turn, and remembers each tab's last good states to go back to."""

    def __init__(
        self,
        workspace: Workspace,
        published: OpenLesson,
        alarm: Callable[[float | None], object],
        launch_seconds: float,
    ) -> None:
        """`alarm` has SIGINT raised after so many seconds, or with None, never."""
        self._workspace, self._tabs, self._published = workspace, workspace.tabs, published
        self._alarm = alarm
        self.seconds = min(max(SHARE_OF_LAUNCH * launch_seconds, LEAST_SECONDS), MOST_SECONDS)
        self._marks: dict[Tab, list[Mark]] = {}  # states that were drawn in time, oldest first
        self._asked: Document | None = None  # what this turn is working towards
        self._coming: Document | None = None
        self._gone_back_to: Mark | None = None
        self._brings_data = self._has_overrun = self._is_extended = self._is_watching = False
        self._was_atomic = False  # The turn's time ran out in one of ATOMIC.
        workspace.tabs.opened.connect(self._watch)
        signal.signal(signal.SIGINT, self._ring)

    def _watch(self, tab: Tab) -> None:
        self._marks[tab] = [tab.session.mark()]
        tab.session.asked.connect(partial(setattr, self, "_asked"))
        tab.session.proposed.connect(lambda: setattr(self, "_coming", tab.session.coming))
        tab.session.refused.connect(self._note_refusal)

    def _note_refusal(self, error: InputError) -> None:
        if error.cause == TOO_LARGE:
            self._set_free(self._coming)

    @property
    def is_settled(self) -> bool:
        """Whether what was last asked for has been computed and drawn."""
        tab = self._tabs.front
        return not (tab.session.pending or tab.frame is None or tab.frame.unfinished)

    @contextmanager
    def turn(self, show: Callable[[], object], is_input: bool, brings_data: bool) -> Iterator[None]:
        """Time the block, and then `show`. If either is broken off, go back and show that."""
        self._brings_data = brings_data or self._workspace.documents.is_reading
        self._asked = self._tabs.front.session.coming  # A job that is broken off withdraws it.
        self._is_extended, self._was_atomic, self._is_watching = False, False, True
        self._alarm(self.seconds)
        with contained():
            yield
        for attempt in range(MARKS_KEPT + 2):
            if self._has_overrun:
                self._has_overrun = False
                self._alarm(self.seconds)
                with contained():
                    self._take_back(is_asked=is_input and not attempt)
            if not self._has_overrun:
                with contained():
                    show()
            if not self._has_overrun:
                break
        self._has_overrun = self._is_watching = False
        self._alarm(None)
        if self.is_settled:
            self._note_mark()

    def note_overrun(self) -> None:
        """A TooSlowError has ended some part of the turn. Other listeners would only do the same work."""
        self._has_overrun = True
        self._alarm(0)

    def start_again(self) -> None:
        """Give the turn its time afresh: what an import or a download took does not count."""
        if self._is_watching and not self._has_overrun:
            self._is_extended = False  # The new alarm replaces any longer one, which may be granted again.
            self._alarm(self.seconds)

    def _ring(self, _: int, frame: FrameType | None) -> None:
        modules = [each.f_globals.get("__name__", "") for each, _ in walk_stack(frame)]
        innermost = next((name for name in modules if name.startswith(("core.", "gui."))), "gui.web.")
        is_atomic = any(name.startswith(ATOMIC) for name in modules)
        if is_atomic or innermost.startswith(BOOKKEEPING):
            self._was_atomic |= is_atomic
            self._alarm(0 if self._has_overrun else AGAIN_SECONDS)
        elif self._was_atomic and not self._has_overrun:
            self._was_atomic = False
            self.start_again()
        elif not (self._has_overrun or self._is_extended) and (seconds := self._extension()):
            self._is_extended = True
            self._alarm(seconds)
        else:
            self._alarm(self.seconds)
            raise TooSlowError

    def _extension(self) -> float:
        """The further seconds that this turn may take: none, unless its work is known to end."""
        front = self._tabs.front.session
        document = self._asked or front.pending or front.document
        tab = self._tabs.by_topic[document.scene.topic]
        origin, before = document.origin, self._marks[tab][-1]
        is_new_input = self._brings_data or tab.session.typing
        is_given = (origin.example or self._published.is_at(origin.path)) and not is_new_input
        if is_given and not document.unsaved:
            return SLOWEST_DEVICE * OPENING_SECONDS
        is_kept_work = is_given and origin is not before.origin  # It has been drawn in time before.
        if is_kept_work or _makes_built_in_models(document, tab.session.busy_job, before):
            return OPENING_SECONDS * self.seconds / LEAST_SECONDS
        return 0

    def _note_mark(self) -> None:
        marks, mark = self._marks[self._tabs.front], self._tabs.front.session.mark()
        if marks[-1].scene is not mark.scene or len(marks) == 1:
            marks[1:] = [*marks[1:][1 - MARKS_KEPT :], mark]
        elif marks[-1].position != mark.position:
            marks[-1] = mark

    def _take_back(self, is_asked: bool) -> None:
        tab, tabs = self._tabs.front, self._tabs
        session, marks = tab.session, self._marks[tab]
        left = session.pending or session.document
        # Unasked, and again: then it is this scene's own work, such as drawing its next step ahead.
        is_own = not (is_asked or self._brings_data or session.typing or session.pending)
        if is_own and self._gone_back_to is marks[-1] and session.scene is marks[-1].scene:
            del marks[max(1, len(marks) - 1) :]
        self._gone_back_to = marks[-1]
        self._workspace.walk.forget()
        for each in tabs.all:
            each.close()
        tab.state.shows_code = tab.ghosts.comparing = False
        session.go_back(marks[-1])
        for slow in filter(None, (left, self._asked)):
            if slow.origin is not tabs.by_topic[slow.scene.topic].session.origin:
                self._set_free(slow)
        tab.set_visible(True)
        tab.show_error(InputError(TOO_LARGE))

    def _set_free(self, slow: Document | None) -> None:
        """Work that is too slow to open stays under Unsaved work, and no longer stands in for its scene."""
        if slow and any(each.origin is slow.origin for each in self._tabs.set_aside):
            others = [each for each in self._tabs.set_aside if each.origin is not slow.origin]
            # Of a file, the student has the original, and each backup would read it again.
            freed = [] if slow.scene.files else [Document(slow.scene, Origin(slow.name))]
            self._tabs.set_aside = [*freed, *others]


def _makes_built_in_models(document: Document, job: Job | None, before: Mark) -> bool:
    """Whether the time goes to a word list or a corpus, and not to the student's input."""
    scene = document.scene
    if scene.files or not any(built_in := _built_in(scene)):
        return False
    is_short = len(getattr(scene, "input", None) or "") <= SHORT_INPUT
    is_new = document.origin is not before.origin or built_in != _built_in(before.scene)
    return (job is not None and job.run is None) or (is_short and is_new)


def _built_in(scene: Scene) -> tuple[object, object]:
    """Its word lists and its corpus."""
    return needs_of(scene).files, corpus_name(scene)
