"""Setting one probability of a mixture, as a slider or a typed number does."""

from core.base.errors import InputError
from core.em import editing
from core.em.position import Position
from core.em.probabilities import with_chance
from core.em.run import Run
from core.em.scene import Scene


def check_probability(value: float) -> None:
    if not 0 <= value <= 1:
        raise InputError("a probability must be from 0 to 1")


def with_probability(run: Run, position: Position, name: str, place: tuple[int, ...], value: float) -> Scene:
    """Sets one entry of a parameter. If it is a weight, the other free weights make room."""
    check_probability(value)
    values = run.state(position).params[name].copy()
    if name == "weights":
        values = with_chance(values, run.model(position.moment).parameters.is_fixed[name], place[0], value)
    else:
        values[place] = value
    return editing.edited(run, position, set={name: values.tolist()})
