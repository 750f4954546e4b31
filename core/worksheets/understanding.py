"""Questions of understanding. Their answers are made from the exercise's own numbers."""

from collections.abc import Iterable
from math import isclose, isfinite
from typing import NamedTuple

from core.explain.formula import Quantity
from core.explain.notation import SIGNIFICANT, brief, figure
from core.explain.numbers import Numbers
from core.worksheets.exercise import Answer, Part, Reasons, Section, Values
from core.worksheets.posing import M1

NEVER_FALLS = (
    "The E-step makes a lower bound on ln L that touches it at the old parameters. The M-step maximises "
    "that bound, so the bound does not fall, and the new ln L is at least the bound."
)


def explain(question: str, answer: str, *parts: Part) -> Section:
    return Section(question, *parts, Reasons(Answer(answer, "in words")))


def factor(ratio: float) -> str:
    return figure(ratio, 0 if ratio >= 100 else 2)


def share(value: float) -> str:
    return figure(value, SIGNIFICANT)


def change(before: float, after: float) -> str:
    """Such as "rose from 1.00 to 2.00", with enough digits to show it."""
    if isclose(before, after, rel_tol=1e-9, abs_tol=1e-12):
        return f"stayed at {figure(before, 3)}"
    digits = next((n for n in range(3, 6) if figure(before, n) != figure(after, n)), 5)
    return f"{'rose' if after > before else 'fell'} from {figure(before, digits)} to {figure(after, digits)}"


def likelihood_rises(e: Numbers, hint: str = "") -> Section | None:
    """The new ln L is printed, since working it out would be a second E-step."""
    before, after = e.objective(), e.at(M1).objective().value
    if not isfinite(before.value + after) or after < before.value - 1e-9:  # Smoothing may cost likelihood.
        return None
    return explain(
        f"Find the log-likelihood ln L of the starting guess. {hint} After the whole M-step, ln L is "
        f"{figure(after, 3)}. Did it rise, and why can it never fall?",
        f"It {change(before.value, after)}. {NEVER_FALLS}",
        Values([before]),
    )


def why_it_rises(e: Numbers) -> Section | None:
    """For a sheet that does not give enough of the model to find ln L."""
    if likelihood_rises(e) is None:
        return None
    moved = change(e.objective().value, e.at(M1).objective().value)
    return explain(f"In this iteration, the log-likelihood ln L {moved}. Why can it never fall?", NEVER_FALLS)


class Rival(NamedTuple):
    """A candidate of a ranking, with its two factors."""

    name: str
    prior: Quantity
    likelihood: Quantity

    @property
    def product(self) -> float:
        return self.prior.value * self.likelihood.value


def deciding_factor(rivals: Iterable[Rival], likelihood: str = "likelihood") -> Section | None:
    """`likelihood` is the topic's word for it."""
    ranked = sorted(rivals, key=lambda rival: -rival.product)
    if not ranked or not ranked[0].product:
        return None
    if len(ranked) == 1:
        return explain(
            "Would a much smaller prior change the answer? Why?",
            f"No. Products are only compared with each other, and “{ranked[0].name}” has no rival here.",
        )
    best, second = ranked[:2]
    question = (
        f"Compare the best two. Which does the prior favour, and which the {likelihood}? "
        "Say which of them decides, and why."
    )
    if not second.product:
        zero = likelihood if second.prior.value else "prior"
        return explain(
            question,
            f"The {zero} decides. It is 0 for “{second.name}”, and no other factor can make up for a zero, "
            f"so “{best.name}” wins, with a prior of {brief(best.prior)}.",
        )
    ratios = {
        "prior": best.prior.value / second.prior.value,
        likelihood: best.likelihood.value / second.likelihood.value,
    }
    said = [
        f"The {name} favours neither."
        if isclose(ratio, 1)
        else f"The {name} favours “{(best if ratio > 1 else second).name}” by a factor of "
        f"{factor(max(ratio, 1 / ratio))}."
        for name, ratio in ratios.items()
    ]
    verdict = (
        "The factors multiply to 1, so it is a tie."
        if isclose(best.product, second.product)
        else f"The factors multiply, so the {max(ratios, key=ratios.__getitem__)} counts for more, and "
        f"“{best.name}” is {factor(best.product / second.product)} times as likely as “{second.name}”."
    )
    return explain(question, " ".join([*said, verdict]))
