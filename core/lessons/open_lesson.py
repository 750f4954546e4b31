"""The lesson that is open: its scenes in their present order, with undo."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from msgspec import structs

from core.base.errors import InputError, within
from core.em.scene import TEXTBOOK, Scene
from core.em.topic import Topics
from core.files.paths import user_path
from core.files.text import read_text
from core.lessons.document import Document, Origin
from core.lessons.inheritance import shared_notation
from core.lessons.lesson import Table, check_scene, parse_lesson, scene_table
from core.lessons.matching import nearest_equal
from core.lessons.migration import FORMAT
from core.lessons.privacy import only_columns_in_use, savable
from core.slides.formulas import without_tex
from core.slides.images import ImageCopies, copies_for

EMPTY = f"format = {FORMAT}\n"
UNDO_DEPTH = 500
DEFAULTS = structs.asdict(Scene(topic="")) | {"text": ""}  # and a slide's own key


@dataclass(frozen=True)
class Slot:
    """A scene's place in the lesson. It stays a table until it is opened, so it may be a broken one."""

    table: Table
    source: int | None  # its index in the lesson's text
    origin: Origin = field(compare=False)  # shared with the work on the stage that was made from it
    scene: Scene | None = field(default=None, compare=False)  # if it was taken from the stage
    _checked: dict[Path, Scene] = field(default_factory=dict, init=False, compare=False, repr=False)

    def checked(self, folder: Path, topics: Topics) -> Scene:
        """Its scene. It is checked only once, since it may have thousands of edits."""
        if folder not in self._checked:
            self._checked[folder] = check_scene(self.table, folder, topics)
        return self._checked[folder]

    def text(self, key: str) -> str:
        return str(self.table.get(key, DEFAULTS[key]))

    @property
    def is_slide(self) -> bool:
        return self.text("topic").strip().lower() == "slide"

    @property
    def name(self) -> str:
        """A slide with no title goes by its first words, which may be an image's."""
        words = re.search(r"\w[\w ,'’-]{0,50}", self.text("text")[:200]) if self.is_slide else None
        return (
            without_tex(self.text("title"))
            or (words[0] if words else self.text("topic").title())
            or "Untitled"
        )


class Contents(NamedTuple):
    """A lesson's title and scenes at one moment of its editing."""

    title: str
    slots: tuple[Slot, ...]


