"""What every mixture's model does: count its components, weigh them, and notice idle or identical ones."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from core.algorithms.mixture import NEGLIGIBLE
from core.base.errors import InputError
from core.base.notice import Notice, listed
from core.base.rows import Array
from core.em.parameters import Parameters, Params
from core.em.scene import Scene


class MixtureParameters(Parameters):
    """The parameters of k components with weights. Each parameter's first axis is the component."""

    def keeping_fixed(self, new: Params, old: Params) -> Params:
        """Free weights divide what the fixed ones leave."""
        kept = super().keeping_fixed(new, old)
        if "weights" in new:
            kept["weights"] = new_weights(new["weights"], old["weights"], self.is_fixed["weights"])
        return kept

    def with_fixed_flags(self, shapes: Array) -> Array:
        """`shapes` (k, m) and what is fixed in each: a free component can leave a fixed twin."""
        return np.column_stack([shapes, *(mask for name, mask in self.is_fixed.items() if name != "weights")])


def component_count(scene: Scene, most: int) -> int:
    """k as given, else as the start implies, else 2."""
    implied = (len(value) for value in scene.start.values() if isinstance(value, list))
    k = next(implied, 2) if scene.k is None else scene.k
    if 1 <= k <= most:
        return k
    if scene.k is None:
        raise InputError(f"its lists have {k} entries, and k must be from 1 to {most}", where="start")
    raise InputError(f"must be from 1 to {most}, not {k}", where="k")


def new_weights(counts: Array, old: Array, is_fixed: Array) -> Array:
    """Free components divide what the fixed ones leave, in proportion to their expected counts."""
    total = counts[~is_fixed].sum()
    if total <= NEGLIGIBLE:
        return old
    return np.where(is_fixed, old, counts / total * max(0, 1 - old[is_fixed].sum()))


def with_weight(weights: Array, component: int, value: float) -> Array:
    """One weight set, and the others rescaled to make room."""
    others = np.delete(weights, component)
    if not len(others):
        return weights
    others = others / others.sum() if others.sum() else np.full(len(others), 1 / len(others))
    return np.insert(others * (1 - value), component, value)


def validate_weights(params: Params, name: str = "weights") -> tuple[Params, list[Notice]]:
    """The parameter of this name must sum to 1. A near miss is mended."""
    weights, total = params[name], params[name].sum()
    if (weights < 0).any():
        raise InputError("a probability cannot be negative", where=name)
    if abs(total - 1) > 0.02 + 1e-12:
        raise InputError(f"they sum to {total:g}, and must sum to 1", where=name)
    if abs(total - 1) > 1e-12:
        notice = Notice("normalised", f"The weights summed to {total:.12g}; now they sum to 1.")
        return params | {name: weights / total}, [notice]
    return params, []


def identical_notices(shapes: Array, noun: str, outcome: str = "EM cannot part them") -> list[Notice]:
    """`shapes` (k, m) describes each component in numbers of about size 1."""
    distances = np.abs(shapes[:, None] - shapes).max(axis=2)
    if (distances < 1e-6).sum() == len(shapes):
        return []
    a, b = next(pair for pair in combinations(range(len(shapes)), 2) if distances[pair] < 1e-6)
    return [Notice("identical", f"{noun.title()}s {a + 1} and {b + 1} are the same, so {outcome}.")]


def idle_notices(
    sums: Mapping[str, Array], kind: str, noun: str, row_noun: str, relation: str = "responsible for"
) -> list[Notice]:
    idle = np.flatnonzero(sums["counts"] <= NEGLIGIBLE) + 1
    if not len(idle):
        return []
    subject, pronoun = f"{noun} {idle[0]} is", "it"
    if len(idle) > 1:
        subject, pronoun = f"{noun}s {listed(idle)} are", "they"
    message = f"{subject.capitalize()} {relation} no {row_noun}, so {pronoun} cannot be refitted."
    return [Notice(kind, message)]
