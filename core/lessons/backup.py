"""Backups: unsaved scenes and lessons as JSON, which a host keeps between launches."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from core.base.errors import InputError
from core.em.topic import Topics
from core.lessons.document import Document, Origin
from core.lessons.lesson import check_scene, scene_table
from core.lessons.migration import FORMAT, migrated_backup
from core.lessons.open_lesson import Contents, OpenLesson, Slot


class KeptDocument(Struct):
    """One piece of unsaved work in a backup."""

    scene: dict[str, Any]
    name: str
    path: str | None
    number: int
    table: dict[str, Any]
    on_stage: bool
    example: dict[str, Any] = {}


class KeptSlot(Struct):
    """One scene of a lesson in a backup."""

    source: int | None
    table: dict[str, Any] | None  # None if it is as the lesson's text has it
    work: int | None  # which of the backup's documents was made from it


class KeptLesson(Struct):
    """A lesson in a backup. The fields are those of an OpenLesson."""

    text: str
    folder: str
    path: str | None
    on_disk: str
    title: str
    slots: list[KeptSlot]
    unsaved: bool
    is_open: bool
    image_folder: str | None = None


class BackupFile(Struct):
    """A whole backup. The fields of these four classes are the keys of its JSON."""

    format: int
    work: list[KeptDocument]
    lessons: list[KeptLesson] = []


class Recovered(NamedTuple):
    """What a backup held."""

    on_stage: list[Document]
    set_aside: list[Document]
    lessons: list[tuple[OpenLesson, bool]]  # each with whether it was open


def encode_backup(
    on_stage: list[Document], set_aside: list[Document], lessons: Sequence[KeptLesson] = ()
) -> bytes:
    work = [_kept_document(each, each in on_stage) for each in (*on_stage, *set_aside)]
    return msgspec.json.encode(BackupFile(FORMAT, work, list(lessons)))


def _kept_document(document: Document, on_stage: bool) -> KeptDocument:
    origin = document.origin
    scene = scene_table(document.scene.without_private(origin.table))
    return KeptDocument(
        scene, origin.name, origin.path, origin.index + 1, origin.table, on_stage, origin.example
    )


def kept_lesson(lesson: OpenLesson, documents: list[Document], is_open: bool) -> KeptLesson:
    """`documents` are those of the same backup, in its order."""
    numbers = {document.origin: number for number, document in enumerate(documents)}
    slots = [
        KeptSlot(
            slot.source,
            None if slot.source is not None and slot.table is lesson.tables[slot.source] else slot.table,
            numbers.get(slot.origin),
        )
        for slot in lesson.slots
    ]
    return KeptLesson(
        text=lesson.text,
        folder=str(lesson.folder),
        path=str(lesson.path) if lesson.path else None,
        on_disk=lesson.on_disk,
        title=lesson.title,
        slots=slots,
        unsaved=lesson.unsaved,
        is_open=is_open,
        image_folder=str(lesson.image_folder) if lesson.image_folder else None,
    )


def decode_backup(content: bytes, topics: Topics) -> Recovered:
    try:
        backup = msgspec.json.decode(content, type=BackupFile)
    except msgspec.DecodeError as error:
        raise InputError(f"not a backup: {error}") from None
    if backup.format > FORMAT:
        raise InputError(f"format {backup.format} is newer than this emstep")
    backup = msgspec.convert(migrated_backup(msgspec.to_builtins(backup)), BackupFile)
    on_stage = [_document(each, topics) for each in backup.work if each.on_stage]
    set_aside = [_document(each, topics) for each in backup.work if not each.on_stage]
    lessons = [(_lesson(each, [*on_stage, *set_aside], topics), each.is_open) for each in backup.lessons]
    return Recovered(on_stage, set_aside, lessons)


def _document(kept: KeptDocument, topics: Topics) -> Document:
    folder = Path(kept.path).parent if kept.path else None
    origin = Origin(kept.name, None, kept.path, kept.number - 1, kept.table, kept.example, folder)
    return Document(check_scene(kept.scene, Path(), topics), origin)


def _lesson(kept: KeptLesson, documents: list[Document], topics: Topics) -> OpenLesson:
    lesson, slots = OpenLesson(kept.text, Path(kept.folder), topics), []
    try:
        for each in kept.slots:
            written = {} if each.source is None else lesson.tables[each.source]
            origin = Origin("", table=written) if each.work is None else documents[each.work].origin
            slots.append(Slot(each.table or written, each.source, origin))
    except IndexError:
        raise InputError("not a backup: a lesson names a scene that it lacks") from None
    lesson.path, lesson.on_disk = Path(kept.path) if kept.path else None, kept.on_disk
    lesson.image_folder = Path(kept.image_folder) if kept.image_folder else lesson.path and lesson.path.parent
    lesson.contents = Contents(kept.title, tuple(slots))
    lesson.saved = None if kept.unsaved else lesson.contents
    lesson.tell_origins()
    for index, each in enumerate(kept.slots):
        if each.work is not None:
            with suppress(InputError):
                lesson.document(index)  # This tells its origin what was saved.
    return lesson
