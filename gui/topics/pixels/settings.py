"""The Pixels tab's part of the drawer: the model, the pictures' width, and the simulator."""

import re
from functools import partial

from msgspec import structs

from core.base.errors import InputError
from core.em.position import Position
from core.em.run import Run
from core.em.scene import Scene
from core.files.numerals import read_number
from core.topics.pixels.editing import own_glyphs, simulated
from core.topics.pixels.explain import PixelNumbers
from core.topics.pixels.pictures import MAX_SIZE
from core.topics.pixels.scene import MAX_TEMPLATES
from core.topics.pixels.simulation import MAX_SIMULATED, Simulation
from gui.frame.fields import Choice, Command, Entry, Field, Heading, read_whole, whole_entry
from gui.frame.scene_fields import MAX_SEED, toggle_fixed
from gui.frame.simulator import Simulator
from gui.session.session import Session

WEIGHTS = {"learned": "Learned", "fixed": "Fixed"}


class Settings:
    """The drawer's fields, and what typing in them does."""

    def __init__(self, session: Session) -> None:
        self.session, self.simulator = session, Simulator(session, Simulation())

    def fields(self, numbers: PixelNumbers) -> list[Field]:
        session, simulator, simulation = self.session, self.simulator, self.simulator.settings
        weights = "fixed" if numbers.model.parameters.is_fixed["weights"].all() else "learned"

        def choose_weights(choice: str) -> None:
            if choice != weights:
                toggle_fixed(session, "weights")

        return [
            whole_entry("Templates", "k", numbers.k, (1, MAX_TEMPLATES), session.restart),
            Choice("Weights", WEIGHTS, weights, choose_weights),
            Entry("Width", str(numbers.scene.width or ""), self._set_width, str(numbers.model.shape[1])),
            Heading("Simulate from hidden glyphs"),
            Entry(
                "Digits", "" if simulation.glyphs else simulation.digits, self._set_digits, "your own glyphs"
            ),
            simulator.whole("Pictures", "pictures", 1, MAX_SIMULATED),
            simulator.entry("Noise", "noise", f"{simulation.noise:g}", _read_noise),
            simulator.whole("Noise seed", "seed", 0, MAX_SEED),
            Command("Simulate", self.simulate),
            Command("Simulate from these pictures", partial(self.simulate, from_own=True)),
        ]

    def _set_width(self, text: str, gesture: object) -> None:
        self.session.configure(gesture, width=read_whole(text, 1, MAX_SIZE) if text.strip() else 0)

    def _set_digits(self, text: str, gesture: object) -> None:
        if not re.fullmatch(r"[ ,]*([0-9][ ,]*)+", text):
            raise InputError("give some of the digits 0 to 9, such as 234")
        self.simulator.configure(gesture, digits="".join(dict.fromkeys(filter(str.isdigit, text))), glyphs=[])

    def simulate(self, from_own: bool = False) -> None:
        def change(run: Run, position: Position) -> Scene:
            simulation = self.simulator.settings_of(run.scene)
            if from_own:
                simulation = structs.replace(simulation, glyphs=own_glyphs(run, position))
            return simulated(run, simulation)

        self.simulator.show(change, "Simulated pictures")


def _read_noise(text: str) -> float:
    if not 0 <= (noise := read_number(text)) <= 1:
        raise InputError("the chance that a pixel is flipped must be from 0 to 1")
    return noise
