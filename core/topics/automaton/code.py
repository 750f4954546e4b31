"""Which function of Baum-Welch or Viterbi is behind a step of Automaton, and behind each number."""

import numpy as np

from core.algorithms import gaussian_hmm, hmm
from core.explain.formula import Address
from core.explain.listing import Listing
from core.topics.automaton.distributions import as_rows
from core.topics.automaton.explain.gaussian import GaussianNumbers
from core.topics.automaton.explain.numbers import AutomatonNumbers
from core.topics.automaton.explain.slots import FINAL, Slot
from core.topics.automaton.hmm.trellis import Trellis
from core.topics.automaton.walk import FORWARD_BACKWARD, VITERBI, Phases, Walk, walk_at

MOST_SYMBOLS, MOST_STRINGS, MOST_CELLS = 1_000, 100, 200_000  # for a function to be run again

COUNTS = ("count", "gathered", "stretch_count")
HMM_COUNTS = {
    "initial": "n_start",
    "transitions": "n_transition",
    "emissions": "n_emission",
    "final": "n_stop",
}
POSTERIORS = {"gamma": "gamma", "xi": "xi", "evidence": "log_evidence"}
CELLS = {"alpha": "log_alpha", "beta": "log_beta", "delta": "log_delta"}


def counting_listing(numbers: AutomatonNumbers, address: Address | None) -> Listing:
    """For the views that show an E-step as a whole."""
    if found := _of_number(numbers, address):
        return found
    if numbers.has_paths and numbers.position.is_m_step:
        return _m_step(numbers, "transitions" if numbers.hmm else "arcs")
    return _e_step(numbers)


def trellis_listing(numbers: AutomatonNumbers, address: Address | None) -> Listing:
    if not numbers.has_paths or numbers.position.is_m_step:
        return counting_listing(numbers, address)
    if found := _of_number(numbers, address):
        return found
    walk, trellis = _walked(numbers, FORWARD_BACKWARD)
    if not walk:
        return _forward_backward(numbers, trellis)
    if walk.phase == "count":
        return _e_step(numbers)
    return _recurrence(trellis, "alpha" if walk.phase == "column" else "beta", walk.column)


def viterbi_listing(numbers: AutomatonNumbers, address: Address | None) -> Listing:
    if found := _of_number(numbers, address):
        return found
    if not numbers.has_paths:
        return Listing(hmm.viterbi, None)
    walk, trellis = _walked(numbers, VITERBI)
    if walk and walk.phase == "back":
        return Listing(hmm.trace_back, trellis.trace_back_arguments(walk.column))
    return _recurrence(trellis, "delta", walk.column if walk else trellis.length)


def _walked(numbers: AutomatonNumbers, phases: Phases) -> tuple[Walk | None, Trellis]:
    """Where a sub-step is, and that string's trellis; outside the sub-steps, the first string's."""
    walk = walk_at(numbers.model.strings, numbers.position, phases) if numbers.position.substep else None
    return walk, numbers.trellis(int(numbers.rows.ids[walk.string if walk else 0]))


def _of_number(numbers: AutomatonNumbers, address: Address | None) -> Listing | None:
    """None for a number that no line makes, such as one path's."""
    if not address or address.run:
        return None
    numbers, name, ids = numbers.at(address.position), address.quantity, address.ids
    if isinstance(numbers, GaussianNumbers) and (found := _of_bell(numbers, name, ids)):
        return found
    if name == "chance" and numbers.position.is_m_step:
        slot = Slot(*ids)
        is_learned = not numbers.is_fixed(slot) and (
            numbers.params[slot.parameter][slot.place] == numbers.learned[slot.parameter][slot.place]
        )
        table = "transitions" if slot.kind == FINAL else slot.parameter
        return _m_step(numbers, table, "probabilities" if is_learned else "")
    if name in COUNTS:
        return _e_step(numbers, HMM_COUNTS.get(Slot(*ids[:4]).parameter, "counts"))
    if name == "objective":
        return _e_step(numbers, "log_likelihood")
    if name in POSTERIORS:
        return _forward_backward(numbers, numbers.trellis(ids[0]), POSTERIORS[name])
    if name in CELLS:
        return _recurrence(numbers.trellis(ids[0]), name, ids[1], CELLS[name])
    if name == "viterbi":
        trellis = numbers.trellis(ids[0])
        return Listing(hmm.trace_back, trellis.trace_back_arguments(trellis.length), "log_best")
    return None


