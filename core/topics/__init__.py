"""The registry of topics. Each is imported when it is first needed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from core.errors import unknown
from core.model import Model
from core.rows import Array, Rows
from core.scene import Row, Scene

if TYPE_CHECKING:
    from core.numbers import Numbers

TOPICS = ("coins", "points")


@dataclass(frozen=True)
class Topic:
    scene_type: type[Scene]
    row_noun: str
    read: Callable[[str, Any], Rows]  # the data's text, and the scene
    read_added: Callable[[str | Sequence[Row], Rows], Array]  # an edit's rows, and the data that they join
    write: Callable[[Rows], str]  # text that `read` gives the same values from
    model: Callable[[Any, Rows, Sequence[str]], Model]  # the scene, its present data, and what is fixed
    numbers: "Callable[[Any], type[Numbers]]"  # the scene
    display_keys: tuple[str, ...] = ()  # keys of its own on which the run does not depend
    reading_keys: tuple[str, ...] = ()  # keys of its own on which `read` depends
    suffixes: tuple[str, ...] = ()  # of the data files that are probably this topic's


def topic_named(name: str) -> Topic:
    if name not in TOPICS:
        raise unknown("topic", name, TOPICS)
    topic: Topic = import_module(f"core.topics.{name}").TOPIC
    return topic
