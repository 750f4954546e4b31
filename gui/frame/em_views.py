"""The views, and the leading numbers, that several EM topics offer alike."""

from collections.abc import Callable
from typing import Any, TypeVar

from core.explain.bound import BoundNumbers
from core.explain.formula import Quantity
from core.explain.numbers import Numbers
from core.explain.truth import TruthNumbers
from gui.frame.view import N, View
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.views.starts import HINT, Starts

B = TypeVar("B", bound=BoundNumbers)


def starts_view(starts: Starts[N]) -> View[N]:
    return View(
        "Many starts",
        starts.draw,
        leading=starts.leading,
        hint=HINT,
        headline=starts.headline,
        listing=starts.listing,
        prepare=starts.prepare,
    )


def bound_view(draw: Callable[[Picture, Rect, B], object], **options: Any) -> View[B]:
    """`options` are further fields of the `View`."""
    leading, headline = BoundNumbers.split_likelihood, BoundNumbers.bound_headline
    return View("Lower bound", draw, leading=leading, headline=headline, **options)


def leading_objective(numbers: Numbers) -> Quantity | None:
    return numbers.objective() if len(numbers.rows) else None


def leading_rand_index(numbers: TruthNumbers) -> Quantity | None:
    e = numbers.e_step
    return e.adjusted_rand_index() if e and e.has_truth and not e.state.expectation.fault else None
