"""The Liars tab's part of the drawer: the simulator."""

from functools import partial

from core.em.mixture_editing import check_probability
from core.files.numerals import read_number
from core.topics.liars.simulation import MAX_INHABITANTS, MAX_QUESTIONS, WAYS
from gui.frame.fields import Command, Field, Heading
from gui.frame.scene_fields import MAX_SEED
from gui.frame.simulator import read_probabilities
from gui.topics.liars.edits import Edits


def simulator_fields(edits: Edits) -> list[Field]:
    simulator, town = edits.simulator, edits.simulator.settings
    read_honesties = partial(read_probabilities, most=MAX_INHABITANTS, noun="inhabitant")
    return [
        Heading("Simulate a town"),
        simulator.entry("Honesties", "honesty", " ".join(f"{p:g}" for p in town.honesty), read_honesties),
        simulator.whole("Questions", "questions", 1, MAX_QUESTIONS),
        simulator.whole("Answers", "answers", 2, len(WAYS)),
        simulator.entry("Share asked", "asked", f"{town.asked:g}", _read_probability),
        simulator.whole("Town seed", "seed", 0, MAX_SEED),
        Command("Simulate", edits.simulate),
    ]


def _read_probability(text: str) -> float:
    check_probability(value := read_number(text))
    return value
