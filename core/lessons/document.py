"""A scene with the place that it came from, and saving it there."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from core.base.errors import within
from core.base.notice import listed
from core.em.scene import Scene
from core.em.topic import Topic
from core.lessons.lesson import scene_table
from core.lessons.privacy import only_columns_in_use, savable
from core.slides.images import copies_for


class Origin(Struct, eq=False):
    """Where a scene came from. Every state of one piece of work shares it, so a save updates them all."""

    name: str
    saved: Scene | None = None  # as it was opened or last saved; None if it is nowhere else
    path: str | None = None  # the lesson that Save writes to
    index: int = 0
    table: dict[str, Any] = {}  # the scene as that lesson has it
    example: dict[str, Any] = {}  # the scene as emstep ships it, if it is one of those
    folder: Path | None = None  # its lesson's, where a slide's images are


class Document(Struct, frozen=True, eq=False):
    """A scene that is open, or set aside, with its origin."""

    scene: Scene
    origin: Origin

    @property
    def unsaved(self) -> bool:
        """Whether it differs from the saved scene. Stepping and changing the view do not count."""
        saved = self.origin.saved
        if saved is None:
            return True
        looking = {key: getattr(saved, key) for key in ("step", "until", "view", "plot", "substeps")}
        return structs.replace(self.scene, **looking) != saved

    def in_notation(self, notation: str) -> "Document":
        """Give a notation to data that has just been read. That does not count as an unsaved change."""
        if self.origin.saved is self.scene:
            self.origin.saved = structs.replace(self.scene, notation=notation)
        return Document(structs.replace(self.scene, notation=notation), self.origin)

    @property
    def is_example(self) -> bool:
        """Whether it is an example, and is still as it was shipped."""
        return bool(self.origin.example) and not self.unsaved

    @property
    def has_own_title(self) -> bool:
        """Whether it has a title, and not an example's."""
        return self.scene.title not in ("", self.origin.example.get("title"))

    @property
    def name(self) -> str:
        return self.scene.title or self.origin.name


def empty_document(topic: Topic) -> Document | None:
    """A blank scene, if the topic has one because its first example takes a while to read."""
    if topic.opening.empty is None:
        return None
    scene = topic.scene_type(topic=topic.name, **topic.opening.empty)
    return Document(scene, Origin(topic.name.title(), scene))


def slide_text(scene: Scene) -> str:
    """A slide's Markdown; empty for any other scene."""
    return getattr(scene, "text", "") if scene.topic == "slide" else ""


def save(document: Document, path: Path, topic: Topic) -> int:
    """Save the scene in its own place if this is its lesson, else at the end. Gives its number."""
    from core.lessons.writing import save_scene  # tomlkit is slow to import, and a launch does not need it

    origin, scene = document.origin, savable(document.scene, topic.data)
    if text := slide_text(scene):
        images = copies_for([text], origin.folder, path.parent)
        images.write()
        scene = structs.replace(scene, text=images.renamed(text))
    own = origin.path is not None and Path(origin.path).resolve() == path.resolve()
    table = scene_table(only_columns_in_use(scene, topic.data, origin.table), path.parent, origin.table)
    with within(path.name):
        index = save_scene(path, table, (origin.index, origin.table) if own else None)
    origin.saved, origin.path, origin.index, origin.table = scene, str(path), index, table
    origin.folder = path.parent
    return index + 1


def missing_data(paths: Iterable[str | Path]) -> str:
    """What to add to the news of a save, if files that it names have moved since they were read."""
    gone = dict.fromkeys(Path(path).name for path in paths if not os.path.exists(path))  # noqa: PTH110
    if not gone:
        return ""
    return f" It needs {listed(gone)}, now moved or deleted: put that back before you reopen it."
