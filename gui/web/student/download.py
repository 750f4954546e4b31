"""The student's work as a lesson that opens on the desktop."""

from msgspec import structs

from core.base.errors import InputError
from core.em.scene import Scene
from core.files.paths import file_stem
from core.lessons.arranging import arranged
from core.lessons.lesson import Table, scene_table
from core.lessons.privacy import only_columns_in_use, savable
from core.publishing.archive import files_in, zipped
from core.registry import TOPICS
from core.slides.images import SUFFIXES
from gui.web.student.storage import with_data_inside
from gui.workspace.workspace import Workspace


def _table(scene: Scene) -> Table:
    data = TOPICS[scene.topic].data
    return scene_table(only_columns_in_use(savable(with_data_inside(scene), data), data))


def lesson_file(workspace: Workspace) -> tuple[str, bytes]:
    """Its name and content: the lesson's scenes as they were changed, then all other work.

    If its slides have images, it is a zip.
    """
    tabs, lesson = workspace.tabs, workspace.lessons.lesson
    tabs.front.flush()
    if tabs.front.session.pending:
        raise InputError("the last change is still being computed: download when it is done, or cancel it")
    scenes = [(slot.source, slot.table) for slot in lesson.slots]
    every = {each.origin: each for each in (*tabs.set_aside, *(tab.session.document for tab in tabs.all))}
    for document in every.values():
        index = lesson.index(document.origin)
        if index is not None and document.unsaved:  # It opens where the student left it.
            scenes[index] = scenes[index][0], _table(structs.replace(document.scene, until=""))
        elif index is None and (document.unsaved or document.origin is tabs.front.session.origin):
            scenes.append((None, _table(structs.replace(document.scene, title=document.name, until=""))))
    name, content = file_stem(lesson.title) or "lesson", arranged(lesson.text, lesson.title, scenes)
    folder = lesson.image_folder  # It holds nothing but the lesson and its images.
    if folder and (images := [path for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES]):
        return f"{name}.zip", zipped(files_in(folder, images) | {f"{name}.toml": content})
    return f"{name}.toml", content
