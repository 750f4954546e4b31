"""Which function of the algorithm is behind a step of Sentiment, and behind each number."""

from contextlib import suppress

from core.explain.formula import Address
from core.explain.listing import Listing
from core.topics.sentiment import algorithm
from core.topics.sentiment.explain.numbers import SentimentNumbers
from core.topics.sentiment.filters import filter_of

MOST_ENTRIES = 500_000  # of a bag or of a table, to be gone over again while the window waits
COUNTING = {"documents": "documents", "all_documents": "documents", "count": "counts", "entry": ""}
TRAINING = {
    "prior": "prior",
    "class_prior": "prior",
    "chance": "p_word",
    "lack": "p_absent",
    "length": "length",
    "vocabulary": "vocabulary",
    "smoothing": "",
}
# The variable that makes each quantity: in the multinomial model, and in Bernoulli's.
SCORING = {
    "present": ("log_likelihood", "log_present"),
    "absent": ("", "log_absent"),
    "likelihood": ("log_likelihood", "log_likelihood"),
    "move": ("steps", "steps"),
    "added": ("steps", "steps"),
    **dict.fromkeys(("so_far", "belief", "log_odds", "balance"), ("log_so_far", "log_so_far")),
}


def review_listing(numbers: SentimentNumbers, address: Address | None) -> Listing:
    """The listing for the Review and Vector views."""
    if address and address.quantity == "weight" and numbers.part:  # a ratio of two of its factors
        is_present = address.ids[-1]
        return _scoring(numbers, numbers.line, "factors" if is_present else _if_bernoulli(numbers, "others"))
    if numbers.part in ("", "vector"):
        return score_listing(numbers, address)
    return _of_address(numbers, address) or _scoring(numbers, numbers.line, "")


def ranking_listing(numbers: SentimentNumbers, address: Address | None) -> Listing:
    if numbers.part == "prior":
        return training_listing(numbers, address)
    if numbers.part == "likelihood":
        return _of_address(numbers, address) or _scoring(numbers, numbers.line, "")
    if numbers.part == "product":
        return _of_address(numbers, address) or numbers.decision_listing("", numbers.line)
    return score_listing(numbers, address)


def training_listing(numbers: SentimentNumbers, address: Address | None) -> Listing:
    return _of_address(numbers, address) or _training(numbers, "")


def score_listing(numbers: SentimentNumbers, address: Address | None) -> Listing:
    """The function has no values, since no review has been scored here."""
    return _of_address(numbers, address) or Listing(numbers.classifier.scoring_function, None)


def _of_address(numbers: SentimentNumbers, address: Address | None) -> Listing | None:
    if address is not None:
        with suppress(LookupError):  # It may be a number of a review that has gone.
            return _of_number(numbers, address.quantity, address.ids)
    return None


def _of_number(numbers: SentimentNumbers, name: str, ids: tuple[int, ...]) -> Listing | None:
    if name in ("product", "posterior", "odds", "evidence"):
        return numbers.decision_listing(name, ids[0])
    if name in SCORING:
        multinomial, bernoulli = SCORING[name]
        return _scoring(numbers, ids[0], bernoulli if numbers.scene.model == "bernoulli" else multinomial)
    if name == "weight":
        return _training(numbers, "p_word" if ids[-1] else "p_absent")
    if name in TRAINING:
        return _training(numbers, TRAINING[name])
    return _counting(numbers, COUNTING[name]) if name in COUNTING else None


def _if_bernoulli(numbers: SentimentNumbers, variable: str) -> str:
    return variable if numbers.scene.model == "bernoulli" else ""


def _counting(numbers: SentimentNumbers, makes: str) -> Listing:
    bag, training = numbers.experiment.bag(filter_of(numbers.scene)), numbers.model.training
    if len(bag.word) > MOST_ENTRIES:
        return Listing(algorithm.count_words, None, makes)
    kept = ~numbers.experiment.fold_of(numbers.scene.held_out)
    bag, once = bag if kept.all() else bag.only(kept), numbers.scene.model != "multinomial"
    shape = numbers.features.shape
    return Listing(algorithm.count_words, (bag.entries, training.labels[kept], shape, once), makes)


def _training(numbers: SentimentNumbers, makes: str) -> Listing:
    classifier = numbers.classifier
    arguments = classifier.training_arguments if classifier.counts.size <= MOST_ENTRIES else None
    if classifier.kind == "bernoulli":
        return Listing(
            algorithm.train_bernoulli, arguments, "" if makes in ("length", "vocabulary") else makes
        )
    return Listing(algorithm.train_multinomial, arguments, "" if makes == "p_absent" else makes)


def _scoring(numbers: SentimentNumbers, line: int, makes: str) -> Listing:
    classifier = numbers.classifier
    arguments = numbers.review(line).counted, *classifier.parameters
    return Listing(
        classifier.scoring_function, arguments if classifier.counts.size <= MOST_ENTRIES else None, makes
    )
