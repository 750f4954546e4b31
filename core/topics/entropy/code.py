"""Which function of the algorithm is behind a step of Entropy, and behind each number."""

from core.explain.formula import Address
from core.explain.listing import Listing
from core.topics.entropy.algorithm import check, entropy, lagrangian, newton_step, solve
from core.topics.entropy.explain import EntropyNumbers

ENTROPY = {"objective": "nats", "bits": "bits"}
LAGRANGIAN = {"lagrangian": "f", "slope": "slopes", "total": "total"}
SOLVE = {"solution": "p", "partition": "log_z", "normaliser": "lam"}
CHECK = {"miss": "miss", "mean": "", "variance": "variance"}


def listing(numbers: EntropyNumbers, address: Address | None) -> Listing:
    if address:
        at, name = numbers.at(address.position), address.quantity
        if name in ENTROPY:
            return Listing(entropy, (at.p,), ENTROPY[name])
        if name in LAGRANGIAN:
            return _lagrangian(at, LAGRANGIAN[name])
        if name in SOLVE:
            return _solve(at, SOLVE[name])
        if name in CHECK and at.model.mean is not None:
            return Listing(check, (at.p, at.model.offsets), CHECK[name])
        if numbers.position.is_m_step and at.position.is_m_step:
            if name == "probability" and at.has_lagrange_form:
                return _solve(at, "p")
            if name == "multiplier" and _moves_multiplier(at):
                return _newton_step(at, "mu")
    return _of_step(numbers)


def _of_step(at: EntropyNumbers) -> Listing:
    if at.position.substep:
        return _solve(at, "") if at.position.substep == "solve" else _lagrangian(at, "")
    if at.position.is_m_step:
        return _newton_step(at, "") if _moves_multiplier(at) else _solve(at, "")
    if not at.position.stop:
        return Listing(entropy, (at.p,))
    if at.model.edge or (at.model.needs_newton and at.has_lagrange_form):
        return Listing(check, (at.p, at.model.offsets))
    return _lagrangian(at, "")


def _moves_multiplier(at: EntropyNumbers) -> bool:
    return at.model.needs_newton and at.previous.has_lagrange_form


def _lagrangian(at: EntropyNumbers, makes: str) -> Listing:
    """At the edge μ is infinite, and there is nothing to run."""
    return Listing(lagrangian, None if at.model.edge else (at.p, at.model.offsets, at.lam, at.mu), makes)


def _solve(at: EntropyNumbers, makes: str) -> Listing:
    return Listing(solve, None) if at.model.edge else Listing(solve, (at.model.offsets, at.mu), makes)


def _newton_step(at: EntropyNumbers, makes: str) -> Listing:
    e = at.previous
    return Listing(newton_step, e.model.newton_arguments(e.state.expectation.sums, e.mu), makes)
