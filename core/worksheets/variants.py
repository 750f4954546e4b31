"""A scene's exercise, and its variants with other numbers. A topic's `exercise.py` is found by name."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from core.base.errors import InputError
from core.em.position import Position
from core.em.reading import read_rows
from core.em.run import Run
from core.em.scene import Scene
from core.em.topic import Topic
from core.explain.numbers import numbers_at
from core.worksheets import default
from core.worksheets.exercise import Exercise
from core.worksheets.posing import E1, Random
from core.worksheets.respelling import respelled
from core.worksheets.solving import Solved, solve

MAX_VARIANTS = 200
MAX_SEED = 2**31 - 1
ATTEMPTS, UNMOVED = 100, 4

Pose = Callable[[Run, Random | None], Exercise]  # Without a generator, it keeps to the scene's own numbers.
Pulse = Callable[[], object]  # may raise, to give up


def check(variants: int | None, seed: int) -> None:
    if variants is not None and not 1 <= variants <= MAX_VARIANTS:
        raise InputError(f"must be from 1 to {MAX_VARIANTS}, not {variants}", where="variants")
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"must be from 0 to {MAX_SEED}, not {seed}", where="seed")


def begun(topic: Topic, scene: Scene, pulse: Pulse = lambda: None) -> Run:
    """The scene's run as far as its start, which is all that a worksheet takes from it."""
    run = Run(topic, scene, read_rows(topic.data, scene), compiling=True)
    for _ in run.steps():
        pulse()
        if run.iterations:
            break
    return run


def pose_for(topic: Topic, leading: default.Leading) -> Pose:
    pose: Pose = topic.part("exercise", "pose") or partial(default.pose, leading=leading)
    return lambda run, random: respelled(pose(run, random), numbers_at(run, Position()).notation)


class Problem:
    """One scene's exercise. What is wrong with the scene itself is said at once."""

    def __init__(self, title: str, run: Run, pose: Pose) -> None:
        if fault := run.state(E1).expectation.fault:
            raise fault.error()
        self.title, self.run, self._pose = title, run, pose
        self.own = solve(pose(run, None))
        self._varies: bool | None = None

    def repeats(self, other: "Problem") -> bool:
        """Whether it has the same blanks, and half of those that are not 0 or 1 have the same answers."""
        kinds = [[address.quantity for address in each.own.blanks] for each in (self, other)]
        if self.run.topic is not other.run.topic or kinds[0] != kinds[1]:
            return False
        pairs = zip(self.own.answers, other.own.answers, strict=True)
        same = [mine == theirs for mine, theirs in pairs if mine != theirs or mine not in ("0", "1")]
        return 2 * sum(same) >= len(same)

    def varies(self, pulse: Pulse) -> bool:
        if self._varies is None:
            self._varies = self.variant([0, 0], pulse) is not None
        return self._varies

    def variant(
        self, seeds: Sequence[int], pulse: Pulse, is_new: Callable[[Solved], bool] = bool
    ) -> Solved | None:
        """One with all the scene's questions, so that everybody has the same numbering and marks."""
        unmoved = 0
        for attempt in range(ATTEMPTS):
            pulse()
            try:
                variant = solve(self._pose(self.run, np.random.default_rng([*seeds, attempt])))
            except InputError:  # Numbers drawn at random may be impossible, or dull.
                continue
            if variant.answers == self.own.answers:
                if (unmoved := unmoved + 1) == UNMOVED and not self._varies:  # Chance changes nothing here.
                    break
            elif variant.questions.keys() >= self.own.questions.keys() and is_new(variant):
                return variant
        return None
