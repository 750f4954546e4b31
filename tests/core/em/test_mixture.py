import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.algorithms.mixture import bayes_rule
from core.em.mixture import new_weights, validate_weights, with_weight


@pytest.mark.parametrize("offset", [0, -1e5, 1e3])
def test_bayes_rule_holds_at_any_size(offset):
    joint = np.random.default_rng(0).random((3, 8))
    responsibilities, log_evidence = bayes_rule(np.log(joint) + offset)
    assert_allclose(responsibilities, joint / joint.sum(axis=0), rtol=1e-9)
    assert_allclose(log_evidence - offset, np.log(joint.sum(axis=0)), atol=1e-9)


def test_certain_and_impossible_responsibilities_are_exact_and_faint_ones_are_kept():
    responsibilities, log_evidence = bayes_rule(np.array([[0.0], [-np.inf], [-2000], [-400]]))
    assert responsibilities[:3, 0].tolist() == [1, 0, 0]
    assert responsibilities[3, 0] == pytest.approx(math.exp(-400), rel=1e-12, abs=0)
    assert log_evidence[0] == pytest.approx(0, abs=2e-16)  # exp's last bit depends on the processor


def test_free_weights_divide_what_the_fixed_ones_leave():
    weights = new_weights(np.array([1.0, 50, 3]), np.array([0.4, 0.2, 0.4]), np.array([False, True, False]))
    assert_allclose(weights, [0.2, 0.2, 0.6])


@pytest.mark.parametrize(
    ("weights", "wanted"), [([0.2, 0.2, 0.6], [0.6, 0.1, 0.3]), ([1, 0, 0], [0.6, 0.2, 0.2]), ([1], [1])]
)
def test_setting_one_weight_makes_room(weights, wanted):
    assert_allclose(with_weight(np.array(weights, float), 0, 0.6), wanted)


def test_rounded_weights_are_normalised_with_a_notice():
    params, notices = validate_weights({"weights": np.full(3, 0.33)})
    assert_allclose(params["weights"], 1 / 3)
    assert [notice.kind for notice in notices] == ["normalised"]
