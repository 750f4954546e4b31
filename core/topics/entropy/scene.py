"""What a lesson can say about a die, and what it may not."""

import numpy as np

from core.base.errors import InputError
from core.base.rows import Array
from core.em.parameters import MAX_MAGNITUDE
from core.em.scene import Scene

MAX_FACES = 1_000


class EntropyScene(Scene, frozen=True, kw_only=True, omit_defaults=True):
    """The faces of a die, and perhaps the mean that it must have."""

    faces: tuple[float, ...] = ()
    mean: float | None = None

    unused_keys = ("data", "data_file", "k", "fixed", "restarts", "seed")


def written(value: float) -> str:
    """The number with every digit that it has, and no more."""
    return repr(float(value) + 0).removesuffix(".0")


def validate_faces(faces: Array) -> None:
    if not 1 <= len(faces) <= MAX_FACES:
        raise InputError(f"give 1 to {MAX_FACES:,} numbers, such as [1, 2, 3, 4, 5, 6]", where="faces")
    if not (np.abs(faces) <= MAX_MAGNITUDE).all():
        raise InputError(f"numbers must be finite, and no larger than {MAX_MAGNITUDE:g}", where="faces")
    if (np.diff(np.unique(faces)) < 1 / MAX_MAGNITUDE).any():
        raise InputError(f"two faces must be equal, or {1 / MAX_MAGNITUDE:.0e} or more apart", where="faces")


def validate_mean(faces: Array, mean: float) -> None:
    if np.isnan(mean):
        raise InputError("this is not a number", where="mean")
    if not faces.min() <= mean <= faces.max():
        side = "above the largest" if mean > faces.max() else "below the smallest"
        end = np.clip(mean, faces.min(), faces.max())
        cause = f"{written(mean)} is out of reach: no mean can lie {side} face, {written(end)}"
        raise InputError(cause, where="mean")
