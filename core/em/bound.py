"""ln L = bound + KL at each half-step of a run, from the expected counts alone.

With q the posterior of the latest E-step, the bound is Q(θ) + H(q). It touches ln L at that E-step,
which gives H(q) = ln L(old) − Q(old), and so bound = ln L(old) + Q(new) − Q(old).
"""

from math import isfinite, isnan
from typing import NamedTuple
from weakref import WeakKeyDictionary

from core.em.model import Learner, State
from core.em.position import Position
from core.em.run import START, Run
from core.em.scene import Moment

ROUNDING = 1e-13  # as a share of Q


class Split(NamedTuple):
    """The log-likelihood in its two parts. The bound is −∞ where θ rules out something that q allows."""

    log_likelihood: float
    bound: float
    expected_log_joint: float

    @property
    def kl(self) -> float:
        return self.log_likelihood - self.bound


# Q takes a pass over the parameters, and a picture asks for many at every step.
_SPLITS = WeakKeyDictionary[Run, dict[tuple[int, Moment], Split | None]]()


def has_bound(run: Run) -> bool:
    """Whether the run learns, and its model gives Q."""
    if not run.model(START).learns:
        return False
    return type(run.learner()).expected_log_joint is not Learner.expected_log_joint


def split_at(run: Run, position: Position) -> Split | None:
    """None at the start, which has no q; at a fault; and where the rows were edited after q was found."""
    return _split(run, position.iteration - 1, position.moment) if position.stop else None


def split_after(run: Run, iterations: int) -> Split | None:
    """The same for an M-step with every edit that follows it, as `emstep run` reports an iteration."""
    return _split(run, iterations - 1, Moment(iterations, True))


def _split(run: Run, before: int, moment: Moment) -> Split | None:
    """With the posterior that follows so many iterations, and the parameters of this moment."""
    known = _SPLITS.setdefault(run, {})
    if (before, moment) not in known:
        e_step, iteration = Moment(before, True), run.iterations[moment.after]
        between = [each for each in {Moment(moment.after), moment} if each > e_step]
        same_rows = not any(edit.changes_rows for each in between for edit in run.edits_at.get(each, ()))
        old, new = run.iterations[before].last, iteration.last if moment.at_e_step else iteration.at_m
        known[before, moment] = split_between(run.learner(e_step), old, new) if same_rows else None
    return known[before, moment]


def split_between(model: Learner, old: State, new: State) -> Split | None:
    """With the posterior of `old`, and the parameters of `new`."""
    sums, log_likelihood = old.expectation.sums, new.expectation.objective
    if old.expectation.fault or new.expectation.fault or not sums or _shapes(old) != _shapes(new):
        return None
    q_old = model.expected_log_joint(sums, old.params)
    q_new = q_old if new is old else model.expected_log_joint(sums, new.params)
    if q_old is None or q_new is None or not isfinite(q_old) or isnan(q_new):
        return None
    bound = old.expectation.objective + (q_new - q_old)
    if abs(bound - log_likelihood) < ROUNDING * (1 + abs(q_old)):
        bound = log_likelihood
    return Split(log_likelihood, float(bound), float(q_new))


def _shapes(state: State) -> dict[str, tuple[int, ...]]:
    return {name: values.shape for name, values in state.params.items()}
