import numpy as np
import pytest

from gui.views.axes import ticks


def test_ticks_are_round():
    assert list(ticks((-0.1, 1.1), 7).values()) == ["0", "0.2", "0.4", "0.6", "0.8", "1.0"]
    assert list(ticks((-38.6, -31.2), 2).values()) == ["−38", "−32"]
    assert list(ticks((0.5, 1.5), 2, whole=True).values()) == ["1"]


def test_a_short_axis_has_two_ticks_that_keep_their_distance_and_say_their_values():
    random = np.random.default_rng(0)
    for low, power, most in random.uniform([-500, -3, 1.6], [500, 4, 5], (500, 3)).tolist():
        marks = ticks((low, low + 10**power), most)
        assert len(marks) >= 2
        assert np.diff(list(marks)).min() >= 0.999 * 10**power / most
        assert [float(label.replace("−", "-")) for label in marks.values()] == pytest.approx(list(marks))
