"""Which function of the algorithm is behind a step of Translation, and behind each number."""

from contextlib import suppress

from core.explain.formula import Address
from core.explain.listing import Listing
from core.topics.translation import algorithm
from core.topics.translation.explain.numbers import FINISHED, TranslationNumbers

E_STEP = {
    "link": "delta",
    "count": "count",
    "place_count": "count_a",
    "word_probability": "total",
    "pair_probability": "log_likelihood",
    "objective": "log_likelihood",
}
EXTENDING = {
    "prior": "fluency",
    "likelihood": "faithfulness",
    "fluency": "fluency",
    "faithfulness": "faithfulness",
    "outlook": "outlook",
}


def table_listing(numbers: TranslationNumbers, address: Address | None) -> Listing:
    """The listing of the views that go through EM."""
    if found := _of_number(numbers, address):
        return found
    return _m_step(numbers, "") if numbers.position.is_m_step else _e_step(numbers, "")


def places_listing(numbers: TranslationNumbers, address: Address | None) -> Listing:
    if not (numbers.position.is_m_step and numbers.is_model_2):
        return table_listing(numbers, address)
    return _of_number(numbers, address) or _m_step_alignment(numbers, "")


def fluency_listing(numbers: TranslationNumbers, address: Address | None) -> Listing:
    return _of_number(numbers, address) or Listing(algorithm.witten_bell, None)


def search_listing(numbers: TranslationNumbers, address: Address | None) -> Listing:
    if found := _of_number(numbers, address):
        return found
    line, stage = numbers.line, numbers.position.stage
    with suppress(LookupError):  # The search may have found nothing.
        if stage.part == "word":
            return _next_beam(numbers, line, stage.place, "")
        if stage.part == "product":
            return numbers.decision_listing("", line)
        if stage.part and numbers.decoding(line).search.foreign:
            return _extend(numbers, line, FINISHED, 0, "")
    return Listing(algorithm.beam_search, None)


def _of_number(numbers: TranslationNumbers, address: Address | None) -> Listing | None:
    """None for a number that no function makes, or that is of another run."""
    if address is None or address.run:
        return None
    try:
        at = numbers if address.position.stop == numbers.position.stop else numbers.at(address.position)
        return _of_training(numbers, at, address) or _of_search(at, address.quantity, address.ids)
    except LookupError:  # It is a number of a sentence or of a beam that has gone.
        return None


def _of_training(numbers: TranslationNumbers, at: TranslationNumbers, address: Address) -> Listing | None:
    """A parameter is shown in the M-step that made it, unless an E-step is on stage to use it."""
    name = address.quantity
    if name in E_STEP:
        return _e_step(at, "" if name == "place_count" and not at.is_model_2 else E_STEP[name])
    if name == "total" and numbers.position.is_m_step:
        return _m_step(numbers, "total")
    if name == "t" and at.position.is_m_step:
        return _m_step(at, "t")
    if name == "a" and at.position.is_m_step and at.previous.is_model_2:
        return _m_step_alignment(at, "a")
    return None


def _of_search(numbers: TranslationNumbers, name: str, ids: tuple[int, ...]) -> Listing | None:
    if name in ("product", "posterior", "odds", "evidence"):
        return numbers.decision_listing(name, ids[0])
    if name == "score":
        return _next_beam(numbers, ids[0], ids[1], "scores")
    if name in EXTENDING:
        step = FINISHED if name in ("prior", "likelihood") else ids[1]
        return _extend(numbers, ids[0], step, ids[-1], EXTENDING[name])
    if name in ("smoothed", "gram_count"):
        of_classes, *gram = ids if name == "smoothed" else ids[1:]
        arguments = numbers.gram_counts(of_classes, tuple(gram)), numbers.gram_model(of_classes).outcomes
        return Listing(algorithm.witten_bell, arguments, "p" if name == "smoothed" else "")
    return None


def _e_step(numbers: TranslationNumbers, makes: str) -> Listing:
    function = algorithm.e_step_model_2 if numbers.is_model_2 else algorithm.e_step_model_1
    if (small := numbers.model.small) is None:
        return Listing(function, None, makes)
    places = [small.by_places(numbers.params["alignment"])] if numbers.is_model_2 else []
    return Listing(function, (small.pairs, small.by_words(numbers.params["table"]), *places), makes)


def _m_step(numbers: TranslationNumbers, makes: str) -> Listing:
    old = numbers.previous
    if (small := old.model.small) is None:
        return Listing(algorithm.m_step, None, makes)
    counts = small.by_words(old.state.expectation.sums["counts"])
    return Listing(algorithm.m_step, (counts, small.by_words(old.params["table"])), makes)


def _m_step_alignment(numbers: TranslationNumbers, makes: str) -> Listing:
    old = numbers.previous
    if (small := old.model.small) is None or not old.is_model_2:
        return Listing(algorithm.m_step_alignment, None, makes)
    counts, a = map(small.by_places, (old.state.expectation.sums["positions"], old.params["alignment"]))
    return Listing(algorithm.m_step_alignment, (counts, a, old.pairs.has_null), makes)


def _next_beam(numbers: TranslationNumbers, line: int, step: int, makes: str) -> Listing:
    search = numbers.decoding(line).search
    if step < 1 or not search.is_small:
        return Listing(algorithm.next_beam, None, makes)
    return Listing(algorithm.next_beam, (search.beams[step - 1], search.models, search.settings.beam), makes)


def _extend(numbers: TranslationNumbers, line: int, step: int, c: int, makes: str) -> Listing:
    """The call that made this hypothesis. The empty one had none, nor had a rival that the search missed."""
    search, own = numbers.decoding(line).search, numbers.hypothesis(line, step, c)
    if not own.moves or own not in search.beams[len(own.moves)]:
        return Listing(algorithm.extend, None, makes)
    old = search.beams[len(own.moves) - 1][own.parent]
    return Listing(algorithm.extend, (old, own.parent, own.moves[-1], search.models), makes)
