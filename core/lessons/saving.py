"""The open lesson on disk: saving it, and reading a built-in one."""

import os
from pathlib import Path

from core.base.errors import InputError, within
from core.em.scene import is_path_key
from core.em.topic import Topics
from core.files.paths import user_path
from core.files.text import read_text
from core.lessons.document import Origin
from core.lessons.lesson import Table
from core.lessons.open_lesson import Contents, OpenLesson, Slot
from core.slides.images import ImageCopies

NO_SCENE = "a lesson needs at least one scene: add the one on the stage"


def _files(table: Table) -> dict[str, str]:
    return {key: path for key, path in table.items() if is_path_key(key) and isinstance(path, str)}


def _moved(table: Table, old: Path, new: Path) -> Table:
    """The table, with paths that name the same files from another folder."""
    if old == new:
        return table
    paths = {key: old / path for key, path in _files(table).items() if not user_path(path).is_absolute()}
    moved: Table = {
        key: Path(os.path.relpath(path, new) if path.anchor == new.anchor else path).as_posix()
        for key, path in paths.items()
    }
    if isinstance(pins := table.get("pins"), dict) and all(isinstance(pin, dict) for pin in pins.values()):
        moved["pins"] = {name: _moved(pin, old, new) for name, pin in pins.items()}
    return table | moved


def _content(lesson: OpenLesson, tables: list[Table]) -> bytes:
    from core.lessons.arranging import arranged  # tomlkit is slow to import, and a launch does not need it

    if not tables:
        raise InputError(NO_SCENE)
    sources = [slot.source for slot in lesson.slots]
    return arranged(lesson.text, lesson.title, list(zip(sources, tables, strict=True)))


def write_over(path: Path, content: bytes, images: ImageCopies | None = None) -> None:
    from core.lessons.writing import check_replaceable, write_lesson

    with within(path.name):
        check_replaceable(path)
    if images:
        images.write()
    write_lesson(path, content)


def is_changed_on_disk(lesson: OpenLesson) -> bool:
    return lesson.path is not None and lesson.path.is_file() and read_text(lesson.path) != lesson.on_disk


def save_lesson(lesson: OpenLesson, path: Path, overwrite: bool = False) -> None:
    """`overwrite` says that the user has agreed to replace whatever lesson is there."""
    images = lesson.images_for(path.parent)
    slides = {n: slot.text("text") for n, slot in enumerate(lesson.slots) if slot.is_slide}
    renamed = {n: {"text": new} for n, old in slides.items() if (new := images.renamed(old)) != old}
    tables = [
        _moved(s.table, lesson.folder, path.parent) | renamed.get(n, {}) for n, s in enumerate(lesson.slots)
    ]
    with within(path.name):
        if not overwrite and (is_changed_on_disk(lesson) if lesson.is_at(path) else path.exists()):
            raise InputError("it has been changed since you opened it, so it was left as it is")
        content = _content(lesson, tables)
    write_over(path, content, images)
    for index, keys in renamed.items():
        lesson.set_keys(index, images, **keys)
    lesson.image_folder = path.parent
    lesson.path, lesson.on_disk, lesson.saved = path, read_text(path), lesson.contents
    lesson.tell_origins()
    for slot, table in zip(lesson.slots, tables, strict=True):
        slot.origin.table = table


def needed_files(lesson: OpenLesson) -> list[Path]:
    named = (path for slot in lesson.slots for key, path in _files(slot.table).items() if key != "source")
    return [lesson.folder / user_path(path) for path in named]


def _with_data(table: Table, folder: Path) -> Table:
    files = _files(table)
    texts = {key.removesuffix("_file"): read_text(folder / path) for key, path in files.items()}
    return {key: value for key, value in table.items() if key not in files} | texts


def _untitled(table: Table) -> Table:
    """A title here names a place in the lecture, so it stays whatever the class calls out."""
    return {key: value for key, value in table.items() if key != "title"}


def built_in_lesson(path: Path, topics: Topics) -> OpenLesson:
    """A shipped lesson with its data inside, so saving neither writes to emstep's folder nor needs it."""
    lesson = OpenLesson(read_text(path), path.parent, topics)
    lesson.image_folder = path.parent
    tables = [_with_data(table, lesson.folder) for table in lesson.tables]
    origins = [Origin("", table=table, example=_untitled(table)) for table in tables]
    slots = (Slot(origin.table, index, origin) for index, origin in enumerate(origins))
    lesson.saved = lesson.contents = Contents(lesson.title, tuple(slots))
    lesson.tell_origins()
    return lesson
