"""What the sliders and the simulator do to a scene of coins. Each function gives a new scene."""

import numpy as np

from core.em import editing, mixture_editing
from core.em.mixture_editing import check_probability
from core.em.position import Position
from core.em.run import Run
from core.em.scene import Scene
from core.em.simulation import with_simulated_data
from core.topics.coins.simulation import Simulation, simulate


def with_probability(run: Run, position: Position, name: str, j: int, value: float) -> Scene:
    """A weight's slider stops where the fixed weights leave no more room."""
    check_probability(value)
    is_fixed = np.delete(run.model(position.moment).parameters.is_fixed["weights"], j)
    if name == "weights" and not is_fixed.all():  # If all the others are fixed, they must give way.
        taken = np.delete(run.state(position).params["weights"], j)[is_fixed].sum()
        value = min(value, max(0, 1 - taken))
    return mixture_editing.with_probability(run, position, name, (j,), value)


def simulated(run: Run, simulation: Simulation) -> Scene:
    """New tosses, and a new run on them from the same start."""
    data, truth = simulate(simulation)
    scene = editing.restarted(run, Position(), start=editing.start_of(run)["start"])
    return with_simulated_data(scene, data, truth=tuple(truth), simulation=simulation)
