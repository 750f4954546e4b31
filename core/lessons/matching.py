"""Telling whether a lesson file still has a scene as it was, and where."""

from collections.abc import Mapping
from typing import Any

from core.em.scene import LECTURE
from core.lessons.inheritance import Table, written_under


def same(written: Any, value: Any) -> bool:
    """Exact equality, true of NaNs and false of `true` and 1, except that a written 1 will do for 1.0."""
    if isinstance(written, dict) and isinstance(value, dict):
        return written.keys() == value.keys() and all(same(written[key], value[key]) for key in value)
    if isinstance(written, list) and isinstance(value, list):
        return len(written) == len(value) and all(map(same, written, value))
    return repr(value) in (repr(written), f"{written!r}.0")


def nearest_equal(scenes: Mapping[int, Table], index: int, wanted: Table) -> int | None:
    """The place of `wanted` nearest to `index`, where it was. `scenes` are by their places."""
    wanted = written_under(LECTURE, wanted)
    places = sorted(scenes, key=lambda place: abs(place - index))
    return next((place for place in places if same(written_under(LECTURE, scenes[place]), wanted)), None)
