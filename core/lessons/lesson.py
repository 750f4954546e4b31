"""Lesson files: read them, check their scenes, and turn a scene back into a table."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec import structs

from core.base.errors import InputError, unknown, within
from core.em.corpora import check_corpus
from core.em.position import Position
from core.em.scene import DISPLAY_KEYS, PINS, Edit, Scene
from core.em.topic import Topics
from core.files.paths import BACKSLASHES, user_path
from core.files.text import read_text
from core.lessons.inheritance import inherited
from core.lessons.migration import FORMAT, migrated_lesson

MAX_NESTING = 12
MAX_CHARACTERS, MAX_VALUES = 50_000_000, 1_000_000
MAX_BITS = 128  # of a whole number; Python refuses even to print a vast one
EDIT_KEYS = frozenset(Edit.__struct_fields__)

Table = dict[str, Any]

_TEXT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"\.(?:[ \t]*+[\w-]*+[ \t]*+\.){{{MAX_NESTING}}}")  # A leading dot is found fast.


@dataclass(frozen=True)
class Lesson:
    """A lesson file as read. Scenes stay tables until opened, so one bad scene does not cost the others."""

    title: str
    tables: list[Table]
    folder: Path

    def table(self, number: int) -> Table:
        if not 1 <= number <= len(self.tables):
            raise InputError(f"there is no scene {number}: the scenes are numbered 1 to {len(self.tables)}")
        return self.tables[number - 1]

    def scene(self, number: int, topics: Topics) -> Scene:
        table = self.table(number)
        with within(f"scene {number}"):
            return check_scene(table, self.folder, topics)


def read_lesson(path: Path) -> Lesson:
    with within(str(path)):
        return parse_lesson(read_text(path), path.absolute().parent)


def parse_lesson(text: str, folder: Path) -> Lesson:
    document = migrated_lesson(parse_toml(text))
    version = document["format"]
    if type(version) is not int or version < 1:
        raise InputError(f"must be a whole number such as {FORMAT}, not {version!r}", where="format")
    if version > FORMAT:
        raise InputError(
            f"this lesson has format {version}, and this emstep reads format {FORMAT}: upgrade emstep"
        )
    tables = document.get("scene")
    if not isinstance(tables, list) or not tables or not all(isinstance(table, dict) for table in tables):
        raise InputError("a lesson needs at least one scene, which begins with the line [[scene]]")
    _refuse_unknown(document, ["format", "title", "notation", "scene"])
    return Lesson(str(document.get("title", "")), inherited(document), folder)


def parse_toml(text: str) -> Table:
    check_size(text)
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise _not_toml(str(error), text) from None
    level: list[tuple[str, Any]] = [("", document)]
    for _ in range(MAX_NESTING + 1):
        members = [member for key, group in level for member in _members(key, group)]
        for key, value in members:
            if isinstance(value, int) and value.bit_length() > MAX_BITS:
                raise InputError("this whole number is too large", where=key)
        level = [(key, value) for key, value in members if isinstance(value, dict | list)]
    if level:
        raise _too_deep()
    return document


def _too_deep() -> InputError:
    return InputError(f"lists and tables may be nested {MAX_NESTING} deep at most")


def check_size(text: str) -> None:
    """Refuse a text that tomllib would be slow on. A dotted key costs the square of its parts."""
    advice = "keep large data in a file of its own, named by data_file"
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"a lesson's limit is {MAX_CHARACTERS:,} characters: {advice}")
    bare = _TEXT.sub(lambda _: "", text)  # Unlike a plain "", a function lets other threads run.
    if bare.count(",") + bare.count("\n") > MAX_VALUES:
        raise InputError(f"a lesson's limit is {MAX_VALUES:,} values and lines, texts aside: {advice}")
    if _LONG_KEY.search(bare):
        raise _too_deep()


def _members(key: str, group: Table | list[Any]) -> Iterable[tuple[str, Any]]:
    """Each with its key, which for a list's members is the list's own."""
    return group.items() if isinstance(group, dict) else zip(repeat(key), group)


def _not_toml(message: str, text: str) -> InputError:
    if message.startswith("Exceeds the limit"):
        return InputError("a whole number is too large")
    place = re.search(r"\(at line (\d+), column (\d+)\)$", message)
    if not place:
        return InputError(f"not valid TOML: {message}")
    line, column = int(place[1]), int(place[2])
    cause = f"not valid TOML: {message[: place.start()]}(column {column})"
    # Word processors put in curly quotes and no-break spaces, which look like the plain ones.
    found = text.split("\n")[line - 1][column - 1 : column]
    if not found.isascii() and not found.isalnum():
        cause += f"; retype the {unicodedata.name(found, 'character').lower()} there in plain text"
    elif "\\" in text.split("\n")[line - 1]:
        cause += f"; {BACKSLASHES}"
    return InputError(cause, line=line)


def check_scene(table: Mapping[str, Any], folder: Path, topics: Topics) -> Scene:
    """A scene from its table. In a scene, paths are absolute, so they stay right wherever that goes."""
    if not isinstance(table.get("topic"), str):
        raise InputError('a scene needs a topic, such as topic = "coins"')
    if (topic := table["topic"].strip().lower()) not in topics:
        raise unknown("topic", topic, topics)
    scene_type = topics[topic].scene_type
    _refuse_unknown(table, [key for key in scene_type.__struct_fields__ if key not in scene_type.unused_keys])
    for number, edit in enumerate(table["edit"] if isinstance(table.get("edit"), list) else [], start=1):
        if isinstance(edit, dict) and not EDIT_KEYS.issuperset(edit):
            with within(f"edit {number}"):
                _refuse_unknown(edit, Edit.__struct_fields__)
    choices = {
        key: _choice(key, table[key], known) for key, known in _choices(scene_type).items() if key in table
    }
    try:
        scene = msgspec.convert({**table, **choices, "topic": topic}, scene_type)
    except msgspec.ValidationError as error:
        raise _in_plain_words(error) from None
    Position.parse(scene.step)
    try:
        Position.parse(scene.until or "start")
    except InputError as error:
        raise InputError(error.cause, where="until") from None
    for key in scene.files:
        if key not in scene.paths and getattr(scene, key) is not None:
            raise InputError(f"give {key} or {key}_file, not both")
    check_corpus(scene)
    scene.check_names()
    paths = {key: os.path.abspath(folder / user_path(path)) for key, path in scene.paths.items()}  # noqa: PTH100
    pins = {name: _check_pin(name, pin, table, folder, topics) for name, pin in scene.pins.items()}
    return structs.replace(scene, **paths, pins=pins)


def _check_pin(name: str, pin: object, table: Mapping[str, Any], folder: Path, topics: Topics) -> Scene:
    """A pin has the keys in which its run differs from the scene's, and under `unset` those that it lacks."""
    with within(f"pin {name}"):
        unset = pin.get("unset", []) if isinstance(pin, dict) else None
        if name not in PINS or not isinstance(pin, dict) or not isinstance(unset, list):
            raise InputError(f'write a pin as pins.A = {{ k = 3, unset = ["start"] }}, from A to {PINS[-1]}')
        others = [key.removesuffix("_file") if key.endswith("_file") else f"{key}_file" for key in pin]
        shared = {key: value for key, value in table.items() if key not in (*DISPLAY_KEYS, *unset, *others)}
        own = {key: value for key, value in pin.items() if key not in ("unset", "pins")}
        return check_scene(shared | own | {"topic": table["topic"]}, folder, topics)


