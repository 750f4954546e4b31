"""The scene that a corpus opens on, and the corpora that a lesson needs."""

from msgspec import structs

from core.em.corpora import credit_line
from core.em.topic import Topics
from core.files.published import PUBLISHED
from core.lessons.document import Document, Origin
from core.lessons.examples import example
from core.lessons.lesson import read_lesson, scene_table
from core.lessons.open_lesson import OpenLesson
from resources import FOLDER, examples_path

SCENES = FOLDER / "corpora" / "scenes.toml"


def corpus_document(topic: str, name: str, topics: Topics) -> Document:
    """The scene that a corpus opens on. For the built-in one, it is the last example that names it."""
    lesson = read_lesson(SCENES if name in PUBLISHED else examples_path(topic))
    numbers = {(table["topic"], table.get("corpus")): n for n, table in enumerate(lesson.tables, start=1)}
    number = numbers[topic, name]
    if name not in PUBLISHED:
        return example(lesson, number, topics)
    scene = lesson.scene(number, topics)
    notes = f"{credit_line(name)}. {scene.notes or 'Press T and type a sentence.'}"
    scene = structs.replace(scene, title=name, notes=notes)
    return Document(scene, Origin(name, scene, example=scene_table(scene)))


def corpora_named(lesson: OpenLesson) -> list[str]:
    """The published corpora that its scenes and their pins name. A scene may be a broken one."""
    tables = [slot.table for slot in lesson.slots]
    pins = [pin for table in tables if isinstance(table.get("pins"), dict) for pin in table["pins"].values()]
    names = (str(table.get("corpus")) for table in (*tables, *pins) if isinstance(table, dict))
    return [name for name in dict.fromkeys(names) if name in PUBLISHED]
