"""What a lesson leaves out of the tables that were opened or pasted: they may hold names and marks."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import structs

from core.scene import Scene
from core.topics import topic_named


def only_columns_in_use(scene: Scene, held: Mapping[str, Any] | None = None) -> Scene:
    """It gives the same numbers. A table that was typed stays whole, as does one that a lesson has `held`."""
    pins = {name: only_columns_in_use(pin, held) for name, pin in scene.pins.items()}
    if not scene.imported:
        return structs.replace(scene, pins=pins)
    texts = {key: text for key, text in (held or {}).items() if isinstance(text, str)}
    whole = {key: text for key, text in texts.items() if text == getattr(scene, key, None)}
    return structs.replace(topic_named(scene.topic).in_use(scene), **whole, pins=pins, imported=False)


def with_tables_cut(scene: Scene, keys: Iterable[str], cut: Callable[[str], str]) -> Scene:
    return structs.replace(scene, **{key: cut(text) for key in keys if (text := getattr(scene, key))})


def as_read(scene: Scene) -> Scene:
    """With its data written out from what was read of it, which is all that the numbers depend on."""
    topic = topic_named(scene.topic)
    if not (text := getattr(scene, topic.data_key)):
        return scene
    return structs.replace(scene, **{topic.data_key: topic.write(topic.read(text, scene))})
