"""Tosses drawn from hidden coins."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from core.base.errors import InputError
from core.em.simulation import Probability

MAX_COINS = 5
MAX_TRIALS = 10_000
MAX_TOSSES = 100


class Simulation(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The simulator's settings. What it drew is saved as data, so these change no number."""

    heads: Annotated[list[Probability], Meta(min_length=1, max_length=MAX_COINS)]
    weights: list[Probability]
    trials: Annotated[int, Meta(ge=1, le=MAX_TRIALS)]
    tosses: Annotated[int, Meta(ge=1, le=MAX_TOSSES)]
    seed: Annotated[int, Meta(ge=0)]


def simulate(simulation: Simulation) -> tuple[str, list[int]]:
    """The trials as text, and the coin behind each, from 1."""
    if len(simulation.weights) != len(simulation.heads):
        raise InputError("give one weight and one chance of heads for each hidden coin")
    weights = simulation.weights
    if abs(sum(weights) - 1) > 1e-9:
        raise InputError(f"the hidden coins' weights sum to {sum(weights):g}, and must sum to 1")
    random = np.random.default_rng(simulation.seed)
    coins = random.choice(len(weights), simulation.trials, p=weights)
    heads = random.random((simulation.trials, simulation.tosses)) < np.array(simulation.heads)[coins, None]
    trials = ["".join(tosses) for tosses in np.where(heads, "H", "T").tolist()]
    return "".join(f"{trial}\n" for trial in trials), (coins + 1).tolist()
