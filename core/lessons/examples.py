"""The scenes that ship with emstep. What an example says is about its own data, and goes with that."""

from collections.abc import Mapping
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from msgspec import structs

from core.em.reading import read_files
from core.em.scene import Scene
from core.em.topic import Topic, Topics
from core.lessons.document import Document, Origin
from core.lessons.lesson import Lesson, check_scene, scene_table

LABELS = ("title", "question", "notes", "erratum", "credit", "languages", "names")
ANY_SENTENCE = "Any sentence"  # a title that holds for whatever is typed
ALIKE = 0.95  # for data of one line


def example(lesson: Lesson, number: int, topics: Topics) -> Document:
    """An example with its data inside, so that a saved copy does not depend on emstep's own folder."""
    scene = lesson.scene(number, topics)
    for key, text in read_files(topics[scene.topic].data, scene).items():
        scene = structs.replace(scene, **{key: text, f"{key}_file": None})
    return Document(scene, Origin(scene.topic.title(), scene, example=scene_table(scene)))


def relabelled(scene: Scene, topic: Topic, example: Mapping[str, Any], row_count: int = 0) -> Scene:
    """The scene without the example's labels, if the example's data has gone. Typed labels stay.

    `row_count` is the number of rows before any edit, where that is known.
    """
    stale = [key for key in LABELS if key in example and _plain(getattr(scene, key)) == example[key]]
    if not stale or not (_is_replaced(scene, topic, example) or _is_edited_away(scene, row_count)):
        return scene
    has_its_data = getattr(scene, topic.data.key, None) == example.get(topic.data.key, "")
    if "languages" in stale and has_its_data and not _is_edited_away(scene, row_count):
        stale.remove("languages")  # A new input leaves them as they are.
    if "input" in scene.__struct_fields__:
        with_its_input = structs.replace(scene, input=example.get("input"))
        if not (_is_replaced(with_its_input, topic, example) or _is_edited_away(scene, row_count)):
            lasting = ("credit", "title") if scene.title == ANY_SENTENCE else ("credit",)
            stale = [key for key in stale if key not in lasting]
    blank = type(scene)(topic=scene.topic)
    return structs.replace(scene, **{key: getattr(blank, key) for key in stale})


def _plain(label: object) -> object:
    """As a table holds it."""
    return list(label) if isinstance(label, tuple) else label


def content_keys(topic: Topic) -> set[str]:
    """The keys that hold what a scene is about, as against its settings."""
    return {topic.data.key, "input", "machine", "corpus", *topic.data.sources, *topic.opening.borrowed_keys}


def _is_replaced(scene: Scene, topic: Topic, example: Mapping[str, Any]) -> bool:
    for key in content_keys(topic) - {"test", "truth"}:
        theirs, ours = example.get(key), getattr(scene, key, None)
        if key == topic.data.key and theirs and ours:
            if _is_other_data(ours, theirs, topic, example):
                return True
        elif not _has_most(ours, theirs):
            return True
        if key in topic.data.sources and key not in example and (ours or key in scene.files):
            return True  # The example's was the built-in one.
    return False


def _is_other_data(ours: str, theirs: str, topic: Topic, example: Mapping[str, Any]) -> bool:
    if _has_most(ours, theirs):
        return False
    if "\n" not in theirs.strip() and len(ours) < 2 * len(theirs):
        return SequenceMatcher(None, ours.strip(), theirs.strip(), autojunk=False).ratio() < ALIKE
    scene = check_scene(example, Path(), {topic.name: topic})
    return not _has_most(ours, topic.data.write(topic.data.read(theirs, scene)))  # as the drawer respells it


def _has_most(ours: object, theirs: object) -> bool:
    return 2 * len(_parts(ours) & _parts(theirs)) >= len(_parts(theirs))


def _parts(value: object) -> set[str]:
    """Lines or names, which tell an example with a change or two from other data."""
    if isinstance(value, str):
        return {" ".join(line.split()) for line in value.split("\n")} - {""}
    return set(map(str, value)) if isinstance(value, dict) else set()


def _is_edited_away(scene: Scene, row_count: int) -> bool:
    gone = {row for edit in scene.edit for row in edit.rows_changed if row <= row_count}
    return 1 < len(gone) == row_count
