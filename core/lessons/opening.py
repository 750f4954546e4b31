"""From what was dropped, pasted or named on the command line, to work that can be opened."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from core.base.errors import InputError, within
from core.base.layout import GUESSED, Layout
from core.em.corpora import corpus_name
from core.em.position import Position
from core.em.reading import SMALL_BYTES, is_small_file, text_keys
from core.em.scene import Scene
from core.em.topic import Claim, Topic, Topics
from core.files.file_text import beginning
from core.files.kinds import WORKBOOK
from core.files.text import FileText, is_collection, open_text
from core.lessons.document import Document, Origin
from core.lessons.examples import content_keys, relabelled
from core.lessons.importing import Import
from core.lessons.unpacking import packed_lesson

CLAIMED_BYTES = 15_000  # of a text, from which each topic says whether it claims it
INPUT_KEYS = ("input", "input_file", "why_not", "meant", "line", "audio")  # They belong to one input.


def is_lesson_text(text: str) -> bool:
    return re.search(r"^[ \t]*\[\[ *scene *\]\]", text[:SMALL_BYTES], re.MULTILINE) is not None


def is_quick_to_judge(path: Path) -> bool:
    """A large text is judged by its beginning. But a large workbook is read whole, and a zip part by part."""
    is_packed = is_collection(path) or path.suffix.lower() in WORKBOOK.suffixes.split()
    return not is_packed or is_small_file(path)


def opened_path(
    path: Path, current: str, staged: Mapping[str, Scene], topics: Topics
) -> Path | Document | Import:
    """A path is that of a lesson which came with its images, and would pass for data."""
    with within(path.name):
        lesson = packed_lesson(path)
    return lesson or path_document(path, current, staged, topics) or file_import(path, current, topics)


def path_document(path: Path, current: str, staged: Mapping[str, Scene], topics: Topics) -> Document | None:
    """For a folder, or a file that is not text. `staged` has each open tab's scene, which it may join."""
    for name in dict.fromkeys([current, *topics]):
        topic = topics[name]
        if keys := topic.opening.path_keys(path, staged.get(name)):
            scene = topic.scene_type(**{"topic": name, "title": path.stem, **keys})
            return Document(scene, Origin(path.name, scene))
    return None


def joined(document: Document, staged: Document, topic: Topic) -> Document:
    """Work that is nothing but an input needs a model: it is put to the one on the stage."""
    new, old = document.scene, staged.scene
    has_built_in = any(reader.default(new) for reader in topic.data.sources.values())
    if staged.is_example and has_built_in and not corpus_name(old):
        return document  # The built-in model knows more words than an example's.
    if {key for key in content_keys(topic) if getattr(new, key, None) or key in new.files} != {"input"}:
        return document
    keys = {key: getattr(new, key) for key in INPUT_KEYS if hasattr(new, key)}
    step = str(Position(Position.parse(old.step).stop))
    scene = structs.replace(old, **keys, view=new.view, step=step).with_layout(
        "input", new.layout_of("input")
    )
    return Document(relabelled(scene, topic, staged.origin.example), staged.origin)


def file_import(path: Path, current: str, topics: Topics) -> Import:
    """Of a workbook or a zip, a part that the present tab knows is preferred."""
    most = None if is_small_file(path) else SMALL_BYTES

    def is_claimed(text: str, names: list[str]) -> bool:
        sample = beginning(text, CLAIMED_BYTES)
        return any(topics[name].opening.claim(sample) >= Claim.PLAUSIBLE for name in names)

    with within(path.name):
        opened = open_text(path, GUESSED, lambda text: is_claimed(text, [current]), most)
        if opened.parts[1:] and not is_claimed(opened.text, [current]):
            opened = open_text(path, GUESSED, lambda text: is_claimed(text, list(topics)), most)
        return _first_that_reads(path, opened, path.stem, current, topics)


def pasted_import(text: str, current: str, topics: Topics) -> Import:
    with within("Pasted text"):
        opened = FileText(beginning(text, SMALL_BYTES), GUESSED)
        return _first_that_reads(text, opened, "Pasted data", current, topics)


def import_for(topic: Topic, origin: Path | str, sample: str, title: str, layout: Layout = GUESSED) -> Import:
    """An import under the key that the topic takes such text for, or else under its first text key."""
    keys = topic.opening.text_keys(sample)
    scene = topic.scene_type(topic=topic.name, title=title, **keys)
    key = next((key for key, value in keys.items() if value is sample), None) or text_keys(scene)[0]
    return Import(topic, structs.replace(scene, **{key: None}), key, origin, layout)


def _first_that_reads(
    origin: Path | str, opened: FileText, title: str, current: str, topics: Topics
) -> Import:
    """The import of the first topic that can read it; else the likeliest's, which says what is wrong."""
    if not opened.text or opened.text.isspace():
        raise InputError("there is nothing in it")
    tried = []
    for topic in _topics_to_try(origin, opened.text, current, topics):
        if topic.opening.text_keys(opened.text):
            tried.append(each := replace(import_for(topic, origin, opened.text, title), known=opened))
            if each.key not in (topic.data.key, *topic.data.tables):
                return each
            if each.is_usable and not (each.doubt and tried[1:]):  # An earlier topic's fault is likelier.
                return each
    if not tried:
        raise InputError("no tab knows this kind of text: go to the tab that it is for, and open it there")
    return tried[0]


def _topics_to_try(origin: Path | str, text: str, current: str, topics: Topics) -> Iterator[Topic]:
    """In turn: the tab on show, those that claim it, then those that take anything."""
    sample, here = beginning(text, CLAIMED_BYTES), topics[current]
    suffixes = set(map(str.lower, origin.suffixes)) if isinstance(origin, Path) else set()
    is_phrase = not suffixes and "\n" not in sample.strip()
    if (own := here.opening.claim(sample)) >= Claim.AT_HOME or is_phrase:
        yield here
    if own == Claim.KEPT_AT_HOME:
        return
    others = [topic for name, topic in topics.items() if name != current]
    others.sort(key=lambda topic: suffixes.isdisjoint(topic.opening.suffixes))
    claims = {topic.name: topic.opening.claim(sample) for topic in others}
    sure = [topic for topic in others if claims[topic.name] == Claim.SURE]
    yield from sure
    if sure or own == Claim.SURE:  # A fault in it is to be told of, not passed on.
        return
    yield from (topic for topic in others if claims[topic.name] == Claim.PLAUSIBLE)
    named = [topic for topic in (here, *others) if suffixes.intersection(topic.opening.suffixes)]
    yield from named[:1] if here in named or len(named) == 1 else [here, *named[:1]]
    yield from (topic for topic in others if claims[topic.name] == Claim.LAST_RESORT)
