"""Which function of the algorithm is behind a step of Liars, and behind each number."""

from core.explain.formula import Address
from core.explain.listing import Listing
from core.topics.liars.algorithm import confusion_m_step, m_step, vote_shares
from core.topics.liars.explain.numbers import LiarNumbers

JOINT = {"joint": "joint", "lie": "lie", "others": "chances"}
E_STEP = {
    "posterior": "posteriors",
    "evidence": "log_evidence",
    "count": "counts",
    "objective": "log_likelihood",
}
# By the model: the numbers that its E-step sums, and those that its M-step makes.
SUMMED = {"honesty": {"truths": "truths"}, "confusion": {"tally": "tallies"}}
LEARNED = {
    "honesty": {"prior": "prior", "honesty": "honesty"},
    "confusion": {"prior": "prior", "confusion": "confusions"},
}


def listing(numbers: LiarNumbers, address: Address | None) -> Listing:
    own = address if address and not address.run else None
    at, name = (numbers.at(own.position), own.quantity) if own else (numbers, "")
    raters = numbers.model.raters
    if name in JOINT:
        return Listing(raters.log_joint, _arguments(at), JOINT[name])
    if variable := (E_STEP | SUMMED[raters.name]).get(name):
        return Listing(raters.e_step, _arguments(at), variable)
    if name == "share":
        return Listing(vote_shares, None if at.model.is_large else (at.survey.votes, at.known), "shares")
    if name == "row_total" and numbers.position.is_m_step:
        return _m_step(at, "totals")
    if not numbers.position.is_m_step:
        return Listing(raters.e_step, _arguments(numbers))
    if own and (variable := LEARNED[raters.name].get(name)) and _is_learned(at, variable, own.ids):
        return _m_step(at.previous, variable)
    return _m_step(numbers.previous, "")


def _arguments(at: LiarNumbers) -> tuple[object, ...] | None:
    if at.model.is_large:
        return None
    return at.survey.table, *at.model.given(at.params)


def _m_step(e: LiarNumbers, makes: str) -> Listing:
    sums, has_rows = e.state.expectation.sums, len(e.rows) > 0
    if e.model.has_matrices:
        given = sums["counts"], sums["tallies"], e.params["confusions"]
        return Listing(confusion_m_step, given if has_rows else None, makes)
    arguments = sums["counts"], sums["truths"], e.survey.asked, e.params["honesty"]
    return Listing(m_step, arguments if has_rows else None, makes)


def _is_learned(at: LiarNumbers, parameter: str, place: tuple[int, ...]) -> bool:
    """Whether an M-step chose the value: it is not the start's, nor fixed, nor edited."""
    if not at.position.is_m_step:
        return False
    is_fixed = at.previous.model.parameters.is_fixed[parameter]
    fixed = is_fixed.any() if parameter == "prior" else is_fixed[place[0]]
    return not fixed and bool(at.learned[parameter][place] == at.params[parameter][place])
