"""Save a scene into a lesson file, leaving the rest as its author wrote it.

The file is cut into statements, and only those whose values change are touched. tomlkit spells keys and
scalars, but its document model is not used: it files a comment under the table before it, so dropping or
extending that table would delete or strand the comment that introduces the next scene.
"""

import gzip
import json
import re
import textwrap
import tomllib
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

import tomlkit

from core.atomic import write_atomically
from core.errors import InputError, within
from core.formats.text import read_text

FORMAT = 1
WIDTH = 88  # A longer list or table is spread over several lines.

Table = dict[str, Any]
Address = tuple[str | int, ...]  # Such as ("scene", 0, "edit", 2, "after").


def save_scene(path: Path, table: dict[str, Any], replacing: tuple[int, dict[str, Any]] | None = None) -> int:
    """Add a scene to the lesson at `path`, which need not exist, and return its index.

    `replacing` is the index and table of a scene as it was read. That scene is replaced, wherever it now
    is. If it has been changed or deleted since, the new one is appended instead.
    """
    with within(str(path)):
        text = _existing_text(path)
        lesson = _parse_lesson(text)
        old = lesson.get("scene", [])
        index = _find(old, *replacing) if replacing else len(old)
        new = [*old[:index], table, *old[index + 1 :]]
        content = checked(_rewrite(text, old, new, index), lesson | {"scene": new})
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


def _parse_lesson(text: str) -> Table:
    try:
        lesson = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid TOML, so it was left as it is: {error}") from error
    version = lesson.get("format", FORMAT if lesson.get("scene") else None)
    if type(version) is int and version > FORMAT:
        raise InputError(f"format {version} needs a newer emstep, so the file was left as it is")
    if not (_same(version, FORMAT) and _are_tables(lesson.get("scene", []))):
        raise InputError("not a lesson, so it was left as it is")
    return lesson


def _find(scenes: list[Table], index: int, wanted: Table) -> int:
    """The place of `wanted` nearest to where it was, or else the place after the last scene."""
    places = [place for place, scene in enumerate(scenes) if _same(scene, wanted)]
    return min(places, key=lambda place: abs(place - index), default=len(scenes))


def checked(text: str, intended: Table) -> bytes:
    try:
        if _same(tomllib.loads(text), intended):
            return text.encode()
    except UnicodeEncodeError as error:
        raise InputError("cannot be saved: the scene holds text that is not valid Unicode") from error
    except tomllib.TOMLDecodeError:
        pass
    raise InputError("cannot be saved: the scene would not read back as it is")


def _same(written: Any, value: Any) -> bool:
    """Exact equality, true of NaNs and false of `true` and 1, except that a written 1 will do for 1.0."""
    if isinstance(written, dict) and isinstance(value, dict):
        return written.keys() == value.keys() and all(_same(written[key], value[key]) for key in value)
    if isinstance(written, list) and isinstance(value, list):
        return len(written) == len(value) and all(map(_same, written, value))
    return repr(value) in (repr(written), f"{written!r}.0")


