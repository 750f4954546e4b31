"""From what was dropped, pasted or named on the command line, to work that can be opened."""

import re
from pathlib import Path

from core.errors import InputError, within
from core.formats.text import read_text
from core.scene import Scene
from core.topics import TOPICS, topic_named
from core.work import Origin, Work

SMALL_BYTES = 300_000


def is_small_file(path: Path) -> bool:
    """Small enough to read at once, and to keep inside the scene."""
    try:
        return path.suffix.lower() != ".gz" and path.stat().st_size <= SMALL_BYTES
    except OSError:
        return True  # Reading it will say what is wrong.


def is_lesson_file(path: Path) -> bool:
    return ".toml" in map(str.lower, path.suffixes[-2:])


def is_lesson_text(text: str) -> bool:
    return re.search(r"^[ \t]*\[\[ *scene *\]\]", text[:SMALL_BYTES], re.MULTILINE) is not None


def data_file_work(path: Path, current: str) -> Work:
    """A small file's text goes into the scene, so that moving the file loses nothing."""
    likely = [name for name in TOPICS if any(s.lower() in topic_named(name).suffixes for s in path.suffixes)]
    if is_small_file(path):
        with within(path.name):
            scene = _scene_for(read_text(path), path.stem, likely, current)
    else:
        topic = [*likely, current][0]
        scene = topic_named(topic).scene_type(topic=topic, title=path.stem, data_file=str(path))
    return Work(scene, Origin(path.name, scene))


def pasted_work(text: str, current: str) -> Work:
    with within("Pasted text"):
        return Work(_scene_for(text, "Pasted data", [], current), Origin("Pasted data"))


def _scene_for(text: str, title: str, likely: list[str], current: str) -> Scene:
    """For the first topic that can read the text, judging long text by its beginning."""
    sample = text if len(text) <= SMALL_BYTES else text[: SMALL_BYTES // 10].rpartition("\n")[0]
    errors = []
    for name in dict.fromkeys([*likely, current, *TOPICS]):
        topic = topic_named(name)
        if not topic.recognises(sample) and (name != current or likely):
            continue
        scene = topic.scene_type(topic=name, title=title, **topic.opened(text))
        try:
            if len(topic.read(sample, scene)):
                return scene
            errors.append(InputError(f"there are no {topic.row_noun}s in it"))
        except InputError as error:
            errors.append(error)
    raise max(errors, key=lambda error: error.line or 1)  # The reader that got furthest is the one meant.
