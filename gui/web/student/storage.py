"""Unsaved work and settings in the browser's storage. The page keeps sites and tabs apart."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from msgspec import structs

from core.base.errors import InputError
from core.em.reading import text_of
from core.em.scene import Scene
from core.lessons.backup import KeptLesson, decode_backup, encode_backup
from core.lessons.document import Document
from core.lessons.matching import nearest_equal
from core.lessons.open_lesson import OpenLesson
from core.registry import TOPICS
from gui.workspace.settings import Settings

MOST_BYTES = 2_000_000  # of a file that a backup holds. Browsers allow a whole host about 5 MB.
MOVED = "Some of your work no longer fits its scene. It is under Unsaved work, in the list of scenes."


def with_data_inside(scene: Scene) -> Scene:
    """A file that was opened is only in the page's memory, where no path reaches it later."""
    for key in scene.files:
        scene = scene.holding(key, text_of(TOPICS[scene.topic].data, scene, key).text)
    keys = {"source": None} if "source" in scene.paths else {}
    return structs.replace(
        scene, pins={name: with_data_inside(pin) for name, pin in scene.pins.items()}, **keys
    )


def _size_of_files(scene: Scene) -> int:
    paths = {path for each in (scene, *scene.pins.values()) for path in each.files.values()}
    return sum(Path(path).stat().st_size for path in paths if Path(path).is_file())


class PageSettings(Settings):
    """The settings in the browser's storage, which are read once, when the page loads."""

    def __init__(self, values: Mapping[str, str], write: Callable[[dict[str, str]], object]) -> None:
        self._values, self._write = dict(values), write

    def get(self, name: str, default: str = "") -> str:
        return self._values.get(name, default)

    def set(self, name: str, value: str) -> None:
        if name != "recent":  # A file that was opened is gone after a reload.
            self._values[name] = value
            self._write(self._values)


class PageStore:
    """The browser's store of backups. The published lesson is not in them: it may be published again."""

    def __init__(
        self, published: OpenLesson, found: Mapping[str, str], write: Callable[[str, list[str]], object]
    ) -> None:
        """`found` has what closed pages left, newest last. `write` takes the backup, and the keys it ends."""
        self._published, self._found, self._write = published, found, write
        self.lessons: list[tuple[OpenLesson, bool]] = []
        self.unreadable: list[Path] = []
        self.failing = False
        self.remark = ""  # on what was adopted, for the student
        self.is_wary = False  # The work held up the last launch, so none of it is opened.
        self.is_proven: Callable[[], bool] = lambda: True  # Else a reload could hang on what is kept.
        self.is_behind = False  # A backup was put off for that reason.
        self._spent: list[str] = []
        self._last = ""

    def adopt(self) -> tuple[list[Document], list[Document]]:
        on_stage: list[Document] = []
        set_aside: list[Document] = []
        for key, text in self._found.items():
            try:
                staged, aside, lessons = decode_backup(text.encode(errors="replace"), TOPICS)
            except InputError:
                self.remark = "Some of your earlier work cannot be read by this version of the page."
                continue
            on_stage, set_aside = [*on_stage, *staged], [*aside, *set_aside]
            self.lessons += lessons
            self._spent.append(key)
        if self.is_wary:
            for document in (set_aside := [*on_stage, *set_aside]):
                document.origin.path = None
            self.lessons = [*((lesson, False) for lesson, _ in self.lessons), (self._published, True)]
            return [], set_aside
        if not any(is_open for _, is_open in self.lessons):
            self.lessons.append((self._published, True))
        joined = self._rejoined([*reversed(on_stage), *set_aside])
        left_over = [each for each in on_stage if each not in joined]
        aside = [joined.get(each, each) for each in (*left_over, *set_aside)]
        return [joined[each] for each in on_stage if each in joined], aside

    def _rejoined(self, documents: list[Document]) -> dict[Document, Document]:
        """Each with its scene, wherever that now is. Not if that has changed, or has newer work."""
        lesson, joined = self._published, {}
        free = {place: slot.table for place, slot in enumerate(lesson.slots)}
        for document in documents:
            origin = document.origin
            if not lesson.is_at(origin.path):
                joined[document] = document
            elif (place := nearest_equal(free, origin.index, origin.table)) is not None:
                del free[place]
                joined[document] = Document(document.scene, lesson.document(place).origin)
            else:
                origin.path, self.remark = None, MOVED
        return joined

    def keep(
        self, on_stage: list[Document], set_aside: list[Document], lessons: Sequence[KeptLesson]
    ) -> None:
        """If the browser refuses it, the page says so later."""
        self.is_behind = not self.is_proven()
        if self.is_behind:
            return
        too_large = [each for each in (*on_stage, *set_aside) if _size_of_files(each.scene) > MOST_BYTES]
        staged, aside = (
            [Document(with_data_inside(each.scene), each.origin) for each in group if each not in too_large]
            for group in (on_stage, set_aside)
        )
        # A lesson names its work by number, which leaving some out would change.
        own = [each for each in lessons if not (self._published.is_at(each.path) or too_large)]
        text = encode_backup(staged, aside, own).decode() if staged or aside or own else ""
        if text != self._last or self._spent:
            self._write(text, self._spent)
            self._last, self._spent = text, []
        self.failing = bool(too_large)
        if too_large:
            raise InputError("it is too large for the browser to keep over a reload", where=too_large[0].name)

    def turn_to_save(self) -> AbstractContextManager[None]:
        return nullcontext()
