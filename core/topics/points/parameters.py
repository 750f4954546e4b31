"""How a lesson writes, fixes and reports the parameters of the three models of points."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from core.base.errors import InputError
from core.base.rows import Array, Rows
from core.em.mixture import MixtureParameters
from core.em.parameters import Params, Shapes
from core.topics.points.geometry import angles, slope_and_intercept
from core.topics.points.image import image_of
from core.topics.points.scene import MAX_COORDINATE

NAMES = ("weights", "means", "covariances", "lines", "sigmas")  # in any of the models
MOST_TYPED = 9  # numbers of one component on a line of the drawer


def axis_letters(rows: Rows) -> Sequence[str]:
    """x, y and z, or an image's R, G and B; more columns are numbered."""
    d = rows.values.shape[1]
    if image_of(rows):
        return "RGB"
    return "xyz"[:d] if d <= 3 else [str(axis + 1) for axis in range(d)]


def _entries(shapes: Shapes, letters: Sequence[str]) -> dict[str, tuple[str, ...]]:
    if "lines" in shapes:
        return {"lines": ("x₁", "y₁", "x₂", "y₂")}
    pairs = ("".join(sorted(pair, key=letters.index)) for pair in product(letters, repeat=2))
    entries = {"means": tuple(letters), "covariances": tuple(pairs)}
    return {name: names for name, names in entries.items() if len(names) <= MOST_TYPED}


class PointsParameters(MixtureParameters):
    """The parameters of one model. Another's are passed over, so that one scene serves all three."""

    def __init__(self, shapes: Shapes, fixed: Sequence[str], letters: Sequence[str] = "xy") -> None:
        super().__init__(shapes, fixed, _entries(shapes, letters))

    def parse(self, given: Mapping[str, Any]) -> Params:
        others = set(NAMES) - set(self.shapes)
        params = super().parse({name: value for name, value in given.items() if name not in others})
        for name in {"means", "lines", "sigmas"} & params.keys():
            if np.abs(params[name]).max() > 100 * MAX_COORDINATE:
                raise InputError(f"numbers must be no larger than {MAX_COORDINATE:g}", where=name)
        return params


class TiedParameters(PointsParameters):
    """The parameters of Gaussians whose covariances are one matrix, so that to fix one is to fix all."""

    @cached_property
    def is_fixed(self) -> dict[str, Array]:
        masks = super().is_fixed
        masks["covariances"][:] = masks["covariances"].any()
        return masks


class LineParameters(PointsParameters):
    """A line is written as two points on it. Its angle, slope and intercept are reported too."""

    def report(self, params: Params) -> dict[str, Any]:
        coefficients = [slope_and_intercept(line) or (None, None) for line in params["lines"]]
        return super().report(params) | {
            "angles": angles(params["lines"]).tolist(),
            "slopes": [slope for slope, _ in coefficients],
            "intercepts": [intercept for _, intercept in coefficients],
        }
