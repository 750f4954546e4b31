"""The search for the distribution of greatest entropy: its start, its two steps, and when it is done."""

import numpy as np

from core.base.errors import InputError
from core.base.notice import Notice
from core.base.rows import Array, Rows
from core.em.mixture import validate_weights
from core.em.model import Expectation, Learner, Sums
from core.em.parameters import Params
from core.topics.entropy.algorithm import check, entropy, newton_step, solve
from core.topics.entropy.parameters import Distribution
from core.topics.entropy.scene import EntropyScene, validate_faces, validate_mean


class Entropy(Learner):
    """A distribution and its multiplier μ, which are checked and adjusted in turn."""

    objective_name = "entropy"
    step_names = ("Check", "Adjust")

    def __init__(self, scene: EntropyScene, rows: Rows) -> None:
        super().__init__(rows, Distribution(len(rows)))
        self.k = len(rows)
        self.faces, self.mean = np.array(scene.faces, float), scene.mean
        validate_faces(self.faces)
        if len(rows) != len(self.faces):
            raise InputError("an edit cannot remove a face: change `faces`")
        self.offsets = np.zeros(self.k)  # x - m
        if self.mean is not None:
            validate_mean(self.faces, self.mean)
            self.offsets = self.faces - self.mean
            self.offsets[np.abs(self.offsets) < 1e-100] = 0
        # With faces on both sides of the mean, μ has to be sought. With one side bare, it is infinite.
        above, below = bool((self.offsets > 0).any()), bool((self.offsets < 0).any())
        self.needs_newton = above and below
        self.edge = int(above) - int(below)  # 1 if the mean is the smallest face, -1 if it is the largest

    def default_start(self, random: np.random.Generator) -> Params:
        return {"probabilities": np.full(self.k, 1 / self.k), "multiplier": np.zeros(1)}

    def validate(self, params: Params) -> tuple[Params, list[Notice]]:
        return validate_weights(params, "probabilities")

    def distribution(self, multiplier: float) -> Array:
        """The distribution that the Lagrange conditions give for this μ."""
        if self.edge:
            at_edge: Array = self.offsets == 0
            return at_edge / np.count_nonzero(at_edge)
        return solve(self.offsets, multiplier)[0]

    def has_lagrange_form(self, params: Params) -> bool:
        """Whether p is the distribution for its μ. A guess, or a bar that was dragged, need not be."""
        return np.allclose(
            params["probabilities"], self.distribution(float(params["multiplier"][0])), 1e-9, 0
        )

    def expect(self, params: Params) -> Expectation:
        p = params["probabilities"]
        nats, _ = entropy(p)
        miss, variance = check(p, self.offsets)
        return Expectation(float(nats), {"miss": np.array([miss]), "variance": np.array([variance])})

    def maximize(self, sums: Sums, old: Params) -> Params:
        multiplier = float(old["multiplier"][0])
        if self.needs_newton and self.has_lagrange_form(old):
            multiplier = newton_step(*self.newton_arguments(sums, multiplier))
        return {"probabilities": self.distribution(multiplier), "multiplier": np.array([multiplier])}

    def newton_arguments(self, sums: Sums, multiplier: float) -> tuple[float, float, float, float]:
        miss, variance = sums["miss"][0], sums["variance"][0]
        return multiplier, miss, variance, self.stride(multiplier, float(miss / variance))

    def stride(self, multiplier: float, step: float) -> float:
        """How much of Newton's step to take: halved if it shoots far past, doubled if it falls far short."""
        before, stride = self.imbalance(self.distribution(multiplier)), 1.0

        def left(stride: float) -> float:
            return self.imbalance(self.distribution(multiplier + stride * step)) / before

        if abs(before) > 1e-9:
            while left(stride) < -0.5:
                stride /= 2
            while left(2 * stride) > 0.01:
                stride *= 2
        return stride

    def imbalance(self, p: Array) -> float:
        """How far the mean is missed, from -1 to 1, whatever the faces' scale."""
        return float(p @ self.offsets / (p @ np.abs(self.offsets) or 1))

    def change(self, old: Params, new: Params) -> float:
        """A huge face can hold the mean far off while every probability keeps nearly still."""
        p = new["probabilities"]
        return max(float(np.abs(p - old["probabilities"]).max()), abs(self.imbalance(p)))

    def notices(self, params: Params, sums: Sums) -> list[Notice]:
        if not self.edge:
            return []
        end = "smallest" if self.edge > 0 else "largest"
        return [Notice("edge", f"The mean is the {end} face, so no other can ever show, and μ is infinite.")]
