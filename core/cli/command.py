"""From a file or a topic on the command line to its scene, and to the text that `emstep run` prints."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from core.base.errors import InputError, unknown, within
from core.cli.overrides import given_keys, overridden
from core.cli.report import as_text, bound_entries, lightened, report
from core.em.corpora import CORPORA
from core.em.run import START, Run
from core.em.scene import DISPLAY_KEYS, NOTATION_KEYS, Scene
from core.export.printing import PrintedLesson, PrintedScene
from core.files.paths import user_path
from core.files.published import PUBLISHED
from core.lessons.corpus_scenes import corpus_document
from core.lessons.document import Document, Origin
from core.lessons.examples import content_keys, example, relabelled
from core.lessons.lesson import Lesson, Table, check_scene, read_lesson
from core.lessons.open_lesson import OpenLesson
from core.lessons.opening import file_import
from core.lessons.saving import built_in_lesson
from core.registry import TOPICS, run_of
from resources import LESSONS, examples_path, lesson_path

QUERY_KEYS = {"input", "observation", "evidence", "truth"}  # They speak of the data, and are not data.


def run_command(source: str, overrides: Sequence[str], number: int | None, as_json: bool) -> str:
    with _named(source, overrides, number) as document:
        scene = document.scene
        run = run_of(scene, compiling=True)
        if run.model(START).learns and not len(run.rows) and not any(edit.add for edit in scene.edit):
            cause = [
                f"there are no {run.topic.data.row_noun}s",
                *(notice.message.rstrip(".") for notice in run.rows.notices),
            ]
            raise InputError(". ".join(cause), where=run.rows.source)
        _finish(run, with_bounds=as_json)
        if run.fault:
            last = len(run.iterations) - 1
            with within(f"edit after {last}" if run.edited(last) else ""):
                raise run.fault.error()
        result = report(run, for_text=not as_json)
    return json.dumps(result, ensure_ascii=False, allow_nan=False) if as_json else as_text(result)


def named_document(source: str, overrides: Sequence[str], number: int | None) -> Document:
    """The scene that these words stand for, in every command."""
    with _named(source, overrides, number) as document:
        return document


def named_lesson(source: str, overrides: Sequence[str]) -> PrintedLesson:
    """A lesson's scenes or a topic's examples, each with the overrides."""
    lesson = _lesson(source)
    scenes = [
        PrintedScene(
            str(table.get("title") or str(table.get("topic", "Untitled")).title()),
            partial(_overridden_document, table, overrides, lesson.folder),
        )
        for table in lesson.tables
    ]
    return PrintedLesson(lesson.title, scenes)


def whole_lesson(source: str) -> OpenLesson:
    """The lesson as the window would open it."""
    if path := _built_in_path(source):
        return built_in_lesson(path, TOPICS)
    _lesson(source)  # It says best what is wrong.
    return OpenLesson.read(user_path(source).absolute(), TOPICS)


def scene_count(source: str) -> int:
    """A topic stands for one scene."""
    return 1 if source in TOPICS else len(_lesson(source).tables)


@contextmanager
def _named(source: str, overrides: Sequence[str], number: int | None) -> Iterator[Document]:
    """An error raised inside is placed in that file and scene."""
    if source in TOPICS:
        yield _document(_topic_scene(source, overrides, number))
        return
    lesson = _lesson(source)
    with within(source):
        table = lesson.table(1 if number is None else number)
        with within(f"scene {number or 1}" if len(lesson.tables) > 1 else ""):
            yield _overridden_document(table, overrides, lesson.folder)


def _document(scene: Scene, folder: Path | None = None) -> Document:
    return Document(scene, Origin(scene.topic.title(), scene, folder=folder))


def _overridden_document(table: Table, overrides: Sequence[str], folder: Path) -> Document:
    return _document(check_scene(overridden(table, overrides), folder, TOPICS), folder)


def _built_in_path(source: str) -> Path | None:
    if source in LESSONS:
        return lesson_path(source)
    return examples_path(source) if source in TOPICS else None


def _lesson(source: str) -> Lesson:
    """A file, a lesson that comes with emstep, or a topic's examples."""
    if built_in := _built_in_path(source):
        return read_lesson(built_in)
    path = user_path(source)
    is_bare_word = path.name == source and not path.suffix
    if is_bare_word and not os.path.isfile(source):  # noqa: PTH113  Path's own raises on a long name.
        raise unknown("topic or file", source, TOPICS)
    try:
        return read_lesson(path)
    except InputError as error:
        suffix = Path(source.lower().removesuffix(".gz")).suffix
        if suffix != ".toml":
            with suppress(InputError):
                data = file_import(path, "points", TOPICS)
                command = f"emstep run {data.topic.name} {data.key}_file={source}"
                error.cause += f". If this is data and not a lesson, write: {command}"
        raise


def _topic_scene(name: str, overrides: Sequence[str], number: int | None) -> Scene:
    """An example. With no number, other data or another model makes a new scene in its place."""
    topic, given = TOPICS[name], given_keys(overrides)
    table = shipped = example(_lesson(name), 1 if number is None else number, TOPICS).origin.example
    display_keys = {*DISPLAY_KEYS, *NOTATION_KEYS, *topic.scene_type.display_keys, "iterations"}
    corpus = dict(word.partition("=")[::2] for word in overrides).get("corpus", "")
    if number is None and corpus in PUBLISHED and corpus in CORPORA.get(name, ()):
        table = shipped = corpus_document(name, corpus, TOPICS).origin.example
    elif number is None and not given <= display_keys - content_keys(topic):
        data_keys = (content_keys(topic) | {"example_image"}) - QUERY_KEYS - {"machine"}
        borrowed = () if given & data_keys else topic.opening.borrowed_keys
        table = {key: shipped[key] for key in ("topic", *borrowed) if key in shipped}
    return relabelled(check_scene(overridden(table, overrides), Path(), TOPICS), topic, shipped)


def _finish(run: Run, with_bounds: bool) -> None:
    steps: Iterable[None] = run.steps()
    if sys.stderr.isatty():
        from tqdm import tqdm

        steps = tqdm(steps, unit=" iterations", delay=0.3, leave=False)
    for _ in steps:
        if len(run.iterations) > 1:
            if with_bounds:
                bound_entries(run, len(run.iterations) - 1)
            run.iterations[-2] = lightened(run.iterations[-2], run.scene.iterations)
