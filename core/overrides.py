"""KEY=VALUE words from the command line, laid over a scene's table."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import structs

from core.errors import InputError
from core.lesson import Table, parse_toml
from core.scene import Scene, is_path_key
from core.topics import TOPICS, topic_named

LIST_KEYS = ("columns", "fixed")


def overridden(table: Table, words: Sequence[str]) -> Table:
    table, topic = dict(table), str(table.get("topic", "")).strip().lower()
    fields = structs.fields(topic_named(topic).scene_type if topic in TOPICS else Scene)
    text_keys = [field.name for field in fields if field.type in (str, str | None)]
    for word in words:
        key, equals, text = word.partition("=")
        if not equals:
            raise InputError(f"expected KEY=VALUE, not {word!r}")
        if not is_path_key(key) and re.search("[\ud800-\udfff]", text):
            raise InputError("this is not text in the terminal's encoding", where=key)
        outer, dot, inner = key.partition(".")
        if dot:
            old = table.get(outer)
            table[outer] = {**(old if isinstance(old, dict) else {}), inner: _value(inner, text)}
        elif is_path_key(key):
            table.pop(key.removesuffix("_file"), None)
            table[key] = str(Path(text).absolute())
        else:
            table.pop(f"{key}_file", None)
            table[key] = text if key in text_keys else _value(key, text)
    return table


def _value(key: str, text: str) -> Any:
    """TOML, or else a bare word. A shell eats the quotes of ["a", "b"], so lists of bare words pass too."""
    try:
        return parse_toml(f"value = {text}")["value"]
    except InputError:
        if key in LIST_KEYS:
            return [_value("", word.strip()) for word in text.strip("[]").split(",") if word.strip()]
        return text