def _pin_table(pin: Table, table: Table) -> Table:
    own = {key: value for key, value in pin.items() if key in DISPLAY_KEYS or value != table.get(key)}
    unset = [key for key in table if key not in (*DISPLAY_KEYS, *pin)]
    return own | {"unset": unset} if unset else own


def scene_table(scene: Scene, folder: Path | None = None, like: Mapping[str, Any] | None = None) -> Table:
    """A scene as a lesson in `folder` holds it. Keys that `like` spells out stay, even at their defaults."""
    table: Table = msgspec.json.decode(scene_json(scene))
    for key in like or ():
        if key not in (*table, "pins") and getattr(scene, key) not in (None, "", (), [], {}):
            table[key] = getattr(scene, key)
    for key, path in scene.paths.items():
        if folder and Path(path).anchor == folder.absolute().anchor:
            table[key] = Path(os.path.relpath(path, folder)).as_posix()
    table = _used(table, type(scene))
    if pins := {name: _pin_table(scene_table(pin, folder), table) for name, pin in scene.pins.items()}:
        table["pins"] = pins
    return table


def scene_json(scene: Scene) -> bytes:
    """The scene as JSON, without its pins."""
    return msgspec.json.encode(structs.replace(scene, pins={}), enc_hook=_as_plain)


def scene_from_json(content: bytes, topics: Topics) -> Scene:
    table = msgspec.json.decode(content)
    return check_scene(_used(table, topics[table["topic"]].scene_type), Path(), topics)


def _used(table: Table, scene_type: type[Scene]) -> Table:
    """Without the keys that mean nothing to the topic, which reading would refuse."""
    return {key: value for key, value in table.items() if key not in scene_type.unused_keys}


def _as_plain(value: Any) -> Any:
    """A number of numpy's that an edit has left in a scene must not keep it from being saved."""
    return value.tolist()


def _refuse_unknown(table: Mapping[str, Any], known: Sequence[str]) -> None:
    for key in table:
        if key not in known:
            raise unknown("key", key, known)


def _choices(scene_type: type[Scene]) -> dict[str, tuple[str, ...]]:
    return {f.name: get_args(f.type) for f in structs.fields(scene_type) if get_origin(f.type) is Literal}


def _choice(key: str, value: object, known: Sequence[str]) -> str:
    choice = str(value).strip().lower()
    if choice not in known:
        raise unknown("value", str(value), known, where=key)
    return choice


def _bound(match: re.Match[str]) -> str:
    return f"{match[1]}= {int(match[2]):,}" if match[2].isdecimal() else match[0]


def _in_plain_words(error: msgspec.ValidationError) -> InputError:
    cause, _, path = str(error).partition(" - at `$.")
    cause = re.sub(r"Object missing required field `(.*)`", r"the key '\1' is missing", cause)
    cause = re.sub(r"Object contains unknown field `(.*)`", r"unknown key '\1'", cause)
    words = {
        "int": "a whole number",
        "float": "a number",
        "str": "text",
        "bool": "true or false",
        "array": "a list",
        "object": "a table",
    }
    cause = re.sub(
        r"`([a-z |]+)`",
        lambda m: " or ".join(words.get(w, w) for w in m[1].split(" | ") if w != "null"),
        cause,
    )
    cause = re.sub(r"([<>])= (\S+)", _bound, cause)
    where = re.sub(r"\[(\d+)\]", lambda m: f" {int(m[1]) + 1}", path.rstrip("`")).replace(".", ", ")
    return InputError(cause[0].lower() + cause[1:], where=where)
