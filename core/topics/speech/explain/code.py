"""Which function of the algorithm is behind a step of Speech, and behind each number."""

from core.algorithms import gaussian_hmm, hmm
from core.explain.formula import Address
from core.explain.listing import Listing
from core.topics.speech.algorithm import e_step, m_step, pronounce, score
from core.topics.speech.explain.phones import PhoneNumbers
from core.topics.speech.explain.signals import SignalNumbers
from core.topics.speech.model import word_model

MOST_FRAMES = 1_000  # for a function to be run again

DENSITY = {"emission": "log_emitted", "surprise": "surprises"}
M_STEP = {"stay": "stay", "mean": "means", "variance": "variances"}


def training_listing(numbers: SignalNumbers, address: Address | None) -> Listing:
    if found := _of_number(numbers, address):
        return found
    return _m_step(numbers, 0) if numbers.position.is_m_step else _e_step(numbers, 0)


def recognition_listing(numbers: SignalNumbers, address: Address | None) -> Listing:
    if found := _of_number(numbers, address):
        return found
    if (u := numbers.utterance) is None:
        return Listing(score, None)
    return _score(numbers, u, int(numbers.ranking(u).logs("product").argmax()))


def phones_listing(numbers: PhoneNumbers, address: Address | None) -> Listing:
    name, ids = (address.quantity, address.ids) if address and not address.run else ("", ())
    if name in ("reach", "said", "so_far"):
        walk = numbers.walk(*ids[:2])
        return Listing(pronounce, (walk.forks, walk.phones), "log_alpha")
    n = ids[0] if name == "likelihood" else numbers.line
    heard, makes = numbers.heard(n), ""
    entries = list(heard.walks)
    if name == "likelihood":
        entries = numbers.lexicon.entries(heard.words[ids[1]])
        makes = "log_alpha"
    if not entries:
        return Listing(pronounce, None)
    walk = max((heard.walks[e] for e in entries), key=lambda walk: walk.log_likelihood)
    return Listing(pronounce, (walk.forks, walk.phones), makes)


def _of_number(numbers: SignalNumbers, address: Address | None) -> Listing | None:
    """None for a number that no line makes, such as a measurement."""
    if not address or address.run:
        return None
    numbers, name, ids = numbers.at(address.position), address.quantity, address.ids
    if name in DENSITY:
        u, w, t = ids[:3]
        _, means, variances = word_model(numbers.params, w)
        return Listing(
            gaussian_hmm.log_density, (numbers.frames(u)[t : t + 1], means, variances), DENSITY[name]
        )
    if name in ("alpha", "beta", "gamma", "dwell"):
        return _of_cell(numbers, name, *ids[:3])
    if name in ("fit", "likelihood"):
        return _score(numbers, ids[0], ids[1], "log_likelihood")
    if name == "occupancy":
        return _e_step(numbers, ids[0], "occupancy")
    if name == "moment":
        return _e_step(numbers, ids[0], "sums" if ids[3] == 1 else "squares")
    if name == "objective":
        return _e_step(numbers, 0, "log_likelihood")
    if name in M_STEP and numbers.position.is_m_step:
        parameter = M_STEP[name]
        is_learned = numbers.params[parameter][ids] == numbers.learned[parameter][ids]
        return _m_step(numbers, ids[0], parameter if is_learned else "")
    if name == "duration" and numbers.position.is_m_step:
        return _m_step(numbers, ids[0], "stay")
    return None


def _of_cell(numbers: SignalNumbers, name: str, u: int, w: int, t: int) -> Listing:
    """Forward and backward are cut off at frame t, so that `ways` holds the ways into it, or out of it."""
    trellis = numbers.tables(u, w)
    steps, stop, is_quick = trellis.steps, trellis.stop, len(trellis.steps) <= MOST_FRAMES
    if name == "alpha":
        return Listing(hmm.forward, (trellis.start, steps[: t + 1]) if is_quick else None, "log_alpha")
    if name == "beta":
        return Listing(hmm.backward, (steps[t + 1 :], stop) if is_quick else None, "log_beta")
    return Listing(hmm.forward_backward, (steps, stop) if is_quick else None, "gamma")


def _score(numbers: SignalNumbers, u: int, w: int, makes: str = "") -> Listing:
    frames = numbers.frames(u)
    arguments = frames, *word_model(numbers.params, w)
    return Listing(score, arguments if len(frames) <= MOST_FRAMES else None, makes)


def _e_step(numbers: SignalNumbers, w: int, makes: str = "") -> Listing:
    model = numbers.model
    if model.lengths[model.word_of == w].sum() > MOST_FRAMES:
        return Listing(gaussian_hmm.e_step, None, makes)
    arguments = model.recordings_of(w), *word_model(numbers.params, w)
    return Listing(gaussian_hmm.e_step, arguments, makes, caller=e_step)


def _m_step(numbers: SignalNumbers, w: int, makes: str = "") -> Listing:
    before = numbers.previous
    if not before.model.counts[w]:  # With no recording left, it keeps its model.
        return Listing(m_step, None)
    arguments = before.model.m_step_arguments(before.state.expectation.sums, w)
    function = gaussian_hmm.m_step if makes in ("means", "variances") else m_step
    return Listing(function, arguments, makes, caller=m_step)
