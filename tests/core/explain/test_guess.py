from dataclasses import replace

import pytest

from core.base.errors import InputError
from core.em.position import Position
from core.explain.formula import Address, Quantity, Why, leaves
from core.explain.guess import in_working_order, judged, question
from core.explain.notation import SIGNIFICANT


def number(value, decimals=2, name="x", tree=None):
    return Quantity(Address(Position(1), name), name, value, lambda: Why("", tree), decimals=decimals)


@pytest.mark.parametrize(
    ("value", "decimals", "text", "verdict"),
    [
        *[(0.449149, 2, text, "right") for text in ["0.45", ".449", "0,4491", "9/20", "45%", "0.4492"]],
        (0.449149, 2, "0.44", "near"),
        *[(0.449149, 2, text, "wrong") for text in ["0.4", "1/2", "0.55", "-0.45", "0"]],
        (-33.094, 2, "−33.1", "right"),
        (-1130.26, 2, "-1132", "near"),
        *[
            (9.072e-4, SIGNIFICANT, text, "right")
            for text in ["9.07e-4", "9.1×10⁻⁴", "9.07 x 10^-4", "0.000907"]
        ],
        (9.072e-4, SIGNIFICANT, "0", "wrong"),
        (0, 2, "0", "right"),
        (0, 2, "0.1", "wrong"),
    ],
)
def test_a_guess_is_judged_by_the_digits_that_it_gives(value, decimals, text, verdict):
    assert judged(text, number(value, decimals)) == verdict


@pytest.mark.parametrize(
    ("text", "verdict"), [("5.1×10⁻⁴³⁵", "right"), ("5.2e−435", "near"), ("9.9e-999", "wrong")]
)
def test_a_value_too_small_for_a_float_is_judged_too(text, verdict):
    assert judged(text, replace(number(0, SIGNIFICANT), log=-1000)) == verdict


@pytest.mark.parametrize("text", ["", "half", "1/0", "nan"])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InputError, match="not a number"):
        judged(text, number(0.5))


def test_a_number_comes_after_its_inputs_even_through_one_that_is_not_shown():
    a, b = number(1, name="a"), number(2, name="b")
    total = number(3, name="total", tree=number(1, name="unseen", tree=a) + b)
    assert in_working_order([total, b, a]) == [b, a, total]


def test_a_question_has_the_formula_and_only_the_values_that_are_not_on_show():
    total = number(7, name="t", tree=number(3, name="a") + number(4, name="b"))
    a, b = leaves(total.why().tree)
    assert question(total, total.why(), 6, {a.address, b.address}).sides == ["t", "a+b", r"\text{?}"]
    assert question(total, total.why(), 6, {a.address}).sides[-1].endswith(r"{with}\,\,b=4")
