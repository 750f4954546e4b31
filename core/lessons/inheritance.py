"""A file says its notation once, at the top. In memory every scene has its own, and so can travel alone."""

from collections.abc import Mapping, Sequence
from typing import Any

from core.base.errors import unknown
from core.em.scene import LECTURE, NOTATIONS

Table = dict[str, Any]


def notation_of(table: Mapping[str, Any]) -> str:
    """The notation of a lesson or a scene."""
    return str(table.get("notation", LECTURE)).strip().lower()


def shared_notation(scenes: Sequence[Table], otherwise: str = LECTURE) -> str:
    found = set(map(notation_of, scenes))
    return found.pop() if len(found) == 1 and found <= set(NOTATIONS) else otherwise


def inherited(lesson: Table) -> list[Table]:
    """Its scenes, each with the lesson's notation unless it has its own."""
    if (notation := notation_of(lesson)) not in NOTATIONS:
        raise unknown("value", str(lesson["notation"]), NOTATIONS, where="notation")
    given = {} if notation == LECTURE else {"notation": notation}
    return [scene if "notation" in scene else scene | given for scene in lesson.get("scene", [])]


def written_under(notation: str, scene: Table) -> Table:
    """A scene as a lesson in this notation holds it: with the key only if it differs."""
    if notation_of(scene) != notation:
        return scene | {"notation": notation_of(scene)}
    return {key: value for key, value in scene.items() if key != "notation"}