class OpenLesson:
    """A lesson that is being taught or edited, and how it stands to its file."""

    def __init__(self, text: str, folder: Path, topics: Topics, path: Path | None = None) -> None:
        """`text` stays as it was opened, so that a removed scene's comments come back with it."""
        self.text, self.folder, self.topics, self.path = text, folder, topics, path
        self.image_folder = folder if path else None  # Saving elsewhere takes the images along.
        self.on_disk = text if path else ""  # as it was last read or written
        parsed = None if text == EMPTY and path is None else parse_lesson(text, folder)
        self.tables = parsed.tables if parsed else []
        slots = tuple(Slot(table, index, Origin("", table=table)) for index, table in enumerate(self.tables))
        self.contents = Contents(parsed.title if parsed else "", slots)
        self.saved = self.contents if path else None
        self.past: list[Contents] = []
        self.future: list[Contents] = []
        self._gesture: object = None
        self.tell_origins()

    @classmethod
    def read(cls, path: Path, topics: Topics, known: Iterable[Origin] = ()) -> Self:
        """Scenes that the file still has as they were keep their `known` origins, and so their work."""
        with within(str(path)):
            lesson = cls(read_text(path), path.parent, topics, path)
        slots, free = list(lesson.slots), dict(enumerate(lesson.tables))
        for origin in dict.fromkeys(known):
            place = nearest_equal(free, origin.index, origin.table) if lesson.is_at(origin.path) else None
            if place is not None:
                slots[place] = replace(slots[place], origin=origin, scene=origin.saved)
                del free[place]
        lesson.saved = lesson.contents = Contents(lesson.title, tuple(slots))
        lesson.tell_origins()
        return lesson

    @property
    def title(self) -> str:
        return self.contents.title

    @property
    def slots(self) -> tuple[Slot, ...]:
        return self.contents.slots

    @property
    def name(self) -> str:
        return self.title or (self.path.name if self.path else "Untitled lesson")

    @property
    def unsaved(self) -> bool:
        return self.contents != self.saved and bool(self.slots or self.path)

    @property
    def slide_texts(self) -> list[str]:
        return [slot.text("text") for slot in self.slots if slot.is_slide]

    def images_for(self, folder: Path) -> ImageCopies:
        return copies_for(self.slide_texts, self.image_folder, folder)

    def is_at(self, path: Path | str | None) -> bool:
        return self.path is not None and path is not None and self.path.resolve() == Path(path).resolve()

    def index(self, origin: Origin | None) -> int | None:
        return next((n for n, slot in enumerate(self.slots) if slot.origin is origin), None)

    def document(self, index: int) -> Document:
        """The scene as the lesson has it, or InputError."""
        slot = self.slots[index]
        slot.origin.saved = slot.scene or slot.checked(self.folder, self.topics)
        return Document(slot.origin.saved, slot.origin)

    def tell_origins(self) -> None:
        """Bring each scene's origin up to date with its place in the lesson."""
        for index, slot in enumerate(self.slots):
            origin = slot.origin
            origin.name = f"{self.path.stem}, scene {index + 1}" if self.path else f"Scene {index + 1}"
            origin.path, origin.index = str(self.path) if self.path else None, index
            origin.folder = self.image_folder
            if origin.saved:  # Checking the others would import their topics.
                with suppress(InputError):
                    self.document(index)

    def retitle(self, title: str, gesture: object = None) -> None:
        self._change(self.slots, gesture, title)

    def set_notation(self, notation: str) -> None:
        gesture = object()
        for index in range(len(self.slots)):
            self.set_keys(index, gesture, notation=notation)

    def _in_its_notation(self, scene: Scene) -> Scene:
        is_textbook = shared_notation([slot.table for slot in self.slots]) == TEXTBOOK
        return structs.replace(scene, notation="textbook") if is_textbook else scene

    def insert(self, index: int, scene: Scene, gesture: object = None) -> None:
        data = self.topics[scene.topic].data
        scene = self._in_its_notation(savable(scene, data))
        slot = Slot(
            scene_table(only_columns_in_use(scene, data), self.folder), None, Origin("", scene), scene
        )
        self._change([*self.slots[:index], slot, *self.slots[index:]], gesture)

    def put(self, index: int, scene: Scene, origin: Origin) -> None:
        data = self.topics[scene.topic].data
        old, scene = self.slots[index], self._in_its_notation(savable(scene, data))
        like = {key: value for key, value in old.table.items() if key in scene.__struct_fields__}
        like = like if old.text("topic") == scene.topic else {}
        table = scene_table(only_columns_in_use(scene, data, like), self.folder, like)
        for key, path in scene.files.items():  # A path stays as its author spelled it.
            written = old.table.get(f"{key}_file")
            if isinstance(written, str) and os.path.normpath(self.folder / user_path(written)) == path:
                table[f"{key}_file"] = written
        origin.saved = scene
        self._replace(index, Slot(table, old.source, origin, scene))

    def set_keys(self, index: int, gesture: object = None, **keys: Any) -> None:
        """Set shared keys, or a slide's text. A default is written only if the file spelled it out."""
        slot = self.slots[index]
        written = {} if slot.source is None else self.tables[slot.source]
        dropped = [key for key, value in keys.items() if value == DEFAULTS[key] != written.get(key)]
        table = {key: value for key, value in (slot.table | keys).items() if key not in dropped}
        scene = slot.scene and structs.replace(slot.scene, **keys)
        self._replace(index, replace(slot, table=table, scene=scene), gesture)

    def remove(self, index: int) -> None:
        self._change([*self.slots[:index], *self.slots[index + 1 :]])

    def move(self, index: int, to: int) -> None:
        slots = list(self.slots)
        slots.insert(max(to, 0), slots.pop(index))
        self._change(slots)

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def _replace(self, index: int, slot: Slot, gesture: object = None) -> None:
        self._change([*self.slots[:index], slot, *self.slots[index + 1 :]], gesture)

    def _change(self, slots: Iterable[Slot], gesture: object = None, title: str | None = None) -> None:
        """The changes of one gesture, such as a spell of typing, are undone together."""
        before, self.contents = self.contents, Contents(self.title if title is None else title, tuple(slots))
        if self.contents != before and (gesture is None or gesture != self._gesture):
            self.past, self.future, self._gesture = [*self.past[1 - UNDO_DEPTH :], before], [], gesture
        self.tell_origins()

    def _travel(self, source: list[Contents], destination: list[Contents]) -> None:
        if source:
            destination.append(self.contents)
            self.contents, self._gesture = source.pop(), None
            self.tell_origins()
