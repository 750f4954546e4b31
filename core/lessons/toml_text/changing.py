"""The least change that makes statements define other values."""

import json
import tomllib
from collections import defaultdict, deque
from itertools import pairwise
from typing import Any

from core.lessons.matching import same
from core.lessons.toml_text.spelling import braces, brackets, item_lines, pair_lines, spell
from core.lessons.toml_text.statements import (
    Address,
    Statement,
    Table,
    grouped,
    identified,
    joined,
    split,
    statements_of,
    trim,
)


def with_keys(text: str, keys: Table) -> str:
    """Text without headers, made to define these keys."""
    statements = statements_of(text)
    pairs = [statement for statement in statements if statement.address]
    change_table(pairs, (), tomllib.loads(text), keys, statements[-1])
    return joined(statements)


def change_table(statements: list[Statement], at: Address, old: Table, new: Table, last: Statement) -> None:
    """Make the statements that define `old` define `new`. Added keys follow its last key, or else `last`."""
    last = next((each for each in reversed(statements) if len(each.table) <= len(at)), last)
    missing = dict(new)
    for key, group in grouped(statements, len(at)).items():
        first, address = group[0], (*at, key)
        if key in new and same(old[key], new[key]):
            del missing[key]
        elif key in new and first.address == address != first.table:
            change_pair(first, old[key], missing.pop(key))
        elif new.get(key) and isinstance(old[key], dict) and isinstance(new[key], dict):
            change_table(group, address, old[key], missing.pop(key), last)
        else:
            drop(group)
    for key, value in missing.items():
        last.new_pairs += pair_lines((*at[len(last.table) :], key), value)


def drop(statements: list[Statement]) -> None:
    for statement in statements:
        statement.new_text = ""


def change_pair(statement: Statement, old: Any, new: Any) -> None:
    key, value = split(statement.text, "=")
    statement.new_text = f"{key}={_changed(value, old, new)}"


def _changed(text: str, old: Any, new: Any) -> str:
    """The text of a value, with the blanks and comments around it, altered no more than `new` requires."""
    if same(old, new):
        return text
    before, value, after = trim(text)
    if old and isinstance(old, dict) and isinstance(new, dict):
        pairs = list(identified(_items(value)))
        change_table(pairs, (), old, new, pairs[-1])
        return before + braces([pair for each in pairs for pair in each.result()]) + after
    if old and isinstance(old, list) and isinstance(new, list):
        return before + _changed_list(value, old, new) + after
    return before + spell(new) + after


def _items(bracketed: str) -> list[str]:
    return [item for piece in split(bracketed[1:-1], ",") if (item := trim(piece)[1])]


def _changed_list(text: str, old: list[Any], new: list[Any]) -> str:
    pieces = split(text[1:-1], ",")
    if len(old) == len(new):
        return f"[{','.join([*map(_changed, pieces, old, new), *pieces[len(old) :]])}]"
    if len(pieces) > len(old) and text.endswith("\n]") and same(old, new[: len(old)]):
        return f"{text[:-1]}{item_lines([spell(item) for item in new[len(old) :]])}]"
    items = _items(text)
    return brackets(
        [
            spell(item) if origin is None else _changed(items[origin], old[origin], item)
            for item, origin in zip(new, origins_of(old, new), strict=True)
        ]
    )


def origins_of(old: list[Any], new: list[Any]) -> list[int | None]:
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
