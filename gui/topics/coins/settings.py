"""The Coins tab's part of the drawer: how many coins, and the simulator."""

from typing import Any

from msgspec import structs

from core.em.position import Position
from core.em.run import Run
from core.em.scene import Scene
from core.topics.coins.editing import simulated
from core.topics.coins.simulation import MAX_COINS, MAX_TOSSES, MAX_TRIALS, Simulation
from gui.frame.fields import Choice, Command, Entry, Field, Heading
from gui.frame.scene_fields import MAX_SEED
from gui.frame.simulator import Simulator, read_probabilities
from gui.session.session import Session

FIRST_SIMULATION = Simulation(heads=[0.8, 0.35], weights=[0.5, 0.5], trials=8, tosses=10, seed=1)


class Settings:
    """The drawer's fields, and what typing in them does."""

    def __init__(self, session: Session) -> None:
        self.session, self.simulator = session, Simulator(session, FIRST_SIMULATION)

    def fields(self, k: int) -> list[Field]:
        simulator, simulation = self.simulator, self.simulator.settings
        weights = " ".join(f"{p:.3g}" for p in simulation.weights)
        return [
            Choice("Coins", {str(n): str(n) for n in range(1, MAX_COINS + 1)}, str(k), self._set_k),
            Heading("Simulate from hidden coins"),
            Entry("Their heads", " ".join(f"{p:g}" for p in simulation.heads), self._set_heads),
            simulator.entry("Their weights", "weights", weights, _one_for_each_coin),
            simulator.whole("Trials", "trials", 1, MAX_TRIALS),
            simulator.whole("Tosses per pick", "tosses", 1, MAX_TOSSES),
            simulator.whole("Toss seed", "seed", 0, MAX_SEED),
            Command("Simulate", self.simulate),
        ]

    def _set_k(self, k: str) -> None:
        self.session.restart(k=int(k))
        self.session.display(substeps=k == "1")

    def _set_heads(self, text: str, gesture: object) -> None:
        heads = _one_for_each_coin(text)

        def change(run: Run, _: Position) -> Scene:
            """Takes the weights from before the typing, which passes through shorter lists."""
            old = self.simulator.settings_of(run.scene)
            weights = old.weights if len(old.weights) == len(heads) else [1 / len(heads)] * len(heads)
            return structs.replace(run.scene, simulation=structs.replace(old, heads=heads, weights=weights))

        self.session.change(change, gesture)

    def simulate(self, **changes: Any) -> None:
        simulation = structs.replace(self.simulator.settings, **changes)
        self.simulator.show(lambda run, _: simulated(run, simulation), "Simulated tosses")


def _one_for_each_coin(text: str) -> list[float]:
    return read_probabilities(text, MAX_COINS, "coin")
