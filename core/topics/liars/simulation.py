"""A town whose honesties and true answers are drawn, and then hidden."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from core.em.simulation import Probability

WAYS = ("left", "right", "ahead", "back")
MAX_INHABITANTS, MAX_QUESTIONS = 26, 2_000


class Simulation(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The simulator's settings. What it drew is saved as data, so these change no number."""

    honesty: Annotated[list[Probability], Meta(min_length=1, max_length=MAX_INHABITANTS)]
    questions: Annotated[int, Meta(ge=1, le=MAX_QUESTIONS)]
    answers: Annotated[int, Meta(ge=2, le=len(WAYS))] = 2
    asked: Probability = 1  # the chance that an inhabitant is asked a question
    seed: Annotated[int, Meta(ge=0)] = 1


def simulate(town: Simulation) -> str:
    """The table, with the truth as its last column."""
    random, shape = np.random.default_rng(town.seed), (town.questions, len(town.honesty))
    truth = random.integers(town.answers, size=(town.questions, 1))
    lies = (truth + random.integers(1, town.answers, shape)) % town.answers
    said = np.where(random.random(shape) < town.honesty, truth, lies)
    said = np.where(random.random(shape) < town.asked, said, -1)
    cells = np.array([*WAYS, ""])[np.hstack([said, truth])].tolist()
    header = ["question", *(chr(ord("A") + i) for i in range(shape[1])), "truth"]
    rows = [header, *([f"q{number}", *row] for number, row in enumerate(cells, 1))]
    return "".join(",".join(row) + "\n" for row in rows)
