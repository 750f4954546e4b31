"""What a drag does to a scene of entropy."""

from collections.abc import Sequence

import numpy as np
from msgspec import structs

from core.em import editing
from core.em.position import Position
from core.em.probabilities import with_chance
from core.em.run import Run
from core.em.scene import Scene
from core.topics.entropy.scene import EntropyScene


def with_probability(run: Run, position: Position, i: int, value: float) -> Scene:
    """The others are rescaled to make room."""
    p = run.state(position).params["probabilities"]
    changed = with_chance(p, np.zeros(len(p), bool), i, value)
    return editing.edited(run, position, set={"probabilities": changed.tolist()})


def with_mean(scene: Scene, mean: float | None) -> Scene:
    """Another mean is another problem, so its run begins anew."""
    return structs.replace(scene, mean=mean, edit=[], iterations=None)


def with_faces(run: Run, faces: Sequence[float]) -> Scene:
    scene = run.scene_as(EntropyScene)
    start = scene.start if np.shape(faces) == np.shape(scene.faces) else {}
    return structs.replace(scene, faces=tuple(faces), start=start, edit=[], iterations=None)
