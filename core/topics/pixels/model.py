"""A mixture of Bernoullis, for the EM loop: its start, its E-step and M-step, and what it notices."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from core.base.caching import cached_on_first
from core.base.notice import Notice
from core.base.rows import Array, Rows
from core.em.mixture import (
    MixtureParameters,
    component_count,
    identical_notices,
    idle_notices,
    validate_weights,
)
from core.em.model import Expectation, Fault, Learner, State, Sums
from core.em.parameters import Params
from core.em.probabilities import check_probabilities, weighted_logs
from core.em.truth import Truth, truth_of
from core.topics.pixels.algorithm import NEVER, e_step, log_joint, m_step
from core.topics.pixels.pictures import as_array, shape_of
from core.topics.pixels.scene import MAX_TEMPLATES, PixelsScene

BLOCK = 200_000  # pixels that are taken at once, so that they stay in the processor's cache


class Templates(Learner):
    """k templates. A picture picks j with chance weights[j], and has pixel d on with chance pixels[j, d]."""

    parameters: MixtureParameters
    start_follows_rows = False

    def __init__(self, scene: PixelsScene, rows: Rows, fixed: Sequence[str]) -> None:
        self.k, self.size = component_count(scene, MAX_TEMPLATES), rows.width
        self.shape = shape_of(self.size, scene.width)
        shapes = {"weights": (self.k,), "pixels": (self.k, self.size)}
        super().__init__(rows, MixtureParameters(shapes, fixed))

    @cached_property
    def x(self) -> Array:
        """(n, d), a byte for each pixel."""
        return as_array(self.rows.values, self.size)

    @cached_property
    def truth(self) -> Truth:
        return truth_of(row[self.size + 1 :] for row in self.rows.values.tolist())

    @cached_on_first(1)
    def label_averages(self, count: int) -> Array:
        """The average picture of each of the first `count` labels."""
        return np.array([self.x[self.truth.codes == code].mean(axis=0) for code in range(count)])

    @cached_property
    def pixels_by_variance(self) -> Array:
        """Every pixel, from those that are on in half the pictures to those that never change."""
        return np.argsort(np.abs(self.x.sum(axis=0) - len(self.x) / 2), kind="stable")

    @property
    def is_one_block(self) -> bool:
        return self.x.size <= BLOCK

    def _blocks(self) -> Iterator[Array]:
        length = BLOCK // self.size
        return (self.x[at : at + length].astype(float) for at in range(0, max(1, len(self.x)), length))

    def default_start(self, random: np.random.Generator) -> Params:
        """As in Bishop's figure 9.10, each pixel is drawn from 0.25 to 0.75."""
        pixels = random.uniform(0.25, 0.75, (self.k, self.size))
        return {"weights": np.full(self.k, 1 / self.k), "pixels": np.round(pixels, 2)}

    def validate(self, params: Params) -> tuple[Params, list[Notice]]:
        check_probabilities(params, "pixels")
        return validate_weights(params)

    def expect(self, params: Params) -> Expectation:
        """Expected counts add up, so the textbook's function serves large data too, a block at a time."""
        found = [e_step(x, params["weights"], params["pixels"]) for x in self._blocks()]
        counts, seen_on, seen_off, log_likelihood = (
            np.sum(parts, axis=0) for parts in zip(*found, strict=True)
        )
        sums = {"counts": counts, "on": seen_on, "off": seen_off}
        if log_likelihood <= NEVER:
            return Expectation(-np.inf, sums, self._impossible(params))
        return Expectation(float(log_likelihood), sums)

    def _impossible(self, params: Params) -> Fault:
        index = int((self._log_joint(params).max(axis=0) <= NEVER).argmax())
        cause = f"picture {self.rows.ids[index]} is impossible: each template has a 0 or 1 that rules it out"
        line = int(self.rows.lines[index])
        return Fault("impossible", cause, self.rows.source if line else "", line or None)

    def _log_joint(self, params: Params) -> Array:
        return np.hstack([log_joint(x, params["weights"], params["pixels"]) for x in self._blocks()])

    @cached_on_first(3)
    def log_joint_at(self, state: State) -> Array:
        """(k, n). Kept for the steps on either side of the one on show."""
        return self._log_joint(state.params)

    def maximize(self, sums: Sums, old: Params) -> Params:
        if not len(self.rows):
            return old
        weights, pixels = m_step(sums["counts"], sums["on"], sums["off"], old["pixels"])
        return self.parameters.keeping_fixed({"weights": weights, "pixels": pixels}, old)

    def expected_log_joint(self, sums: Sums, params: Params) -> float:
        on = weighted_logs(sums["on"], params["pixels"])
        off = weighted_logs(sums["off"], 1 - params["pixels"])
        return float(weighted_logs(sums["counts"], params["weights"]).sum() + on.sum() + off.sum())

    def notices(self, params: Params, sums: Sums) -> list[Notice]:
        if not len(self.rows):
            return [Notice("no-data", "There are no pictures yet: draw one, or simulate some.")]
        return [
            *identical_notices(self.parameters.with_fixed_flags(params["pixels"]), "template"),
            *idle_notices(sums, "unused", "template", "picture"),
        ]

    def warm_up(self) -> None:
        _ = self.truth, self.pixels_by_variance

    def warm_up_for(self, start: State) -> None:
        self.log_joint_at(start)
