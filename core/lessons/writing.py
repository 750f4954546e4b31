"""Save a scene into a lesson file, leaving the rest as its author wrote it."""

import gzip
import tomllib
from pathlib import Path

from core.base.errors import InputError, within
from core.files.atomic import write_atomically
from core.files.text import read_text
from core.lessons.arranging import arranged, checked
from core.lessons.inheritance import inherited, notation_of, written_under
from core.lessons.lesson import Table
from core.lessons.matching import nearest_equal, same
from core.lessons.migration import FORMAT, is_old, migrated_lesson
from core.lessons.toml_text.scenes import are_tables, with_scene


def save_scene(path: Path, table: Table, replacing: tuple[int, Table] | None = None) -> int:
    """Add a scene to the lesson at `path`, which need not exist, and return its index.

    `replacing` is the index and table of a scene as it was read. That scene is replaced, wherever it now
    is. If it has been changed or deleted since, the new one is appended instead.
    """
    with within(str(path)):
        text = _existing_text(path)
        lesson, was_old = _parse_lesson(text)
        if was_old:
            scenes = list(enumerate(inherited(lesson)))
            text = arranged(text, str(lesson.get("title", "")), scenes).decode()
            lesson = tomllib.loads(text)
        old = lesson.get("scene", [])
        place = nearest_equal(dict(enumerate(inherited(lesson))), *replacing) if replacing else None
        index = len(old) if place is None else place
        new = [*old[:index], written_under(notation_of(lesson), table), *old[index + 1 :]]
        content = checked(with_scene(text, old, new, index), lesson | {"scene": new})
    write_lesson(path, content)
    return index


def write_lesson(path: Path, content: bytes) -> None:
    write_atomically(path, gzip.compress(content, mtime=0) if path.suffix.lower() == ".gz" else content)


def check_replaceable(path: Path) -> None:
    """Only a lesson may be saved over."""
    _parse_lesson(_existing_text(path))


def _existing_text(path: Path) -> str:
    try:
        text = read_text(path) if path.is_file() and path.stat().st_size else ""
    except OSError as error:
        raise InputError(f"cannot be saved: {error.strerror}") from error
    return text if text.strip() else f"format = {FORMAT}\n"


def _parse_lesson(text: str) -> tuple[Table, bool]:
    """The lesson, brought up to date; and whether its text is still of the old format."""
    try:
        lesson = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid TOML, so it was left as it is: {error}") from error
    was_old = is_old(lesson)
    lesson = migrated_lesson(lesson) if "format" in lesson or lesson.get("scene") else lesson
    version = lesson.get("format")
    if type(version) is int and version > FORMAT:
        raise InputError(f"format {version} needs a newer emstep, so the file was left as it is")
    if not (same(version, FORMAT) and are_tables(lesson.get("scene", []))):
        raise InputError("not a lesson, so it was left as it is")
    return lesson, was_old
