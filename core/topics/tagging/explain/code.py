"""Which function of the tagger is behind a stage of Tagging, and behind each number."""

from collections.abc import Callable
from typing import Any

from core.algorithms import hmm
from core.algorithms.tagging import greedy, interpolated, relative_frequencies, score_tags, tag_posteriors
from core.decoding.tagger.viterbi import Tags, Viterbi
from core.explain.formula import Address
from core.explain.listing import Listing
from core.topics.tagging.explain.numbers import EMISSIONS, WITHOUT, TaggingNumbers

MOST_CELLS = 300_000  # in the tables of a function that is to be run again

FACTORS = {"prior": "log_prior", "likelihood": "log_likelihood"}
GREEDY = {"greedy_score": "log_scores", "greedy_path": "log_path"}
CONTEXT = {"context_count": "totals", "variety": "variety", "backoff_weight": "weight"}
CLUES = {"guess": "probabilities", "clue_total": "totals", "clue_weight": "weight", "clue_count": ""}


def viterbi_listing(numbers: TaggingNumbers, address: Address | None) -> Listing:
    if found := _of_number(numbers, address):
        return found
    stage, trellis = numbers.position.stage, numbers.sentence.trellis()
    if stage.part in ("end", "back", "best"):
        return _trace_back(trellis)
    return _up_to(hmm.viterbi, trellis, stage.place)


def ranking_listing(numbers: TaggingNumbers, address: Address | None) -> Listing:
    return _of_number(numbers, address) or _candidate(numbers, numbers.line, 0, "")


def greedy_listing(numbers: TaggingNumbers, address: Address | None) -> Listing:
    stage, trellis = numbers.position.stage, numbers.sentence.trellis()
    t = trellis.n + 1 if stage.part == "compared" else max(stage.place, 1)
    return _of_number(numbers, address) or _greedy(trellis, t)


def posteriors_listing(numbers: TaggingNumbers, address: Address | None) -> Listing:
    trellis = numbers.sentence.trellis()
    return _of_number(numbers, address) or _up_to(hmm.forward, trellis, trellis.n)


def clues_listing(numbers: TaggingNumbers, address: Address | None) -> Listing:
    if found := _of_number(numbers, address):
        return found
    stage = numbers.position.stage
    if not stage.part:
        return Listing(interpolated, None)
    return _clue(numbers, numbers.line, stage.place, stage.places[1] - 1 if stage.part == "clue" else -1)


def transitions_listing(numbers: TaggingNumbers, address: Address | None) -> Listing:
    if not numbers.model.trained:  # Nothing made the tables, so it shows what uses them.
        return viterbi_listing(numbers, address)
    return _of_number(numbers, address) or _transitions(numbers, numbers.sentence.trellis().state(0, 0))


def emissions_listing(numbers: TaggingNumbers, address: Address | None) -> Listing:
    if not numbers.model.trained:
        return viterbi_listing(numbers, address)
    return _of_number(numbers, address) or _emissions(numbers)


def _of_number(numbers: TaggingNumbers, address: Address | None) -> Listing | None:
    if address is None or address.run:
        return None
    name, ids = address.quantity, address.ids
    return _of_sentence(numbers, name, ids) or _of_tables(numbers, name, ids)


def _of_sentence(numbers: TaggingNumbers, name: str, ids: tuple[int, ...]) -> Listing | None:
    def trellis(off: int = 0) -> Viterbi:
        return numbers.sentence_at(ids[0]).trellis(WITHOUT[off])

    if name == "delta" and ids[1] <= trellis().n:
        return _up_to(hmm.viterbi, trellis(), ids[1], "log_delta")
    if name in ("delta", "best_path"):
        return _trace_back(trellis(), "log_best")
    if name == "alpha" and ids[1] <= trellis().n:
        return _up_to(hmm.forward, trellis(ids[3]), ids[1], "log_alpha")
    if name in ("alpha", "total"):
        own = trellis(ids[-1])
        return Listing(hmm.evidence, (own.alpha[own.n], own.stop.ravel()), "log_evidence")
    if name == "beta":
        steps = trellis().steps[ids[1] :]
        return Listing(hmm.backward, (steps, trellis().stop) if _is_quick(trellis()) else None, "log_beta")
    if name == "tag_posterior":
        return Listing(tag_posteriors, trellis().alpha_and_beta(ids[1]), "log_posteriors")
    if name in GREEDY:
        return _greedy(trellis(), ids[1], GREEDY[name])
    if name in FACTORS:
        return _candidate(numbers, ids[0], ids[1], FACTORS[name])
    if name == "stretch":
        return _candidate(numbers, ids[0], ids[1], "log_b" if ids[2] == EMISSIONS else "log_a")
    return None


def _of_tables(numbers: TaggingNumbers, name: str, ids: tuple[int, ...]) -> Listing | None:
    """None for an entry that was typed, and not counted."""
    tagger = numbers.tagger
    if not numbers.model.trained:
        return None
    if name == "transition" and ids not in tagger.runs:
        return _transitions(numbers, ids[:-1], "probabilities")
    if name in CONTEXT:
        return _transitions(numbers, ids, CONTEXT[name])
    if name == "emission" and ids[1] not in tagger.pairs.get(tagger.words[ids[0]], ()):
        return _emissions(numbers, "probabilities")
    if name in CLUES:
        return _clue(numbers, ids[0], ids[1], ids[2], CLUES[name])
    return None


def _is_quick(trellis: Viterbi) -> bool:
    return sum(step.size for step in trellis.steps) <= MOST_CELLS


def _up_to(function: Callable[..., Any], trellis: Viterbi, t: int, makes: str = "") -> Listing:
    """The call is cut off at column t, so that `ways` holds the ways into that column."""
    return Listing(function, (trellis.start, trellis.steps[:t]) if _is_quick(trellis) else None, makes)


def _trace_back(trellis: Viterbi, makes: str = "") -> Listing:
    arguments = trellis.delta[trellis.n], trellis.back[1:-1], trellis.stop.ravel()
    return Listing(hmm.trace_back, arguments, makes)


def _greedy(trellis: Viterbi, t: int, makes: str = "") -> Listing:
    return Listing(greedy, ([*trellis.steps, trellis.ending][:t],), makes)


def _candidate(numbers: TaggingNumbers, line: int, c: int, makes: str) -> Listing:
    trellis, paths = numbers.sentence_at(line).trellis(), numbers.candidates(line).paths
    return Listing(score_tags, (trellis.transitions, trellis.emissions, paths[c]) if paths else None, makes)


def _transitions(numbers: TaggingNumbers, before: Tags, makes: str = "") -> Listing:
    """The one row of the table that follows these tags."""
    trained = numbers.trained
    counts = trained.tag_counts[len(before)][before]
    if not before:
        return Listing(relative_frequencies, (counts,), makes)
    coarser = trained.estimates[len(before) - 1][before[1:]]
    return Listing(interpolated, (counts, coarser, trained.smoothing), makes)


def _emissions(numbers: TaggingNumbers, makes: str = "") -> Listing:
    counts = numbers.trained.word_counts
    return Listing(relative_frequencies, (counts,) if counts.size <= MOST_CELLS else None, makes)


def _clue(numbers: TaggingNumbers, line: int, t: int, n: int, makes: str = "") -> Listing:
    *wider, clue = numbers.clues(line, t)[: n + 1 or None]
    if not wider:
        return Listing(relative_frequencies, (clue.counts,), makes)
    return Listing(interpolated, (clue.counts, wider[-1].shares, clue.smoothing), makes)
