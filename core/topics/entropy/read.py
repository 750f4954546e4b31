"""A die has no data: its rows are its faces."""

from collections.abc import Sequence

import numpy as np

from core.base.errors import InputError
from core.base.rows import Array, Rows, numbered
from core.em.scene import Row
from core.topics.entropy.scene import EntropyScene


def read_faces(_: str, scene: EntropyScene) -> Rows:
    return numbered(np.array(scene.faces, float))


def refuse_added(_: str | Sequence[Row], __: Rows) -> Array:
    raise InputError("an edit cannot add or replace a face: change `faces`")
