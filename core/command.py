"""From a file or a topic on the command line to its scene, and to the text that `emstep run` prints."""

import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from core.em import START, Run
from core.errors import InputError, unknown, within
from core.lesson import Lesson, check_scene, read_lesson
from core.overrides import overridden
from core.reading import read_rows
from core.report import as_text, lightened, report
from core.topics import TOPICS, topic_named
from core.work import Origin, Work
from resources import examples_path

ASKING_KEYS = {"input", "observation", "evidence"}  # They put a question to the data, and are not data.


def run_command(source: str, overrides: Sequence[str], number: int, as_json: bool) -> str:
    lesson = _topic_lesson(source, overrides) if source in TOPICS else _file_lesson(source)
    with within("" if source in TOPICS else source):
        table = lesson.table(number)
        with within(f"scene {number}" if len(lesson.tables) > 1 else ""):
            scene = check_scene(overridden(table, overrides), lesson.folder)
            run = Run(scene, read_rows(scene), compiling=True)
            if run.model(START).learns and not len(run.rows) and not any(edit.add for edit in scene.edit):
                cause = [
                    f"there are no {run.topic.row_noun}s",
                    *(notice.message for notice in run.rows.notices),
                ]
                raise InputError(". ".join(cause), where=run.rows.source)
            _finish(run)
            if run.fault:
                with within(
                    f"edit after {len(run.iterations) - 1}" if run.edited(len(run.iterations) - 1) else ""
                ):
                    raise run.fault.error()
            result = report(run, for_text=not as_json)
    return json.dumps(result, ensure_ascii=False, allow_nan=False) if as_json else as_text(result)


def named_work(source: str, overrides: Sequence[str], number: int) -> Work:
    """For a command that draws. A topic's name stands for its examples."""
    lesson = read_lesson(examples_path(source)) if source in TOPICS else _file_lesson(source)
    with within("" if source in TOPICS else source):
        table = lesson.table(number)
        with within(f"scene {number}" if len(lesson.tables) > 1 else ""):
            scene = check_scene(overridden(table, overrides), lesson.folder)
    return Work(scene, Origin(scene.topic.title(), scene))


def _file_lesson(source: str) -> Lesson:
    if source.isalpha() and not os.path.isfile(source):  # noqa: PTH113  Path's own raises on a long name.
        raise unknown("topic or file", source, TOPICS)
    try:
        return read_lesson(Path(source))
    except InputError as error:
        suffix = Path(source.lower().removesuffix(".gz")).suffix
        if error.line and suffix != ".toml":
            topic = next((name for name in TOPICS if suffix in topic_named(name).suffixes), "TOPIC")
            error.cause += f". If this is data and not a lesson, write: emstep run {topic} data_file={source}"
        raise


def _topic_lesson(topic: str, overrides: Sequence[str]) -> Lesson:
    """An empty scene, which borrows the first example's data if it is given none."""
    examples = read_lesson(examples_path(topic))
    known = topic_named(topic)
    keys, data_keys = (
        known.borrowed_keys,
        {*known.borrowed_keys, *known.sources, known.data_key} - ASKING_KEYS,
    )
    given = any(re.split(r"_file|[.=]", word)[0] in data_keys for word in overrides)
    borrowed = {key: value for key, value in examples.table(1).items() if key.removesuffix("_file") in keys}
    return Lesson("", [{"topic": topic, **({} if given else borrowed)}], examples.folder)


def _finish(run: Run) -> None:
    steps: Iterable[None] = run.steps()
    if sys.stderr.isatty():
        from tqdm import tqdm

        steps = tqdm(steps, unit=" iterations", delay=0.3, leave=False)
    for _ in steps:
        if len(run.iterations) > 1:
            run.iterations[-2] = lightened(run.iterations[-2], run.scene.iterations)
