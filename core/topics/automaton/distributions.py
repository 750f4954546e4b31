"""A machine's parameters as rows that each sum to 1, and the M-step on such rows."""

from collections.abc import Mapping

import numpy as np

from core.engines.mixture import NEGLIGIBLE
from core.errors import InputError
from core.model import Params, Shapes
from core.rows import Array

# A dying probability can stick for ever among the denormals below this, which some processors are slow at.
LEAST = np.finfo(float).smallest_normal


def as_rows(tables: Mapping[str, Array]) -> dict[str, Array]:
    """A state's stop is one of its transitions. Counts and masks are laid out in the same way."""
    if "arcs" in tables:
        return {"arcs": tables["arcs"].reshape(len(tables["arcs"]), -1)}
    leaving = np.column_stack([tables[name] for name in ("transitions", "final") if name in tables])
    return {"initial": tables["initial"][None], "transitions": leaving, "emissions": tables["emissions"]}


def from_rows(rows: Mapping[str, Array], shapes: Shapes) -> Params:
    tables = dict(rows)
    if "final" in shapes:
        tables["transitions"], tables["final"] = rows["transitions"][:, :-1], rows["transitions"][:, -1]
    return {name: np.ascontiguousarray(tables[name]).reshape(shape) for name, shape in shapes.items()}


def proportional(counts: Array, old: Array, held: Array) -> Array:
    """In each row, the free entries divide what the held ones leave. A row without counts stays as it is."""
    total = (counts * ~held).sum(axis=1, keepdims=True)
    # Not 1 less the held ones, which would round a rare arc's room to nothing.
    room = np.where(held.any(axis=1), (old * ~held).sum(axis=1), 1)[:, None]
    counted = total > NEGLIGIBLE
    shares = counts * ~held / np.where(counted, total, 1) * room
    shares[shares < LEAST] = 0
    return np.where(held | ~counted, old, shares)


def with_chance(chances: Array, held: Array, place: int, value: float) -> Array:
    """One entry of a distribution set, and its free siblings rescaled to make room."""
    if not 0 <= value <= 1:
        raise InputError("a probability must be from 0 to 1")
    others = np.arange(len(chances)) != place
    if not others.any():
        if value != 1:
            raise InputError("this is the only choice here, so its probability is 1: add another first")
        return np.ones(1)
    free = others & ~held if (others & ~held).any() else others  # If all are fixed, they must give way.
    room = 1 - chances[others & ~free].sum()
    if value > room + 1e-12:
        raise InputError(f"the fixed probabilities beside it leave only {max(0, room):.4g}")
    weights = chances * free if chances[free].any() else free.astype(float)
    changed = np.where(free, weights / weights.sum() * max(0, room - value), chances)
    changed[place] = value
    return changed