def _are_tables(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


# Spelling new text.


def _spell(value: Any) -> str:
    if isinstance(value, dict):
        return _braces([f"{_key(key)} = {_spell(item)}" for key, item in value.items()])
    if isinstance(value, list):
        return _brackets([_spell(item) for item in value])
    if isinstance(value, str) and "\n" in value:
        # The blank stops tomlkit doubling a leading newline. It leaves \r\n bare, which reads as \n.
        body = tomlkit.string(f" {value}", multiline=True).as_string().removeprefix('""" ')
        return '"""\n' + body.replace("\r", r"\r")
    return str(tomlkit.item(value).as_string())


def _key(*keys: str | int) -> str:
    return ".".join(tomlkit.key(str(key)).as_string() for key in keys)


def _fits(text: str) -> bool:
    return len(text) <= WIDTH and "\n" not in text


def _braces(pairs: list[str]) -> str:
    return f"{{ {', '.join(pairs)} }}" if pairs else "{}"


def _brackets(items: list[str]) -> str:
    line = ", ".join(items)
    if _fits(line):
        return f"[{line}]"
    if not any(item[0] in "[{\"'" or " " in item for item in items):
        items = [numbers.rstrip(",") for numbers in textwrap.wrap(line, WIDTH, break_on_hyphens=False)]
    return f"[\n{_rows(items)}]"


def _rows(items: list[str]) -> str:
    return "".join(f"  {item},\n" for item in items)


def _pairs(keys: Address, value: Any) -> list[str]:
    """`key = value`; or dotted keys, one under the other, for a table too long for a line."""
    text = _spell(value)
    if isinstance(value, dict) and not _fits(text):
        return [pair for key, item in value.items() for pair in _pairs((*keys, key), item)]
    return [f"{_key(*keys)} = {text}"]


def _section(header: str, table: Table) -> list[str]:
    pairs = [pair for key, value in table.items() for pair in _pairs((key,), value)]
    return ["", f"[[{header}]]", *pairs]


def _edit_sections(edits: list[Table]) -> list[str]:
    return [line for edit in edits for line in _section("scene.edit", edit)]


def _without_edits(scene: Table) -> tuple[Table, list[Table]]:
    """The scene's keys, and the edits to be written after them as [[scene.edit]] tables."""
    if scene.get("edit") and _are_tables(scene["edit"]):
        return {key: value for key, value in scene.items() if key != "edit"}, scene["edit"]
    return scene, []


# Cutting up old text, which is known to be valid TOML.

TOKEN = re.compile(
    r'''"""(?:[^"\\]+|\\.|"(?!""))*"{3,5}|"(?:[^"\\]+|\\.)*"'''  # Basic strings,
    r"|'''.*?'{3,5}|'[^']*'"  # literal strings,
    r"|#[^\n]*|[^][{},=#\s\"']+|.",  # comments, words and single marks.
    re.DOTALL,
)


@dataclass
class Statement:
    """A header, a `key = value`, a comment or a blank line, and what is to become of it."""

    text: str
    table: Address = ()  # The table that it opens or stands in.
    address: Address = ()  # What it defines: nothing, if it is a comment or blank.
    new_text: str | None = None  # Empty to drop it.
    new_pairs: list[str] = field(default_factory=list)
    new_sections: list[str] = field(default_factory=list)

    def result(self) -> list[str]:
        kept = [self.text] if self.new_text is None else [self.new_text] if self.new_text else []
        return kept + self.new_pairs + self.new_sections


def _split(text: str, separator: str) -> list[str]:
    """Split at the separators outside strings, comments and brackets."""
    cuts, depth = [-1], 0
    for token in TOKEN.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth == 0 and token[0] == separator:
            cuts.append(token.start())
    return [text[start + 1 : end] for start, end in pairwise([*cuts, len(text)])]


def _trim(text: str) -> tuple[str, str, str]:
    """The blanks and comments at the start, what lies between, and those at the end."""
    solid = [token for token in TOKEN.finditer(text) if token[0][0] not in "# \t\n"]
    start, end = (solid[0].start(), solid[-1].end()) if solid else (0, 0)
    return text[:start], text[start:end], text[end:]


def _comments(text: str) -> list[str]:
    return [token for token in TOKEN.findall(text) if token[0] == "#"]


def _keys(dotted: str) -> Iterator[str]:
    nested = tomllib.loads(f"{dotted} = 0")
    while nested:
        [(key, nested)] = nested.items()
        yield key


def _statements(pieces: list[str]) -> Iterator[Statement]:
    table: Address = ()
    lengths: Counter[Address] = Counter()  # Of each array of tables so far.
    for text in pieces:
        code = _trim(text)[1]
        if code.startswith("["):
            *parents, name = _keys(code.strip("[]"))
            table = ()
            for key in parents:
                table += (key, lengths[*table, key] - 1) if lengths[*table, key] else (key,)
            table += (name,)
            if code.startswith("[["):
                lengths[table] += 1
                table += (lengths[table] - 1,)
            yield Statement(text, table, table)
        elif code:
            yield Statement(text, table, (*table, *_keys(_split(code, "=")[0])))
        else:
            yield Statement(text)


def _grouped(statements: list[Statement], depth: int) -> dict[Any, list[Statement]]:
    """By the part of their address at this depth."""
    groups = defaultdict(list)
    for statement in statements:
        if len(statement.address) > depth:
            groups[statement.address[depth]].append(statement)
    return dict(groups)


def _joined(statements: list[Statement]) -> str:
    """The new text. A comment that has lost its place gets a line where its statement began."""
    lines: list[str] = []
    for statement in statements:
        if statement.new_text is not None:
            lost = Counter(_comments(statement.text)) - Counter(_comments(statement.new_text))
            lines += lost.elements()
            if statement.address == statement.table and lines[-1:] == [""]:
                lines.pop()  # The blank line above a dropped header goes with it.
        lines += statement.result()
    return "\n".join(lines) + "\n"


# Changing old text.


def statements_of(text: str) -> list[Statement]:
    return list(_statements(_split(text.removesuffix("\n"), "\n")))


def with_keys(text: str, keys: Table) -> str:
    """Text without headers, made to define these keys."""
    statements = statements_of(text)
    pairs = [statement for statement in statements if statement.address]
    _change_table(pairs, (), tomllib.loads(text), keys, statements[-1])
    return _joined(statements)


def scene_text(text: str, table: Table) -> str:
    """The text of one [[scene]], or none, made to define this scene."""
    old = tomllib.loads(text).get("scene", [])
    return _rewrite(text, old, [table], 0).lstrip("\n")


def _rewrite(text: str, old: list[Table], new: list[Table], index: int) -> str:
    statements = statements_of(text)
    scenes = _grouped(statements, 0).get("scene", [])
    if scenes and scenes[0].address == ("scene",):  # Written inline, as `scene = [...]`.
        _change_pair(scenes[0], old, new)
    elif index < len(old):
        _change_scene(_grouped(scenes, 1)[index], old[index], new[index])
    else:
        keys, edits = _without_edits(new[index])
        lines = _section("scene", keys) + _edit_sections(edits)
        statements[-1].new_sections = lines if statements[-1].text else lines[1:]
    return _joined(statements)


def _change_scene(statements: list[Statement], old: Table, new: Table) -> None:
    address = statements[0].address
    last_pair = [statement for statement in statements if statement.table == address][-1]
    keys, edits = _without_edits(new)
    old_edits = _without_edits(old)[1]
    written = _grouped(statements, len(address)).get("edit", [])
    if old_edits and written[0].table == address:  # Edits written inline stay inline.
        keys = new
    elif old_edits and edits:
        _change_edits(written, old_edits, edits, last_pair)
        keys = keys | {"edit": old_edits}  # Done, so to be left alone below.
    else:
        statements[-1].new_sections += _edit_sections(edits)
    _change_table(statements, address, old, keys, last_pair)


def _change_edits(statements: list[Statement], old: list[Table], new: list[Table], last: Statement) -> None:
    groups = _grouped(statements, 3)
    for edit, origin in zip(new, _origins(old, new), strict=True):
        if origin is None:
            last.new_sections += _edit_sections([edit])
        else:
            group = groups.pop(origin)
            _change_table(group, group[0].address, old[origin], edit, group[0])
            last = group[-1]
    for group in groups.values():
        _drop(group)


def _change_table(statements: list[Statement], at: Address, old: Table, new: Table, last: Statement) -> None:
    """Make the statements that define `old` define `new`. Added keys follow its last key, or else `last`."""
    last = next((each for each in reversed(statements) if len(each.table) <= len(at)), last)
    missing = dict(new)
    for key, group in _grouped(statements, len(at)).items():
        first, address = group[0], (*at, key)
        if key in new and _same(old[key], new[key]):
            del missing[key]
        elif key in new and first.address == address != first.table:
            _change_pair(first, old[key], missing.pop(key))
        elif new.get(key) and isinstance(old[key], dict) and isinstance(new[key], dict):
            _change_table(group, address, old[key], missing.pop(key), last)
        else:
            _drop(group)
    for key, value in missing.items():
        last.new_pairs += _pairs((*at[len(last.table) :], key), value)


def _drop(statements: list[Statement]) -> None:
    for statement in statements:
        statement.new_text = ""


def _change_pair(statement: Statement, old: Any, new: Any) -> None:
    key, value = _split(statement.text, "=")
    statement.new_text = f"{key}={_changed(value, old, new)}"


def _changed(text: str, old: Any, new: Any) -> str:
    """The text of a value, with the blanks and comments around it, altered no more than `new` requires."""
    if _same(old, new):
        return text
    before, value, after = _trim(text)
    if old and isinstance(old, dict) and isinstance(new, dict):
        pairs = list(_statements(_items(value)))
        _change_table(pairs, (), old, new, pairs[-1])
        return before + _braces([pair for each in pairs for pair in each.result()]) + after
    if old and isinstance(old, list) and isinstance(new, list):
        return before + _changed_list(value, old, new) + after
    return before + _spell(new) + after


def _items(bracketed: str) -> list[str]:
    return [item for piece in _split(bracketed[1:-1], ",") if (item := _trim(piece)[1])]


def _changed_list(text: str, old: list[Any], new: list[Any]) -> str:
    pieces = _split(text[1:-1], ",")
    if len(old) == len(new):
        return f"[{','.join([*map(_changed, pieces, old, new), *pieces[len(old) :]])}]"
    if len(pieces) > len(old) and text.endswith("\n]") and _same(old, new[: len(old)]):
        return f"{text[:-1]}{_rows([_spell(item) for item in new[len(old) :]])}]"
    items = _items(text)
    return _brackets(
        [
            _spell(item) if origin is None else _changed(items[origin], old[origin], item)
            for item, origin in zip(new, _origins(old, new), strict=True)
        ]
    )


def _origins(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new item, the old one that it continues, in order. Unlike difflib, this takes linear time."""
    fingerprint = json.JSONEncoder(sort_keys=True, default=str).encode
    places: defaultdict[str, deque[int]] = defaultdict(deque)
    for place, item in enumerate(old):
        places[fingerprint(item)].append(place)
    equal = [(-1, -1)]
    for index, item in enumerate(new):
        candidates = places[fingerprint(item)]
        while candidates and candidates[0] <= equal[-1][1]:
            candidates.popleft()
        if candidates:
            equal.append((index, candidates[0]))
    origins = dict(equal)
    for (index, place), (next_index, next_place) in pairwise([*equal, (len(new), len(old))]):
        origins.update(zip(range(index, next_index), range(place, next_place), strict=False))
    return [origins.get(index) for index in range(len(new))]
