"""Which function of the algorithm is behind a view of Bayes, and behind each number."""

from core.explain.formula import Address
from core.explain.listing import Listing
from core.explain.rankings import DECISION
from core.topics.bayes.algorithm import bayes_theorem, count_people, estimate_posterior, the_rest
from core.topics.bayes.explain import BayesNumbers
from core.topics.bayes.sample import population

# The variable that holds each quantity.
THEOREM = {"joint": "joints", "observed": "evidence", "answer": "posteriors"}
PEOPLE = {
    "having": "having",
    "showing": "showing",
    "all_showing": "all_showing",
    "counted_answer": "posteriors",
}
SAMPLE = {"direct": "direct", "estimate": "by_bayes", "sampled": ""}


def ranking_listing(numbers: BayesNumbers, address: Address | None) -> Listing:
    is_decided = numbers.position.stage.phase == "product"
    own = numbers.decision_listing("") if is_decided else numbers.undecided_listing()
    return _of_number(numbers, address) or own


def population_listing(numbers: BayesNumbers, address: Address | None) -> Listing:
    return _of_number(numbers, address) or _people(numbers)


def theorem_listing(numbers: BayesNumbers, address: Address | None) -> Listing:
    return _of_number(numbers, address) or _theorem(numbers)


def sample_listing(numbers: BayesNumbers, address: Address | None) -> Listing:
    return _of_number(numbers, address) or _sample(numbers, max(0, numbers.position.stage.place - 1))


def _of_number(numbers: BayesNumbers, address: Address | None) -> Listing | None:
    """None for one that is given, or is of another run."""
    if address is None or address.run:
        return None
    name, model = address.quantity, numbers.model
    if name in ("prior", "likelihood") and model.is_other(address.ids[0]):
        return Listing(the_rest, (model.priors[:-1], model.likelihoods[:-1], model.scene.evidence), name)
    if name in DECISION:
        return numbers.decision_listing(name)
    if name in THEOREM:
        return _theorem(numbers, THEOREM[name])
    if name in PEOPLE:
        return _people(numbers, PEOPLE[name])
    if name in SAMPLE:
        return _sample(numbers, address.ids[0], SAMPLE[name])
    return None


def _theorem(numbers: BayesNumbers, makes: str = "") -> Listing:
    return Listing(bayes_theorem, (numbers.model.priors, numbers.model.likelihoods), makes)


def _people(numbers: BayesNumbers, makes: str = "") -> Listing:
    model = numbers.model
    return Listing(count_people, (population(model), model.priors, model.likelihoods), makes)


def _sample(numbers: BayesNumbers, n: int, makes: str = "") -> Listing:
    counts = numbers.sample_counts(n) if numbers.samples.drawn[n].seen else None
    return Listing(estimate_posterior, counts, makes)
