"""How a run has gone, as far as a position: plots never show the steps to come."""

import numpy as np

from core.em import Run
from core.position import Position
from core.rows import Array
from core.scene import Moment


def objective_curves(run: Run, position: Position) -> list[list[tuple[int, float]]]:
    """Pieces of (iteration, objective). A piece ends where an edit changed the objective."""
    curves: list[list[tuple[int, float]]] = [[]]
    for after, iteration in enumerate(run.iterations[: position.moment.after + 1]):
        curves[-1].append((after, iteration.learned_objective))
        state = iteration.last if Moment(after, True) <= position.moment else iteration.at_m
        if state.expectation.objective != iteration.learned_objective:
            curves.append([(after, state.expectation.objective)])
    return curves


def trail(run: Run, position: Position, parameter: str) -> Array:
    """Each value that a parameter has had so far, along a new first axis."""
    values = []
    for after, iteration in enumerate(run.iterations[: position.moment.after + 1]):
        values.append(iteration.learned[parameter])
        if Moment(after) in run.edits_at:
            values.append(iteration.at_m.params[parameter])
        if iteration.at_e and Moment(after, True) <= position.moment:
            values.append(iteration.at_e.params[parameter])
    return np.array(values)
