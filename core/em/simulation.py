"""What the simulators of Coins, Pixels and Liars share."""

from typing import Annotated, Any

from msgspec import Meta, structs

from core.em.scene import Scene

Probability = Annotated[float, Meta(ge=0, le=1)]


def with_simulated_data(scene: Scene, data: str, **keys: Any) -> Scene:
    """The scene on new data, without the file, layout and edits of the old."""
    return structs.replace(scene, data=data, data_file=None, layout={}, imported=False, edit=[], **keys)
