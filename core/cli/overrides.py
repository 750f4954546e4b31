"""KEY=VALUE words from the command line, laid over a scene's table."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import structs

from core.base.errors import InputError
from core.em.scene import TRUTH_KEYS, Scene, is_path_key
from core.files.paths import user_path
from core.lessons.lesson import Table, parse_toml
from core.registry import TOPICS

LIST_KEYS = ("columns", "fixed", "languages", "names", "parts")
_NUMBER = re.compile(r"[-+]?\d[\d.eE+-]*")


def given_keys(words: Sequence[str]) -> set[str]:
    """The words' keys, each without its `_file` and without what follows a dot."""
    return {re.split(r"_file|[.=]", word)[0] for word in words}


def overridden(table: Table, words: Sequence[str]) -> Table:
    topic = str(table.get("topic", "")).strip().lower()
    scene_type = TOPICS[topic].scene_type if topic in TOPICS else Scene
    table = _without_outdated(table, given_keys(words), scene_type)
    text_keys = [field.name for field in structs.fields(scene_type) if field.type in (str, str | None)]
    for word in words:
        key, equals, text = word.partition("=")
        if not equals:
            raise InputError(f"expected KEY=VALUE, not {word!r}")
        if not is_path_key(key) and re.search("[\ud800-\udfff]", text):
            raise InputError("this is not text in the terminal's encoding", where=key)
        outer, dot, inner = key.partition(".")
        if outer == "layout" and dot:
            table[outer] = _with_nested(table.get(outer), inner.split(".", 2), _layout_value(inner, text))
        elif dot:
            old = table.get(outer)
            table[outer] = {**(old if isinstance(old, dict) else {}), inner: _value(inner, text)}
        elif is_path_key(key):
            table.pop(key.removesuffix("_file"), None)
            table[key] = str(user_path(text).absolute())
        else:
            table.pop(f"{key}_file", None)
            table[key] = text if key in text_keys else _value(key, text)
    return table


def _without_outdated(table: Table, given: set[str], scene_type: type[Scene]) -> Table:
    """A truth and a layout go with their data. A corpus and training texts take each other's place."""
    outdated = set(TRUTH_KEYS if "data" in given else ())
    if "corpus" in given:
        outdated |= {"corpus", *scene_type.training_keys}
    elif given.intersection(scene_type.training_keys):
        outdated.add("corpus")
    table = {key: value for key, value in table.items() if key.removesuffix("_file") not in outdated}
    if isinstance(layouts := table.get("layout"), dict):
        table["layout"] = {key: layout for key, layout in layouts.items() if key not in given}
    return table


def _with_nested(table: object, keys: list[str], value: object) -> Table:
    old = table if isinstance(table, dict) else {}
    return old | {keys[0]: _with_nested(old.get(keys[0]), keys[1:], value) if keys[1:] else value}


def _layout_value(path: str, text: str) -> Any:
    """Takes a path such as `data.separator`. A separator or a sheet's name stands as it is typed."""
    _, _, key = path.partition(".")
    if key.startswith("roles."):
        return _value("columns", text)
    return _value(key, text) if key in ("", "header", "first_row", "guess", "roles") else text


def _value(key: str, text: str) -> Any:
    """TOML, or else a bare word. Shells eat quotes and zsh takes brackets, so a list may lack both."""
    try:
        return parse_toml(f"value = {text}")["value"]
    except InputError:
        items = [word.strip() for word in text.strip("[]").split(",") if word.strip()]
        if key in LIST_KEYS or ("," in text and all(map(_NUMBER.fullmatch, items))):
            return items if key == "names" else [_value("", item) for item in items]
        return text
