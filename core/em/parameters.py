"""A model's parameters as a lesson writes, edits, fixes and reports them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from core.base.errors import InputError, unknown, within
from core.base.rows import Array

Params = dict[str, Array]
Shapes = dict[str, tuple[int, ...]]

MAX_MAGNITUDE = 1e60


class Parameters:
    """Arrays by name, which a lesson writes as numbers or lists. A subclass may write them by name."""

    def __init__(
        self,
        shapes: Shapes | None = None,
        fixed: Sequence[str] = (),
        entries: Mapping[str, tuple[str, ...]] | None = None,
    ) -> None:
        """`entries` names the numbers in one row of a parameter. Those with one name are always equal."""
        self.shapes, self.fixed, self.entries = shapes or {}, list(fixed), entries or {}

    def parse(self, given: Mapping[str, Any]) -> Params:
        """Those that a lesson gives, checked for name and shape."""
        params = {}
        for name, value in given.items():
            if name not in self.shapes:
                raise unknown("parameter", name, self.shapes)
            with within(name):
                params[name] = _array(value, self.shapes[name])
        return params

    def start(self, given: Mapping[str, Any], drawn: Callable[[], Params]) -> Params:
        """The scene's `start`, with drawn values for what it leaves out."""
        params = self.parse(given)
        return params if len(params) == len(self.shapes) else drawn() | params

    def applied(self, params: Params, given: Mapping[str, Any]) -> Params:
        """After an edit's `set`."""
        return params | self.parse(given)

    def carried(self, params: Params, earlier: "Parameters") -> Params:
        """The values from before an edit of the rows, where the rows decide the shapes."""
        return params

    def report(self, params: Params) -> dict[str, Any]:
        """As `emstep run` prints them."""
        return {name: params[name].tolist() for name in self.shapes}

    def as_start(self, params: Params) -> dict[str, Any]:
        """The keys of a scene that begins with exactly these values."""
        return {"start": {name: values.tolist() for name, values in params.items()}}

    def as_drawn_start(self, params: Params) -> dict[str, Any]:
        """The same for a start that was drawn: only what the seed would not give again."""
        return self.as_start({name: params[name] for name, mask in self.is_fixed.items() if mask.any()})

    @cached_property
    def is_fixed(self) -> dict[str, Array]:
        """For each parameter, a mask of what the scene's `fixed` keeps EM from changing."""
        masks = {name: np.zeros(shape[:1], bool) for name, shape in self.shapes.items()}
        with within("fixed"):
            for entry in self.fixed:
                name, dot, key = entry.partition(".")
                if name not in masks:
                    raise unknown("parameter", name, masks)
                masks[name][self.place(name, key) if dot else ...] = True
        return masks

    def place(self, name: str, key: str) -> int:
        """Where, in a parameter, the entry `name.key` of `fixed` is."""
        if not self.shapes[name]:
            raise InputError(f"{name} is one number: write {name!r} alone")
        if key not in map(str, range(1, (k := self.shapes[name][0]) + 1)):
            raise InputError(f"{f'{name}.{key}'!r} must end in a number from 1 to {k}")
        return int(key) - 1

    def key(self, name: str, place: int) -> str:
        """The reverse of `place`."""
        return str(place + 1)

    def unless_fixed(self, name: str, new: Array, old: Params) -> Array:
        if self.is_fixed[name].any():
            new = np.array(new)
            new[self.is_fixed[name]] = old[name][self.is_fixed[name]]
        return new

    def keeping_fixed(self, new: Params, old: Params) -> Params:
        """The new values, but for those that are fixed."""
        return {name: self.unless_fixed(name, np.asarray(values), old) for name, values in new.items()}


def _array(value: Any, shape: tuple[int, ...]) -> Array:
    cells = np.array(value, dtype=object)
    if cells.shape != shape or not all(type(cell) in (int, float) for cell in cells.flat):
        if not shape:
            raise InputError("this must be one number")
        each = f"{' x '.join(map(str, shape[1:]))} numbers" if shape[1:] else "one number"
        raise InputError(f"k is {shape[0]}, so this must be a list of {shape[0]}, with {each} for each")
    if not all(abs(cell) <= MAX_MAGNITUDE for cell in cells.flat):
        raise InputError(f"numbers must be finite, and no larger than {MAX_MAGNITUDE:g}")
    return cells.astype(float)