def _of_bell(numbers: GaussianNumbers, name: str, ids: tuple[int, ...]) -> Listing | None:
    if name == "occupancy":
        return _e_step(numbers, name)
    if name == "density":
        frame = np.array([[numbers.observed(*ids[:2]).value]])
        means, variances = numbers.params["means"][:, None], numbers.params["variances"][:, None]
        return Listing(gaussian_hmm.log_density, (frame, means, variances), "log_emitted")
    if name in ("mean", "variance") and numbers.position.is_m_step:
        e, table = numbers.previous, f"{name}s"
        is_learned = (
            not e.model.parameters.is_fixed[table][ids]
            and numbers.params[table][ids] == numbers.learned[table][ids]
        )
        arguments = e.model.m_step_arguments(e.state.expectation.sums, e.params)
        return Listing(gaussian_hmm.m_step, arguments, table if is_learned else "")
    return None


def _is_quick(symbols: int, k: int) -> bool:
    return symbols <= MOST_SYMBOLS and symbols * k * k <= MOST_CELLS


def _recurrence(trellis: Trellis, table: str, t: int, makes: str = "") -> Listing:
    """The call is cut off at column t, so that `ways` holds the ways into that column, or out of it."""
    if table == "beta":
        _, last = trellis.block_around(min(t + 1, trellis.length))
        if not _is_quick(last - t, trellis.logs.k):
            return Listing(hmm.backward, None, makes)
        return Listing(hmm.backward, (list(trellis.steps(t, last)), trellis.beta(last)), makes)
    function, column = (hmm.forward, trellis.alpha) if table == "alpha" else (hmm.viterbi, trellis.delta)
    first, _ = trellis.block_around(t)
    if not _is_quick(t - first, trellis.logs.k):
        return Listing(function, None, makes)
    return Listing(function, (column(first), list(trellis.steps(first, t))), makes)


def _forward_backward(numbers: AutomatonNumbers, trellis: Trellis, makes: str = "") -> Listing:
    if not numbers.has_paths or not _is_quick(trellis.length, trellis.logs.k):
        return Listing(hmm.forward_backward, None, makes)
    steps = np.array(list(trellis.steps(0, trellis.length)))
    return Listing(hmm.forward_backward, (steps, trellis.logs.final), makes)


def _e_step(numbers: AutomatonNumbers, makes: str = "") -> Listing:
    model = numbers.model
    for_symbols = hmm.hmm_e_step if numbers.hmm else hmm.arc_e_step
    function = gaussian_hmm.e_step if numbers.plan.gaussian else for_symbols
    is_quick = len(numbers.rows) <= MOST_STRINGS and _is_quick(len(model.strings.symbols), model.k)
    if numbers.state.expectation.fault or not is_quick:
        return Listing(function, None, makes)
    return Listing(function, model.e_step_arguments(numbers.params), makes)


def _m_step(numbers: AutomatonNumbers, table: str, makes: str = "") -> Listing:
    before = numbers.previous
    if before.state.expectation.fault:
        return Listing(hmm.m_step, None, makes)
    counts = as_rows(before.state.expectation.sums)[table]
    is_fixed = as_rows(before.model.parameters.is_fixed)[table]
    return Listing(hmm.m_step, (np.where(is_fixed, 0.0, counts), as_rows(before.params)[table]), makes)
