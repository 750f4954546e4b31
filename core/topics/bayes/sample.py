"""Why apply Bayes' rule? One posterior, estimated from smaller and smaller samples in two ways."""

from typing import NamedTuple

import numpy as np

from core.topics.bayes.model import Bayes

LARGEST_POPULATION = 9  # as a power of ten
CASES = 100  # people who are known to have the hypothesis, as a clinic has patients
SIZES = 6


class Sample(NamedTuple):
    """The counts in one sample of people."""

    size: int
    seen: int  # with the observation
    both: int  # of those, with the first hypothesis


class Samples(NamedTuple):
    """What the two estimates are made from."""

    drawn: list[Sample]  # largest first, each a part of the one before
    cases_seen: int  # of the known cases, those with the observation


def population(model: Bayes) -> int:
    """The least power of ten, from 100, in which every possible case happens to somebody."""
    rarest = model.joints[model.joints > 0].min(initial=1)
    return int(10 ** min(LARGEST_POPULATION, max(2, int(np.ceil(-np.log10(rarest) - 1e-9)))))


def samples(model: Bayes) -> Samples:
    random, joint = np.random.default_rng(model.scene.seed), model.joints
    chances = [joint[0], joint[1:].sum(), 0]  # The last takes what is left.
    largest = max(10**SIZES, 100 * population(model))
    drawn, counts = [], np.zeros(3, np.int64)
    for size in (largest // 10**n for n in reversed(range(SIZES))):
        counts = counts + random.multinomial(
            size - counts.sum(), np.divide(chances, max(1, joint.sum() * (1 + 1e-15)))
        )
        drawn.append(Sample(size, int(counts[:2].sum()), int(counts[0])))
    return Samples(drawn[::-1], int(random.binomial(CASES, model.likelihoods[0])))
