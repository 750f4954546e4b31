import pytest

from core.base.errors import InputError
from core.em.position import Position
from core.topics.coins.editing import simulated, with_probability
from core.topics.coins.simulation import Simulation
from tests.core.runs import coins

WEIGHTS = [0.2, 0.3, 0.5]


@pytest.mark.parametrize(
    ("fixed", "value", "wanted"),
    [
        ([], 0.6, [0.6, 0.15, 0.25]),
        (["weights.3"], 0.4, [0.4, 0.1, 0.5]),
        (["weights.3"], 0.9, [0.5, 0, 0.5]),
        (["weights"], 0.6, [0.6, 0.15, 0.25]),
    ],
)
def test_a_weight_goes_as_far_as_the_fixed_ones_allow(fixed, value, wanted):
    run = coins(start={"weights": WEIGHTS}, fixed=fixed, iterations=1)
    assert with_probability(run, Position(), "weights", 0, value).start["weights"] == pytest.approx(wanted)
    with pytest.raises(InputError, match="from 0 to 1"):
        with_probability(run, Position(), "weights", 0, 1.5)


def test_simulated_tosses_are_not_taken_for_an_imported_table():
    run = coins(imported=True, layout={"data": {"separator": "comma"}}, iterations=1)
    scene = simulated(run, Simulation(heads=[1], weights=[1], trials=2, tosses=3, seed=0))
    assert (scene.data, scene.imported, scene.layout) == ("HHH\nHHH\n", False, {})
