"""Which function of the algorithm is behind a step of Spelling, and behind each number."""

from contextlib import suppress

import numpy as np

from core.explain.formula import Address
from core.explain.listing import Listing
from core.topics.spelling import algorithm
from core.topics.spelling.edits import Cell
from core.topics.spelling.explain.numbers import AFTER, BEFORE, Question, SpellingNumbers
from core.topics.spelling.line import LONGEST_PHRASE
from core.topics.spelling.stages import pairs_counted
from core.topics.spelling.training import ALL

MOST_GUESSES = 200_000  # or readings of misspellings, to be gone over again while the window waits
PRIOR = {
    "prior": "p_word",
    "own_prior": "p_word",
    "word_prior": "frequency",
    **dict.fromkeys(("word_count", "word_total", "unlisted", "cue_odds", "spelling_chance"), ""),
    **dict.fromkeys(("letter_chance", "letter_count", "letter_choices"), ""),
}
E_STEP = {
    "rate": "rate",
    "typo_evidence": "evidence",
    "guess_share": "shares",
    "objective": "log_likelihood",
    "excess": "",
}


def ranking_listing(numbers: SpellingNumbers, address: Address | None) -> Listing:
    return _of_address(numbers, address) or _of_factor(numbers)


def text_listing(numbers: SpellingNumbers, address: Address | None) -> Listing:
    return _of_address(numbers, address) or (
        _of_factor(numbers) if numbers.position.substep else _viterbi(numbers)
    )


def training_listing(numbers: SpellingNumbers, address: Address | None) -> Listing:
    """Of the matrices and of the bare typos. There a word's prior is only given to the E-step."""
    if address and address.quantity != "word_prior" and (found := _of_address(numbers, address)):
        return found
    if numbers.model.learns and not numbers.position.is_m_step:
        return _e_step(numbers, "")
    return _counting(numbers, pairs_counted(numbers.position) if numbers.position.stage.place else ALL, "")


def score_listing(numbers: SpellingNumbers, address: Address | None) -> Listing:
    return _of_address(numbers, address) or numbers.undecided_listing()


def _of_address(numbers: SpellingNumbers, address: Address | None) -> Listing | None:
    if address is not None:
        with suppress(LookupError):  # It may be a number of an input or of a typo that has gone.
            at = numbers if address.position.stop == numbers.position.stop else numbers.at(address.position)
            return _of_number(at, address.quantity, address.ids)
    return None


def _of_number(numbers: SpellingNumbers, name: str, ids: tuple[int, ...]) -> Listing | None:
    if name in ("product", "posterior", "odds"):
        return numbers.decision_listing(name, *ids[:-1])
    if name == "evidence":
        return numbers.decision_listing(name, *ids)
    if name == "likelihood":
        return _channel(numbers, *ids, makes="likelihood")
    if name == "bigram":
        return _bigram_prior(numbers, *ids)
    if name == "prior" and any(neighbours := numbers.line(ids[0]).neighbours(ids[1])):
        return _bigram_prior(numbers, ids[0], ids[1], ids[2], BEFORE if neighbours[0] else AFTER)
    if name in ("prior", "opening", "own_prior") and len(numbers.parts(*ids[:3])) > 1:
        return _prior(numbers, (ids[0], ids[1]), "")  # It gives only the first word's.
    if name in PRIOR:
        question = (ids[0], ids[1]) if name in ("prior", "own_prior") else numbers.question
        return _prior(numbers, question, PRIOR[name])
    if name == "cell_chance":
        return Listing(
            algorithm.edit_probability, numbers.channel(ids[3]).evidence_for(Cell.at(*ids)), "p_edit"
        )
    if name == "cell_count":
        return _counting(numbers, ids[3], "counts")
    if name == "pair_share":
        return _counting(numbers, ids[3] + 1, "shares")
    if name in ("typo_evidence", "guess_share"):
        return Listing(algorithm.e_step, numbers.guess_columns(ids[0]), E_STEP[name])
    if name in E_STEP and numbers.model.learns:
        return _e_step(numbers, E_STEP[name])
    return None


def _of_factor(numbers: SpellingNumbers) -> Listing:
    """What this stage of a word's ranking works out."""
    part, question = numbers.position.stage.part, numbers.question
    with suppress(LookupError):
        if question and part == "prior":
            return _prior(numbers, question, "")
        if question and part == "likelihood":
            return _channel(numbers, *question, next(iter(numbers.ranking(*question).ranked), 0))
        if question and part in ("word", "product"):
            return numbers.decision_listing("", *question)
    return numbers.undecided_listing()


def _viterbi(numbers: SpellingNumbers) -> Listing:
    """On the first line's first phrase of several words. Without one, each word is decided alone."""
    if numbers.lines and numbers.corrector.bigrams:
        line = numbers.line(0)
        for n in filter(line.follows, range(min(len(line.tokens), LONGEST_PHRASE))):
            return Listing(algorithm.viterbi, line.trellis(line.phrase(n)))
    return numbers.undecided_listing()


def _prior(numbers: SpellingNumbers, question: Question | None, makes: str) -> Listing:
    if question is None:
        return Listing(algorithm.prior, None, makes)
    i, n = question
    line, scored = numbers.line(i), numbers.word_ranking(i, n).scored
    terms = numbers.corrector.prior_terms(scored.firsts, scored.ids, line.tokens[n].word, line.cues[n])
    return Listing(algorithm.prior, terms, makes)


def _bigram_prior(numbers: SpellingNumbers, i: int, n: int, c: int, side: int) -> Listing:
    bigrams, v, w, own = numbers.pair(i, n, c, side)
    return Listing(*bigrams.formula([v], [w], np.array([own.value])), "p_next")


def _channel(numbers: SpellingNumbers, i: int, n: int, c: int, *, makes: str = "") -> Listing:
    channel, typed, candidate = numbers.channel(), numbers.line(i).tokens[n].word, numbers.candidate(i, n, c)
    rho, other = numbers.corrector.slip_factor(typed), numbers.corrector.other_slips(typed)
    arguments = candidate.ways, channel.chance, channel.error_rate, rho, other.get(candidate.word, 0)
    return Listing(algorithm.channel, arguments, makes)


def _e_step(numbers: SpellingNumbers, makes: str) -> Listing:
    is_small = numbers.model.has_guessed and len(numbers.model.guesses.typo) <= MOST_GUESSES
    return Listing(algorithm.e_step, numbers.model.guess_columns(numbers.params) if is_small else None, makes)


def _counting(numbers: SpellingNumbers, pairs: int, makes: str) -> Listing:
    """From the list of misspellings, or else from the shares of the latest E-step."""
    if (training := numbers.model.training) is not None:
        readings = training.readings(pairs)
        return Listing(algorithm.count_edits, readings if len(readings[0]) <= MOST_GUESSES else None, makes)
    if not numbers.position.is_m_step or makes == "shares":
        return _e_step(numbers, "")  # The start's counts, or an edit's, are only given to it.
    model = numbers.previous.model
    if (columns := _e_step(numbers.previous, "").arguments) is None:
        return Listing(algorithm.m_step, None, makes)
    _, _, shares, _ = algorithm.e_step(*columns)
    return Listing(algorithm.m_step, (model.guesses.cell, shares, model.cells), makes)
