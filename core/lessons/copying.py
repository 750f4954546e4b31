"""A copy of a lesson to hand out: with its data inside, and nothing private unless that is asked for."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from core.base.errors import InputError, within
from core.em.reading import path_reader, text_of
from core.em.scene import PATH_KEYS, Scene
from core.em.topic import DataFormat
from core.files.text import FileText, unpacked_size
from core.lessons.arranging import arranged
from core.lessons.document import slide_text
from core.lessons.lesson import Table, scene_table
from core.lessons.open_lesson import EMPTY, Contents, OpenLesson
from core.lessons.privacy import only_columns_in_use
from core.slides.images import ImageCopies, copies_to_hand_out, images_of
from resources import example_files

MAX_DATA_INSIDE = 10_000_000  # characters; a lesson is read in one go when it is opened


@dataclass(frozen=True)
class NamedFile:
    """A file or folder that a lesson names."""

    path: Path
    scenes: list[int]  # those that name it, from 1
    size: int | None  # in bytes; None if a lesson cannot hold it: sound, a folder, or a file that is missing
    is_beside: bool  # in the lesson's folder or below it, and not hidden; or one of emstep's own
    is_image: bool = False  # a slide's, which is copied beside the copy

    @property
    def goes_in_unasked(self) -> bool:
        return self.size is not None and self.is_beside


@dataclass(frozen=True)
class Included:
    """What goes into a copy beside the scenes themselves."""

    files: frozenset[Path] = frozenset()
    notes: bool = False  # and errata
    comments: bool = False
    pins: bool = False  # They may be on other columns.
    paths: bool = False  # If not, a file that stays out is named without its folder.
    unused_columns: bool = False


def named_files(lesson: OpenLesson) -> list[NamedFile]:
    scenes, not_text = defaultdict(list), set()
    for number, scene in enumerate(_scenes(lesson, lesson.contents), start=1):
        named = [item for each in (scene, *scene.pins.values()) for item in each.files.items()]
        data = lesson.topics[scene.topic].data
        not_text |= {path for key, path in named if key in PATH_KEYS or path_reader(data, scene, key)}
        for path in dict.fromkeys(path for _, path in named):
            scenes[path].append(number)
    files = [
        NamedFile(Path(path), numbers, None if path in not_text else _size(path), _is_beside(path, lesson))
        for path, numbers in scenes.items()
    ]
    images = defaultdict(list)
    for number, slot in enumerate(lesson.slots, start=1):
        for image in images_of([slot.text("text")] if slot.is_slide else [], lesson.image_folder).values():
            images[image].append(number)
    return files + [NamedFile(path, numbers, None, True, is_image=True) for path, numbers in images.items()]


def _scenes(lesson: OpenLesson, contents: Contents) -> Iterator[Scene]:
    for number, slot in enumerate(contents.slots, start=1):
        with within(f"scene {number}"):
            scene = slot.scene or slot.checked(lesson.folder, lesson.topics)
        yield scene


def _size(path: str) -> int | None:
    return unpacked_size(Path(path)) if os.path.isfile(path) else None  # noqa: PTH113  Path's own may raise.


def _is_beside(path: str, lesson: OpenLesson) -> bool:
    """As `NamedFile.is_beside`. Links are followed: a received lesson's may lead anywhere."""
    if not os.path.exists(path):  # noqa: PTH110
        return False
    if (real := Path(path).resolve()) in example_files(*lesson.topics):  # They are no secret.
        return True
    if lesson.path is None:
        return False
    folder = lesson.path.parent.resolve()
    return real.is_relative_to(folder) and not any(p.startswith(".") for p in real.relative_to(folder).parts)


class Copy(NamedTuple):
    """A lesson file, and the images that go beside it."""

    content: bytes
    images: ImageCopies


def copy_of(lesson: OpenLesson, contents: Contents, included: Included, folder: Path) -> Copy:
    images = copies_to_hand_out(lesson.slide_texts, lesson.image_folder, folder)
    texts, tables = _Texts(), list[tuple[int | None, Table]]()
    for slot, scene in zip(contents.slots, _scenes(lesson, contents), strict=True):
        data = lesson.topics[scene.topic].data
        shared = _shared(scene.without_private({}), included, partial(texts.of, data), folder)
        if not included.unused_columns:
            shared = only_columns_in_use(shared, data)
        table = scene_table(shared, folder)
        if text := slide_text(scene):
            table["text"] = images.renamed(text)
        in_order = {key: table[key] for key in [*slot.table, *table] if key in table}
        tables.append((slot.source if included.comments else None, in_order))
    return Copy(arranged(lesson.text if included.comments else EMPTY, contents.title, tables), images)


class _Texts:
    """The files that go inside a copy. Each is read once for each way that a scene reads it."""

    def __init__(self) -> None:
        self._texts: dict[tuple[str | None, ...], FileText] = {}

    def of(self, data: DataFormat, scene: Scene, key: str) -> FileText:
        layout = scene.layout_of(key)
        way = scene.files[key], layout.encoding, layout.sheet, layout.files
        if way not in self._texts:
            with within(Path(scene.files[key]).name):
                self._texts[way] = text_of(data, scene, key)
                if sum(len(each.text) for each in self._texts.values()) > MAX_DATA_INSIDE:
                    raise InputError(
                        f"too large: a lesson holds {MAX_DATA_INSIDE:,} characters of data at most"
                    )
        return self._texts[way]


def _shared(scene: Scene, included: Included, texts: Callable[[Scene, str], FileText], folder: Path) -> Scene:
    keys: Table = {"drafts": {}, "imported": not included.unused_columns}
    if not included.notes:
        keys |= {"notes": "", "erratum": ""}
    pins = scene.pins if included.pins else {}
    keys["pins"] = {name: _shared(pin, included, texts, folder) for name, pin in pins.items()}
    for key, path in scene.paths.items():
        if key.endswith("_file") and Path(path) in included.files:
            keys |= {key: None, key.removesuffix("_file"): texts(scene, key.removesuffix("_file")).text}
        elif not included.paths:
            keys[key] = None if key == "source" else str(folder / Path(path).name)
    return structs.replace(scene, **keys)
